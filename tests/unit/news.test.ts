import { expect, test, vi } from 'vitest';
import { indicatorOf } from './support/dossiers';
import { stubExclusiveLocks } from './support/locks';
import { freshProfile, ORIGIN } from './support/profiles';

async function profile() {
  const spoor = await freshProfile();
  await spoor.changeSettings(() => ({ serviceAddress: ORIGIN }));
  async function news() {
    await spoor.refreshNews();
    return (await spoor.loadNews()).map(({ indicator }) => indicator.value);
  }
  await news();
  const listed = (value) => ({ ...spoor.withHost(indicatorOf(value)) });
  return Object.assign(spoor, {
    news,
    list: (name, ...values) =>
      spoor.saveList({ id: `list:${name}`, name, enabled: true, private: false }, values.map(listed)),
    look: (value) => spoor.noteLookups(spoor.historyOf(ORIGIN), [indicatorOf(value)]),
    async keep(...values) {
      const made = spoor.blankCase('A case');
      await spoor.addToCase(made, values.map(indicatorOf));
      return made.id;
    },
  });
}

test('what was looked up, judged or kept is news once it is listed, with Benign first', async () => {
  const spoor = await profile();
  await spoor.look('looked.example');
  await spoor.look('https://files.example/a');
  await spoor.mark('odd.example', 'suspicious');
  await spoor.mark('fine.example', 'benign');
  const caseId = await spoor.keep('kept.example', 'quiet.example');
  expect(await spoor.news()).toEqual([]);
  const values = ['looked.example', 'https://files.example/a', 'odd.example', 'kept.example'];
  await spoor.list('A', ...values, 'fine.example', 'stranger.example');
  const [first, ...rest] = await spoor.news();
  expect([first, rest.sort()]).toEqual(['fine.example', values.sort()]);
  expect((await spoor.loadNews()).flatMap(({ caseIds }) => caseIds)).toEqual([caseId]);
});

test('a listing that was there at the time is no news, and one in another source is', async () => {
  const spoor = await profile();
  const values = ['looked.example', 'fine.example', 'kept.example'];
  await spoor.list('A', ...values);
  await spoor.look('looked.example');
  await spoor.mark('fine.example', 'benign');
  await spoor.keep('kept.example');
  await spoor.list('A', ...values, 'other.example');
  expect(await spoor.news()).toEqual([]);
  await spoor.list('B', ...values);
  expect(await spoor.news()).toHaveLength(3);
});

test('an answer that comes between a sync and its check takes no news away, and a first one brings none', async () => {
  const spoor = await profile();
  await spoor.look('asked.example');
  await spoor.keep('kept.example');
  await spoor.mark('fine.example', 'benign');
  const watched = ['asked.example', 'fine.example', 'kept.example'];
  await spoor.list('A', ...watched, 'run.example');
  for (const subject of [...watched, 'run.example'].map(indicatorOf))
    await spoor.historyOf(ORIGIN).remember(subject, spoor.replyOf(ORIGIN, subject, {}));
  expect((await spoor.news()).sort()).toEqual(watched);
});

test('the listing of a value that is kept during a check stays seen', async () => {
  const spoor = await profile();
  stubExclusiveLocks();
  await spoor.list('A', 'old.example');
  const keys = spoor.caseValueStore.keys.bind(spoor.caseValueStore);
  vi.spyOn(spoor.caseValueStore, 'keys').mockImplementationOnce(async () => {
    const before = await keys();
    await spoor.keep('old.example');
    return before;
  });
  await spoor.news();
  await spoor.list('B', 'other.example');
  expect(await spoor.news()).toEqual([]);
});

test.each([
  ['name', { name: 'Before' }, { name: 'After' }],
  ['address', ...['a', 'b'].map((file) => ({ subscription: { address: `https://lists.example/${file}` } }))],
])("a listing stays seen through a change of its list's %s", async (_, before, after) => {
  const spoor = await profile();
  const save = (about) =>
    spoor.saveList({ id: 'list:1', name: 'A', enabled: true, ...about }, [{ indicator: indicatorOf('a.example') }]);
  await save(before);
  await spoor.look('a.example');
  await save(after);
  expect(await spoor.news()).toEqual([]);
});

