// Long work keeps the worker alive, and holds a lock by which others can tell.

import { browser } from 'wxt/browser';
import { SECOND } from '../../base/time';

/** The browser stops a worker after 30 seconds without an extension API call, even while it downloads. */
export async function keptAlive<T>(work: () => Promise<T>): Promise<T> {
  const timer = setInterval(() => browser.runtime.getPlatformInfo(), 15 * SECOND);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}

/** Takes a Web Lock that others may share, and gives the function that lets it go. Closing the page does too. */
export function holdShared(name: string): Promise<() => Promise<unknown>> {
  return new Promise((onHeld) => {
    const released: Promise<unknown> = navigator.locks.request(name, { mode: 'shared' }, async () => {
      await new Promise<void>((release) =>
        onHeld(() => {
          release();
          return released;
        }),
      );
    });
  });
}
