// Profiles of version 1.1 that differ from the pinned one, and colleagues who were exchanging a case when they upgraded.
import { afterEach, expect, test, vi } from 'vitest';
import { releasedFile, writeDatabase } from '../fixtures/released';
import { indicatorOf } from './support/dossiers';
import { freshProfile, ORIGIN } from './support/profiles';

const caseFile = JSON.parse(releasedFile('case-1.json'));
const { id: caseId, changedAt: at } = caseFile;
const PINNED = 'parcel-tracking.example';
afterEach(() => vi.useRealTimers());

async function upgraded(change = () => {}) {
  vi.setSystemTime(at + 1e6);
  const stores = JSON.parse(releasedFile('database-3.json'));
  change(stores);
  const spoor = await freshProfile();
  await writeDatabase(JSON.stringify(stores), 3);
  await spoor.loadCases();
  return spoor;
}

const annotation = (value, more) => [value, { indicator: indicatorOf(value), subject: value, note: '', at, ...more }];
const verdict = (value, kind) => [value, { indicator: indicatorOf(value), kind, at }];
const settingsIn = (stores) => stores.user.find(([key]) => key === 'settings')[1];
const mute = (stores, ...entries) => settingsIn(stores).allowlist.push(...entries);
const pinsOf = async (spoor) => (await spoor.loadCases()).find(({ name }) => name === 'Pinned').id;
const fileWith = (...values) =>
  JSON.stringify({
    ...caseFile,
    hosts: [],
    values: values.map((value) => ({ addedAt: at, foundIn: [], listings: [], ...value })),
  });

const backupOfPins = (values) =>
  JSON.stringify({
    ...JSON.parse(releasedFile('backup-3.json')),
    annotations: values.map((value) => ({ value, at: at - 1, pinned: true, note: '' })),
    cases: [],
  });
const sizesOfPinned = async (spoor) =>
  (await spoor.loadCases()).flatMap(({ name, size }) => (name === 'Pinned' ? size : []));

test('pins that are there already take no more room at a second restore', async () => {
  const spoor = await upgraded();
  const backup = backupOfPins(Array.from({ length: 2501 }, (_, number) => `h${number}.example`));
  for (const _ of [1, 2]) await spoor.restoreText(backup);
  expect(await sizesOfPinned(spoor)).toEqual([2502]);
});

test("a backup's pins stay out of a case of sample data, where they could not be enriched", async () => {
  const spoor = await upgraded();
  const id = await pinsOf(spoor);
  await spoor.caseStore.put(id, { ...(await spoor.caseStore.get(id)), sample: true });
  await spoor.restoreText(backupOfPins(['real.example']));
  expect(await sizesOfPinned(spoor)).toEqual([1, 1]);
});

test("a colleague's pins are not one's own", async () => {
  const ana = await upgraded();
  const bo = await upgraded((stores) => stores.annotations.splice(0, 9, annotation('own.example', { pinned: true })));
  const id = await pinsOf(ana);
  await bo.openText(await ana.caseText(id));
  expect(await bo.caseText(id)).not.toContain('own.example');
});

test("an old backup's pins join one's own, whichever pin is the earliest, and never a colleague's", async () => {
  const ana = await upgraded();
  const anasPins = await ana.caseText(await pinsOf(ana));
  const bo = await upgraded((stores) => stores.annotations.splice(0, 9, annotation('own.example', { pinned: true })));
  const id = await pinsOf(bo);
  await bo.openText(anasPins);
  await bo.restoreText(backupOfPins(['earlier.example']));
  expect((await bo.loadCases()).filter(({ name }) => name === 'Pinned')).toHaveLength(2);
  expect((await bo.loadCaseValues(id)).map(({ indicator }) => indicator.value)).toEqual([
    'earlier.example',
    'own.example',
  ]);
});

