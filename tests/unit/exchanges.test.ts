// What goes with a case to a colleague, and what their next file does to it.
import { afterEach, expect, test, vi } from 'vitest';
import { dossier, indicatorOf, written } from './support/dossiers';
import { FETCHED_AT, freshProfile, team } from './support/profiles';

afterEach(() => vi.useRealTimers());
const aMinuteLater = () => vi.setSystemTime(Date.now() + 60_000);

async function allFiles(spoor, caseId) {
  const contents = await spoor.caseContents(caseId);
  const report = dossier([], { ...contents, notes: await spoor.notesOn(contents.items) });
  const exports = ['CSV', 'JSON', 'Markdown', 'STIX 2.1', 'MISP event'].map((label) => written(label, report));
  return [await spoor.caseText(caseId), ...exports];
}

test.each(['https://phish.example/login', 'https://phish.example/login?step=2'])(
  'the user, password and fragment of another spelling do not leave with %s',
  async (value) => {
    const { people, caseId } = await team(1, [value]);
    await people[0].judge(['https://jdoe:hunter2@phish.example/login#staff@corp.example'], 'malicious', 'Lure');
    for (const file of await allFiles(people[0], caseId)) {
      expect(file).toContain('Lure');
      expect(file).not.toMatch(/jdoe|hunter2|staff/);
    }
  },
);

test.each([
  ['evil.example', 'a.evil.example', 'malicious'],
  ['198.51.100.0/24', '198.51.100.7', 'benign'],
  ['*.ours.example', 'https://a.ours.example/x', 'benign'],
])('a verdict on %s follows its author to %s, whichever old file comes by', async (wide, narrow, kind) => {
  const { people, send, preview, caseId } = await team(2, [narrow]);
  const [ana, bo] = people;
  const atBo = async () => [...(await bo.kindsOf(narrow)), await bo.noteOn(narrow)];
  const before = await ana.caseText(caseId);
  aMinuteLater();
  await ana.judge([wide], kind, 'Reason');
  const during = await ana.caseText(caseId);
  for (const file of [during, before]) await bo.openText(file);
  expect(await atBo()).toEqual([kind, 'Reason']);

  aMinuteLater();
  await ana.mark(wide, undefined);
  expect((await preview(ana, bo)).verdicts.withdrawn).toContainEqual({ value: narrow, kind });
  await send(ana, bo);
  await bo.openText(during);
  expect(await atBo()).toEqual([undefined, '']);

  aMinuteLater();
  await send(bo, ana);
  await ana.mark(wide, kind);
  await send(ana, bo);
  expect(await atBo()).toEqual([kind, 'Reason']);
});

test("a closer verdict replaces its author's wider one at the colleague's too", async () => {
  const { people, send } = await team(2, ['a.evil.example']);
  await people[0].mark('evil.example', 'malicious');
  await send(...people);
  aMinuteLater();
  await people[0].mark('a.evil.example', 'benign');
  await send(...people);
  expect(await people[1].kindsOf('a.evil.example')).toEqual(['benign']);
});

test('declining a file leaves a verdict that it only repeats, and the preview names one that it replaces', async () => {
  const values = ['a.example', 'b.example'];
  const { people, send, preview } = await team(2, values);
  await people[0].judge(values, 'malicious');
  await send(...people);
  await people[0].mark('a.example', 'benign');
  await people[0].judge(['b.example'], 'malicious', 'Ticket 4711');
  expect((await preview(...people)).verdicts).toMatchObject({
    fresh: [{ value: 'a.example', kind: 'benign' }],
    withdrawn: [{ value: 'a.example', kind: 'malicious' }],
  });
  await send(...people, { takeVerdicts: false });
  expect(await people[1].kindsOf(...values)).toEqual([undefined, 'malicious']);
});

test("a colleague's verdict that one took back does not come again, but their next one does", async () => {
  const { people, send } = await team(2, ['a.example']);
  const [ana, bo] = people;
  await ana.mark('a.example', 'benign');
  await send(ana, bo);
  await bo.mark('a.example', undefined);
  await send(ana, bo);
  expect(await bo.kindsOf('a.example')).toEqual([undefined]);
  await ana.mark('a.example', 'malicious');
  await send(ana, bo);
  expect(await bo.kindsOf('a.example')).toEqual(['malicious']);
});

const [PARENT, UNDER] = ['evil.example', 'a.evil.example'];

