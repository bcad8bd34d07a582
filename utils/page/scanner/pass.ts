// One reading of what has changed: from nodes to finds, from finds to matches, and from matches to marks.

import { entryOf } from '../../base/maps';
import { inSlices } from '../../base/slices';
import type { Candidate } from '../../indicators/find';
import { wrappedHostTest } from '../../indicators/wrapped-hosts';
import { type Field, isReadField } from './fields';
import { extendEncoded, type Find, findInLink, findsInRun } from './finds';
import { isUnread } from './flow';
import { CANDIDATES_PER_MESSAGE, PAGE_LIMITS } from './gaps';
import type { Joints } from './joints';
import type { Mark, Marks } from './marks';
import type { Match } from './match';
import { beingTypedIn, parentOf } from './nodes';
import { readRuns, type Visitor } from './runs';
import { isInScope, type Scope, scopeAround } from './scope';

const toKey = ({ whole, candidate }: Find) =>
  `${whole.startOffset} ${whole.endOffset} ${candidate.spelling} ${candidate.text}`;

const isSame = (a: unknown[], b: unknown[]) => a.length === b.length && a.every((each, at) => each === b[at]);

/** The marks in text that is being read again. One that is found again as it was stays, and is not painted anew. */
class StaleMarks {
  readonly all = new Set<Mark>();
  readonly #byNode = new Map<Node, Map<string, Mark>>();

  add(mark: Mark) {
    this.all.add(mark);
    entryOf(this.#byNode, mark.whole.startContainer, () => new Map()).set(toKey(mark), mark);
  }

  /** Gives the mark that is the same, if there is one, which is then stale no longer. */
  keep(find: Find, { paint, faint, suspicious }: Match): Mark | undefined {
    const mark = this.#byNode.get(find.whole.startContainer)?.get(toKey(find));
    if (!mark || !isSame(mark.nodes, find.nodes)) return;
    const looksSame = mark.paint === paint && mark.faint === faint && mark.suspicious === suspicious;
    const hasSameHost = mark.host.startOffset === find.host.startOffset && mark.host.endOffset === find.host.endOffset;
    const hasChangedLink =
      paint && !find.link && mark.within !== (find.whole.startContainer.parentElement?.closest('a') ?? undefined);
    if (!looksSame || !hasSameHost || hasChangedLink) return;
    this.all.delete(mark);
    return mark;
  }
}

/** For each candidate, nothing if it is no indicator. */
export type AskForMatches = (candidates: Candidate[]) => Promise<(Match | null)[]>;

interface Surroundings {
  marks: Marks;
  match: AskForMatches;
  signal: AbortSignal;
  /** Sees each element that is read. */
  meet(element: Element, name: string, shadowRoot: ShadowRoot | null): void;
  joints: Joints;
}

/** Whether `test` holds for a node or for one that it is in. */
function isInside(node: Node | undefined, test: (node: Node) => boolean): boolean {
  for (let at = node; at; at = parentOf(at)) if (test(at)) return true;
  return false;
}

export class Pass {
  hasHitLimit = false;
  /** Read, but not yet matched. */
  readonly #finds: Find[] = [];
  readonly #stale = new StaleMarks();
  readonly #seen = new Set<Node>();
  readonly #isWrappedHost = wrappedHostTest();
  #characters = 0;
  readonly #surroundings: Surroundings;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  async run(changed: Node[], hasRemovals: boolean) {
    const { marks, signal } = this.#surroundings;
    const reading = this.#read(changed, hasRemovals);
    for (let isDone = false; !isDone; ) {
      isDone = await inSlices(this.#fillBatch(reading), signal);
      while (this.#finds.length) await this.#commitBatch();
      if (!isDone && this.#stale.all.size === 0) for (const paint of marks.paints) paint.flushIfWorthIt();
    }
    await inSlices(
      this.#removeWhere(this.#stale.all, () => true),
      signal,
    );
    marks.flush();
  }

  *#fillBatch(reading: Generator<void>): Generator<void, boolean> {
    while (this.#finds.length < CANDIDATES_PER_MESSAGE / 2) {
      if (reading.next().done) return true;
      yield;
    }
    return false;
  }

  *#removeWhere(marks: Iterable<Mark>, test: (mark: Mark) => boolean) {
    let steps = 0;
    for (const mark of marks) {
      if (test(mark)) this.#surroundings.marks.remove(mark);
      if (++steps % 256 === 0) yield;
    }
  }

