import { beforeEach, expect, test, vi } from 'vitest';
import { releasedFile, writeDatabase } from '../fixtures/released';
import { indicatorOf } from './support/dossiers';
import { FILE_HASH, freshProfile, ORIGIN } from './support/profiles';

const [backup, caseFile] = ['backup-3.json', 'case-1.json'].map(releasedFile);
const { id: caseId, changedAt } = JSON.parse(caseFile);

let spoor;
beforeEach(async () => {
  // A case file from the future is refused, so the machine's own clock must not matter.
  vi.setSystemTime(changedAt);
  spoor = {
    ...(await freshProfile()),
    ...(await import('../../utils/matching/matcher')),
    ...(await import('../../utils/sources/subscriptions/edition')),
    ...(await import('../../utils/sources/subscriptions/secrets')),
  };
});

const statusesOf = (...values) =>
  spoor.matching(async (matcher) =>
    (await matcher.assess(values.map((value) => spoor.withHost(indicatorOf(value))))).map(({ status }) => status),
  );

const ofService = ({ serviceAddress, ...reply }) => ({ ...reply, address: serviceAddress });
const ofRegistry = ({ record, ...answer }) => ({ ...answer, raw: JSON.stringify(record) });

async function expectCase() {
  const written = JSON.parse(await spoor.caseText(caseId, { withPrivateLists: true }));
  const { version, note, values, hosts, ...about } = JSON.parse(caseFile);
  expect(written).toMatchObject({
    ...about,
    notes: [{ text: note }],
    values: values.map(({ note, verdict, ...value }) => value).sort((a, b) => a.addedAt - b.addedAt),
    answers: hosts.flatMap(({ host: question, result, answer, firstAnswer }) => [
      { provider: 'rdap', question, latest: ofRegistry(answer), first: ofRegistry(firstAnswer) },
      { provider: 'service', question, latest: ofService(result.latest), first: ofService(result.first) },
    ]),
  });
  expect(await spoor.noteOn('parcel-tracking.example')).toBe('Ticket 4711');
  expect((await spoor.loadVerdicts()).map(({ at }) => at)).toEqual(
    expect.arrayContaining(values.flatMap(({ verdict }) => verdict?.at ?? [])),
  );
  expect(await spoor.kindsOf('depot-notice.example', 'https://odd.example/a?b=1', 'ours.example')).toEqual([
    'malicious',
    'suspicious',
    'benign',
  ]);
  expect((await spoor.loadWholeCase(caseId)).evidence.slice(0, 2)).toMatchObject([
    {
      first: { facts: { registrar: 'First Registrar' } },
      latest: { changes: 1, facts: { registrar: 'Second Registrar' } },
    },
    { latest: { changes: 1, traits: { address: ['192.0.2.1'] } } },
  ]);
}

async function expectUserData() {
  const {
    settings: { allowlist, ...settings },
    lists,
  } = JSON.parse(backup);
  const written = JSON.parse(await spoor.backupText());
  expect(written).toMatchObject({ settings, lists });
  expect(written.cases.find(({ name }) => name === 'Pinned').values).toMatchObject([
    { value: 'parcel-tracking.example' },
  ]);
  expect(
    (await spoor.loadAllRecords())
      .flatMap(({ verdicts, notes }) => [...verdicts, ...notes])
      .filter(({ isOwn }) => isOwn),
  ).toHaveLength(4);
  expect(await statusesOf(FILE_HASH, '198.51.100.9', '2001:db8:7::1')).toEqual(['known', 'known', 'known']);
  expect(await statusesOf('short.example', 'exact.example', 'a.exact.example')).toEqual(['muted', 'muted', 'unlisted']);
  await expectCase();
}

test('a version 3 database opens with its verdicts, case, subscription, harmless lists and ranges', async () => {
  await writeDatabase(releasedFile('database-3.json'), 3);
  await expectUserData();
  expect((await spoor.loadKey(ORIGIN)).key).toBe('sandbox');
  expect(await statusesOf('feed.example', 'one.example')).toEqual(['known', 'known']);
  const { id } = (await spoor.loadLists()).find(({ subscription }) => subscription);
  expect((await spoor.loadSecret(id)).address).toContain('token=not-a-real-token');
  expect((await spoor.loadEdition(id)).etag).toBe('"7"');
  // A result finds the cases that have its host through an index.
  const host = indicatorOf('depot-notice.example');
  await spoor.caseHistory(caseId).remember(host, spoor.replyOf(ORIGIN, host, { ips: ['192.0.2.7'] }, { at: 2e12 }));
  expect((await spoor.loadWholeCase(caseId)).evidence[1].latest.at).toBe(2e12);
});

test('a version 3 backup restores whole, and restoring it again adds nothing', async () => {
  await spoor.restoreText(backup);
  await spoor.restoreText(backup);
  await expectUserData();
});

test.each([1, 2])(
  'a version 1 case file opens whole over a version %i database, which loses nothing',
  async (version) => {
    await writeDatabase(releasedFile(`database-${version}.json`), version);
    const { lists, records } = JSON.parse(await spoor.backupText());
    await spoor.openText(caseFile);
    await spoor.openText(caseFile);
    await expectCase();
    expect(JSON.parse(await spoor.backupText())).toMatchObject({
      lists,
      records: expect.arrayContaining(records),
    });
  },
);

test('the same verdicts and notes from a profile, its backup and its case file are there once', async () => {
  await writeDatabase(releasedFile('database-3.json'), 3);
  const { records, cases } = JSON.parse(await spoor.backupText());
  await spoor.restoreText(backup);
  await spoor.openText(caseFile);
  expect(JSON.parse(await spoor.backupText())).toMatchObject({ records, cases });
});