test("old default links for a URL become today's, from a profile and from a backup", async () => {
  const template = 'https://urlscan.io/search/#page.url:%22{value}%22';
  const links = [
    { name: 'urlscan', kind: 'url', template },
    { name: 'VirusTotal', kind: 'url', template: 'https://www.virustotal.com/gui/search?query={value}' },
  ];
  const opened = await upgraded((stores) => Object.assign(settingsIn(stores), { links }));
  const restored = await freshProfile();
  await restored.restoreText(JSON.stringify({ ...JSON.parse(releasedFile('backup-3.json')), settings: { links } }));
  for (const each of [opened, restored])
    expect((await each.loadOwnSettings()).links).toEqual([
      { ...links[0], template: `${template}%20OR%20task.url:%22{value}%22` },
      { ...links[1], template: 'https://www.virustotal.com/gui/url/{sha256}' },
    ]);
});

test('rows that version 1.0.0 took for repeats are found again, unless they are equal in every respect', async () => {
  const dump = JSON.parse(releasedFile('database-1.json'));
  const [[listId, list]] = dump.sources;
  const blockIn = (table) => dump.blocks.find(([key]) => key[0] === list.generation.id && key[1] === table)[1];
  const values = ['192.0.2.5', '192.0.2.5', '192.0.2.5', 'a.example', 'a.example', 'a.example'];
  const rows = Object.assign(blockIn('rows'), { values: [...values, 'http://b.example:81/', 'http://b.example:82/'] });
  rows.values = rows.values.join('\n');
  for (const column of ['publication', 'actor', 'malware', 'label']) rows[column].items = Array(8).fill(0);
  rows.type.items = [1, 1, 1, 0, 0, 0, 3, 3];
  rows.port.items = [443, 8443, 8443, 0, 0, 0, 0, 0];
  rows.notes.items = ['Sender', 'Landing page', 'Sender'].map((note, place) => [place + 3, note]);
  blockIn('repeats').items = [1, 2, 4, 5, 7];
  list.generation.rows = 8;
  const spoor = await freshProfile();
  await writeDatabase(JSON.stringify(dump));
  const { searchAll } = await import('../../utils/sources/search-all');
  let found;
  const lists = (await spoor.loadLists()).filter(({ id }) => id === listId);
  await searchAll(lists, {}, new AbortController().signal, ({ count, rowAt }) => {
    found = Array.from({ length: count }, (_, place) => rowAt(place).row);
  });
  expect(found).toEqual([0, 1, 3, 4, 6, 7]);
});

test("a pin keeps its result, though another service's later reply had no data", async () => {
  const spoor = await upgraded(({ lookups, replies }) => {
    const [origin, [, entry]] = ['https://other.example', lookups.find(([key]) => key[1] === PINNED)];
    lookups.push([[origin, PINNED], { ...entry, origin, reply: { at: at + 1e5, sample: false, noDataFrom: origin } }]);
    replies.push([[origin, PINNED], { at: at + 1e5, sample: false, serviceAddress: origin }]);
  });
  const answers = await spoor.loadCaseAnswers(await pinsOf(spoor));
  expect(answers.find(({ provider }) => provider === 'service').hasData).toBe(true);
});

test('a muted value stays muted unless it was Malicious, and neither verdict passes for a colleague', async () => {
  const spoor = await upgraded((stores) => {
    mute(stores, 'depot-notice.example', 'one.example');
    stores.verdicts.push(verdict('one.example', 'suspicious'));
  });
  expect(await spoor.kindsOf('depot-notice.example', 'one.example')).toEqual(['malicious', 'benign']);
  expect(spoor.describeRecord(await spoor.loadRecord('depot-notice.example'))).toBe('');
  const { records } = JSON.parse(await spoor.caseText(caseId));
  expect(records.find(({ value }) => value === 'depot-notice.example').verdicts).toMatchObject([{ kind: 'malicious' }]);
});

test('a cancelled run keeps the registration data of a host that the service had not reached', async () => {
  const name = 'late.example';
  const record = { registrar: 'Example Registrar', nameServers: [], statuses: [], abuseContacts: [] };
  const answer = { at, server: 'rdap.example', sample: false, record };
  const spoor = await upgraded((stores) => {
    const { rdapBootstrapAddress } = stores.user.find(([key]) => key === 'settings')[1];
    const rows = [{ host: indicatorOf(name), values: [], registration: { name, outcome: 'result', answer } }];
    stores.state = [
      ...stores.state.filter(([key]) => key !== 'bulk'),
      [['registration', ORIGIN, name], { origin: ORIGIN, name, answer }],
      ['bulk', { origin: ORIGIN, since: at - 1, state: 'cancelled', rdapFolder: rdapBootstrapAddress, rows }],
    ];
  });
  const [{ answers }] = await spoor.rowsIn(spoor.historyOf(ORIGIN));
  expect(answers.find(({ provider }) => provider === 'rdap')).toMatchObject({
    answer: { facts: record },
    failure: undefined,
  });
});

