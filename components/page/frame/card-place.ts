// Where the card goes, among the page's elements and on the screen.

import type { Box } from '@/utils/page/anchor';
import { elementsAround, focusedIn } from '@/utils/page/scanner/nodes';

const GAP = 6;

/** Outside the modal dialog that is on top the card would be inert, and a click outside a popover would close that. */
export function containerFor(near?: Node) {
  const around = near ? elementsAround(near) : [];
  const modal =
    elementsAround(focusedIn(document) ?? document).find((each) => each.matches(':modal')) ??
    document.querySelector(':modal');
  return modal && !around.includes(modal) ? modal : around.find((each) => each.matches(':modal, :popover-open'));
}

/** Below the box, or else above it, and always within the window. */
export function place(layer: HTMLElement, box: Box) {
  const { width = innerWidth, height = innerHeight } = visualViewport ?? {};
  // A page's `zoom` would scale the card's place with it.
  layer.style.zoom = '';
  layer.style.zoom = `${1 / layer.currentCSSZoom}`;
  const { offsetWidth, offsetHeight } = layer;
  const top = box.bottom + GAP + offsetHeight <= height ? box.bottom + GAP : box.top - GAP - offsetHeight;
  layer.style.left = `${Math.max(GAP, Math.min(box.left, width - offsetWidth - GAP))}px`;
  layer.style.top = `${Math.max(0, Math.min(top, height - offsetHeight))}px`;
}
