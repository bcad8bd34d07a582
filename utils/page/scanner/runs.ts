// Reads the page as runs: stretches of text that the reader sees as one line, however many elements they cross.

import { measureFlow } from './flow';
import { ELEMENT, isElement, readNodeType, readTag, shadowRootIn, TEXT } from './nodes';

export interface Visitor {
  /** Return false to pass over a node that was read already. */
  enter(node: Node): boolean;
  /** May give work of its own, as `run` does. */
  element?(element: Element, name: string, shadowRoot: ShadowRoot | null): Iterable<void> | undefined;
  /** `isAfterNewline`: only a newline in the text, which may show as a space, parts it from the run before. */
  run(nodes: Text[], texts: string[], isAfterNewline: boolean): Iterable<void>;
}

/** On the stack, it marks where a run ends. */
const BREAK = null;

const STEPS_BETWEEN_PAUSES = 64;

/**
 * One walk, depth first. Children are listed on entry, so the page may change between steps. Each property of a node is
 * read once, since reading them is most of what a scan costs.
 */
class Walk {
  /** What is still to be read, the next node last. */
  readonly #stack: (Node | typeof BREAK)[];
  /** Shadow roots and hidden elements. They are read afterwards, so that they do not break the run around them. */
  readonly #setAside: Node[] = [];
  #nodes: Text[] = [];
  #texts: string[] = [];
  #isAfterNewline = false;
  readonly #visitor: Visitor;

  constructor(scope: Node[], visitor: Visitor) {
    this.#visitor = visitor;
    this.#stack = [BREAK, ...scope.toReversed()];
  }

  *steps(): Generator<void> {
    for (let step = 1; this.#stack.length || this.#resumeSetAside(); step++) {
      if (step % STEPS_BETWEEN_PAUSES === 0) yield;
      const node = this.#stack.pop();
      if (!node || !this.#visitor.enter(node)) {
        if (this.#nodes.length) yield* this.#endRun();
        this.#isAfterNewline = false;
        continue;
      }
      const type = readNodeType(node);
      const work = type === ELEMENT && this.#descend(node as Element);
      if (work) yield* work;
      if (type !== TEXT) continue;
      const { data } = node as Text;
      if (this.#isOnNewLine(data)) {
        yield* this.#endRun();
        this.#isAfterNewline = true;
      }
      this.#addText(node as Text, data);
    }
  }

  /** Ending a run at a line break keeps the runs of a log short, so that a new line does not cost the whole log. */
  #isOnNewLine(text: string) {
    return this.#nodes.length > 0 && (text[0] === '\n' || this.#texts.at(-1)?.endsWith('\n'));
  }

  #addText(node: Text, text: string) {
    if (!this.#nodes.length && !text.trim()) return;
    this.#nodes.push(node);
    this.#texts.push(text);
  }

  #endRun() {
    const nodes = this.#nodes;
    const texts = this.#texts;
    this.#nodes = [];
    this.#texts = [];
    return this.#visitor.run(nodes, texts, this.#isAfterNewline);
  }

  #descend(element: Element) {
    const name = readTag(element);
    const flow = measureFlow(element, name, true);
    const root = flow.contents === 'never' ? null : shadowRootIn(element, name);
    if (root) this.#setAside.push(root);
    if (flow.contents === 'later') this.#setAside.push(element);
    if (flow.breaksAfter) this.#stack.push(BREAK);
    if (flow.contents === 'now') this.#pushChildren(element);
    if (flow.breaksBefore) this.#stack.push(BREAK);
    return this.#visitor.element?.(element, name, root);
  }

  /** Gives whether there was anything left to read. */
  #resumeSetAside(): boolean {
    const next = this.#setAside.pop();
    // A hidden element was entered when it was met.
    if (next && (isElement(next) || this.#visitor.enter(next))) this.#pushBlock(next);
    return Boolean(next);
  }

  #pushBlock(parent: Node) {
    this.#stack.push(BREAK);
    this.#pushChildren(parent);
    this.#stack.push(BREAK);
  }

  #pushChildren(parent: Node) {
    for (let child = parent.lastChild; child; child = child.previousSibling) this.#stack.push(child);
  }
}

/** Gives the visitor each run in `scope` and in the shadow roots within it. Each `yield` is a place to pause. */
export const readRuns = (scope: Node[], visitor: Visitor) => new Walk(scope, visitor).steps();

/** An element's text as the reader sees it, with a space between its cells and lines. */
export function textIn(element: Element): string {
  if (!element.firstElementChild) return element.textContent;
  const runs: string[] = [];
  const run = (_nodes: Text[], texts: string[]) => {
    runs.push(texts.join(''));
    return [];
  };
  Array.from(readRuns([element], { enter: () => true, run }));
  return runs.join(' ');
}