test('a case file leaves the note on a URL with no path, whose verdict is on its host', async () => {
  const [spoor, value] = [await upgraded(), 'http://port.example:8080/'];
  await spoor.openText(fileWith({ value, note: 'Open directory', verdict: { kind: 'malicious', at } }));
  expect([await spoor.noteOn(value), await spoor.noteOn('port.example')]).toEqual(['Open directory', '']);
  expect(await spoor.kindsOf('port.example')).toEqual(['malicious']);
});

test("one's own case file echoes no verdict or note on a wider value", async () => {
  const spoor = await upgraded((stores) => {
    mute(stores, '*.wild.example');
    stores.verdicts.push(verdict('parent.example', 'malicious'));
    stores.annotations.push(annotation('parent.example', { note: 'Bad\n\nVery' }));
  });
  const records = await spoor.loadAllRecords();
  await spoor.openText(
    fileWith(
      { value: 'a.parent.example', verdict: { kind: 'malicious', at, note: 'On parent[.]example: Bad\n\nVery' } },
      { value: 'a.wild.example', verdict: { kind: 'benign' } },
    ),
  );
  expect(await spoor.loadAllRecords()).toEqual(records);
});

test('a note that both had is there once after each goes on below it, key by key', async () => {
  const people = [await upgraded(), await upgraded()];
  for (const [who, spoor] of people.entries()) {
    let text = 'Ticket 4711';
    for (const key of `\n\nMore ${who}`) {
      await spoor.editNote(PINNED, text, text + key);
      text += key;
      expect(await spoor.noteOn(PINNED)).toBe(text);
    }
  }
  await people[1].openText(await people[0].caseText(caseId));
  expect(await people[1].noteOn(PINNED)).toBe('Ticket 4711\n\nMore 1\n\nMore 0');
});

test('the paragraphs above an edit stay the ones that a colleague has', async () => {
  const noted = (stores) => stores.annotations.splice(0, 9, annotation(PINNED, { note: 'One.\n\nTwo.' }));
  const [ana, bo] = [await upgraded(noted), await upgraded(noted)];
  await ana.note(PINNED, 'One.\n\nThree.');
  await bo.openText(await ana.caseText(caseId));
  expect(await bo.noteOn(PINNED)).toBe('One.\n\nTwo.\n\nThree.');
});

test("a value's own note outlasts the same words on its parent", async () => {
  const ana = await upgraded((stores) => {
    stores.verdicts.push(verdict('evil.example', 'malicious'));
    for (const value of ['evil.example', 'a.evil.example'])
      stores.annotations.push(annotation(value, { note: 'Same' }));
  });
  await ana.addToCase(await ana.caseStore.get(caseId), [indicatorOf('a.evil.example')]);
  const bo = await freshProfile();
  await bo.openText(await ana.caseText(caseId));
  vi.setSystemTime(Date.now() + 1000);
  await ana.mark('evil.example', undefined);
  await bo.openText(await ana.caseText(caseId));
  expect(await bo.noteOn('a.evil.example')).toBe('Same');
});

test("a case's failures move from its run to its values", async () => {
  const failure = { kind: 'bad-request', message: 'Rejected.' };
  const rows = [{ host: indicatorOf(PINNED), values: [], isDone: true, failure }];
  const spoor = await upgraded((stores) => {
    stores.state = stores.state.filter(([key]) => key[0] !== 'case-run');
    stores.state.push([['case-run', caseId], { origin: ORIGIN, caseId, since: at + 1, state: 'finished', rows }]);
  });
  const { values } = JSON.parse(await spoor.caseText(caseId));
  expect(values.find(({ value }) => value === PINNED).failures).toEqual([
    { provider: 'service', at: at + 1, kind: 'provider', message: 'Rejected.' },
  ]);
});
