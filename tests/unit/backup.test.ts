import { IDBFactory } from 'fake-indexeddb';
import { beforeEach, expect, test, vi } from 'vitest';
import { parseListed } from '../../utils/indicators/listed';

/** An empty profile. */
async function freshSpoor() {
  globalThis.indexedDB = new IDBFactory();
  vi.resetModules();
  return {
    ...(await import('../../utils/matching/annotations/store')),
    ...(await import('../../utils/sources/lists/store')),
    ...(await import('../../utils/platform/settings/store')),
    ...(await import('../../utils/sources/generations/layout')),
    ...(await import('../../utils/sources/load')),
    ...(await import('./support/backups')),
  };
}

let spoor;
beforeEach(async () => {
  spoor = await freshSpoor();
});

const LIST = { name: 'Mine', enabled: true, private: false };
const note = (text) =>
  spoor.annotate(spoor.blankAnnotation(parseListed('https://a.example/b'), false), () => ({ note: text }));

test('a publication and an actor are written once, and every listing comes back with its own', async () => {
  const listings = Array.from({ length: 5000 }, (_, at) => ({
    ...parseListed(`h${at}.example:8443`),
    publication: { title: `Report ${at % 7}`, description: 'Ünï '.repeat(100) },
    actor: at % 2 ? { name: `Actor ${at % 5}`, description: 'y'.repeat(500) } : undefined,
  }));
  const stored = await spoor.listingsIn(await spoor.saveList(LIST, listings));
  const text = await spoor.backupText();
  expect(text.length / listings.length).toBeLessThan(70);
  for (const file of [text, `\ufeff${JSON.stringify(JSON.parse(text), null, 2).replaceAll('\n', '\r\n')}`]) {
    const other = await freshSpoor();
    await other.restoreText(file);
    expect(await other.listingsIn((await other.loadLists())[0])).toEqual(stored);
  }
});

test('a restore that the mute list has no room for changes nothing, and leaves no block behind', async () => {
  await spoor.saveList(LIST, [parseListed('a.example')]);
  await note('Mine');
  await spoor.changeSettings(() => ({ allowlist: ['one.example'] }));
  const file = await spoor.backupText();
  const other = await freshSpoor();
  await other.changeSettings(() => ({ allowlist: Array.from({ length: 10_000 }, (_, at) => `h${at}.example`) }));
  const before = await other.backupText();
  await expect(other.restoreText(file)).rejects.toThrow('at most 10,000');
  expect([await other.backupText(), await other.blockStore.getAll()]).toEqual([before, []]);
});

test.each([
  ['not malicious', 'malicious', 'not malicious\n\nmalicious'],
  ['seen\n\nmalicious', 'malicious', 'seen\n\nmalicious'],
  ['seen', 'seen\n\nblocked', 'seen\n\nblocked'],
])('with the note %j here, restoring %j twice gives %j', async (here, restored, result) => {
  await note(restored);
  const file = await spoor.backupText();
  await note(here);
  await spoor.restoreText(file);
  await spoor.restoreText(file);
  expect((await spoor.annotationStore.get('https://a.example/b')).note).toBe(result);
});

test.each([
  [(file) => file.slice(0, -3), 'not a whole Spoor backup'],
  [() => '', 'not a whole Spoor backup'],
  [() => '['.repeat(5e6), 'not a whole Spoor backup'],
  [(file) => file.replace('"a.example"', '"a.example","actor":3'), 'damaged at lists.0.listings.0'],
])('bad file %# is refused', async (damage, message) => {
  await spoor.saveList(LIST, [parseListed('a.example')]);
  const file = damage(await spoor.backupText());
  const other = await freshSpoor();
  await expect(other.restoreText(file)).rejects.toThrow(message);
  expect(await other.loadLists()).toEqual([]);
});

test('a backup that was saved again in another encoding is refused, and no note is garbled', async () => {
  await note('Café');
  const file = Buffer.from(await spoor.backupText(), 'latin1');
  const other = await freshSpoor();
  await expect(other.restoreText(file)).rejects.toThrow('UTF-8');
  expect(await other.annotationStore.getAll()).toEqual([]);
});
