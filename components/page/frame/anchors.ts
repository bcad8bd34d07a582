// Turns a place within a frame into a place in the window around it. A frame cannot see where it lies in its parent.

import type { Anchor, Box } from '@/utils/page/anchor';
import { nodesFrom } from '@/utils/page/scanner/nodes';

function tracePath(frame: Window): number[] {
  const { parent } = frame;
  if (parent === frame) return [];
  const siblings = Array.from({ length: parent.length }, (_, at) => parent[at]);
  return [...tracePath(parent), siblings.indexOf(frame)];
}

export const CORNER: Box = { left: 0, top: 0, right: 0, bottom: 0 };

export const anchorAt = ({ left, top, right, bottom }: Box): Anchor => ({
  path: tracePath(window),
  width: innerWidth,
  height: innerHeight,
  box: { left, top, right, bottom },
});

function findFrameElement({ path, width, height }: Anchor): HTMLIFrameElement | undefined {
  const numbered = window[path.at(-1) ?? -1];
  for (const node of numbered ? document.querySelectorAll('iframe, frame, object') : nodesFrom(document, 1)) {
    const frame = node as HTMLIFrameElement;
    if (!frame.contentWindow) continue;
    const isSameSize = Math.abs(frame.clientWidth - width) + Math.abs(frame.clientHeight - height) <= 2;
    if (numbered ? frame.contentWindow === numbered : isSameSize && frame.getRootNode() !== document) return frame;
  }
}

/** The element that holds the anchor's frame, however deep in it that is. */
export const frameAround = (anchor: Anchor) =>
  findFrameElement({ ...anchor, path: anchor.path.slice(0, tracePath(window).length + 1) });

/** Moves an anchor from a child frame into this window. Gives nothing if it is in no child of this window. */
export function liftAnchor(anchor: Anchor): { anchor: Anchor; frame: Element } | undefined {
  const frame = `${anchor.path.slice(0, -1)}` === `${tracePath(window)}` && findFrameElement(anchor);
  if (!frame) return;
  const outer = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = outer.width / frame.offsetWidth || 1;
  const x = (inner: number) => outer.left + (frame.clientLeft + Number.parseFloat(paddingLeft) + inner) * scale;
  const y = (inner: number) => outer.top + (frame.clientTop + Number.parseFloat(paddingTop) + inner) * scale;
  const { left, top, right, bottom } = anchor.box;
  return { frame, anchor: anchorAt({ left: x(left), top: y(top), right: x(right), bottom: y(bottom) }) };
}
