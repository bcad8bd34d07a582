// What went wrong or changed in a case's run is in every export of the case.
import Papa from 'papaparse';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { DAY } from '../../utils/base/time';
import { addToCase, blankCase } from '../../utils/cases/add';
import { setContents } from '../../utils/export/case';
import { changeSettings } from '../../utils/platform/settings/store';
import { saveKey } from '../../utils/service/key';
import { clearHistory, historyOf, runSet } from './support/answers';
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

/** Runs a case of three hosts once for each of `rounds`, which has a status or a body by a host's letter. */
async function contentsAfter(...rounds) {
  let replies;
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
  return setContents(history);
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
  const contents = await contentsAfter(...rounds);
  const file = (label) => written(label, dossier([], contents));
  for (const label of ['Markdown', 'STIX 2.1', 'MISP event'])
    for (const words of prose) expect(file(label), label).toMatch(words);
  const [row] = Papa.parse(file('CSV'), { header: true }).data;
  for (const [column, text] of Object.entries(cells)) expect(row[column], column).toMatch(text);
  expect(JSON.parse(file('JSON')).indicators[0].lookup).toMatchObject(lookup);
  expect(formatOf('SIEM list').leavesOut(contents)).toContain(leftOut);
});
