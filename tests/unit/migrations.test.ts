// Each test adds a step to a ladder, as a later version would, and opens what version 1.0.0 stored.
import { IDBFactory } from 'fake-indexeddb';
import { beforeEach, expect, test, vi } from 'vitest';
import { releasedFile, writeDatabase } from '../fixtures/released';

const ORIGIN = 'https://service.example';

/** The modules as a version has them whose ladders have these further steps. */
async function laterVersion({ database = [], blocks = [], backup = [] } = {}) {
  vi.resetModules();
  (await import('../../utils/platform/storage/database')).MIGRATIONS.push(...database);
  (await import('../../utils/sources/generations/migrations')).BLOCK_MIGRATIONS.push(...blocks);
  (await import('../../utils/cases/backup/migrations')).BACKUP_MIGRATIONS.push(...backup);
  return {
    ...(await import('../../utils/cases/backup/format')),
    ...(await import('./support/backups')),
    ...(await import('../../utils/matching/matcher')),
    ...(await import('../../utils/matching/query')),
    ...(await import('../../utils/service/key')),
    ...(await import('../../utils/sources/generations/layout')),
    ...(await import('../../utils/sources/load')),
  };
}

beforeEach(async () => {
  globalThis.indexedDB = new IDBFactory();
  await writeDatabase(releasedFile('profile-1.json'));
});

const rewriteKey = (change) => async (_database, transaction) => {
  const stored = await transaction.objectStore('user').get('key');
  await transaction.objectStore('user').put({ ...stored, key: change(stored.key) }, 'key');
};

test('the database runs the steps that are due, in order and once, and keeps the rest', async () => {
  const before = await (await laterVersion()).backupText();
  const steps = [
    rewriteKey((key) => `${key}-2`),
    (database) => database.createObjectStore('added'),
    rewriteKey((key) => `${key}-4`),
  ];
  await (await laterVersion({ database: steps.slice(0, 1) })).loadKey(ORIGIN);
  const { loadKey, backupText } = await laterVersion({ database: steps });
  expect((await loadKey(ORIGIN)).key).toBe('sandbox-2-4');
  expect(await backupText()).toBe(before);
});

test('an upgrade that fails halfway loses nothing, and runs again in full', async () => {
  let isBroken = true;
  async function clearUser(_database, transaction) {
    if (!isBroken) return;
    await transaction.objectStore('user').clear();
    throw new Error('Interrupted');
  }
  const { loadKey } = await laterVersion({ database: [rewriteKey((key) => `${key}-2`), clearUser] });
  await expect(loadKey(ORIGIN)).rejects.toThrow('Interrupted');
  isBroken = false;
  expect((await loadKey(ORIGIN)).key).toBe('sandbox-2');
});

const upperCaseNotes = ({ table, block }) => ({
  table,
  block:
    table === 'rows'
      ? { ...block, notes: new Map([...block.notes].map(([at, note]) => [at, note.toUpperCase()])) }
      : block,
});

test('a list in an older format is rebuilt, and an older feed is left to be downloaded again', async () => {
  const before = await (await laterVersion()).backupText();
  const later = await laterVersion({ blocks: [upperCaseNotes] });
  expect(await later.backupText()).toBe(before.replace('Seen twice', 'SEEN TWICE'));
  expect((await later.loadLists()).map(({ generation }) => generation.format)).toEqual([later.FORMAT, later.FORMAT]);
  const { values } = await later.matching((matcher) =>
    later.readQuery(matcher, 'mine.example secret.example bad.example'),
  );
  expect(values.map(({ status }) => status)).toEqual(['known', 'known', 'unlisted']);
  expect(await later.loadFeed(ORIGIN)).toBeUndefined();
});

test('a list whose rebuilding fails stays as it was', async () => {
  const before = await (await laterVersion()).backupText();
  const later = await laterVersion({ blocks: [upperCaseNotes] });
  vi.spyOn(later.blockStore, 'put').mockRejectedValue(new DOMException('', 'QuotaExceededError'));
  expect((await later.loadLists()).map(({ failure }) => failure.kind)).toEqual(['disk-full', 'disk-full']);
  expect(await later.activeSources(ORIGIN)).toEqual([]);
  expect(await (await laterVersion()).backupText()).toBe(before);
});

test.each([{ database: [() => {}] }, { blocks: [(same) => same] }])(
  'what a newer version stored is refused and left alone: %#',
  async (steps) => {
    const before = await (await laterVersion(steps)).backupText();
    await expect((await laterVersion()).backupText()).rejects.toThrow('stored by a newer version');
    expect(await (await laterVersion(steps)).backupText()).toBe(before);
  },
);

test('a list from a newer version does not stop the feed', async () => {
  await (await laterVersion({ blocks: [(same) => same] })).loadLists();
  expect(await (await laterVersion()).activeSources(ORIGIN)).toMatchObject([{ kind: 'feed' }]);
});

test('a backup climbs from its own version', async () => {
  const suffix = (text) => (backup) => ({
    ...backup,
    lists: backup.lists.map((list) => ({ ...list, name: list.name + text })),
  });
  const { readOutline } = await laterVersion({ backup: [suffix(' a'), suffix(' b')] });
  const { lookups, lists, ...rest } = JSON.parse(releasedFile('backup-1.json'));
  const outline = {
    ...rest,
    lookups,
    annotations: [],
    records: [],
    verdicts: [],
    cases: [],
    lists: [{ ...lists[0], listings: [] }],
  };
  const nameFrom = (version) => readOutline({ ...outline, version }).lists[0].name;
  expect([1, 4, 5, 6].map(nameFrom)).toEqual(['Case 12 a b', 'Case 12 a b', 'Case 12 b', 'Case 12']);
  expect(() => nameFrom(7)).toThrow('another version');
});

test("two services' notes on one host become one note with both", async () => {
  globalThis.indexedDB = new IDBFactory();
  const stores = JSON.parse(releasedFile('database-1.json'));
  const [[[, host], entry]] = stores.lookups;
  stores.lookups.push([
    ['https://z.example', host],
    { ...entry, origin: 'https://z.example', pinned: false, note: 'Second' },
  ]);
  await writeDatabase(JSON.stringify(stores));
  const { records, cases } = JSON.parse(await (await laterVersion()).backupText());
  expect(records).toContainEqual(
    expect.objectContaining({
      value: host,
      notes: ['Ticket 4711', 'Second'].map((text) => expect.objectContaining({ text })),
    }),
  );
  expect(cases).toMatchObject([{ name: 'Pinned', values: [{ value: host }] }]);
});

test("a site that was stored with its final dot loses it, and the mute list's entries become Benign", async () => {
  globalThis.indexedDB = new IDBFactory();
  const stores = JSON.parse(releasedFile('database-3.json'));
  const allowlist = ['*.a.example', '192.0.2.7/24', 'corp', 'tcp://192.0.2.1:8443', 'depot-notice.example'];
  const siteModes = { 'wiki.example.': 'off', 'mail.example': 'quiet', 'mail.example.': 'on' };
  stores.user = [['settings', { allowlist, siteModes }]];
  await writeDatabase(JSON.stringify(stores), 3);
  const later = await laterVersion();
  expect(JSON.parse(await later.backupText()).settings).toEqual({
    siteModes: { 'wiki.example': 'off', 'mail.example': 'quiet' },
  });
  const text = 'b.a.example 192.0.2.9 depot-notice.example ours.example';
  const { values } = await later.matching((matcher) => later.readQuery(matcher, text));
  expect(values.map(({ verdict }) => verdict?.kind)).toEqual(['benign', 'benign', 'malicious', undefined]);
});