async function restoredFrom(spoor) {
  const backup = await spoor.wholeBackupText();
  const restored = await freshProfile();
  await restored.restoreText(backup);
  return restored;
}

test('a wider verdict that was taken back does not come with an older file, even after a restore', async () => {
  const { people, send, caseId } = await team(2, [UNDER]);
  const [ana, bo] = people;
  await ana.judge([PARENT], 'malicious', 'Reason');
  const older = await ana.caseText(caseId);
  aMinuteLater();
  await ana.mark(PARENT, undefined);
  await send(ana, bo);
  for (const each of [await restoredFrom(bo), bo]) {
    await each.openText(older);
    expect([await each.kindsOf(UNDER), await each.noteOn(UNDER)]).toEqual([[undefined], '']);
  }
  expect(await bo.caseText(caseId)).not.toContain(JSON.parse(older).saved.by);
});

test('an older file brings the wider verdict with a value that only it has', async () => {
  const { people, send, caseId } = await team(2, ['other.example']);
  const [ana, bo] = people;
  await ana.addToCase(await ana.caseStore.get(caseId), [indicatorOf(UNDER)]);
  await ana.mark(PARENT, 'malicious');
  const older = await ana.caseText(caseId);
  aMinuteLater();
  await ana.removeFromCase(caseId, [UNDER]);
  await send(ana, bo);
  await bo.openText(older);
  expect(await bo.kindsOf(UNDER)).toEqual(['malicious']);
});

test('its author can take a wider verdict back after moving twice by backup', async () => {
  const { people, send } = await team(2, [UNDER]);
  const [ana, bo] = people;
  await ana.judge([PARENT], 'malicious', 'Reason');
  await send(ana, bo);
  aMinuteLater();
  const moved = await restoredFrom(await restoredFrom(ana));
  await moved.mark(PARENT, undefined);
  await send(moved, bo);
  expect([await bo.kindsOf(UNDER), await bo.noteOn(UNDER)]).toEqual([[undefined], '']);
});

test("one who started from a colleague's backup takes back nothing that the colleague said later", async () => {
  const { people, send } = await team(2, [UNDER]);
  const [ana, bo] = people;
  await ana.note(UNDER, 'Seen');
  const cy = await restoredFrom(ana);
  aMinuteLater();
  await ana.mark(PARENT, 'malicious');
  await send(ana, bo);
  aMinuteLater();
  await send(cy, bo);
  expect(await bo.kindsOf(UNDER)).toEqual(['malicious']);
});

test("a second profile's later file does not bring back a wider verdict that the first has changed", async () => {
  const { people, send } = await team(2, ['198.51.100.7']);
  const [ana, bo] = people;
  await ana.mark('198.51.100.0/24', 'benign');
  const laptop = await restoredFrom(ana);
  aMinuteLater();
  await ana.mark('198.51.100.0/24', 'malicious');
  await send(ana, bo);
  aMinuteLater();
  await send(laptop, bo);
  expect(await bo.kindsOf('198.51.100.7')).toEqual(['malicious']);
});

test('a wider verdict that its author took back does not return through one who still has it', async () => {
  const { people, send, caseId } = await team(3, [UNDER]);
  const [ana, bo, cy] = people;
  const other = ana.blankCase('Other');
  await ana.addToCase(other, [indicatorOf(PARENT)]);
  await ana.judge([PARENT], 'malicious', 'Reason');
  await bo.openText(await ana.caseText(other.id));
  await send(ana, cy);
  aMinuteLater();
  await ana.mark(PARENT, undefined);
  await send(ana, cy);
  aMinuteLater();
  expect(await bo.caseText(caseId)).toContain('malicious');
  await send(bo, cy);
  expect([await cy.kindsOf(UNDER), await cy.noteOn(UNDER)]).toEqual([[undefined], '']);
});

