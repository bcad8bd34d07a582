// The indicators found in a document. The page's own nodes are never changed.

import { addToCount, entryOf } from '../../base/maps';
import type { Find } from './finds';
import type { Match } from './match';
import { type Direction, lookAt, nodesFrom, windowOf } from './nodes';
import { Paint } from './paint';

export interface Mark extends Find, Match {
  /** The link in whose text it is painted. */
  within?: Element;
}

const NONE: Mark[] = [];

/** This name is a public seam, so it must not change. */
const KNOWN_HIGHLIGHT = 'spoor-known';
const SUSPICIOUS_HIGHLIGHT = 'spoor-suspicious';
const FAINT_HIGHLIGHT = 'spoor-faint';

/** Every page has dozens of ordinary links, so their targets are left alone. */
const mayBeFaint = ({ faint, link, field }: Mark) => Boolean(faint && !link && !field);

export class Marks {
  readonly all = new Set<Mark>();
  readonly #known: Paint<Mark>;
  readonly #suspicious: Paint<Mark>;
  readonly faint: Paint<Mark>;
  readonly paints: Paint<Mark>[];
  /** Goes up with every change. */
  version = 0;
  #showsFaint = false;
  readonly #byNode = new Map<Node, { marks: Set<Mark>; inOrder?: Mark[] }>();
  /** By link, how many marks are painted as known in its text. */
  readonly #paintedWithin = new WeakMap<Element, number>();
  /** By value, how many marks have it. The values are asked for after every change, which must not walk all marks. */
  readonly #knownCounts = new Map<string, number>();
  readonly #suspectedCounts = new Map<string, number>();

