import { expect, test } from 'vitest';
import { indicatorOf } from './support/dossiers';
import { serve, stubRequestRules } from './support/network';
import { setPolicy } from './support/policy';
import { freshProfile, team } from './support/profiles';

const named = async (spoor, analystName) => spoor.changeSettings(() => ({ analystName }));
const verdictOn = async (spoor, value) => (await spoor.verdictsOn([indicatorOf(value)]))[0];
const statusOf = async (spoor, value) =>
  (await spoor.matching((matcher) => spoor.assessAll(matcher, [indicatorOf(value)])))[0].status;

async function colleague(name, verdicts) {
  const spoor = await freshProfile();
  await named(spoor, name);
  for (const [value, kind, note] of verdicts) await spoor.judge([value], kind, note);
  return spoor.writeVerdictFile();
}

async function take(spoor, file, name = 'Team') {
  const draft = await spoor.readListText(file);
  const listings = spoor.chosenListings(draft, spoor.tickedByDefault(draft.groups));
  return spoor.saveList({ name, enabled: true, private: true }, listings);
}

test("a colleague's verdict on a mailbox that starts like a wildcard stays on that mailbox", async () => {
  const file = await colleague('Tier 2', [['*.a@bad.example', 'malicious']]);
  const spoor = await freshProfile();
  await take(spoor, file);
  const verdicts = await spoor.verdictsOn(
    ['*.a@bad.example', 'a@bad.example'].map((value) => ({ type: 'email', value })),
  );
  expect(verdicts.map((verdict) => verdict?.kind)).toEqual(['malicious', undefined]);
});

test('a name signs a verdict and its notes, and stays when the name changes', async () => {
  const { people, send, caseId } = await team(2, ['a.example']);
  const [first, second] = people;
  await named(first, 'Tier 1');
  await first.judge(['a.example'], 'malicious', 'Seen in the proxy');
  await first.editCaseNote(caseId, '', 'Handing over');
  await named(first, 'Night shift');
  await send(first, second);
  expect(await verdictOn(second, 'a.example')).toMatchObject({ name: 'Tier 1', isColleagues: true });
  expect((await second.notesOn([{ indicator: indicatorOf('a.example') }])).get('a.example')).toBe(
    'Tier 1: Seen in the proxy',
  );
  expect((await second.caseContents(caseId)).case.note).toBe('Tier 1: Handing over');
});

test('what was said before there was a name gets it, also for a colleague who already has it', async () => {
  const { people, send } = await team(2, ['a.example']);
  const [first, second] = people;
  await first.mark('a.example', 'suspicious');
  await send(first, second);
  await named(first, 'Tier 1');
  await send(first, second);
  for (const spoor of people) expect((await verdictOn(spoor, 'a.example')).name).toBe('Tier 1');
});

test('a policy gives the name, and a name from a file is one short line', async () => {
  const spoor = await freshProfile();
  await named(spoor, 'Own choice');
  await setPolicy({ analystName: 'Desk 4' });
  await spoor.mark('a.example', 'benign');
  expect((await spoor.loadRecord('a.example')).verdicts[0].name).toBe('Desk 4');
  const file = (await spoor.writeVerdictFile()).replaceAll('Desk 4', `A\\n\\u202eB${'c'.repeat(200)}`);
  const other = await freshProfile();
  await take(other, file);
  expect((await verdictOn(other, 'a.example')).name).toBe(`A B${'c'.repeat(57)}`);
});

test('undoing a verdict gives the earlier one its own name back', async () => {
  const spoor = await freshProfile();
  await named(spoor, 'Day shift');
  await spoor.mark('a.example', 'malicious');
  await named(spoor, 'Night shift');
  await (await spoor.mark('a.example', 'benign'))();
  expect(await verdictOn(spoor, 'a.example')).toMatchObject({ kind: 'malicious', name: 'Day shift' });
});

test.each(['Markdown', 'CSV', 'JSON', 'STIX 2.1', 'MISP event'])(
  '%s names both sides of a disagreement',
  async (label) => {
    const { people, send, caseId } = await team(2, ['a.example']);
    for (const [at, kind] of ['malicious', 'benign'].entries()) {
      await named(people[at], `Desk ${at}`);
      await people[at].mark('a.example', kind);
    }
    await send(people[1], people[0]);
    const { dossier, written } = await import('./support/dossiers');
    const contents = await people[0].caseContents(caseId);
    const text = written(
      label,
      dossier(contents.items, { ...contents, notes: await people[0].notesOn(contents.items) }),
    );
    expect(text).toMatch(/Desk 0/);
    expect(text).toMatch(/Desk 1 marked this benign/);
  },
);

