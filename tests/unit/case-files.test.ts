import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { withoutPrivateLists } from '../../utils/export/private-lists';
import { dossier, indicatorOf, written } from './support/dossiers';
import { draftOf } from './support/lists';
import { setPolicy } from './support/policy';
import { CASE_VALUES, FETCHED_AT, freshProfile, KEY, workedCase } from './support/profiles';

let sender;
let caseId;
let file;
beforeEach(async () => {
  sender = await freshProfile();
  caseId = await workedCase(sender);
  file = await sender.caseText(caseId);
});

const JUDGED = ['new.example', 'https://new.example/login', 'odd.example', 'ours.example', 'bad.example'];

function edited(change) {
  const json = JSON.parse(file);
  change(json);
  return JSON.stringify(json);
}

test('a case opens whole in an empty profile, and none of it enters the cache', async () => {
  const whole = await sender.loadWholeCase(caseId);
  const [text, verdicts] = [
    await sender.caseText(caseId, { withPrivateLists: true }),
    await sender.verdictsOn(JUDGED.map(indicatorOf)),
  ];
  const colleague = await freshProfile();
  await colleague.openText(text);
  // Only the sender can undo an adding.
  const values = whole.values.map((value) => ({ ...value, addings: { '': value.foundIn } }));
  const [notes, opened] = [sender.forColleagues(whole.notes), [JSON.parse(text).saved]];
  expect(await colleague.loadWholeCase(caseId)).toEqual({ ...whole, values, notes, opened });
  expect(await colleague.verdictsOn(JUDGED.map(indicatorOf))).toEqual(
    verdicts.map((each) => each && { ...each, isColleagues: true }),
  );
  const shelves = new Set((await colleague.replyStore.keys()).map(([shelf]) => shelf));
  expect([await colleague.entryStore.getAll(), [...shelves]]).toEqual([[], [caseId]]);
});

test('their own verdicts stay, the differing ones are kept beside them, and a second import changes nothing', async () => {
  const colleague = await freshProfile();
  await colleague.mark('new.example', 'benign');
  await colleague.mark('ours.example', 'malicious');
  await colleague.note('new.example', 'A supplier');
  const { verdicts, values } = await colleague.previewCaseFile(await colleague.readText(file));
  expect(values).toEqual({ all: 7, fresh: 7 });
  expect(verdicts.differing.map(({ kind, own }) => [kind, own])).toEqual([
    ['malicious', 'benign'],
    ['benign', 'malicious'],
  ]);
  await colleague.openText(file);
  expect(await colleague.kindsOf('new.example', 'ours.example', 'odd.example')).toEqual([
    'benign',
    'malicious',
    'suspicious',
  ]);
  expect(await colleague.noteOn('new.example')).toBe('A supplier\n\nSame key, block');
  expect(colleague.dissentIn(await colleague.loadRecord('new.example'))).toMatchObject([{ kind: 'malicious' }]);
  const once = await colleague.backupText();
  expect(await colleague.previewCaseFile(await colleague.readText(file))).toMatchObject({
    addsTo: 'Paper Heron',
    values: { fresh: 0 },
    results: { all: 3, fresh: 0 },
    notes: { all: 2, fresh: 0 },
    verdicts: { fresh: [] },
  });
  await colleague.openText(file);
  expect(await colleague.backupText()).toBe(once);
});

test("opening one's own file changes nothing", async () => {
  const before = await sender.backupText();
  await sender.openText(file);
  expect(await sender.backupText()).toBe(before);
});

test('a newer file adds to the case, and an older one takes nothing back', async () => {
  await sender.addToCase(await sender.caseStore.get(caseId), [indicatorOf('late.example')]);
  await sender.refreshed(caseId, 'bad.example', { ips: ['192.0.2.9'] }, FETCHED_AT + 5e6);
  await sender.note('new.example', 'Same key, block\n\nBlocked');
  const newer = await sender.caseText(caseId);
  const colleague = await freshProfile();
  await colleague.note('new.example', 'Mine');
  for (const text of [file, newer, file]) await colleague.openText(text);
  const { size, evidence } = await colleague.loadWholeCase(caseId);
  expect(size).toBe(CASE_VALUES.length + 1);
  expect(evidence[0]).toMatchObject({ latest: { traits: { address: ['192.0.2.9'] } }, first: { at: FETCHED_AT } });
  expect(await colleague.noteOn('new.example')).toBe('Mine\n\nSame key, block\n\nBlocked');
});

