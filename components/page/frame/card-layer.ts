// The card on the screen. A page's frame loads this on demand, and adds its host only on the first hover.

import type { Timer } from '@/utils/base/time';
import type { Box } from '@/utils/page/anchor';
import type { Card } from '@/utils/page/card';
import { elementsAround, focusedIn, type Point, shadowRootIn } from '@/utils/page/scanner/nodes';
import { type CardActions, cardView, element } from './card-view';

/** How long the card waits for a pointer that has left it. */
const LINGER = 400;

interface Presentation extends CardActions {
  card: Card;
  box: Box;
  /** What it is about, or the frame that has it. */
  near?: Node;
  /** Opened by keyboard or from the panel. It takes the focus. */
  isPinned: boolean;
  /** The frame that asked for it. */
  owner: number;
}

export type AddStyle = (root: ShadowRoot, style: string) => void;

/** Firefox lets a style past the page's CSP only if we set it this way. */
const addStyleElement: AddStyle = (root, style) => root.append(Object.assign(element('style'), { textContent: style }));

function createParts(style: string, addStyle: AddStyle, ownElements: WeakSet<Node>) {
  const host = element('div');
  ownElements.add(host);
  // A popover is in the top layer, above any z-index and outside any transform or clip.
  const layer = Object.assign(element('div', 'card'), { popover: 'manual' });
  const root = host.attachShadow({ mode: 'closed' });
  addStyle(root, style);
  root.append(layer);
  // A drawing shows HTML only within a foreign object.
  const { namespaceURI } = document.documentElement;
  const holder =
    document.documentElement instanceof SVGElement ? document.createElementNS(namespaceURI, 'foreignObject') : host;
  if (holder !== host) holder.append(host);
  return { holder, root, layer };
}

const GAP = 6;

/** Outside the modal dialog that is on top the card would be inert, and a click outside a popover would close that. */
function containerFor(near?: Node) {
  const around = near ? elementsAround(near) : [];
  const modal =
    elementsAround(focusedIn(document) ?? document).find((each) => each.matches(':modal')) ??
    document.querySelector(':modal');
  return modal && !around.includes(modal) ? modal : around.find((each) => each.matches(':modal, :popover-open'));
}

/** Below the box, or else above it, and always within the window. */
function place(layer: HTMLElement, box: Box) {
  const { width = innerWidth, height = innerHeight } = visualViewport ?? {};
  // A page's `zoom` would scale the card's place with it.
  layer.style.zoom = '';
  layer.style.zoom = `${1 / layer.currentCSSZoom}`;
  const { offsetWidth, offsetHeight } = layer;
  const top = box.bottom + GAP + offsetHeight <= height ? box.bottom + GAP : box.top - GAP - offsetHeight;
  layer.style.left = `${Math.max(GAP, Math.min(box.left, width - offsetWidth - GAP))}px`;
  layer.style.top = `${Math.max(0, Math.min(top, height - offsetHeight))}px`;
}

export class CardLayer {
  #parts?: ReturnType<typeof createParts>;
  #shown?: Presentation & { actions: Map<Element, () => void> };
  #focusedBefore?: Element | null;
  #isMovingFocus = false;
  #lingerTimer?: Timer;

  constructor(
    private readonly onHide: () => void,
    /** The scanner's set, since a script that loads on demand has its own copy of each module. */
    private readonly ownElements: WeakSet<Node>,
    private readonly addStyle = addStyleElement,
  ) {}