const VERDICTS = [
  ['bad.example', 'malicious', 'Block it'],
  ['https://odd.example/a?b=1', 'suspicious'],
  ['*.fine.example', 'benign'],
  ['198.51.100.0/24', 'benign'],
  ['printer.corp', 'benign'],
];

test('a file of verdicts acts as verdicts, keeps its authors, and goes when it is switched off', async () => {
  const file = await colleague('Tier 2', VERDICTS);
  const spoor = await freshProfile();
  await spoor.saveList({ name: 'Open', enabled: true, private: false }, [{ indicator: indicatorOf('a.fine.example') }]);
  const { id } = await take(spoor, file);
  const values = ['bad.example', 'https://odd.example/a?b=1', 'a.fine.example', '198.51.100.7'];
  const statuses = () => Promise.all(values.map((value) => statusOf(spoor, value)));
  expect(await statuses()).toEqual(['known', 'unlisted', 'muted', 'muted']);
  for (const value of values) expect(await verdictOn(spoor, value)).toMatchObject({ name: 'Tier 2', list: 'Team' });
  const noteOn = async (quotesLists) =>
    (await spoor.notesOn([{ indicator: indicatorOf('bad.example') }], quotesLists)).get('bad.example');
  expect([await noteOn(false), await noteOn(true)]).toEqual([undefined, 'Tier 2: Block it']);

  const restored = await freshProfile();
  await restored.restoreText(await spoor.wholeBackupText());
  expect(await restored.loadAllVerdicts()).toEqual(await spoor.loadAllVerdicts());
  expect(await restored.loadAllVerdicts()).toHaveLength(VERDICTS.length);

  await spoor.changeList(id, { enabled: false });
  expect(await statuses()).toEqual(['unlisted', 'unlisted', 'known', 'unlisted']);
});

test("the user's verdict stands over a list's, and between lists the graver does", async () => {
  const files = [
    await colleague('Desk 1', [['a.example', 'benign']]),
    await colleague('Desk 2', [['a.example', 'malicious']]),
  ];
  const spoor = await freshProfile();
  for (const [at, file] of files.entries()) await take(spoor, file, `List ${at}`);
  expect(await verdictOn(spoor, 'a.example')).toMatchObject({ name: 'Desk 2', dissent: [{ name: 'Desk 1' }] });
  await spoor.mark('a.example', 'benign');
  expect(await verdictOn(spoor, 'a.example')).toMatchObject({ kind: 'benign', dissent: [{ name: 'Desk 2' }] });
});

test("a saved file has a list's verdicts only on request, and the notes only if they are wanted", async () => {
  const file = await colleague('Tier 2', VERDICTS);
  const spoor = await freshProfile();
  await take(spoor, file);
  await spoor.judge(['own.example'], 'malicious', 'A reason');
  const saved = async (choices) => JSON.parse(await spoor.writeVerdictFile(choices)).verdicts;
  expect(await saved()).toMatchObject([{ value: 'own.example', verdict: 'malicious', note: 'A reason' }]);
  const all = await saved({ withLists: true, withNotes: false });
  expect(all.filter(({ author }) => author === 'Tier 2')).toHaveLength(VERDICTS.length);
  expect(all.filter(({ note }) => note)).toEqual([]);
});

test('a file of verdicts may be written as scripts write JSON', async () => {
  const spoor = await freshProfile();
  const verdicts = [
    { value: 'a.example', verdict: 'malicious', author: null, note: null, at: '2026-01-03 09:00:00+0100' },
  ];
  await take(spoor, JSON.stringify({ format: 'spoor-verdicts', version: '1', savedBy: null, verdicts }));
  expect(await verdictOn(spoor, 'a.example')).toMatchObject({ kind: 'malicious', at: Date.UTC(2026, 0, 3, 8) });
});