test('verdicts that are declined, or that a policy bars, are kept with no effect', async () => {
  const declining = await freshProfile();
  await declining.openText(file, { takeVerdicts: false });
  expect(await declining.kindsOf(...JUDGED)).toEqual(JUDGED.map(() => undefined));
  expect(declining.describeRecord(await declining.loadRecord('odd.example'))).toContain('marked this suspicious');

  const managed = await freshProfile();
  await setPolicy({ allowlist: ['corp.example'] });
  await managed.openText(file);
  expect(await managed.kindsOf('ours.example', 'odd.example')).toEqual([undefined, 'suspicious']);
  expect(managed.describeRecord(await managed.loadRecord('ours.example'))).toContain('marked this benign');
});

test("a wider verdict goes only with the case's own value", async () => {
  await sender.setMuteList(['*.corp.example']);
  await sender.mark('kit.example', 'malicious');
  await sender.note('kit.example', 'A kit');
  await sender.addToCase(await sender.caseStore.get(caseId), ['a.corp.example', 'a.kit.example'].map(indicatorOf));
  const text = await sender.caseText(caseId);
  const colleague = await freshProfile();
  await colleague.openText(text);
  expect(await colleague.kindsOf('a.corp.example', 'b.corp.example', 'a.kit.example', 'kit.example')).toEqual([
    'benign',
    undefined,
    'malicious',
    undefined,
  ]);
  expect((await colleague.loadRecord('a.kit.example')).notes).toMatchObject([
    { text: 'A kit', givenOn: 'kit.example' },
  ]);
  const before = await sender.loadAllRecords();
  await sender.openText(await colleague.caseText(caseId));
  expect(await sender.loadAllRecords()).toEqual(before);
});

test("a key or a token that an earlier version's file has is not stored", async () => {
  await sender.refreshed(caseId, 'bad.example', { ips: ['192.0.2.1'], asked_by: KEY }, FETCHED_AT + 5e6);
  const text = (await sender.caseText(caseId)).replaceAll('/heron', '/heron?access_token=hunter2');
  expect(text).toContain(KEY);
  expect(JSON.stringify(await sender.readText(text))).not.toMatch(new RegExp(`${KEY}|hunter2`));
});

test('the file has no password and nothing of a private list', async () => {
  await sender.addToCase(await sender.caseStore.get(caseId), [indicatorOf('bad.example')], {
    url: 'https://me:hunter2@wiki.example/',
  });
  await sender.note('elsewhere.example', 'Another matter');
  const text = await sender.caseText(caseId);
  for (const secret of ['hunter2', 'Insider probe', 'Hush', 'Another matter']) expect(text).not.toContain(secret);
  expect(JSON.parse(text).values.find(({ value }) => value === 'odd.example').unkeptListings).toBe(1);
  expect((await sender.describeCaseFile(caseId)).privateLists).toEqual(['Insider probe']);
});

test('a list that was made private after the case took its copy is left out too', async () => {
  await sender.changeList((await sender.loadLists()).find(({ name }) => name === 'Shared').id, { private: true });
  expect(await sender.caseText(caseId)).not.toContain('Tin Loader');
});

test("a deleted private list is still left out of a case's exports", async () => {
  await sender.deleteList((await sender.loadLists()).find((list) => list.private).id);
  const contents = await sender.caseContents(caseId);
  const isNamedIn = (each) => written('JSON', dossier([], each)).includes('Insider probe');
  expect([contents, withoutPrivateLists(contents)].map(isNamedIn)).toEqual([true, false]);
});

test('a file that is damaged, newer, too large or of another kind is refused with the cause', async () => {
  const refusals = [
    ['', 'empty'],
    ['[]', 'not a Spoor case file'],
    [file.slice(0, -20), 'not valid JSON'],
    ['{"format":"spoor-case","version":3,"values":[ and so on', 'another version'],
    [await sender.backupText(), '"Restore a backup"'],
    [edited((json) => (json.version = '1')), 'damaged at version'],
    [edited((json) => (json.id = '../x')), 'damaged at id'],
    [edited((json) => (json.values[1].value = 'not one')), 'damaged at values.1.value'],
    [edited((json) => json.values.push(json.values[0])), 'damaged at values.7.value'],
    [edited((json) => (json.records[0].verdicts[0].kind = 'odd')), 'damaged at records.0.verdicts.0.kind'],
    [edited((json) => (json.answers[0].latest.raw = '<html>')), 'damaged at answers.0.latest.raw'],
    [edited((json) => (json.answers[0].latest.at = 9e13)), 'Check your clock'],
    [edited((json) => (json.records[0].verdicts[0].at = 9e13)), 'Check your clock'],
    [edited((json) => (json.changedAt = 9e13)), 'Check your clock'],
    [edited((json) => (json.answers[0].latest.address = 'a:b')), 'damaged at answers.0.latest.address'],
    [edited((json) => (json.values = Array(5001).fill(0))), 'limit is 5,000 values'],
  ];
  for (const [text, cause] of refusals) await expect(sender.readText(text), cause).rejects.toThrow(cause);
  await expect(sender.readCaseFile({ size: 501e6 })).rejects.toThrow('limit is 500 MB');
});