  get isShown() {
    return Boolean(this.#shown);
  }

  get pinnedValue() {
    return this.#shown?.isPinned ? this.#shown.card.value : undefined;
  }

  /** Gives whether it could. Nothing can be put over a frame that fills the screen. */
  present(presentation: Presentation): boolean {
    const { card, box, near, isPinned } = presentation;
    const container = containerFor(near);
    if (container && 'contentWindow' in container) return false;
    clearTimeout(this.#lingerTimer);
    const { holder, layer } = this.#parts ?? this.#create(card.style);
    const parent = container ? (shadowRootIn(container) ?? container) : document.documentElement;
    if (holder.parentNode !== parent) parent.append(holder);
    const { view, actions } = cardView(card, presentation);
    this.#shown = { ...presentation, actions };
    if (isPinned && !this.#hasFocus)
      this.#focusedBefore = near && 'contentWindow' in near ? (near as Node as Element) : focusedIn(document);
    this.#moveFocus(() => layer.replaceChildren(view));
    layer.togglePopover(true);
    place(layer, box);
    if (isPinned) this.#moveFocus(() => layer.querySelector('button')?.focus({ preventScroll: true }));
    return true;
  }

  hide() {
    clearTimeout(this.#lingerTimer);
    if (!this.#shown || !this.#parts) return;
    const { holder, layer } = this.#parts;
    this.#shown = undefined;
    this.#moveFocus(() => {
      if (this.#hasFocus) (this.#focusedBefore as HTMLElement | null)?.focus?.({ preventScroll: true });
      if (holder.isConnected) layer.togglePopover(false);
      layer.replaceChildren();
    });
    if (holder.parentNode !== document.documentElement) holder.remove();
    this.onHide();
  }

  /** For when the pointer has left what the card is about. It may have gone to the card. */
  withdraw(owner: number) {
    if (this.#shown?.owner === owner && !this.#parts?.layer.matches(':hover')) this.hide();
  }

  remove() {
    this.hide();
    this.#parts?.holder.remove();
  }

  /** The part of the card at a point. Events do not tell, since the card may lie within a closed root of the page's. */
  partAt({ clientX, clientY }: Point): Element | undefined {
    const part = this.#shown && this.#parts?.root.elementFromPoint(clientX, clientY);
    return part && this.#parts?.layer.contains(part) ? part : undefined;
  }

  /** Sees each of the `SHIELDED_EVENTS` before the page does. */
  shield(event: Event) {
    if (this.#isMovingFocus && event instanceof FocusEvent) return event.stopImmediatePropagation();
    if (!this.#shown) return;
    if (event instanceof KeyboardEvent) return this.#shieldKey(event);
    // The focus has gone to a frame or to another window.
    if (event.type === 'blur' && event.target === window && this.#hasFocus) return this.hide();
    if (/focus|blur/.test(event.type)) return;
    const part = this.partAt((event as TouchEvent).changedTouches?.[0] ?? (event as MouseEvent));
    if (!part) return event.type === 'pointerdown' ? this.hide() : undefined;
    event.stopImmediatePropagation();
    // The page keeps its focus and its selection.
    if (event.type === 'mousedown' || event.type === 'click') event.preventDefault();
    if (event.type === 'click') this.#shown.actions.get(part)?.();
  }

  #shieldKey(event: KeyboardEvent) {
    const focused = this.#parts?.root.activeElement;
    // What it is about is going to scroll away.
    if (/^(?:Arrow|Page|Home|End)/.test(event.key) && this.#shown?.isPinned) return this.hide();
    if (!focused || !['Enter', ' ', 'Escape', 'Tab'].includes(event.key)) return;
    event.stopImmediatePropagation();
    if (event.key === 'Tab') return;
    event.preventDefault();
    if (event.type !== 'keydown') return;
    if (event.key === 'Escape') this.hide();
    else this.#shown?.actions.get(focused)?.();
  }

  get #hasFocus() {
    return Boolean(this.#parts?.root.activeElement);
  }

  #moveFocus(move: () => void) {
    this.#isMovingFocus = true;
    move();
    this.#isMovingFocus = false;
  }

  #create(style: string) {
    this.#parts = createParts(style, this.addStyle, this.ownElements);
    const { layer } = this.#parts;
    layer.addEventListener('pointerenter', () => clearTimeout(this.#lingerTimer));
    layer.addEventListener('pointerleave', () => {
      if (!this.#shown?.isPinned) this.#lingerTimer = setTimeout(() => this.hide(), LINGER);
    });
    return this.#parts;
  }
}
