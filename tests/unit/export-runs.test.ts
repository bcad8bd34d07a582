// What went wrong or changed in a case's run is in every export of the case.
import Papa from 'papaparse';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { DAY } from '../../utils/base/time';
import { addToCase, blankCase } from '../../utils/cases/add';
import { openCaseFile } from '../../utils/cases/files/open';
import { readCaseFile } from '../../utils/cases/files/read';
import { writeCaseFile } from '../../utils/cases/files/save';
import { adoptRun } from '../../utils/cases/runs/failures';
import { forgetRun, startRun } from '../../utils/cases/runs/queue';
import { removeCase } from '../../utils/cases/whole';
import { setContents } from '../../utils/export/case';
import { changeSettings } from '../../utils/platform/settings/store';
import { saveKey } from '../../utils/service/key';
import { clearHistory, endedRun, historyOf, runSet, tasksFor } from './support/answers';
import { dossier, formatOf, indicatorOf, written } from './support/dossiers';
import { stubExclusiveLocks } from './support/locks';
import { serve, stubRequestRules } from './support/network';
import { send } from './support/registry';

beforeEach(async () => {
  stubRequestRules();
  stubExclusiveLocks();
  await clearHistory();
});
afterEach(() => vi.useRealTimers());

const USUAL = { ips: ['192.0.2.1'] };
let replies;

/** Runs a case of three hosts once for each of `rounds`, which has a status or a body by a host's letter. */
async function caseAfter(...rounds) {
  const { url } = await serve((response, { path }) => {
    const reply = replies[path.split('/').at(-1)[0]] ?? USUAL;
    return typeof reply === 'number' ? send(response, {}, reply) : send(response, reply);
  });
  await changeSettings(() => ({ serviceAddress: url }));
  await saveKey({ origin: url, key: 'sesame', temporary: true });
  const made = blankCase('Mine');
  await addToCase(made, ['a.example', 'b.example', 'c.example'].map(indicatorOf));
  const history = historyOf(url, { caseId: made.id });
  for (replies of rounds) {
    vi.setSystemTime(Date.now() + DAY);
    await runSet(history, replies === rounds[0] ? 'lacking' : 'refresh');
  }
  return history;
}

test.each([
  {
    name: '2 failures',
    rounds: [{ a: 400, b: 400 }],
    prose: [/3 lookups: 2 failed, 1 with a result/, /The call failed: The service rejected/],
    cells: { lookup: 'failed', failure: /400/, fetched_at: /^$/ },
    lookup: { outcome: 'failed', failure: expect.stringContaining('400') },
    leftOut: '2 failed calls',
  },
  {
    name: 'a failed refresh',
    rounds: [{}, { a: 400 }],
    prose: [/3 lookups: 1 failed, 2 with a result/, /The call failed: .*This is an older result/],
    cells: { lookup: 'failed', failure: /400/, fetched_at: /Z$/ },
    lookup: { outcome: 'failed', failure: expect.stringContaining('400'), fetchedAt: expect.any(String) },
    leftOut: '1 failed call',
  },
  {
    name: 'a stopped run',
    rounds: [{}, { a: 401, b: 401 }],
    prose: [/not asked: The run stopped first\. The service refused the API key.*This is an older result/],
    cells: { lookup: 'not-asked', failure: /stopped first.*401/ },
    lookup: { outcome: 'not-asked', failure: expect.stringMatching(/stopped first.*401/) },
    leftOut: 'that the run did not reach 3 hosts',
  },
  {
    name: '3 changes',
    rounds: [{}, { a: { ips: ['192.0.2.2', '192.0.2.3'] } }],
    prose: [/1 changed/, /3 changes since the result before/],
    cells: { lookup: 'result', changes: /^3$/ },
    lookup: { outcome: 'result', changes: 3 },
    leftOut: '3 changes between lookups',
  },
])('each format tells of $name', async ({ rounds, prose, cells, lookup, leftOut }) => {
  const contents = await setContents(await caseAfter(...rounds));
  const file = (label) => written(label, dossier([], contents));
  for (const label of ['Markdown', 'STIX 2.1', 'MISP event'])
    for (const words of prose) expect(file(label), label).toMatch(words);
  const [row] = Papa.parse(file('CSV'), { header: true }).data;
  for (const [column, text] of Object.entries(cells)) expect(row[column], column).toMatch(text);
  expect(JSON.parse(file('JSON')).indicators[0].lookup).toMatchObject(lookup);
  expect(formatOf('SIEM list').leavesOut(contents)).toContain(leftOut);
});

const outcomesIn = async (history) =>
  Papa.parse(written('CSV', dossier([], await setContents(history))), { header: true, skipEmptyLines: true }).data.map(
    ({ lookup }) => lookup,
  );

async function reopen(history) {
  const file = await writeCaseFile(history.id.caseId);
  await removeCase(history.id.caseId);
  await openCaseFile(await readCaseFile(file));
}

test.each([
  [
    'a run on another host',
    (history) => startRun(history, { tasks: tasksFor([indicatorOf('c.example')]) }).then(() => endedRun(history)),
  ],
  ['closing the summary', forgetRun],
  [
    'removing the case and Undo',
    (history) => forgetRun(history).then(async () => (await removeCase(history.id.caseId))()),
  ],
  ['a case file', (history) => forgetRun(history).then(() => reopen(history))],
])('a failure outlasts %s, until its host is asked again', async (_, change) => {
  const history = await caseAfter({ a: 400 }, { a: 400, b: 400 });
  await change(history);
  expect(await outcomesIn(history)).toEqual(['failed', 'failed', 'result']);
  replies = {};
  vi.setSystemTime(Date.now() + DAY);
  await runSet(history, 'refresh');
  await forgetRun(history);
  expect(await outcomesIn(history)).toEqual(['result', 'result', 'result']);
});

test('a failure outlasts a run that stops before its host', async () => {
  expect((await outcomesIn(await caseAfter({ c: 400 }, { a: 401, b: 401, c: 401 })))[2]).toBe('failed');
});

test('a run that is kept as a case leaves its failures with the values', async () => {
  const { origin } = await caseAfter();
  const [window, hosts] = [historyOf(origin), ['a.example', 'b.example'].map(indicatorOf)];
  replies = { a: 400 };
  await startRun(window, { tasks: tasksFor(hosts), values: hosts.map((indicator) => ({ indicator })) });
  const made = blankCase('Kept');
  await addToCase(made, hosts);
  const history = historyOf(origin, { caseId: made.id });
  await adoptRun(history, await endedRun(window));
  await forgetRun(history);
  expect(await outcomesIn(history)).toEqual(['failed', 'result']);
});

test('the export of a run with no name is titled by how many values it has', async () => {
  const { origin } = await caseAfter();
  const [window, hosts] = [historyOf(origin), ['a.example', 'b.example'].map(indicatorOf)];
  replies = {};
  await startRun(window, { tasks: tasksFor(hosts), values: hosts.map((indicator) => ({ indicator })) });
  await endedRun(window);
  expect((await setContents(window)).title).toBe('Lookup of 2 values');
  expect((await setContents(window, hosts.slice(1))).title).toBe('Lookup of 1 value');
});
