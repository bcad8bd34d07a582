// One reply, as a single lookup, a bulk run and their exports tell of it.

import { beforeEach, expect, test, vi } from 'vitest';
import { MINUTE } from '../../utils/base/time';
import { openHistory } from '../../utils/cases/evidence';
import { runOf, unnamedValuesOf } from '../../utils/cases/runs/run';
import { setContents } from '../../utils/export/case';
import { FORMATS } from '../../utils/export/formats';
import { changeSettings } from '../../utils/platform/settings/store';
import { service } from '../../utils/providers/service';
import { describeFigures } from '../../utils/providers/wording';
import { saveKey } from '../../utils/service/key';
import { ask, clearHistory, rowsIn, tasksFor } from './support/answers';
import { dossier, indicatorOf, written } from './support/dossiers';
import { serve, stubRequestRules } from './support/network';

const lookupIn = (asked) => service.exported(asked).json.lookup;

/** Looks the value up once for each body, and tells of the last. */
async function told(value, ...bodies) {
  const { url, requests } = await serve((response) => response.end(JSON.stringify(bodies[requests.length - 1])));
  await changeSettings(() => ({ serviceAddress: url }));
  await saveKey({ origin: url, key: 'sesame', temporary: true });
  const [history, host] = [openHistory({ origin: url, isPrivateWindow: false }), indicatorOf(value)];
  let outcome;
  for (const _ of bodies) {
    vi.setSystemTime(Date.now() + MINUTE);
    outcome = await ask(history, host, Date.now());
  }
  const tasks = [{ ...tasksFor([host])[0], isDone: true, failure: outcome.failure }];
  await runOf(history).set({ origin: url, since: Date.now(), state: 'finished', tasks });
  await unnamedValuesOf(history).set([{ indicator: host }]);
  return {
    result: outcome.result,
    single: lookupIn({ answer: outcome.result, failure: outcome.failure }),
    row: describeFigures((await rowsIn(history))[0].answers),
    items: (await setContents(history)).items,
  };
}

beforeEach(async () => {
  stubRequestRules();
  await clearHistory();
  return () => vi.useRealTimers();
});

test.each([
  ['a.example', {}, 'no-data', 'No data'],
  ['192.0.2.1', { ips: ['192.0.2.1'] }, 'no-data', 'No data'],
  ['a.example', { ips: ['192.0.2.1'] }, 'result', 'Addresses: 1'],
  ['a.example', { ips: ['192.0.2.1'], phishing: 'lots' }, 'result', 'Addresses: 1 · 1 field could not be read'],
  ['a.example', { certificates: 7, phishing: 'lots' }, 'no-data', '2 fields could not be read'],
])('%s with the reply %j ends the same way alone and in a run', async (value, body, outcome, text) => {
  const { single, row, items } = await told(value, body);
  expect([single.outcome, row]).toEqual([outcome, text]);
  expect(lookupIn(items[0].answers[0])).toEqual(single);
});

test.each([
  ['Markdown', '2 fields could not be read'],
  ['STIX 2.1', '2 fields could not be read'],
  ['MISP event', '2 fields could not be read'],
  ['JSON', '"unreadFields": 2'],
  ['CSV', /^(?:[^,]*,){23}unread_fields,.*\r\n(?:[^,]*,){23}2,/],
])('%s counts the fields that could not be read', async (label, text) => {
  const { items } = await told('a.example', { certificates: 7, phishing: 'lots' });
  const file = written(label, dossier([{ ...items[0], context: undefined }]));
  expect(file).toMatch(text);
  expect(file).not.toContain('had no data');
});

test('a refresh that cannot be read does not say that the data is gone', async () => {
  const { single } = await told('a.example', { phishing: [{ URL: 'https://a.example/' }] }, { phishing: 'lots' });
  expect(single.failure).toContain('that Spoor can read');
});

test('the rows of a section that cannot be read are neither gone nor unchanged', async () => {
  const [readable, unreadable] = [[{ URL: 'https://a.example/' }], 'lots'].map((phishing) => ({
    ips: ['192.0.2.1'],
    phishing,
  }));
  for (const bodies of [
    [readable, unreadable],
    [unreadable, readable],
  ]) {
    const { result } = await told('a.example', ...bodies);
    expect(result.differences).toMatchObject({ sections: [], uncompared: ['phishing'] });
  }
});

test('every format says that it leaves out what changed', () => {
  const contents = dossier([], { changes: 3 });
  for (const format of FORMATS) expect(format.leavesOut(contents)).toContain('3 changes between lookups');
});
