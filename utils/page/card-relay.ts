// Takes a frame's card to the tab's top frame.

import type { Anchor } from './anchor';
import type { ToFrame } from './to-frame';
import { askFrame } from './to-frame';

/** Each frame's parent says where the frame lies, up to the top frame's own child. */
async function liftToTop(tabId: number, anchor: Anchor): Promise<Anchor | undefined> {
  if (anchor.path.length <= 1) return anchor;
  const lifted = await askFrame({ tabId }, 'liftAnchor', anchor);
  return lifted && lifted.path.length < anchor.path.length ? liftToTop(tabId, lifted) : undefined;
}

export async function presentInTop(tabId: number, { anchor, ...rest }: ToFrame['presentCard'][0] & { anchor: Anchor }) {
  return Boolean(
    await askFrame({ tabId, frameId: 0 }, 'presentCard', { ...rest, anchor: await liftToTop(tabId, anchor) }),
  );
}
