// What lasts until the browser closes. It stays in memory, outlives the worker, and is closed to content scripts.
import { browser } from 'wxt/browser';

export interface Watchable {
  /** Returns the function that stops watching. */
  watch(listener: () => void): () => void;
}

export interface SessionItem<T> extends Watchable {
  get(): Promise<T | undefined>;
  set(value: T): Promise<void>;
  clear(): Promise<void>;
}

export function sessionItem<T>(key: string): SessionItem<T> {
  return {
    get: async () => (await browser.storage.session.get(key))[key] as T | undefined,
    set: (value) => browser.storage.session.set({ [key]: value }),
    clear: () => browser.storage.session.remove(key),
    watch(listener) {
      const onChanged = (changes: object) => {
        if (key in changes) listener();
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

/** IndexedDB tells nobody of a change, so a writer announces it. This also wakes the worker. */
function topic(name: string) {
  const item = sessionItem<string>(`changed:${name}`);
  return { watch: item.watch, announce: () => item.set(crypto.randomUUID()) };
}

export const changes = {
  settings: topic('settings'),
  key: topic('key'),
  sources: topic('sources'),
  sync: topic('sync'),
  history: topic('history'),
};
