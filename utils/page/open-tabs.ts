// What the worker has the frames of open tabs do.

import { browser } from 'wxt/browser';
import type { Timer } from '../base/time';
import { PAINT_ORIGIN } from '../platform/browser/platform';
import type { Anchor } from './anchor';
import { askFrame, type ToFrame } from './to-frame';

async function eachOpenTab(visit: (tabId: number) => Promise<unknown>) {
  // A pop-out has no address to pick it by. A tab that is closed to us refuses.
  const tabs = await browser.tabs.query({ discarded: false });
  await Promise.allSettled(tabs.map(({ id }) => id !== undefined && visit(id)));
}

/** Chromium gives a content script only to pages that load after an install or an update. */
export const startInOpenTabs = () =>
  eachOpenTab(async (tabId) => {
    const target = { tabId, allFrames: true };
    await browser.scripting.insertCSS({ target, files: ['/content-scripts/content.css'], origin: PAINT_ORIGIN });
    await browser.scripting.executeScript({ target, files: ['/content-scripts/content.js'] });
  });

export const rescanOpenTabs = () => eachOpenTab((tabId) => askFrame({ tabId }, 'rescan', {}));

const TYPING_PAUSE = 300;
let typingTimer: Timer | undefined;

/** The options store every keystroke. */
export function rescanAfterTyping() {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(rescanOpenTabs, TYPING_PAUSE);
}

/** Each frame's parent says where the frame lies, up to the top frame's own child. */
async function liftToTop(tabId: number, anchor: Anchor): Promise<Anchor | undefined> {
  if (anchor.path.length <= 1) return anchor;
  const lifted = await askFrame({ tabId }, 'liftAnchor', anchor);
  return lifted && lifted.path.length < anchor.path.length ? liftToTop(tabId, lifted) : undefined;
}

/** Takes a frame's card to the tab's top frame. */
export async function presentInTop(tabId: number, { anchor, ...rest }: ToFrame['presentCard'][0] & { anchor: Anchor }) {
  const lifted = await liftToTop(tabId, anchor);
  return Boolean(await askFrame({ tabId, frameId: 0 }, 'presentCard', { ...rest, anchor: lifted }));
}
