import { IDBFactory } from 'fake-indexeddb';
import { beforeEach, expect, test, vi } from 'vitest';
import { releasedFile, writeDatabase } from '../fixtures/released';

const ORIGIN = 'https://service.example';
const backup = releasedFile('backup-2.json');

let spoor;
beforeEach(async () => {
  // An answer from the future would not count, so the machine's own clock must not matter.
  vi.setSystemTime(Date.UTC(2027, 0));
  globalThis.indexedDB = new IDBFactory();
  vi.resetModules();
  spoor = {
    ...(await import('../../utils/evidence/lookups/history-rows')),
    ...(await import('../../utils/matching/matched-listings')),
    ...(await import('../../utils/matching/matcher')),
    ...(await import('../../utils/matching/query')),
    ...(await import('../../utils/service/key')),
    ...(await import('../../utils/sources/load')),
    ...(await import('../../utils/providers/answer')),
    ...(await import('./support/answers')),
    ...(await import('./support/backups')),
    ...(await import('./support/records')),
  };
});

const assessed = async (text) => (await spoor.matching((matcher) => spoor.readQuery(matcher, text))).values;

async function expectUserData() {
  const {
    settings: { allowlist = [], ...settings },
    lists,
  } = JSON.parse(backup);
  const written = JSON.parse(await spoor.backupText());
  expect(written).toMatchObject({ settings, lists, cases: [{ name: 'Pinned', values: [{ value: 'bad.example' }] }] });
  expect(await spoor.muteList()).toEqual(allowlist);
  const values = await assessed(lists.flatMap(({ listings }) => listings.map(({ value }) => value)).join(' '));
  expect(values.map(({ status }) => status)).toEqual(Array(13).fill('known'));
  // The file gives this one's publication and actor by number.
  expect(await spoor.listingsFor((await assessed('four.example'))[0].hits)).toMatchObject([
    { publication: { title: 'Another report' }, actor: { name: 'Tin Wren' }, source: { name: 'Shared' } },
  ]);
  expect(
    (await spoor.loadHistoryRows(ORIGIN)).filter(({ note }) => note).sort((a, b) => b.note.localeCompare(a.note)),
  ).toMatchObject([
    { indicator: { value: 'bad.example' }, note: 'Ticket 4711' },
    { indicator: { value: 'https://files.example/a?b=1' }, note: 'From the mail' },
  ]);
}

test('a version 2 database opens with its key, feed, lists, notes, changes and bulk run', async () => {
  await writeDatabase(releasedFile('database-2.json'), 2);
  await expectUserData();
  expect((await spoor.loadKey(ORIGIN)).key).toBe('not-a-real-key');
  expect((await assessed('feed.example'))[0].status).toBe('known');
  expect((await spoor.loadFeed(ORIGIN)).unread).toEqual({ published_at: 1 });

  const history = spoor.historyOf(ORIGIN);
  const { result } = await spoor.ask(history, { type: 'domain', value: 'files.example' }, 0);
  expect(result.differences.sections[0].changed.examples[0].fields).toEqual([
    { name: 'Status', before: '200', after: '404' },
  ]);
  const rows = await spoor.rowsIn(history);
  expect(rows.map(({ answers }) => answers.map(spoor.outcomeOf))).toEqual([['result'], ['no-data'], ['failed']]);
  expect(rows[0]).toMatchObject({
    indicator: { type: 'url' },
    status: 'known',
    answers: [{ answer: { unreadFields: 1 } }],
  });
});

test('a version 2 backup restores whole, and restoring it again adds nothing', async () => {
  await spoor.restoreText(backup);
  await spoor.restoreText(backup);
  await expectUserData();
});
