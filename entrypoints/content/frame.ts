// Puts the parts together for one frame, and answers the worker and the views.
import { browser } from 'wxt/browser';
import { attempt } from '@/utils/failure';
import { ask, type Handlers, type ToFrame } from '@/utils/messages';
import type { SiteMode } from '@/utils/settings/schema';
import { Cursor } from './cursor';
import { HoverCard } from './hover-card';
import { Marks } from './marks';
import { candidateAt, selectedText } from './pointer';
import { Scanner } from './scanner';

const REPORT_DELAY = 50;

export function startFrame(instance: AbortController) {
  const { signal } = instance;
  let scanner: Scanner | undefined;
  let reportTimer: number | undefined;
  let lastMode: SiteMode | undefined;
  let pointed = '';

  /** Asks the worker. A script whose extension was updated or removed can no longer, and takes itself down. */
  async function unlessOrphaned<T>(question: () => Promise<T>) {
    const { value } = await attempt(question);
    if (!browser.runtime?.id) instance.abort();
    return signal.aborted ? undefined : value;
  }

  function report() {
    if (reportTimer !== undefined) return;
    reportTimer = window.setTimeout(() => {
      reportTimer = undefined;
      void unlessOrphaned(() => ask('pageChanged'));
    }, REPORT_DELAY);
  }

  const marks = new Marks();
  const card = new HoverCard(marks, (candidate) => unlessOrphaned(() => ask('card', candidate)));
  const cursor = new Cursor(marks, card);

  async function rescan({ ifModeChanged = false } = {}) {
    const mode = await unlessOrphaned(() => ask('siteMode'));
    if (!mode || (ifModeChanged && mode === lastMode)) return;
    lastMode = mode;
    card.hide();
    cursor.mayPaint = mode === 'on';
    if (mode !== 'on') stop();
    if (mode !== 'off') {
      scanner ??= new Scanner(marks, {
        match: (batch) => unlessOrphaned(() => ask('match', batch)),
        report,
        onRewritten: listen,
      });
      scanner.rescan();
    }
    if (window === window.top || mode === 'off') report();
  }

  function stop() {
    scanner?.stop();
    scanner = undefined;
    cursor.clear();
    marks.clear();
  }

  const events = {
    contextmenu(event: Event) {
      pointed = candidateAt(event as MouseEvent) ?? '';
    },
    pointermove: (event: Event) => card.follow(event as PointerEvent),
    pointerover: (event: Event) => scanner?.lookForShadowRoots(event.target as Element),
    scroll: () => card.hideUnlessPinned(),
    keydown(event: Event) {
      if ((event as KeyboardEvent).key !== 'Escape') return;
      card.hide();
      cursor.clear();
    },
    visibilitychange: () => scanner?.wake(),
    pageshow: (event: Event) => (event as PageTransitionEvent).persisted && rescan(),
  };
  const dispatch = (event: Event) => event.isTrusted && events[event.type as keyof typeof events](event);

  /** `document.open`, with which webmail fills its frames, removes all listeners. Adding one twice does nothing. */
  function listen() {
    for (const type of Object.keys(events))
      window.addEventListener(type, dispatch, { capture: true, passive: true, signal });
  }

  const handlers: Handlers<ToFrame, void> = {
    tally: () => (marks.all.size || scanner?.isPartial ? marks.knownValues() : null),
    inventory: () => ({
      finds: marks.inventory(),
      isPartial: Boolean(scanner?.isPartial),
      isReading: Boolean(scanner?.isReading),
    }),
    reveal: (text) => cursor.reveal(text),
    step: (direction) => cursor.step(direction),
    selection: selectedText,
    rightClicked: () => ({ selection: selectedText(), pointed }),
    rescan,
  };

  function answer({ name, request }: { name: keyof ToFrame; request: never }) {
    // Every frame is asked for the selection, and the first answer counts.
    if (name === 'selection' && !(document.hasFocus() && selectedText())) return;
    return Promise.resolve(handlers[name](request));
  }

  browser.runtime.onMessage.addListener(answer);
  signal.addEventListener('abort', () => {
    stop();
    card.remove();
    if (browser.runtime?.id) browser.runtime.onMessage.removeListener(answer);
  });
  listen();
  void rescan();
}
