// Faint marks, which show what else Spoor has read on a page for as long as the Page view shows its tab.

import { type Browser, browser } from 'wxt/browser';
import { forwards } from '../indicators/unwrap';
import type { Assessed } from '../matching/candidates';
import { holdShared } from '../platform/browser/long-work';
import { tabState } from './tab-state';

const nameLock = (tabId: number) => `page-view:${tabId}`;

/**
 * What a faint mark stands for. A page can read the mark and measure its card, so this goes by the text alone. A
 * doubtful reading, such as a file's name, is only there because it is listed.
 */
export const faintReading = (readings: Assessed[]) =>
  readings.findLast(({ doubtful, via }) => !doubtful && via.every(forwards));

/** The worker does not take a content script's word for this. */
export async function isInPageView(tabId: number) {
  const { held = [] } = await navigator.locks.query();
  return held.some(({ name }) => name === nameLock(tabId));
}

/** Shows a tab's faint marks until the returned function is called, or the view that called this is gone. */
export function showFaintMarks(tabId: number): () => void {
  const ports = new Map<number, Browser.runtime.Port>();
  const lock = holdShared(nameLock(tabId));
  let isStopped = false;

  function connect(frameId: number) {
    const port = browser.tabs.connect(tabId, { frameId });
    ports.set(frameId, port);
    port.onDisconnect.addListener(() => {
      // The frame may be gone already, which the browser logs unless the error is read.
      void browser.runtime.lastError;
      ports.delete(frameId);
    });
  }

  async function connectToNewFrames() {
    await lock;
    const { frameIds = [] } = (await tabState(tabId).get()) ?? {};
    if (!isStopped) for (const frameId of frameIds) if (!ports.has(frameId)) connect(frameId);
  }

  const stopWatching = tabState(tabId).watch(connectToNewFrames);
  void connectToNewFrames();
  return () => {
    isStopped = true;
    stopWatching();
    for (const port of ports.values()) port.disconnect();
    void lock.then((release) => release());
  };
}
