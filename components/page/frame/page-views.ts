// Each Page view that shows this tab holds a port to the frame. The browser closes it however the view ends, and the
// worker has no part in it.

import type { Browser } from 'wxt/browser';
import { runtime } from '@/utils/platform/browser/runtime';

/** Says whether any Page view shows this frame, whenever that may have changed. */
export function followPageViews(onChange: (isShown: boolean) => void, signal: AbortSignal) {
  const ports = new Set<Browser.runtime.Port>();

  function drop(port: Browser.runtime.Port) {
    ports.delete(port);
    if (ports.size === 0) onChange(false);
  }

  function add(port: Browser.runtime.Port) {
    if (signal.aborted) return;
    ports.add(port);
    port.onDisconnect.addListener(() => drop(port));
    onChange(true);
  }

  runtime().onConnect.addListener(add);
  return {
    /** For a page that is being left. While it waits in the back-forward cache, it does not hear a port close. */
    dropAll() {
      for (const port of ports) {
        drop(port);
        port.disconnect();
      }
    },
  };
}
