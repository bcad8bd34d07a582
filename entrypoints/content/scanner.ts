// Keeps the marks in step with the page, by reading again only what changed.
import type { Candidate } from '@/utils/indicators/find';
import { entryOf } from '@/utils/maps';
import { CANDIDATES_PER_MESSAGE, PAGE_LIMITS } from '@/utils/page/limits';
import type { Verdict } from '@/utils/page/verdicts';
import { inSlices } from '@/utils/slices';
import { Changes } from './changes';
import { type Find, findInLink, findsInRun } from './finds';
import type { Mark, Marks } from './marks';
import { isEditable, isElement, isUnread, readRuns, scopeAround, type Visitor } from './runs';

interface Connections {
  /** Gives nothing if the worker could not be reached. */
  match(candidates: Candidate[]): Promise<(Verdict | null)[] | undefined>;
  report(): void;
  /** The whole document was replaced. */
  onRewritten(): void;
}

/** Changes are gathered for this long, so a busy page costs a few passes a second and no more. */
const GATHER = 100;
const RETRY = 3000;

export class Scanner {
  isPartial = false;
  private isBusy = false;
  private timer?: number;
  private readonly stopped = new AbortController();
  private readonly changes: Changes;
  /** What a pass has read but not yet put to the worker. Old marks stay until then, so that paint does not flicker. */
  private finds: Find[] = [];
  private stale: Mark[] = [];

  constructor(
    private readonly marks: Marks,
    private readonly connections: Connections,
  ) {
    this.changes = new Changes(() => this.wake(GATHER), connections.onRewritten);
  }

  get isReading() {
    return this.isBusy || this.changes.isPending;
  }

  rescan() {
    this.changes.everything();
    this.wake();
  }

  lookForShadowRoots(element: Element) {
    this.changes.lookForShadowRoots(element);
  }

  wake(delay = 0) {
    if (this.isBusy || this.timer !== undefined || document.hidden || this.stopped.signal.aborted) return;
    this.changes.watchLateHosts();
    if (this.changes.isPending) this.timer = window.setTimeout(() => this.pass(), delay);
  }

  stop() {
    this.stopped.abort();
    clearTimeout(this.timer);
    this.changes.stop();
  }

  private async pass() {
    this.timer = undefined;
    this.isBusy = true;
    const { version } = this.marks;
    const { nodes, isEverything, hasRemovals, hasLostFrame } = this.changes.take();
    if (isEverything) this.isPartial = false;
    const wasPartial = this.isPartial;
    const work = this.read(nodes, hasRemovals);
    let delay = GATHER;
    try {
      for (let isDone = false; !isDone; ) {
        isDone = await inSlices(this.fillBatch(work), this.stopped.signal);
        await this.commit();
      }
    } catch {
      this.finds = [];
      this.stale = [];
      this.changes.everything();
      delay = RETRY;
    }
    this.isBusy = false;
    const isNews = version !== this.marks.version || hasLostFrame || wasPartial !== this.isPartial;
    if (isNews || isEverything) this.connections.report();
    this.wake(delay);
  }

  private *fillBatch(work: Generator<void>): Generator<void, boolean> {
    while (this.finds.length < CANDIDATES_PER_MESSAGE / 2) {
      if (work.next().done) return true;
      yield;
    }
    return false;
  }

  private *read(nodes: Node[], hasRemovals: boolean): Generator<void> {
    let steps = 0;
    for (const mark of hasRemovals ? this.marks.all : []) {
      if (mark.nodes.some((node) => !node.isConnected)) this.marks.remove(mark);
      if (++steps % 512 === 0) yield;
    }
    const seen = new Set<Node>();
    let characters = 0;
    const { marks, finds, stale, changes } = this;
    const [mayOverlap, hadMarks] = [nodes.length > 1, marks.all.size > 0];
    const hasRoom = () => {
      const isFull =
        characters > PAGE_LIMITS.characters || marks.all.size + finds.length - stale.length > PAGE_LIMITS.finds;
      this.isPartial ||= isFull;
      return !isFull;
    };
    const visitor: Visitor = {
      enter(node) {
        if (mayOverlap && seen.size === seen.add(node).size) return false;
        if (hadMarks) for (const mark of marks.at(node)) stale.push(mark);
        return true;
      },
      element(element, name, shadowRoot) {
        changes.meet(element, name, shadowRoot);
        const link = name === 'a' && hasRoom() && findInLink(element as HTMLAnchorElement);
        if (link) finds.push(link);
      },
      *run(textNodes, texts) {
        if (!hasRoom()) return;
        for (const { found, length } of findsInRun(textNodes, texts)) {
          characters += length;
          finds.push(...found);
          if (!hasRoom()) return;
          if (length > 1000) yield;
        }
      },
    };
    let isEditing = false;
    for (const node of nodes) {
      if (seen.has(node) || !node.isConnected) continue;
      isEditing ||= isEditable(node) && (isElement(node) || [...marks.at(node)].length > 0);
      // A link's paint and its text go together.
      if (!isUnread(node)) yield* readRuns(scopeAround(node.parentElement?.closest('a') ?? node), visitor);
      yield;
    }
    for (const mark of isEditing ? marks.all : []) {
      if (mark.nodes.some(isEditable)) marks.remove(mark);
      if (++steps % 128 === 0) yield;
    }
  }

  private async commit() {
    const finds = this.finds.splice(0, CANDIDATES_PER_MESSAGE);
    const stale = this.stale.splice(0);
    const asked = new Map<string, { candidate: Candidate; at: number }>();
    const places = finds.map(
      ({ candidate }) => entryOf(asked, candidate.spelling + candidate.text, () => ({ candidate, at: asked.size })).at,
    );
    const verdicts = finds.length
      ? await this.connections.match([...asked.values()].map(({ candidate }) => candidate))
      : [];
    if (!verdicts) throw new Error('The worker did not answer.');
    await inSlices(
      this.replace(stale, finds, (at) => verdicts[places[at] as number]),
      this.stopped.signal,
    );
    if (this.finds.length) await this.commit();
  }

  private *replace(stale: Mark[], finds: Find[], verdictAt: (at: number) => Verdict | null | undefined) {
    for (const [at, find] of finds.entries()) {
      const verdict = verdictAt(at);
      if (verdict) this.marks.add(find, verdict);
      if (at % 64 === 63) yield;
    }
    for (const [at, mark] of stale.entries()) {
      this.marks.remove(mark);
      if (at % 64 === 63) yield;
    }
  }
}
