import { browser } from 'wxt/browser';
import type { Timer } from '../base/time';
import { PAINT_ORIGIN } from '../platform/browser/platform';
import { askFrame } from './to-frame';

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
