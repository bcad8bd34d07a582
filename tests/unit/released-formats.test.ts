import { expect, test } from 'vitest';
import { listingsFor } from '../../utils/matching/matched-listings';
import { matching } from '../../utils/matching/matcher';
import { readQuery } from '../../utils/matching/query';
import { removeNotes } from '../../utils/matching/records/judge';
import { loadAllRecords } from '../../utils/matching/records/store';
import { loadKey } from '../../utils/service/key';
import { deleteList } from '../../utils/sources/lists/store';
import { loadLists } from '../../utils/sources/load';
import { releasedFile, writeDatabase } from '../fixtures/released';
import { ask, historyOf } from './support/answers';
import { backupText, restoreText } from './support/backups';
import { muteList, note, noteOn } from './support/records';

const ORIGIN = 'https://service.example';
const backup = releasedFile('backup-1.json');

const removeAllNotes = async () => removeNotes((await loadAllRecords()).map(({ value }) => value));

async function expectUserData() {
  const {
    settings: { allowlist, ...settings },
    lists,
    lookups: [{ subject, note }],
  } = JSON.parse(backup);
  expect(JSON.parse(await backupText())).toMatchObject({
    settings,
    lists,
    cases: [{ name: 'Pinned', values: [{ value: subject }] }],
  });
  expect([await noteOn(subject), (await muteList()).sort()]).toEqual([note, allowlist.sort()]);
  const { values } = await matching((matcher) =>
    readQuery(
      matcher,
      JSON.parse(backup)
        .lists[0].listings.map(({ value }) => value)
        .join(' '),
    ),
  );
  expect(values.map(({ status }) => status)).toEqual(Array(9).fill('known'));
  expect(await listingsFor(values[0].hits)).toMatchObject([
    { note: 'Seen twice', actor: { name: 'Paper Heron' }, source: { name: 'Case 12', private: true } },
  ]);
}

test('a version 1 database opens whole', async () => {
  await writeDatabase(releasedFile('database-1.json'));
  await expectUserData();
  expect((await loadKey(ORIGIN)).key).toBe('not-a-real-key');
  const { result } = await ask(
    historyOf(ORIGIN, { isPrivateWindow: true }),
    { type: 'domain', value: 'bad.example' },
    0,
  );
  expect(result.enrichment.addresses).toEqual([{ ip: '192.0.2.1' }]);
});

test('a version 1 backup restores whole, and restoring it again adds nothing', async () => {
  for (const { id } of await loadLists()) await deleteList(id);
  await removeAllNotes();
  await restoreText(backup);
  await restoreText(backup);
  await expectUserData();
});

/** Its list, its note and its marking are all new here, so restoring any part of it would show. */
const unseen = backup
  .replace(/list:[\w-]+/, 'list:unseen')
  .replace('Ticket 4711', 'Another note')
  .replace('"tlp":"green"', '"tlp":"red"');

test.each([
  [unseen.replace('"bad.example"', '"not one"'), 'damaged at lists.0.listings.0.value'],
  [unseen.replace('"pinned":true', '"pinned":7'), 'damaged at annotations.0.pinned'],
  [unseen.replace('"feedDays":30', '"feedDays":31'), 'The feed window'],
  [unseen.replace('"version":1', '"version":99'), 'another version'],
  [unseen.replace('"version":1', '"version":"1"'), 'damaged at version'],
  ['null', 'not a Spoor backup'],
])('bad backup %# is refused and changes nothing', async (file, message) => {
  const before = await backupText();
  await expect(restoreText(file)).rejects.toThrow(message);
  expect(await backupText()).toBe(before);
});

test('the same backup with nothing wrong changes the lists, the notes and the settings', async () => {
  await restoreText(unseen);
  const { lists, settings } = JSON.parse(await backupText());
  expect([lists.length, await noteOn('bad.example'), settings.tlp]).toEqual([2, 'Ticket 4711\n\nAnother note', 'red']);
});

test('a restore keeps a list private, a working connection, and a note on an internal name', async () => {
  await note('wiki.corp', 'Ours');
  const file = (await backupText())
    .replace('"private":true', '"private":false')
    .replace(`"serviceAddress":"${ORIGIN}"`, '"serviceAddress":"https://other.example"');
  await removeAllNotes();
  await restoreText(file);
  const { settings, lists } = JSON.parse(await backupText());
  expect([settings.serviceAddress, lists[0].private, await noteOn('wiki.corp')]).toEqual([ORIGIN, true, 'Ours']);
});
