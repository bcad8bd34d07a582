import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import fc from 'fast-check';
import { beforeEach, vi } from 'vitest';
import { fakeBrowser } from 'wxt/testing/fake-browser';

// Files share a process, so that the libraries load once. Each gets our own modules, the database and the browser anew.
vi.resetModules();
vi.useRealTimers();
vi.restoreAllMocks();
globalThis.indexedDB = new IDBFactory();
globalThis.unstubbedBrowser ??= Object.entries(fakeBrowser).map(([name, api]) => [name, { ...api }]);
for (const [name, api] of globalThis.unstubbedBrowser) Object.assign(fakeBrowser[name], api);

fc.configureGlobal({ seed: 20261225, numRuns: 200 });

// Far from UTC, so that anything read as local time shows.
process.env.TZ = 'Pacific/Auckland';

// Node 20 has no Web Locks. These tests never contend for one.
vi.stubGlobal('navigator', { locks: { request: async (...parts) => parts.at(-1)({}) } });

beforeEach(() => {
  fakeBrowser.reset();
  fakeBrowser.storage.managed.get = async () => ({});
});

// Nor has it a FileReader. The browser tests cover what the real one does with a byte-order mark.
globalThis.FileReader = class {
  async readAsText(file) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    this.result = new TextDecoder({ 255: 'utf-16le', 254: 'utf-16be' }[bytes[0]]).decode(bytes);
    this.onload();
  }
};
