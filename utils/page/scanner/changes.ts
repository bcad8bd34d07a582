// Gathers what has changed in a document since it was last read.

import type { Timer } from '../../base/time';
import type { Field } from './fields';
import { isElement, ownElements, shadowRootIn } from './nodes';
import { touchesRemoval } from './scope';

const OBSERVED = { subtree: true, childList: true, characterData: true, attributeFilter: ['href'] };

/** With more changed nodes than this, reading the whole frame costs no more than remembering them. */
const MOST_NODES = 20_000;

/** A custom element that is defined late gets its shadow root without any mutation, so it is looked at again. */
const LATE_HOST_DELAYS = [250, 250, 500, 1000, 1000, 2000, 5000, 10_000, 10_000, 30_000];

const nothing = () => ({ nodes: new Set<Node>(), isEverything: false, hasRemovals: false });

interface ChangeListener {
  onChange(): void;
  /** The whole document was replaced, or may have been. */
  onRewritten(): void;
  /** The document or a shadow root is followed from now on. */
  onRoot(root: Node): void;
}

export class Changes {
  #pending = nothing();
  readonly #observer = new MutationObserver((records) => this.#note(records));
  #roots = new WeakSet<Node>();
  readonly #lateHosts = new Set<Element>();
  /** A field's value changes without a mutation, so each is compared with what was read. */
  readonly #fields = new Map<Field, string>();
  #lateLooks = 0;
  #lateTimer?: Timer;
  readonly #document: Document;
  readonly #listener: ChangeListener;

  constructor(document: Document, listener: ChangeListener) {
    this.#document = document;
    this.#listener = listener;
  }

  get isPending() {
    return this.#pending.nodes.size > 0 || this.#pending.isEverything || this.#pending.hasRemovals;
  }

  /** Until everything has been read again, no single change matters, so none is observed. */
  everything() {
    this.stop();
    this.#pending = { ...nothing(), isEverything: true, hasRemovals: true };
  }

  take() {
    const taken = this.#pending;
    this.#pending = nothing();
    this.#observe(this.#document);
    if (taken.isEverything) this.#listener.onRewritten();
    return { ...taken, nodes: taken.isEverything ? [...this.#document.children] : [...taken.nodes] };
  }

  /** Called for each element that is read, to follow the shadow roots among them. */
  meet(element: Element, name: string, shadowRoot: ShadowRoot | null) {
    if (shadowRoot) this.#observe(shadowRoot);
    else if (name.includes('-') && this.#lateHosts.size < MOST_NODES) {
      this.#lateHosts.add(element);
      this.#lateLooks = 0;
    }
  }

  /** Any element can be given a shadow root at any time. The pointer passing over one is a cheap moment to notice. */
  lookForShadowRoots(element: Element) {
    const root = isElement(element) && shadowRootIn(element);
    if (!root || this.#roots.has(root)) return;
    this.#lateHosts.delete(element);
    this.add(element);
  }

  get hasFields() {
    return this.#fields.size > 0;
  }

  followField(field: Field) {
    this.#fields.set(field, field.value);
  }

  lookAtFields() {
    for (const [field, value] of this.#fields) {
      // A box of one line is read again once the user has left it.
      const isInUse = field.localName === 'input' && field.matches(':focus');
      if (field.isConnected && (field.value === value || isInUse)) continue;
      this.#fields.delete(field);
      this.add(field);
    }
  }

  /** Notes that a node has to be read again. */
  add(node: Node) {
    this.#pending.nodes.add(node);
    this.#listener.onChange();
  }

  watchLateHosts() {
    if (this.#lateTimer !== undefined || this.#lateHosts.size === 0) return;
    this.#lateTimer = setTimeout(() => {
      this.#lateTimer = undefined;
      if (this.#document.hidden) return;
      for (const host of this.#lateHosts) {
        if (host.isConnected && !host.matches(':defined')) continue;
        this.lookForShadowRoots(host);
        this.#lateHosts.delete(host);
      }
      if (++this.#lateLooks < LATE_HOST_DELAYS.length) this.watchLateHosts();
      else this.#lateHosts.clear();
    }, LATE_HOST_DELAYS[this.#lateLooks]);
  }

  stop() {
    this.#observer.disconnect();
    this.#roots = new WeakSet();
    this.#lateHosts.clear();
    this.#fields.clear();
  }

  #observe(root: Node) {
    if (this.#pending.isEverything || this.#roots.has(root)) return;
    this.#roots.add(root);
    this.#observer.observe(root, OBSERVED);
    this.#listener.onRoot(root);
  }

  #note(records: MutationRecord[]) {
    const pending = this.#pending;
    if (this.#document.hidden || pending.nodes.size + records.length > MOST_NODES) this.everything();
    else for (const record of records) this.#noteOne(record);
    this.#listener.onChange();
  }

  #noteOne({ type, target, addedNodes, removedNodes, previousSibling, nextSibling }: MutationRecord) {
    const pending = this.#pending;
    if (target === this.#document) this.#listener.onRewritten();
    if (type !== 'childList') pending.nodes.add(target);
    for (const node of addedNodes) if (!ownElements.has(node)) pending.nodes.add(node);
    if (removedNodes.length === 0) return;
    pending.hasRemovals = true;
    // A link's paint spans its children.
    const link = isElement(target) && target.closest('a');
    if (link) pending.nodes.add(link);
    // The text on the two sides of the gap may now be one name, or the rest of one.
    for (const side of previousSibling || nextSibling ? [previousSibling, nextSibling] : [target]) {
      if (touchesRemoval(side) && (side !== target || isElement(side))) pending.nodes.add(side);
    }
  }
}
