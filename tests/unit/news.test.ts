import { expect, test } from 'vitest';
import { indicatorOf } from './support/dossiers';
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

test('of verdicts from an older backup, only those with a later report are news', async () => {
  const spoor = await profile();
  const reported = (value, date) => ({ indicator: indicatorOf(value), publication: { title: value, date } });
  const listings = [reported('old.example', 1000), reported('new.example', 3000)];
  await spoor.saveList({ name: 'A', enabled: true, private: false }, listings);
  await spoor.news();
  const verdicts = ['old.example', 'new.example'].map((value) => ({ value, kind: 'benign', at: 2000 }));
  const backup = {
    format: 'spoor-backup',
    version: 3,
    settings: { allowlist: verdicts.map(({ value }) => value) },
    lists: [],
    annotations: [],
    cases: [],
    verdicts,
  };
  await spoor.restoreText(JSON.stringify(backup));
  expect(await spoor.news()).toEqual(['new.example']);
});