test('the CSV of a list of verdicts, imported as a list, lists only the Malicious', async () => {
  const file = await colleague('Tier 1', [
    ['a.example', 'malicious', 'Seen in the proxy'],
    ['b.example', 'benign'],
    ['c.example', 'suspicious'],
  ]);
  const spoor = await freshProfile();
  await take(spoor, file);
  const [list] = await spoor.loadLists();
  const draft = await spoor.readListText(await spoor.listToCsv(list));
  expect(spoor.chosenListings(draft, spoor.tickedByDefault(draft.groups))).toMatchObject([
    { indicator: { value: 'a.example' }, note: 'Malicious, by Tier 1: Seen in the proxy' },
  ]);
});

test('a subscription to a file of verdicts follows it, down to the last one', async () => {
  let file = await colleague('Tier 2', VERDICTS.slice(0, 1));
  const later = await colleague('Tier 2', [['bad.example', 'benign']]);
  const spoor = await freshProfile();
  stubRequestRules();
  const { url } = await serve((response) => response.end(file));
  const list = await (await import('./support/subscriptions')).subscribed(`${url}/verdicts.json`);
  const afterRefresh = async () => [await list.refresh(), ...(await spoor.kindsOf('bad.example'))];
  expect(await afterRefresh()).toEqual([undefined, 'malicious']);
  file = later;
  expect(await afterRefresh()).toEqual([undefined, 'benign']);
  file = JSON.stringify({ ...JSON.parse(later), verdicts: [] });
  expect(await afterRefresh()).toEqual([undefined, undefined]);
});

test.each([
  [{ version: 2 }, 'another version of Spoor'],
  [{ verdicts: [{ value: 'not one', verdict: 'benign' }] }, 'damaged at verdicts.0.value'],
  [{ verdicts: [{ value: 'a.example', verdict: 'fine' }] }, 'damaged at verdicts.0.verdict'],
])('a file of verdicts with %j is refused', async (change, message) => {
  const spoor = await freshProfile();
  const file = JSON.stringify({ format: 'spoor-verdicts', version: 1, verdicts: [], ...change });
  await expect(spoor.readListText(file)).rejects.toThrow(message);
});

test('whoever last closed or opened a case decides, whichever file comes first', async () => {
  const { people, send, caseId } = await team(2, ['a.example']);
  const [first, second] = people;
  await named(first, 'Tier 1');
  await first.setCaseClosed(caseId, true);
  const closed = await first.caseText(caseId);
  await second.openText(closed);
  expect((await second.caseStore.get(caseId)).state).toMatchObject({ isClosed: true, name: 'Tier 1' });
  await second.setCaseClosed(caseId, false);
  await second.openText(closed);
  await send(second, first);
  for (const spoor of people) expect((await spoor.caseContents(caseId)).case.state).toBe('open');
});

const fileOf = (...verdicts) => JSON.stringify({ format: 'spoor-verdicts', version: 1, verdicts });

test("a Benign that a policy has put out of force does not stand over a team's Malicious", async () => {
  const spoor = await freshProfile();
  await spoor.mark('a.example', 'benign');
  await take(spoor, fileOf({ value: 'a.example', verdict: 'malicious' }));
  await setPolicy({ allowlist: ['other.example'] });
  expect(await statusOf(spoor, 'a.example')).toBe('known');
  await setPolicy({});
});

test("neither an export nor a case file gives away a list's wider value, or a note on that", async () => {
  const spoor = await freshProfile();
  const wider = ['198.51.100.0/24', 'parent.example'];
  await take(spoor, fileOf(...wider.map((value) => ({ value, verdict: 'malicious', author: 'Tier 3' }))));
  await spoor.note('parent.example', 'Of another matter');
  const made = spoor.blankCase('A case');
  await spoor.addToCase(made, ['198.51.100.7', 'a.parent.example'].map(indicatorOf));
  const { withoutPrivateLists } = await import('../../utils/export/private-lists');
  const { items } = withoutPrivateLists(await spoor.caseContents(made.id));
  expect(items.map(({ verdict }) => [verdict.value, verdict.name])).toEqual([
    ['198.51.100.7', 'Tier 3'],
    ['a.parent.example', 'Tier 3'],
  ]);
  expect(await spoor.caseText(made.id)).not.toContain('Of another matter');
});

