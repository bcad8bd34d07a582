// Keeps the marks in step with a document, by reading again only what changed.

import { attempt } from '../../base/attempt';
import type { Timer } from '../../base/time';
import { Changes } from './changes';
import { editorInUse, isReadField } from './fields';
import type { Gap } from './gaps';
import { Joints } from './joints';
import type { Marks } from './marks';
import { beingTypedIn, windowOf } from './nodes';
import { type AskForMatches, Pass } from './pass';
import { gapOfDocument, gapOfElement, mayBeGap } from './unreadable';

interface Connections {
  /** If it rejects, the document is read again a few times. */
  match: AskForMatches;
  /** The marks or the gaps have changed. */
  onChange?(): void;
  /** The whole document was replaced, which removes all of its listeners. */
  onRewritten?(): void;
}

/** Changes are gathered for this long, so a busy page costs a few passes a second and no more. */
const GATHER = 100;

/** The waits after each failed pass. Once they are used up the scanner rests, until `rescan` is called. */
const RETRY_DELAYS = [1000, 3000, 10_000];

/** How often we look for what happens without an event: cleared paint, a changed field, a canvas that now shows. */
const UPKEEP = 1000;

export class Scanner {
  /** Until the whole document has been read once. */
  isReading = true;
  readonly #stopped = new AbortController();
  readonly #changes: Changes;
  /** The elements that are gaps, or may become one. */
  readonly #suspects = new Set<Element>();
  /** The inner frames. One that is removed cannot announce that, so its parent does. */
  readonly #frames = new Set<Element>();
  readonly #joints = new Joints((node) => this.#changes.add(node), this.#stopped.signal);
  #shortfall?: Gap;
  #typedIn?: Element;
  #failures = 0;
  #running?: Promise<void>;
  #timer?: Timer;
  #upkeepTimer?: Timer;
  #scrollTimer?: Timer;
  #announced = '';
  readonly #document: Document;
  readonly #marks: Marks;
  readonly #connections: Connections;

