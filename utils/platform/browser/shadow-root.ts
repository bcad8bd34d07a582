import type { Browser } from 'wxt/browser';

type WithClosedRoot = Element & { openOrClosedShadowRoot?: ShadowRoot | null };

const chromiumDom = (globalThis as { chrome?: { dom?: typeof Browser.dom } }).chrome?.dom;

/** Open or closed, as far as the browser lets this script see. */
export function shadowRootOf(element: WithClosedRoot): ShadowRoot | null {
  if (chromiumDom && element instanceof HTMLElement) return chromiumDom.openOrClosedShadowRoot(element);
  return element.openOrClosedShadowRoot ?? element.shadowRoot;
}