test('news stays until it is dismissed or judged, and Undo brings it back', async () => {
  const spoor = await profile();
  for (const value of ['a.example', 'b.example']) await spoor.mark(value, 'benign');
  await spoor.list('A', 'a.example', 'b.example');
  await spoor.news();
  await spoor.look('a.example');
  await spoor.list('B', 'other.example');
  expect(await spoor.news()).toHaveLength(2);
  const undos = [await spoor.dismissNews(['a.example']), await spoor.mark('b.example', 'malicious')];
  await spoor.list('B', 'another.example');
  expect(await spoor.news()).toEqual([]);
  for (const undo of undos) await undo();
  await spoor.list('B', 'a-third.example');
  expect(await spoor.news()).toHaveLength(2);
});

test('news goes with the last reason for it, and with its listing', async () => {
  const spoor = await profile();
  await spoor.look('looked.example');
  await spoor.mark('fine.example', 'benign');
  await spoor.mark('odd.example', 'suspicious');
  const caseId = await spoor.keep('kept.example');
  await spoor.list('A', 'looked.example', 'fine.example', 'kept.example', 'odd.example');
  expect(await spoor.news()).toHaveLength(4);
  await spoor.forget(await spoor.loadEntries());
  await spoor.mark('fine.example', undefined);
  await spoor.removeCase(caseId);
  expect(await spoor.news()).toEqual(['odd.example']);
  await spoor.list('A', 'other.example');
  expect(await spoor.news()).toEqual([]);
});

test('a popular site that a list names is no news, and a private window leaves nothing to tell of', async () => {
  const spoor = await profile();
  await spoor.look('github.com');
  await spoor.noteLookups(spoor.historyOf(ORIGIN, { isPrivateWindow: true }), [indicatorOf('a.example')]);
  await spoor.list('A', 'github.com', 'a.example');
  expect(await spoor.news()).toEqual([]);
});

test("a colleague's Malicious against the user's Benign is news", async () => {
  const colleague = await profile();
  await colleague.mark('a.example', 'malicious');
  await colleague.mark('b.example', 'malicious');
  const draft = await colleague.readListText(await colleague.writeVerdictFile());
  const spoor = await profile();
  await spoor.mark('a.example', 'benign');
  await spoor.saveList({ name: 'Team', enabled: true, private: true }, draft.groups[0].listings);
  expect(await spoor.news()).toEqual(['a.example']);
});

test('a case file and a backup bring no old listings as news', async () => {
  const sender = await profile();
  await sender.list('A', 'a.example', 'b.example');
  const caseId = await sender.keep('a.example');
  await sender.mark('b.example', 'benign');
  await sender.mark('later.example', 'benign');
  const [file, backup] = [await sender.caseText(caseId), await sender.wholeBackupText()];

  const receiver = await profile();
  await receiver.list('Own', 'a.example');
  await receiver.news();
  await receiver.openText(file);
  await receiver.news();
  await receiver.list('Other', 'other.example');
  expect(await receiver.news()).toEqual([]);

  const restored = await profile();
  await restored.restoreText(backup);
  expect(await restored.news()).toEqual([]);
  await restored.list('A', 'a.example', 'b.example', 'later.example');
  expect(await restored.news()).toEqual(['later.example']);
});

const oldBackup = (verdicts) =>
  JSON.stringify({
    format: 'spoor-backup',
    version: 3,
    settings: { allowlist: verdicts.map(({ value }) => value) },
    lists: [],
    annotations: [],
    cases: [],
    verdicts,
  });

test.each(['before', 'after'])(
  'of verdicts from an older backup, only those with a later report are news, if the source comes %s it',
  async (when) => {
    const spoor = await profile();
    const reported = (value, date) => ({ indicator: indicatorOf(value), publication: { title: value, date } });
    const listings = [reported('old.example', 1000), reported('new.example', 3000)];
    const verdicts = ['old.example', 'new.example'].map((value) => ({ value, kind: 'benign', at: 2000 }));
    const steps = [
      () => spoor.saveList({ name: 'A', enabled: true, private: false }, listings),
      () => spoor.restoreText(oldBackup(verdicts)),
    ];
    for (const step of when === 'before' ? steps : steps.reverse()) await step().then(spoor.news);
    expect(await spoor.news()).toEqual(['new.example']);
  },
);