test("a later word from the profile whose backup one restored shows beside one's own, and travels on once", async () => {
  const { people, send, preview, caseId } = await team(2, ['a.example', '198.51.100.7']);
  const [ana, bo] = people;
  await ana.judge(['a.example', '198.51.100.0/24'], 'benign');
  await ana.note('a.example', 'Ours');
  await ana.editCaseNote(caseId, '', 'Open');
  const laptop = await restoredFrom(ana);
  await ana.judge(['a.example', '198.51.100.0/24'], 'malicious');
  await ana.note('a.example', 'Taken over');
  await ana.editCaseNote(caseId, 'Open', 'Closed');
  const differing = ['a.example', '198.51.100.7'].map((value) => ({ value, kind: 'malicious', own: 'benign' }));
  expect(await preview(ana, laptop)).toMatchObject({ notes: { fresh: 2 }, verdicts: { differing } });
  for (const _ of [1, 2]) await send(ana, laptop);
  const notesAt = async (spoor) => [
    await spoor.noteOn('a.example'),
    spoor.textOfNotes((await spoor.caseStore.get(caseId)).notes),
  ];
  expect(await laptop.kindsOf('a.example')).toEqual(['benign']);
  expect(await notesAt(laptop)).toEqual(['Ours\n\nTaken over', 'Open\n\nClosed']);
  for (const from of [laptop, ana]) await send(from, bo);
  expect([await bo.kindsOf('a.example'), ...(await notesAt(bo))]).toEqual([['malicious'], 'Taken over', 'Closed']);
});

test("a file has a wider verdict that applies, though its sender has seen the author's later one", async () => {
  const { people, send } = await team(3, [UNDER]);
  const [ana, bo, cy] = people;
  const other = ana.blankCase('Other');
  await ana.addToCase(other, [indicatorOf(PARENT)]);
  await ana.mark(PARENT, 'suspicious');
  await bo.openText(await ana.caseText(other.id));
  await ana.mark(PARENT, 'malicious');
  await send(ana, bo);
  await send(bo, cy);
  expect(await cy.kindsOf(UNDER)).toEqual(['malicious']);
});

test('a file that repeats a wider verdict at an earlier revision does not take it back', async () => {
  const { people, send } = await team(2, [UNDER]);
  const [ana, bo] = people;
  await ana.mark(PARENT, 'malicious');
  const laptop = await restoredFrom(ana);
  await (await ana.mark(PARENT, 'benign'))();
  await send(ana, bo);
  aMinuteLater();
  await send(laptop, bo);
  expect(await bo.kindsOf(UNDER)).toEqual(['malicious']);
});

test('a value that comes back with a file takes its old place', async () => {
  const { people, caseId } = await team(1, ['q.example', 'r.example']);
  const [ana] = people;
  aMinuteLater();
  await ana.addToCase(await ana.caseStore.get(caseId), ['z.example', 'y.example'].map(indicatorOf));
  const file = await ana.caseText(caseId);
  await ana.removeFromCase(caseId, ['z.example']);
  await ana.openText(file);
  expect((await ana.loadCaseValues(caseId)).map(({ indicator }) => indicator.value[0]).join('')).toBe('qrzy');
});

test('values that were added together keep their order, in a case file and a backup too', async () => {
  const values = ['z.example', '192.0.2.9', 'm.example', '192.0.2.10', 'a.example'];
  const { people, caseId } = await team(1, values);
  const colleague = await freshProfile();
  await colleague.openText(await people[0].caseText(caseId));
  for (const each of [...people, colleague, await restoredFrom(colleague)])
    expect((await each.caseContents(caseId)).items.map(({ indicator }) => indicator.value)).toEqual(values);
});

test('a verdict that moves from a parent to a name under it arrives', async () => {
  const { people, send } = await team(2, [PARENT, UNDER]);
  await people[0].mark(PARENT, 'malicious');
  await send(...people);
  await people[0].mark(PARENT, undefined);
  await people[0].mark(UNDER, 'malicious');
  await send(...people);
  expect(await people[1].kindsOf(PARENT, UNDER)).toEqual([undefined, 'malicious']);
});

test('a later word on a parent is news to one who has the earlier one from another case', async () => {
  const { people, send, preview, caseId } = await team(2, [PARENT, UNDER]);
  await people[0].mark(PARENT, 'suspicious');
  await send(...people);
  aMinuteLater();
  await people[0].removeFromCase(caseId, [PARENT]);
  await people[0].mark(PARENT, 'malicious');
  expect((await preview(...people)).verdicts.differing).toEqual([
    { value: UNDER, kind: 'malicious', own: 'suspicious' },
  ]);
});

test('making the parent a row takes nothing back, and its note is spared while it covers a row', async () => {
  const { people, send, preview, caseId } = await team(2, [UNDER]);
  const [ana, bo] = people;
  await ana.judge([PARENT], 'malicious', 'Reason');
  expect.soft(await ana.outsideCases([PARENT])).toEqual([]);
  await send(ana, bo);
  aMinuteLater();
  await ana.addToCase(await ana.caseStore.get(caseId), [indicatorOf(PARENT)]);
  expect((await preview(ana, bo)).verdicts.withdrawn).toEqual([]);
  await send(ana, bo, { takeVerdicts: false });
  expect([await bo.kindsOf(UNDER), await bo.noteOn(UNDER), await bo.noteOn(PARENT)]).toEqual([
    ['malicious'],
    '',
    'Reason',
  ]);
});