test("a restore leaves the user's name alone, and gives one who has none the backup's", async () => {
  const first = await freshProfile();
  await named(first, 'Tier 1');
  const backup = await first.wholeBackupText();
  for (const name of ['Tier 2', '']) {
    const spoor = await freshProfile();
    await named(spoor, name);
    await spoor.restoreText(backup);
    expect((await spoor.loadSettings()).analystName).toBe(name || 'Tier 1');
  }
});

test('a subscription follows a change of author, and drops a verdict whose new kind is not ticked', async () => {
  const said = (verdict, author) =>
    fileOf({ value: 'a.example', verdict, author }, { value: 'b.example', verdict: 'benign' });
  let file = said('malicious', 'Tier 1');
  const spoor = await freshProfile();
  stubRequestRules();
  const { url } = await serve((response) => response.end(file));
  const [ticked, unticked] = (await spoor.readListText(file)).groups.map(({ key }) => [key]);
  const choices = { format: 'Verdicts', ticked, unticked };
  const list = await (await import('./support/subscriptions')).subscribed(`${url}/verdicts.json`, { choices });
  await list.refresh();
  file = said('malicious', 'Tier 2');
  await list.refresh();
  expect(await verdictOn(spoor, 'a.example')).toMatchObject({ name: 'Tier 2' });
  file = said('benign', 'Tier 2');
  expect([await list.refresh(), await list.values()]).toEqual([undefined, []]);
});

test('a note keeps its own name when the next shift adds to it, and beside the verdict of another', async () => {
  const spoor = await freshProfile();
  await named(spoor, 'Day');
  await spoor.judge(['a.example'], 'malicious', 'Seen');
  expect(await spoor.loadNotedVerdicts()).toMatchObject([{ note: 'Seen' }]);
  await named(spoor, 'Night');
  await spoor.editNote('a.example', 'Seen', 'Seen\n\nBlocked');
  const note = 'Day: Seen\n\nNight: Blocked';
  expect(await spoor.loadNotedVerdicts()).toMatchObject([{ name: 'Day', note }]);
  expect(JSON.parse(await spoor.writeVerdictFile()).verdicts).toMatchObject([{ author: 'Day', note }]);
});

test('the values in a file of verdicts are read as typed ones are', async () => {
  const spoor = await freshProfile();
  const values = ['*.bad.example', 'http://192.0.2.9:8080/', 'Evil[.]example'];
  await take(spoor, fileOf(...values.map((value) => ({ value, verdict: 'malicious' }))));
  for (const value of ['a.bad.example', 'http://192.0.2.9:8080/', 'evil.example'])
    expect(await statusOf(spoor, value)).toBe('known');
});

test('the files of two colleagues with no name have different titles', async () => {
  const files = [await colleague('', VERDICTS), await colleague('', VERDICTS)];
  const spoor = await freshProfile();
  const [first, second] = await Promise.all(files.map((file) => spoor.readListText(file)));
  expect(first.title).not.toBe(second.title);
});

test('of what one colleague said in a case file and in a list, the latest counts, and once', async () => {
  const values = ['a.example', 'b.example', 'c.example'];
  const { people, send } = await team(2, values);
  const [first, second] = people;
  await named(first, 'Tier 1');
  await first.mark('a.example', 'benign');
  await first.judge(['b.example', 'c.example'], 'malicious');
  await second.judge(['b.example', 'c.example'], 'benign');
  await send(first, second);
  await first.mark('a.example', 'malicious');
  const file = await first.writeVerdictFile();
  await first.mark('b.example', 'benign');
  await take(second, file);
  const sides = async (value) => {
    const { kind, dissent = [] } = await verdictOn(second, value);
    const [record] = await second.loadSaid([value]);
    expect(second.dissentIn(record)).toHaveLength(dissent.length);
    return [kind, ...dissent.map((each) => each.kind)];
  };
  expect(await sides('a.example')).toEqual(['malicious']);
  expect(await sides('c.example')).toEqual(['benign', 'malicious']);
  await send(first, second);
  expect(await sides('b.example')).toEqual(['benign']);
});

test("a verdict can still be undone after a colleague's file has agreed with it", async () => {
  const { people, send } = await team(2, ['a.example']);
  const [first, second] = people;
  await named(first, 'Tier 1');
  await first.mark('a.example', 'malicious');
  const undo = await second.mark('a.example', 'malicious');
  await send(first, second);
  expect([await undo(), await verdictOn(second, 'a.example')]).toEqual([undefined, undefined]);
});