test('a case file is sent on from Restore and from the list importer, and so is a backup', async () => {
  await expect(sender.restoreText(file)).rejects.toThrow('"Open a case file"');
  await expect(draftOf(file)).rejects.toThrow('"Open a case file"');
  await expect(draftOf(JSON.parse(file))).rejects.toThrow('"Open a case file"');
  await expect(draftOf(await sender.backupText())).rejects.toThrow('"Restore a backup"');
});

test('an import that fails late stores nothing', async () => {
  const colleague = await freshProfile();
  await colleague.transact([colleague.caseStore], (transaction) =>
    Promise.all(
      Array.from({ length: 1000 }, (_, at) => colleague.caseStore.put(`${at}`, { id: `${at}` }, transaction)),
    ),
  );
  await expect(colleague.openText(file)).rejects.toThrow('number of cases');
  expect([await colleague.loadCaseValues(caseId), await colleague.loadAllRecords()]).toEqual([[], []]);
  expect(await colleague.kindsOf(...JUDGED)).toEqual(JUDGED.map(() => undefined));
});

test('whatever member is replaced, the file is refused in words, or it can be stored and passed on', async () => {
  const pathsIn = (json) =>
    json && typeof json === 'object'
      ? Object.keys(json).flatMap((key) => [[key], ...pathsIn(json[key]).map((path) => [key, ...path])])
      : [];
  const odd = fc.constantFrom(null, -1, 1e300, '', '{}', '__proto__', 'localhost', 'a:b', [], {}, true);
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...pathsIn(JSON.parse(file))), odd, async (path, value) => {
      const id = crypto.randomUUID();
      const text = edited((json) => {
        json.id = id;
        path.slice(0, -1).reduce((part, key) => part[key], json)[path.at(-1)] = value;
      });
      const refusal = await sender.openText(text).catch((error) => error);
      if (refusal) expect(refusal.failure).toBeDefined();
      else await sender.readText(await sender.caseText(id));
    }),
  );
});

test('a large file of another kind is refused, and a cancelled one is left, after the first piece', async () => {
  const piecesRead = async (text, cause, signal) => {
    const blob = new Blob([text]);
    const slice = vi.spyOn(blob, 'slice');
    await expect(sender.readCaseFile(blob, signal)).rejects.toThrow(cause);
    return slice.mock.calls.length;
  };
  const many = Array(20).fill({ note: 'x'.repeat(1e5) });
  for (const foreign of [many, { type: 'bundle', objects: many }, { Event: { Attribute: many } }])
    expect(await piecesRead(JSON.stringify(foreign), 'not a Spoor case file')).toBe(1);
  const large = edited((json) => (json.notes[0].text = 'x'.repeat(1e6)));
  expect(await piecesRead(large, 'Cancelled', AbortSignal.abort())).toBe(1);
});

test('a file reads the same with its members in any order, indented, and with a byte-order mark', async () => {
  const reversed = Object.fromEntries(Object.entries(JSON.parse(file)).reverse());
  const text = `\ufeff${JSON.stringify(reversed, null, 2).replaceAll('\n', '\r\n')}`;
  expect(await sender.readText(text)).toEqual(await sender.readText(file));
});

test('an older file climbs the ladder', async () => {
  sender.CASE_FILE_MIGRATIONS.push((older) => ({ ...older, name: `${older.name}, climbed` }));
  expect((await sender.readText(file)).whole.name).toBe('Paper Heron, climbed');
});

test("two URLs of one site bring one verdict and one note, which is spared as a case's", async () => {
  const made = sender.blankCase('Site');
  await sender.addToCase(made, ['http://site.example/', 'https://site.example/'].map(indicatorOf));
  await sender.mark('https://site.example/', 'suspicious');
  await sender.note('https://site.example/', 'A panel');
  expect.soft(await sender.loadValuesInCases()).toContain('site.example');
  const text = await sender.caseText(made.id);
  const colleague = await freshProfile();
  const { notes, verdicts } = await colleague.previewCaseFile(await colleague.readText(text));
  expect([notes.all, verdicts.fresh.length]).toEqual([1, 1]);
});
