// Whether two texts are one value or two depends on style, which can change with no change to either text: a style sheet
// comes late, or a row gets another class. No event tells of every such change, so the elements between such texts are
// looked at again from time to time.

import { inSlices } from '../../base/slices';
import { sleep } from '../../base/time';
import { isBlock, measureFlow } from './flow';
import { elementsAround } from './nodes';

/** In characters, on either side. */
const REACH = 32;
const MAY_BE_VALUE = /\w[[.:/]+\w|\S{32}/;

const MOST_ELEMENTS = 20_000;

/** Checking takes at most this share of a page's time, and none while the page is hidden. */
const SHARE_OF_TIME = 0.005;
const SHORTEST_PAUSE = 1000;

const flowNow = (element: Element) => Object.values(measureFlow(element, undefined, true)).join();

/** The elements that end between `node` and `other`. Nothing if one of them is a break whatever its style. */
function elementsBetween(node: Node, other: Node): Element[] | undefined {
  const elements: Element[] = [];
  for (let at = node.parentElement; at && !at.contains(other); at = at.parentElement) {
    if (isBlock(at)) return;
    elements.push(at);
  }
  return elements;
}

export class Joints {
  /** Each with its flow when it was read. */
  readonly #flows = new Map<Element, string>();
  #last?: Text;
  #lastText = '';
  #isWatching = false;
  readonly #readAgain: (node: Node) => void;
  readonly #signal: AbortSignal;

  constructor(readAgain: (node: Node) => void, signal: AbortSignal) {
    this.#readAgain = readAgain;
    this.#signal = signal;
  }

  /** Call this with each text that is read, in order. */
  note(node: Text, text: string) {
    const last = this.#last;
    const lastText = this.#lastText;
    this.#last = node;
    this.#lastText = text;
    const areTouching = text.charCodeAt(0) > 32 && lastText.charCodeAt(lastText.length - 1) > 32;
    if (!last || !areTouching || this.#flows.size > MOST_ELEMENTS) return;
    const before = MAY_BE_VALUE.test(lastText.slice(-REACH) + text.slice(0, REACH)) && elementsBetween(last, node);
    const after = before && elementsBetween(node, last);
    if (!before || !after) return;
    // An empty element between them may be given a separator.
    const between = (before.at(-1) ?? last).nextElementSibling;
    for (const element of new Set([...before, ...after, between]))
      if (element) this.#flows.set(element, flowNow(element));
    void this.watch(node.ownerDocument);
  }

  /** It ends when the document is hidden, or has no such element left. */
  async watch(document: Document) {
    if (this.#isWatching) return;
    this.#isWatching = true;
    for (let spent = 0; this.#flows.size && !document.hidden && !this.#signal.aborted; ) {
      await sleep(Math.max(SHORTEST_PAUSE, spent / SHARE_OF_TIME));
      const started = performance.now();
      await inSlices(this.#look());
      spent = performance.now() - started;
    }
    this.#isWatching = false;
  }

  *#look() {
    for (const [element, flow] of this.#flows) {
      if (!element.isConnected || flowNow(element) !== flow) {
        this.#flows.delete(element);
        if (element.isConnected) this.#readAgain(element.parentElement ?? elementsAround(element)[1] ?? element);
      }
      yield;
    }
  }
}
