import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { indicatorOf } from './support/dossiers';
import { freshProfile, team } from './support/profiles';

const VALUES = ['a.example', 'https://b.example/x'];

test('Undo leaves a verdict that another window has given since, and takes back the rest', async () => {
  const spoor = await freshProfile();
  await spoor.judge(['a.example', 'b.example'], 'benign');
  const undo = await spoor.judge(['a.example', 'b.example'], 'suspicious');
  await spoor.mark('a.example', 'malicious');
  expect(await undo()).toEqual({ leftAlone: 'Not undone: 1 value judged since' });
  expect(await spoor.kindsOf('a.example', 'b.example')).toEqual(['malicious', 'benign']);
});

test('the Undo of a rename or an adding says what another window had changed, and is silent otherwise', async () => {
  const { people, caseId } = await team(1, ['a.example']);
  const [spoor] = people;
  const [first, second] = [await spoor.renameCase(caseId, 'One'), await spoor.renameCase(caseId, 'Two')];
  expect(await first()).toEqual({ leftAlone: 'Not undone: renamed since' });
  expect(await second()).toBeUndefined();
  const add = async (...values) => spoor.addToCase(await spoor.caseStore.get(caseId), values.map(indicatorOf));
  expect(await (await add('b.example')).undo()).toBeUndefined();
  const { undo } = await add('b.example', 'c.example');
  await spoor.removeFromCase(caseId, ['b.example']);
  expect(await undo()).toEqual({ leftAlone: 'Already removed: 1 value' });
  const earlier = await add('a.example', 'b.example', 'c.example');
  await add('b.example');
  expect(await earlier.undo()).toEqual({ leftAlone: 'Not undone: 1 value added again' });
  expect(await (await spoor.mark('a.example', 'benign'))()).toBeUndefined();
});

test('Undos in one window leave nothing alone, though a verdict went to the host of a URL', async () => {
  const spoor = await freshProfile();
  const undos = [];
  for (const kind of ['malicious', 'benign']) undos.unshift(await spoor.mark('http://192.0.2.1:8080/', kind));
  for (const undo of undos) expect(await undo()).toBeUndefined();
});

test('Undos go back one verdict and one note at a time, and keep what was typed since', async () => {
  const spoor = await freshProfile();
  const first = await spoor.judge(['a.example'], 'suspicious', 'Odd');
  const second = await spoor.judge(['a.example'], 'malicious', 'Ticket 4711');
  await spoor.editNote('a.example', 'Odd\n\nTicket 4711', 'Typed. Odd\n\nTicket 4711');
  await second();
  expect([await spoor.kindsOf('a.example'), await spoor.noteOn('a.example')]).toEqual([['suspicious'], 'Typed. Odd']);
  await first();
  expect([await spoor.kindsOf('a.example'), await spoor.noteOn('a.example')]).toEqual([[undefined], 'Typed. ']);
});

test('a verdict that Undo leaves alone keeps its reason, for when the later one is undone', async () => {
  const spoor = await freshProfile();
  const first = await spoor.judge(['a.example'], 'suspicious', 'Odd');
  const second = await spoor.judge(['a.example'], 'malicious', 'Ticket 4711');
  await first();
  await second();
  expect([await spoor.kindsOf('a.example'), await spoor.noteOn('a.example')]).toEqual([['suspicious'], 'Odd']);
});

test('a verdict and its note on many values are one transaction', async () => {
  const spoor = await freshProfile();
  await spoor.loadVerdicts();
  const begun = vi.spyOn(IDBDatabase.prototype, 'transaction');
  await spoor.judge(
    Array.from({ length: 500 }, (_, at) => `h${at}.example`),
    'malicious',
    'Ticket 4711',
  );
  expect(begun.mock.calls.filter(([, mode]) => mode === 'readwrite')).toHaveLength(1);
  begun.mockRestore();
  expect([(await spoor.loadVerdicts()).length, (await spoor.loadNotedRecords()).length]).toEqual([500, 500]);
});

test('a verdict on very many values keeps their notes, and all are read back', async () => {
  const spoor = await freshProfile();
  const values = Array.from({ length: 10_001 }, (_, at) => `https://h${at}.example/a`);
  await spoor.note('http://h7.example/a', 'Seen before');
  await spoor.judge(values, 'malicious');
  expect(await spoor.noteOn(values[7])).toBe('Seen before');
  expect(await spoor.loadVerdicts()).toHaveLength(values.length);
});

