import { beforeEach, expect, test, vi } from 'vitest';
import { releasedFile, writeDatabase } from '../fixtures/released';
import { indicatorOf } from './support/dossiers';
import { freshProfile, ORIGIN } from './support/profiles';

const [backup, caseFile, verdictFile] = ['backup-4.json', 'case-2.json', 'verdicts-1.json'].map(releasedFile);
const { id: caseId, saved } = JSON.parse(caseFile);

let spoor;
beforeEach(async () => {
  // A case file from the future is refused, so the machine's own clock must not matter.
  vi.setSystemTime(saved.at);
  spoor = {
    ...(await freshProfile()),
    ...(await import('../../utils/providers/keys')),
    ...(await import('../../utils/providers/table')),
    ...(await import('../../utils/sources/subscriptions/secrets')),
  };
});

const verdictOn = async (value) => (await spoor.verdictsOn([indicatorOf(value)]))[0];

const newsNow = async () => {
  await spoor.refreshNews();
  return (await spoor.loadNews()).map(({ indicator }) => indicator.value);
};

async function expectCase() {
  const { version, saved, ...contents } = JSON.parse(caseFile);
  expect(JSON.parse(await spoor.caseText(caseId))).toMatchObject(contents);
  expect(await spoor.loadWholeCase(caseId)).toMatchObject({
    state: { isClosed: true, name: 'Day shift' },
    mails: [{ subject: 'Your parcel, [recipient]' }],
    evidence: [
      { latest: { provider: 'greynoise', facts: { headline: 'Scanner, malicious' } } },
      { first: { provider: 'service' }, latest: { changes: 1 } },
    ],
  });
  expect(await verdictOn('https://lure.example/login')).toMatchObject({ kind: 'malicious', name: 'Day shift' });
  expect(await verdictOn('disputed.example')).toMatchObject({
    kind: 'suspicious',
    dissent: [{ kind: 'benign', name: 'Night shift' }],
  });
}

async function expectListedVerdicts() {
  expect(await spoor.kindsOf('team.example', '192.0.2.200', 'https://team.example/odd?a=1', 'a.fine.example')).toEqual([
    'malicious',
    'malicious',
    'suspicious',
    'benign',
  ]);
  expect(await verdictOn('team.example')).toMatchObject({ name: 'Night shift', isColleagues: true });
  expect((await spoor.loadSaid(['team.example']))[0].notes).toMatchObject([{ text: 'Seen in the proxy' }]);
}

async function expectUserData() {
  const { version, saved, seen, ...contents } = JSON.parse(backup);
  expect(JSON.parse(await spoor.backupText())).toMatchObject({ ...contents, seen: expect.arrayContaining(seen) });
  expect(await spoor.kindsOf('a.partner.example', '203.0.113.70', 'withdrawn.example')).toEqual([
    'benign',
    'benign',
    undefined,
  ]);
  // A list also has lure.example, whose news was dismissed.
  expect(await newsNow()).toEqual(['later.example']);
  await expectListedVerdicts();
  await expectCase();
}

test('a version 4 database opens with its records, cases, answers, keys and news', async () => {
  await writeDatabase(releasedFile('database-4.json'), 4);
  await expectUserData();
  expect((await spoor.loadKey(ORIGIN)).key).toBe('sandbox');
  expect(await spoor.loadReadyProviders(await spoor.loadSettings())).toContain('greynoise');
  expect(await spoor.loadSecret('provider:greynoise')).toMatchObject({ value: 'not-a-real-key' });
  const reply = await spoor.historyOf(ORIGIN).reply(spoor.providerById('greynoise'), indicatorOf('203.0.113.9'));
  expect(reply.facts.headline).toBe('Scanner, malicious');
  expect(await spoor.loadEntries(ORIGIN)).toContainEqual(
    expect.objectContaining({ values: ['https://lure.example/login'] }),
  );
  expect([...(await spoor.loadCasesWith(indicatorOf('lure.example')))]).toEqual([caseId]);
});

test('a version 4 backup restores whole, and restoring it again adds nothing', async () => {
  await spoor.restoreText(backup);
  await spoor.restoreText(backup);
  await expectUserData();
});

test('a version 2 case file opens whole, and opening it again adds nothing', async () => {
  await spoor.openText(caseFile);
  await spoor.openText(caseFile);
  await expectCase();
});

test('a version 1 file of verdicts is imported with its authors and notes', async () => {
  const draft = await spoor.readListFile(new File([verdictFile], 'verdicts.json'));
  const listings = spoor.chosenListings(draft, spoor.tickedByDefault(draft.groups));
  await spoor.saveList({ name: 'Team', enabled: true, private: true }, listings);
  await expectListedVerdicts();
});