  constructor(document: Document, marks: Marks, connections: Connections) {
    this.#document = document;
    this.#marks = marks;
    this.#connections = connections;
    this.#changes = new Changes(document, {
      onChange: () => this.#wake(GATHER),
      onRewritten: () => this.#listen(),
      // Scrolling within a shadow root is not heard outside it.
      onRoot: (root) => this.#listenTo(root, 'scroll'),
    });
    this.#listen();
  }

  get gaps(): Gap[] {
    for (const element of this.#suspects) if (!element.isConnected) this.#suspects.delete(element);
    const own = [gapOfDocument(this.#document), this.#typedIn?.isConnected && 'typing', this.#shortfall] as const;
    return [...new Set([...own, ...[...this.#suspects].map(gapOfElement)])].filter((gap) => typeof gap === 'string');
  }

  get #hasGivenUp() {
    return this.#failures > RETRY_DELAYS.length;
  }

  rescan() {
    this.#failures = 0;
    this.#changes.everything();
    this.#wake();
  }

  /** Reads at once what has changed, for whoever is about to rely on the marks. */
  async catchUp() {
    await this.#running;
    if (this.#timer === undefined || this.#failures) return;
    clearTimeout(this.#timer);
    await this.#startPass();
  }

  stop() {
    this.#stopped.abort();
    for (const timer of [this.#timer, this.#upkeepTimer, this.#scrollTimer]) clearTimeout(timer);
    if (this.#typedIn) beingTypedIn.delete(this.#typedIn);
    this.#changes.stop();
  }

  readonly #events: Record<string, (event: Event) => void> = {
    visibilitychange: () => {
      this.#wake();
      void this.#joints.watch(this.#document);
    },
    pointerover: ({ target }) => this.#changes.lookForShadowRoots(target as Element),
    beforeinput: () => this.#startTyping(),
    focusout: () => this.#stopTyping(),
    scroll: () => this.#followView(),
    resize: () => this.#followView(),
  };

  readonly #dispatch = (event: Event) => event.isTrusted && this.#events[event.type]?.(event);

  /** Adding a listener twice does nothing. */
  #listenTo(target: EventTarget, type: string) {
    target.addEventListener(type, this.#dispatch, { capture: true, passive: true, signal: this.#stopped.signal });
  }

  #listen() {
    for (const type of Object.keys(this.#events)) this.#listenTo(windowOf(this.#document), type);
    this.#connections.onRewritten?.();
  }

  #startTyping() {
    const editor = editorInUse(this.#document);
    if (!editor || editor === this.#typedIn) return;
    this.#stopTyping();
    this.#typedIn = editor;
    beingTypedIn.add(editor);
    this.#changes.add(editor);
  }

  #stopTyping() {
    if (!this.#typedIn) return;
    beingTypedIn.delete(this.#typedIn);
    this.#changes.add(this.#typedIn);
    this.#typedIn = undefined;
  }

  #followView() {
    if (!this.#marks.paints.some((paint) => paint.followsView) || this.#scrollTimer !== undefined) return;
    this.#scrollTimer = setTimeout(() => {
      this.#scrollTimer = undefined;
      this.#marks.flush();
    }, GATHER);
  }

  #wake(delay = 0) {
    if (this.#running || this.#timer !== undefined || this.#document.hidden || this.#stopped.signal.aborted) return;
    this.#keepUp();
    this.#changes.watchLateHosts();
    if (this.#changes.isPending && !this.#hasGivenUp) this.#timer = setTimeout(() => this.#startPass(), delay);
  }

  #keepUp() {
    const isNeeded = this.#marks.hasPaint || this.#changes.hasFields || this.#suspects.size > 0;
    if (this.#upkeepTimer !== undefined || !isNeeded) return;
    this.#upkeepTimer = setTimeout(() => {
      this.#upkeepTimer = undefined;
      if (this.#document.hidden) return;
      for (const paint of this.#marks.paints) paint.repair();
      this.#changes.lookAtFields();
      if (!this.#running) this.#announce();
      this.#keepUp();
    }, UPKEEP);
  }

  #startPass() {
    this.#timer = undefined;
    this.#running = this.#pass().finally(() => {
      this.#running = undefined;
      this.#wake(RETRY_DELAYS[this.#failures - 1] ?? GATHER);
    });
    return this.#running;
  }

  readonly #meet = (element: Element, name: string, shadowRoot: ShadowRoot | null) => {
    this.#changes.meet(element, name, shadowRoot);
    if (isReadField(element, name)) this.#changes.followField(element);
    if (mayBeGap(element, name)) this.#suspects.add(element);
    if (name === 'iframe' || name === 'frame' || name === 'object') this.#frames.add(element);
  };

  async #pass() {
    const [marks, meet, typedIn] = [this.#marks, this.#meet, this.#typedIn];
    const { signal } = this.#stopped;
    const { nodes, isEverything, hasRemovals } = this.#changes.take();
    if (isEverything) this.#shortfall = undefined;
    const pass = new Pass({ marks, match: this.#connections.match, signal, meet, joints: this.#joints });
    const { failure } = await attempt(() =>
      pass.run(isEverything && typedIn ? [...nodes, typedIn] : nodes, hasRemovals),
    );
    if (signal.aborted) return;
    this.isReading = false;
    if (pass.hasHitLimit) this.#shortfall = 'limit';
    if (failure) this.#shortfall = 'error';
    if (failure) this.#changes.everything();
    this.#failures = failure ? this.#failures + 1 : 0;
    const lost = [...this.#frames].filter((frame) => !frame.isConnected && this.#frames.delete(frame));
    this.#announce(lost.length > 0 || isEverything);
  }

  #announce(evenIfSame = false) {
    const state = `${this.#marks.version} ${this.gaps}`;
    if (state !== this.#announced || evenIfSame) this.#connections.onChange?.();
    this.#announced = state;
  }
}