  /** For text that has been moved to where we do not read, and for an editor that is now being typed in. */
  #dropMarksIn(node: Node) {
    for (const mark of this.#surroundings.marks.at(node)) this.#stale.add(mark);
    for (let child = node.firstChild; child; child = child.nextSibling) this.#dropMarksIn(child);
  }

  *#read(nodes: Node[], hasRemovals: boolean): Generator<void> {
    const { marks } = this.#surroundings;
    if (hasRemovals) yield* this.#removeWhere(marks.all, (mark) => mark.nodes.some((node) => !node.isConnected));
    // A link's paint and its text go together.
    const changed = new Set(
      nodes.filter((node) => node.isConnected).map((node) => node.parentElement?.closest('a') ?? node),
    );
    for (const node of changed) {
      if (isUnread(node) || isInside(node, (each) => beingTypedIn.has(each))) this.#dropMarksIn(node);
      else if (!this.#seen.has(node) && !isInside(parentOf(node), (above) => changed.has(above))) {
        const scope = scopeAround(node, changed);
        yield* readRuns(scope.nodes, this.#visitorFor(scope, changed.size > 1));
      }
      yield;
    }
  }

  #hasRoom() {
    const finds = this.#surroundings.marks.all.size + this.#finds.length - this.#stale.all.size;
    const isFull = this.#characters > PAGE_LIMITS.characters || finds > PAGE_LIMITS.finds;
    this.hasHitLimit ||= isFull;
    return !isFull;
  }

  *#readText(scope: Scope, nodes: Node[], texts: string[], field?: Field) {
    if (!this.#hasRoom() || (!field && extendEncoded(this.#finds.at(-1), nodes, texts))) return;
    for (const { found, length } of findsInRun(nodes, texts)) {
      this.#characters += length;
      for (const find of found) if (isInScope(scope, find.whole)) this.#finds.push(field ? { ...find, field } : find);
      if (!this.#hasRoom()) return;
      if (length > 1000) yield;
    }
  }

  #visitorFor(scope: Scope, mayOverlap: boolean): Visitor {
    const { marks, meet, joints } = this.#surroundings;
    const hadMarks = marks.all.size > 0;
    return {
      enter: (node) => {
        if (mayOverlap && node !== scope.head?.node && node !== scope.tail?.node) {
          if (this.#seen.has(node)) return false;
          this.#seen.add(node);
        }
        if (hadMarks) for (const mark of marks.at(node)) if (isInScope(scope, mark.whole)) this.#stale.add(mark);
        return true;
      },
      element: (element, name, shadowRoot) => {
        meet(element, name, shadowRoot);
        const link = name === 'a' && this.#hasRoom() && findInLink(element as HTMLAnchorElement);
        if (link) this.#finds.push(link);
        if (isReadField(element, name) && element.value)
          return this.#readText(scope, [element], [element.value], element);
      },
      run: (nodes, texts) => {
        for (let at = 0; at < nodes.length; at++) joints.note(nodes[at] as Text, texts[at] as string);
        return this.#readText(scope, nodes, texts);
      },
    };
  }

  async #commitBatch() {
    const { match, signal } = this.#surroundings;
    const finds = this.#finds.splice(0, CANDIDATES_PER_MESSAGE);
    const asked = new Map<string, { candidate: Candidate; at: number }>();
    const places = finds.map(
      ({ candidate }) => entryOf(asked, candidate.spelling + candidate.text, () => ({ candidate, at: asked.size })).at,
    );
    const matches = await match([...asked.values()].map(({ candidate }) => candidate));
    const answers = places.map((at) => matches[at]);
    await inSlices(this.#mark(finds, answers), signal);
  }

  *#mark(finds: Find[], answers: (Match | null | undefined)[]) {
    for (const [at, find] of finds.entries()) {
      const answer = answers[at];
      const match = !this.#isWrappedHost(find.candidate.text, find.isInUrl, answer?.wraps) && answer;
      const kept = match && this.#stale.keep(find, match);
      if (kept) this.#surroundings.marks.update(kept, match);
      else if (match) this.#surroundings.marks.add(find, match);
      if (at % 64 === 63) yield;
    }
  }
}