test('a case file takes no news away from other values', async () => {
  const sender = await profile();
  const file = await sender.caseText(await sender.keep('other.example'));
  const spoor = await profile();
  await spoor.mark('a.example', 'benign');
  await spoor.list('A', 'a.example');
  await spoor.openText(file);
  expect(await spoor.news()).toEqual(['a.example']);
});

test('after an update, a Benign that was unlisted when it was looked up is news', async () => {
  const spoor = await profile();
  for (const [value, at] of [
    ['before.example', 5],
    ['after.example', Date.now() + 60_000],
  ]) {
    await spoor.mark(value, 'benign');
    await spoor.entryStore.put([ORIGIN, value], { origin: ORIGIN, subject: indicatorOf(value), at, wasKnown: false });
  }
  await spoor.list('A', 'before.example', 'after.example');
  await new spoor.Store('state').put('arrivals', true);
  expect(await spoor.news()).toEqual(['before.example']);
});

test("a team's Benign is news once it is listed, but not for a listing that it came with", async () => {
  const colleague = await profile();
  for (const value of ['old.example', 'new.example']) await colleague.mark(value, 'benign');
  const draft = await colleague.readListText(await colleague.writeVerdictFile());
  const spoor = await profile();
  await spoor.list('A', 'old.example');
  await spoor.saveList({ name: 'Team', enabled: true, private: true }, draft.groups[0].listings);
  expect(await spoor.news()).toEqual([]);
  await spoor.list('A', 'old.example', 'new.example');
  expect(await spoor.news()).toEqual(['new.example']);
});

test('a listing stays seen through another service, a new import of its list, and an undone removal', async () => {
  const spoor = await profile();
  const weekly = () => spoor.saveList({ name: 'Weekly', enabled: true }, [{ indicator: indicatorOf('a.example') }]);
  const { id } = await weekly();
  await spoor.look('a.example');
  const newsAfter = async (change) => {
    await change();
    await spoor.list('Other', 'other.example');
    return spoor.news();
  };
  await newsAfter(() => spoor.changeSettings(() => ({ serviceAddress: 'https://other.example' })));
  expect(await newsAfter(() => spoor.changeSettings(() => ({ serviceAddress: ORIGIN })))).toEqual([]);
  expect(await newsAfter(() => spoor.deleteList(id).then(weekly))).toEqual([]);
  const undo = await spoor.forget(await spoor.loadEntries());
  await spoor.news();
  expect(await spoor.loadAllSeen()).toEqual([]);
  expect(await newsAfter(undo)).toEqual([]);
});

test('the history keeps no password or token of a URL', async () => {
  const spoor = await profile();
  await spoor.look('https://jo:hunter2@portal.example/a');
  await spoor.look('https://portal.example/reset?token=abcdef0123456789');
  expect(await spoor.loadEntries()).toMatchObject([{ values: ['https://portal.example/a'] }]);
});

test('lookups that nobody answered push no answer out of the history', async () => {
  const spoor = await profile();
  spoor.HISTORY_LIMITS.entries = 2;
  const subject = indicatorOf('answered.example');
  await spoor.saveLookup({ origin: ORIGIN, subject, at: 1 }, spoor.replyOf(ORIGIN, subject, {}));
  for (const value of ['a.example', 'b.example', 'c.example']) await spoor.look(value);
  await spoor.evict(ORIGIN, []);
  const kept = (await spoor.loadEntries()).map(({ subject }) => subject.value);
  expect([kept.length, kept.includes('answered.example')]).toEqual([3, true]);
});

test("a private address is not called listed for a list's range of them", async () => {
  const spoor = await profile();
  await spoor.saveList({ name: 'Bogons', enabled: true }, [{ indicator: { type: 'ipv4-range', value: '10.0.0.0/8' } }]);
  const [{ status, hits }] = await spoor.matching((matcher) => spoor.assessAll(matcher, [indicatorOf('10.1.2.3')]));
  expect([status, hits]).toEqual(['muted', []]);
});

test('a Benign range of one address stays in the news until it is judged again', async () => {
  const spoor = await profile();
  await spoor.mark('192.0.2.1/32', 'benign');
  await spoor.list('A', '192.0.2.1');
  expect(await spoor.news()).toEqual(['192.0.2.1']);
  expect(await spoor.news()).toEqual(['192.0.2.1']);
  await spoor.mark('192.0.2.1/32', 'benign');
  expect(await spoor.news()).toEqual([]);
});