test('a declined verdict is still offered after a slip and its Undo', async () => {
  const { people, send } = await team(2, [UNDER]);
  await people[0].mark(UNDER, 'malicious');
  await send(...people, { takeVerdicts: false });
  await (await people[1].mark(UNDER, 'benign'))();
  await send(...people);
  expect(await people[1].kindsOf(UNDER)).toEqual(['malicious']);
});

test('a file judges nothing that its case does not have', async () => {
  const { people, caseId } = await team(1, ['a.example']);
  const verdicts = [{ id: 'x', author: 'y', at: 1, revision: 1, kind: 'benign' }];
  const records = ['*.example', '0.0.0.0/0', 'a.example'].map((value) => ({ value, verdicts, notes: [] }));
  await people[0].openText(JSON.stringify({ ...JSON.parse(await people[0].caseText(caseId)), records }));
  expect(await people[0].muteList()).toEqual(['a.example']);
});

test('a continued note keeps its place on both sides', async () => {
  const { people, send } = await team(2, ['a.example']);
  const [ana, bo] = people;
  await ana.note('a.example', 'One.');
  await send(ana, bo);
  await bo.note('a.example', 'Two.');
  await send(bo, ana);
  await ana.note('a.example', 'One. More.');
  await send(ana, bo);
  for (const each of people) expect(await each.noteOn('a.example')).toBe('One. More.\n\nTwo.');
});

test("one's own cleared note that a colleague's file brings back is not typed over", async () => {
  const { people, send } = await team(2, ['a.example']);
  const [ana, bo] = people;
  await ana.note('a.example', 'DO NOT BLOCK');
  await send(ana, bo);
  await ana.removeNotes(['a.example']);
  await send(bo, ana);
  await ana.editNote('a.example', '', 'New');
  expect(await ana.noteOn('a.example')).toBe('DO NOT BLOCK\n\nNew');
});

test('what was said of an address stays with the case after its host has moved', async () => {
  const { people, send, caseId } = await team(2, ['https://a.example/x']);
  const [ana, bo] = people;
  await ana.refreshed(caseId, 'a.example', { ips: ['192.0.2.9'] });
  const noted = ['192.0.2.9', '192.0.2.10', 'a.example', 'other.example'];
  for (const value of noted) await ana.note(value, 'Seen');
  await ana.refreshed(caseId, 'a.example', { ips: ['192.0.2.10'] }, FETCHED_AT + 1);
  await ana.note('192.0.2.9', 'Payroll');
  for (const file of await allFiles(ana, caseId)) expect(file).toContain('Payroll');
  await send(ana, bo);
  expect(await bo.noteOn('192.0.2.9')).toBe('Payroll');
  expect(await ana.outsideCases(noted)).toEqual(['other.example']);
});

test("a reply with no data never replaces one that has some, on either side of a colleague's file", async () => {
  const { people, send, caseId } = await team(2, ['a.example']);
  const [ana, bo] = people;
  await ana.refreshed(caseId, 'a.example', { ips: ['192.0.2.1'] }, FETCHED_AT);
  await ana.refreshed(caseId, 'a.example', { ips: ['192.0.2.2'] }, FETCHED_AT + 1);
  await bo.refreshed(caseId, 'a.example', {}, FETCHED_AT + 2);
  await send(bo, ana);
  await send(ana, bo);
  for (const each of people)
    expect((await each.loadWholeCase(caseId)).evidence).toMatchObject([
      { first: { traits: { address: ['192.0.2.1'] } }, latest: { traits: { address: ['192.0.2.2'] } } },
    ]);
});

test('no reply is kept as the first that is later than the latest', async () => {
  const { people, send, caseId } = await team(2, ['a.example']);
  await people[0].refreshed(caseId, 'a.example', { ips: ['192.0.2.1'] }, FETCHED_AT);
  for (const later of [1, 2]) await people[1].refreshed(caseId, 'a.example', {}, FETCHED_AT + later);
  await send(...people);
  expect((await people[1].loadWholeCase(caseId)).evidence).toMatchObject([
    { latest: { at: FETCHED_AT }, first: undefined },
  ]);
});
