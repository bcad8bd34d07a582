// What lasts until the browser closes. It stays in memory, outlives the worker, and is closed to content scripts.
import { browser } from 'wxt/browser';

export interface Watchable<Detail = unknown> {
  /** Returns the function that stops watching. */
  watch(listener: (detail: Detail) => void): () => void;
}

export interface SessionItem<T> extends Watchable<T | undefined> {
  key: string;
  get(): Promise<T | undefined>;
  set(value: T): Promise<void>;
  clear(): Promise<void>;
}

export function sessionItem<T>(key: string): SessionItem<T> {
  return {
    key,
    get: async () => (await browser.storage.session.get(key))[key] as T | undefined,
    set: (value) => browser.storage.session.set({ [key]: value }),
    clear: () => browser.storage.session.remove(key),
    watch(listener) {
      const onChanged = (changes: Record<string, { newValue?: unknown }>) => {
        if (key in changes) listener(changes[key]?.newValue as T | undefined);
      };
      browser.storage.session.onChanged.addListener(onChanged);
      return () => browser.storage.session.onChanged.removeListener(onChanged);
    },
  };
}

export async function clearSessionItems(prefix: string) {
  const keys = Object.keys(await browser.storage.session.get());
  await browser.storage.session.remove(keys.filter((key) => key.startsWith(prefix)));
}

/** IndexedDB tells nobody of a change, so a writer announces it, with any detail. This also wakes the worker. */
export function topic<Detail = void>(name: string) {
  const item = sessionItem<{ stamp: string; detail: Detail }>(`changed:${name}`);
  return {
    announce: (detail: Detail) => item.set({ stamp: crypto.randomUUID(), detail }),
    watch: (listener: (detail: Detail) => void) => item.watch((change) => change && listener(change.detail)),
  };
}