test("a disagreement comes back as the colleague's, and one's own verdict does not come back at all", async () => {
  const {
    people: [ana, bo],
    send,
  } = await team(2, VALUES);
  await ana.mark('a.example', 'malicious');
  await bo.mark('a.example', 'benign');
  await send(ana, bo);
  await send(bo, ana);
  const record = await ana.loadRecord('a.example');
  expect([ana.verdictIn(record).kind, ana.dissentIn(record).map(({ kind }) => kind), record.notes]).toEqual([
    'malicious',
    ['benign'],
    [],
  ]);
});

test('a verdict that was taken from a colleague follows them, and the preview says so', async () => {
  const {
    people: [ana, bo],
    send,
    caseId,
  } = await team(2, VALUES);
  await ana.mark('a.example', 'malicious');
  await send(ana, bo);
  const older = await bo.caseText(caseId);
  await ana.mark('a.example', undefined);
  const { verdicts } = await bo.previewCaseFile(await bo.readText(await ana.caseText(caseId)));
  expect(verdicts.withdrawn).toEqual([{ value: 'a.example', kind: 'malicious' }]);
  await send(ana, bo);
  for (const each of [ana, bo]) await each.openText(older);
  expect([await ana.kindsOf('a.example'), await bo.kindsOf('a.example')]).toEqual([[undefined], [undefined]]);
});

test('a file cannot change what the user said, nor pass for their word', async () => {
  const {
    people: [ana],
    caseId,
  } = await team(1, VALUES);
  await ana.judge(['a.example'], 'malicious', 'Block');
  const file = JSON.parse(await ana.caseText(caseId));
  const [{ verdicts, notes }] = file.records;
  Object.assign(verdicts[0], { kind: 'benign', revision: 9, isOwn: true });
  notes.push({ ...notes[0], id: 'forged', text: 'Fine', isOwn: true });
  await ana.openText(JSON.stringify(file));
  const record = await ana.loadRecord('a.example');
  expect([ana.verdictIn(record).kind, ana.ownNoteIn(record.notes)]).toEqual(['malicious', 'Block']);
});

const person = fc.nat(2);
const place = fc.constantFrom(...VALUES, 'the case');
const step = fc.oneof(
  fc.record({ does: fc.constantFrom('write', 'write', 'erase'), who: person, place }),
  fc.record({
    does: fc.constant('judge'),
    who: person,
    place: fc.constantFrom(...VALUES),
    kind: fc.constantFrom('malicious', 'suspicious', 'benign', undefined),
  }),
  fc.record({ does: fc.constant('save'), who: person }),
  fc.record({ does: fc.constant('open'), who: person, file: fc.nat(), takeVerdicts: fc.boolean() }),
);

test('any order of edits and exchanges among three people loses and doubles nothing', () =>
  fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 40 }), async (steps) => {
      const { people, send, caseId } = await team(3, VALUES);
      const said = people.map(() => ({ sentences: {}, kinds: {} }));
      const files = [];
      const notesOn = async (spoor, place) =>
        (await (place === 'the case' ? spoor.caseStore.get(caseId) : spoor.loadRecord(place))).notes;
      for (const [at, { does, who, place, kind, file, takeVerdicts }] of steps.entries()) {
        const [spoor, { sentences, kinds }] = [people[who], said[who]];
        if (does === 'save') files.push(await spoor.caseText(caseId));
        else if (does === 'open') await (files.length && spoor.openText(files[file % files.length], { takeVerdicts }));
        else if (does === 'judge') {
          kinds[place] = kind;
          await spoor.mark(place, kind);
        } else {
          const before = spoor.ownNoteIn(await notesOn(spoor, place));
          sentences[place] = does === 'write' ? [...(sentences[place] ?? []), `S${at}.`] : [];
          const after = does === 'write' ? `${before} S${at}.` : '';
          await (place === 'the case'
            ? spoor.editCaseNote(caseId, before, after)
            : spoor.editNote(place, before, after));
        }
      }
      for (const [from, to] of [
        [0, 1],
        [1, 2],
        [2, 0],
        [0, 1],
      ])
        await send(people[from], people[to]);
      for (const [who, spoor] of people.entries()) {
        for (const place of [...VALUES, 'the case']) {
          const read = spoor.textOfNotes(await notesOn(spoor, place)).match(/S\d+\./g) ?? [];
          expect(read.sort()).toEqual(said.flatMap(({ sentences }) => sentences[place] ?? []).sort());
        }
        for (const value of VALUES) {
          const record = await spoor.loadRecord(value);
          expect(record.verdicts.flatMap(({ kind }) => kind ?? []).sort()).toEqual(
            said.flatMap(({ kinds }) => kinds[value] ?? []).sort(),
          );
          if (said[who].kinds[value]) expect(spoor.verdictIn(record).kind).toBe(said[who].kinds[value]);
        }
      }
    }),
    { numRuns: 25 },
  ));
