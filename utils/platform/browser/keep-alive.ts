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
