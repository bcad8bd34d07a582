// Whether two texts are one value or two depends on style, which can change with no change to either text: a style sheet
// comes late, or a row gets another class. So the elements between such texts are looked at again.

import { attempt } from '../base/attempt';
import { inSlices } from '../base/slices';
import { sleep } from '../base/time';
import { flowOf, isBlock } from './flow';
import { elementsAround } from './nodes';

/** In characters, on either side. */
const REACH = 32;
const MAY_BE_VALUE = /\w[[.:]+\w|[\da-f]{32}/i;

const MOST_ELEMENTS = 20_000;

/** A page that changes without end gives this much of its time to the looks, at most. */
const SHARE_OF_TIME = 0.02;
const SHORTEST_PAUSE = 250;

const flowNow = (element: Element) => Object.values(flowOf(element, undefined, true)).join();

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
  readonly #roots = new Set<Node>();
  /** It rests from the first change until the next look, so an animation costs nothing. */
  readonly #observer = new MutationObserver(() => this.lookSoon());
  #last?: Text;
  #isDue = false;
  #pause = SHORTEST_PAUSE;

  constructor(
    private readonly readAgain: (node: Node) => void,
    private readonly signal: AbortSignal,
  ) {}

  /** Is given each text that is read, in order. */
  note(node: Text, text: string) {
    const last = this.#last;
    this.#last = node;
    if (!last || text.charCodeAt(0) <= 32 || this.#flows.size > MOST_ELEMENTS) return;
    const end = last.data.slice(-REACH);
    const before = /\S$/.test(end) && MAY_BE_VALUE.test(end + text.slice(0, REACH)) && elementsBetween(last, node);
    const after = before && elementsBetween(node, last);
    if (!before || !after) return;
    // An empty element between them may be given a separator.
    const between = (before.at(-1) ?? last).nextElementSibling;
    for (const element of new Set([...before, ...after, between])) if (element) this.#follow(element);
  }

  readonly lookSoon = async () => {
    this.#observer.disconnect();
    this.#roots.clear();
    if (this.#isDue || !this.#flows.size) return;
    this.#isDue = true;
    await sleep(this.#pause);
    this.#isDue = false;
    const started = performance.now();
    await attempt(() => inSlices(this.#look(), this.signal));
    this.#pause = Math.max(SHORTEST_PAUSE, (performance.now() - started) / SHARE_OF_TIME);
  };

  *#look() {
    for (const [element, flow] of this.#flows) {
      if (element.ownerDocument.hidden) return;
      if (!element.isConnected) this.#flows.delete(element);
      else if (this.#follow(element) !== flow) this.readAgain(elementsAround(element)[1] ?? element);
      yield;
    }
  }

  #follow(element: Element) {
    const [flow, root] = [flowNow(element), element.getRootNode()];
    this.#flows.set(element, flow);
    if (!this.#isDue && !this.#roots.has(root)) {
      this.#roots.add(root);
      this.#observer.observe(root, { subtree: true, attributes: true, childList: true });
      root.addEventListener('load', this.lookSoon, { capture: true, signal: this.signal });
    }
    return flow;
  }
}
