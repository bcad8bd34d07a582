import type { Browser } from 'wxt/browser';

/** Messaging without the polyfill, which would add 10 KB to every page. Both browsers' `chrome` gives promises. */
export const runtime = () => (globalThis as unknown as { chrome: typeof Browser }).chrome.runtime;
