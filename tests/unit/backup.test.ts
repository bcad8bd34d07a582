import { beforeEach, expect, test } from 'vitest';
import { parseListed } from '../../utils/indicators/listed';
import { freshProfile } from './support/profiles';

let spoor;
beforeEach(async () => {
  spoor = await freshProfile();
});

const LIST = { name: 'Mine', enabled: true, private: false };
const note = (text) => spoor.note('https://a.example/b', text);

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
    const other = await freshProfile();
    await other.restoreText(file);
    expect(await other.listingsIn((await other.loadLists())[0])).toEqual(stored);
  }
});

test('a restore that fails late changes nothing, and leaves no block behind', async () => {
  await spoor.saveList(LIST, [parseListed('a.example')]);
  await note('Mine');
  const made = { ...spoor.blankCase('Mine'), sample: true };
  await spoor.createCase(made);
  const file = await spoor.backupText();
  const other = await freshProfile();
  await other.createCase({ ...made, sample: false });
  const before = await other.backupText();
  await expect(other.restoreText(file)).rejects.toThrow('holds real data');
  expect([await other.backupText(), await other.blockStore.getAll()]).toEqual([before, []]);
});

test.each([
  ['has gone on', 'seen, and blocked', 'seen, and blocked'],
  ['was removed', '', 'seen'],
])('a note that %s since the backup is there once after two restores', async (_, here, result) => {
  await note('seen');
  const file = await spoor.backupText();
  await note(here);
  await spoor.restoreText(file);
  await spoor.restoreText(file);
  expect(await spoor.noteOn('https://a.example/b')).toBe(result);
});

test("a note that went on in two profiles of one user keeps both ends, as the user's own", async () => {
  await note('Seen.');
  const other = await freshProfile();
  await other.restoreText(await spoor.backupText());
  await other.note('https://a.example/b', 'Seen. Blocked.');
  await spoor.restoreText(await other.backupText());
  expect(await spoor.noteOn('https://a.example/b')).toBe('Seen. Blocked.');
  await note('Seen. Blocked. Here.');
  await other.note('https://a.example/b', 'Seen. Blocked. There.');
  await spoor.restoreText(await other.backupText());
  expect(spoor.ownNoteIn((await spoor.loadRecord('https://a.example/b')).notes)).toMatch(/Here.*There|There.*Here/s);
});

test('a verdict that was taken back comes back with the backup', async () => {
  await spoor.mark('a.example', 'malicious');
  const file = await spoor.backupText();
  await spoor.mark('a.example', undefined);
  await spoor.restoreText(file);
  expect(await spoor.kindsOf('a.example')).toEqual(['malicious']);
});

test.each([
  [(file) => file.slice(0, -3), 'not a whole Spoor backup'],
  [() => '', 'not a whole Spoor backup'],
  [() => '['.repeat(5e6), 'not a whole Spoor backup'],
  [(file) => file.replace('"a.example"', '"a.example","actor":3'), 'damaged at lists.0.listings.0'],
])('bad file %# is refused', async (damage, message) => {
  await spoor.saveList(LIST, [parseListed('a.example')]);
  const file = damage(await spoor.backupText());
  const other = await freshProfile();
  await expect(other.restoreText(file)).rejects.toThrow(message);
  expect(await other.loadLists()).toEqual([]);
});

test('a backup that was saved again in another encoding is refused, and no note is garbled', async () => {
  await note('Café');
  const file = Buffer.from(await spoor.backupText(), 'latin1');
  const other = await freshProfile();
  await expect(other.restoreText(file)).rejects.toThrow('UTF-8');
  expect(await other.loadAllRecords()).toEqual([]);
});