  constructor(document: Document) {
    const paintedNearView = () => marksNearView(this, document, ({ paint }) => paint);
    this.#known = new Paint(document, KNOWN_HIGHLIGHT, 0, paintedNearView);
    this.#suspicious = new Paint(document, SUSPICIOUS_HIGHLIGHT, -1, paintedNearView);
    this.faint = new Paint(document, FAINT_HIGHLIGHT, -2, () => marksNearView(this, document, mayBeFaint));
    this.paints = [this.#known, this.#suspicious, this.faint];
  }

  get hasPaint() {
    return this.paints.some((paint) => !paint.isEmpty);
  }

  flush() {
    for (const paint of this.paints) paint.flush();
  }

  showFaint(isShown: boolean) {
    this.#showsFaint = isShown;
    for (const mark of this.all) this.faint.set(mark, isShown && mayBeFaint(mark));
    this.faint.flush();
  }

  /** The marks that touch a node. */
  at(node: Node): Iterable<Mark> {
    return this.#byNode.get(node)?.marks ?? NONE;
  }

  startingAt(node: Node): Mark[] {
    const entry = this.#byNode.get(node);
    if (!entry) return NONE;
    entry.inOrder ??= [...entry.marks]
      .filter(({ whole }) => whole.startContainer === node)
      .sort((a, b) => a.whole.startOffset - b.whole.startOffset);
    return entry.inOrder;
  }

  /** A link with a known indicator in its text gets that one range, not two on top of each other. */
  isCovered({ link }: Mark) {
    return Boolean(link && this.#paintedWithin.get(link));
  }

  /** The find becomes the mark, since copying each is slow. */
  add(find: Find, match: Match): Mark {
    const mark: Mark = Object.assign(find, match);
    this.version++;
    this.all.add(mark);
    this.#tally(mark, 1);
    for (const node of mark.nodes) {
      const entry = entryOf(this.#byNode, node, () => ({ marks: new Set<Mark>(), inOrder: undefined }));
      entry.marks.add(mark);
      entry.inOrder = undefined;
    }
    if (this.#showsFaint) this.faint.set(mark, mayBeFaint(mark));
    if (!mark.paint || mark.field) return mark;
    this.#paint(mark);
    mark.within = (!mark.link && mark.whole.startContainer.parentElement?.closest('a')) || undefined;
    this.#countWithin(mark, 1);
    return mark;
  }

  /** The mark keeps its range, or a page would see which of its values a private list had gained. */
  update(mark: Mark, match: Match) {
    const { known, suspected, isWithheld } = match;
    if (known.join(' ') !== mark.known.join(' ') || suspected?.join(' ') !== mark.suspected?.join(' ')) this.version++;
    this.#tally(match, 1);
    this.#tally(mark, -1);
    Object.assign(mark, { known, suspected, isWithheld });
  }

  remove(mark: Mark) {
    if (!this.all.delete(mark)) return;
    this.version++;
    this.#tally(mark, -1);
    for (const paint of this.paints) paint.set(mark, false);
    for (const node of mark.nodes) {
      const entry = this.#byNode.get(node);
      if (!entry) continue;
      entry.marks.delete(mark);
      entry.inOrder = undefined;
      if (entry.marks.size === 0) this.#byNode.delete(node);
    }
    this.#countWithin(mark, -1);
  }

  clear() {
    for (const mark of this.all) this.remove(mark);
    this.flush();
  }

  #paint(mark: Mark) {
    (mark.suspicious ? this.#suspicious : this.#known).set(mark, Boolean(mark.paint) && !this.isCovered(mark));
  }

  /** Suspicious text must not hide that its link's target is known. */
  #countWithin({ within, suspicious }: Mark, change: number) {
    if (!within || suspicious) return;
    this.#paintedWithin.set(within, (this.#paintedWithin.get(within) ?? 0) + change);
    for (const target of this.at(within)) this.#paint(target);
  }

  #tally({ known, suspected = [] }: Match, change: number) {
    for (const value of known) addToCount(this.#knownCounts, value, change);
    for (const value of suspected) addToCount(this.#suspectedCounts, value, change);
  }

  /** The distinct known and Suspicious values, in no set order. */
  values() {
    return { known: [...this.#knownCounts.keys()], suspected: [...this.#suspectedCounts.keys()] };
  }

  /** In the order in which the marks were made. The page's own order would take a walk of all its nodes at each change. */
  firstKnown(most: number) {
    const found = new Set<string>();
    for (const { known } of this.all) {
      if (found.size >= most) break;
      for (const value of known) found.add(value);
    }
    return [...found].slice(0, most);
  }
}

export interface Position {
  node: Node;
  /** The marks of the node that start here are not on either side. With none, all of the node's are on both. */
  offset?: number;
}

/** The marks in the order of the page. Walking to the next one costs the distance, however many marks there are. */
export function* marksFrom(marks: Marks, { node: start, offset }: Position, direction: Direction, mostNodes?: number) {
  for (const node of nodesFrom(start, direction, mostNodes)) {
    const own = marks.startingAt(node);
    for (const mark of direction === 1 ? own : own.toReversed()) {
      if (node !== start || offset === undefined || (mark.whole.startOffset - offset) * direction > 0) yield mark;
    }
  }
}

/** The points of the window from which the marks near the view are looked for. */
const COLUMNS = [0.1, 0.3, 0.5, 0.7, 0.9];
const ROWS = [0.1, 0.37, 0.63, 0.9];

/** From each point, in each direction. */
const MOST_MARKS = 200;
const MOST_NODES = 4000;

/**
 * The marks in and around what is on the screen, found without measuring any: from points across the window, walk a
 * little way in both directions. That serves any number of panes, and a log that is one text node. Each walk ends after
 * so many marks that `counts` picks.
 */
function marksNearView(marks: Marks, document: Document, counts: (mark: Mark) => unknown): Set<Mark> {
  const { innerWidth, innerHeight } = windowOf(document);
  const near = new Set<Mark>();
  const walkedFrom = new Set<Mark | undefined>();
  for (const [x, y] of COLUMNS.flatMap((column) => ROWS.map((row) => [column, row] as const))) {
    const { element, caret } = lookAt(document, { clientX: x * innerWidth, clientY: y * innerHeight });
    const node = caret?.offsetNode ?? element;
    if (!node) continue;
    // Between two characters, so that no mark starts there.
    const position = { node, offset: (caret?.offset ?? 0) - 0.5 };
    const [next] = marksFrom(marks, position, 1, MOST_NODES);
    if (next && walkedFrom.has(next)) continue;
    walkedFrom.add(next);
    for (const direction of [1, -1] as const) {
      let count = 0;
      for (const mark of marksFrom(marks, position, direction, MOST_NODES)) {
        near.add(mark);
        if (counts(mark) && ++count === MOST_MARKS) break;
      }
    }
  }
  return near;
}
