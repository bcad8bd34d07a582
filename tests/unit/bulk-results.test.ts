import { beforeAll, describe, expect, test, vi } from 'vitest';
import { failure } from '../../utils/base/failure';
import { isoTime } from '../../utils/base/time';
import { answersIn, describeComparison, sortRows } from '../../utils/cases/rows';
import { loadChecklist } from '../../utils/cases/runs/plan';
import { runOf, unnamedValuesOf } from '../../utils/cases/runs/run';
import { overlapsWithin, profilesOf } from '../../utils/evidence/analysis/overlaps';
import { setContents } from '../../utils/export/case';
import { toStix } from '../../utils/export/stix';
import { parseListed } from '../../utils/indicators/listed';
import { matching } from '../../utils/matching/matcher';
import { changeSettings } from '../../utils/platform/settings/store';
import { replyStore } from '../../utils/providers/replies';
import { service } from '../../utils/providers/service';
import { describeFigures } from '../../utils/providers/wording';
import { saveList } from '../../utils/sources/lists/store';
import { historyOf, replyOf, rowsIn } from './support/answers';
import { setMuteList } from './support/records';

const PAYLOAD = 'https://files.example.org/u/8841/label.zip';
const ON_MUTED = 'https://github.com/example/payload';
const [SINCE, FETCHED] = [1000, 2000];
const SERVER_ERROR = failure('server-error', 500);

const indicatorOf = (text) => parseListed(text).indicator;

/** The history of a run. A host is a row, is done and has a result, unless it says otherwise. */
async function runOn(hosts, more = {}) {
  const origin = `https://${crypto.randomUUID()}.example`;
  const history = historyOf(origin);
  const [tasks, given] = [[], []];
  for (const [name, about] of Object.entries(hosts)) {
    const { values = [name], isDone = true, isStored = isDone, at = FETCHED, counts = { phishing: 2 } } = about;
    const subject = indicatorOf(name);
    const blank = replyOf(origin, subject, {}, { at, isAbridged: about.isAbridged });
    const figures = {
      counts,
      hasData: counts.phishing > 0,
      lastSeen: at,
      traits: { ...blank.traits, ...about.traits },
    };
    if (isStored) await history.remember(subject, { ...blank, ...figures });
    tasks.push({ provider: 'service', subject, isDone, failure: about.failure });
    given.push(...values.map((value) => ({ indicator: indicatorOf(value) })));
  }
  await changeSettings(() => ({ serviceAddress: origin }));
  await runOf(history).set({ origin, since: SINCE, state: 'finished', tasks, ...more });
  await unnamedValuesOf(history).set(given);
  return history;
}

const rowsOf = async (hosts) => rowsIn(await runOn(hosts));

async function contentsWithout(history, unticked) {
  const all = (await rowsIn(history)).map(({ indicator }) => indicator);
  return setContents(
    history,
    all.filter(({ value }) => value !== unticked),
  );
}

const lookupIn = ({ answers }) => service.exported(answers[0]).json.lookup;

beforeAll(async () => {
  await saveList({ name: 'Test', enabled: true, private: false }, [PAYLOAD, ON_MUTED, 'bad.example'].map(parseListed));
  await setMuteList(['allowed.example']);
});

describe('the table and the export', () => {
  test('lead with what a ticked host shares with the known ones that are ticked', async () => {
    const traits = { certificate: ['c'] };
    const history = await runOn({ 'bad.example': { traits }, 'new.example': { traits }, 'alone.example': {} });
    const findingsWithout = async (unticked) =>
      (await contentsWithout(history, unticked)).findings.map(({ text }) => text);
    expect(await findingsWithout('alone.example')).toEqual(['new[.]example: Shares a certificate with 1 listed host.']);
    expect([await findingsWithout('bad.example'), await findingsWithout('new.example')]).toEqual([[], []]);
  });

  test.each([
    [[], 1],
    [['bad.example'], 0],
  ])('compare the unticked host of a ticked URL only if it was never given itself: %j', async (itself, count) => {
    const traits = { certificate: ['c'] };
    const history = await runOn({
      'bad.example': { traits, values: [...itself, 'https://bad.example/a'] },
      'new.example': { traits },
    });
    const contents = await contentsWithout(history, 'bad.example');
    expect([contents.findings.length, contents.overlaps.length]).toEqual([count, count]);
  });

  test('do not bring back a private or a never-send address as what is shared', async () => {
    await changeSettings(() => ({ neverSend: ['198.51.100.0/24'] }));
    const traits = { address: ['10.1.2.3', '198.51.100.7', '192.0.2.9'] };
    const { overlaps } = await setContents(await runOn({ 'a.example': { traits }, 'b.example': { traits } }));
    await changeSettings(() => ({ neverSend: [] }));
    expect(overlaps.map(({ value }) => value)).toEqual(['192.0.2.9']);
  });

  test('give a host its own status, and a listed URL on it as that URL', async () => {
    const history = await runOn({
      'files.example.org': { values: ['files.example.org', PAYLOAD] },
      'bad.example': { values: ['bad.example', 'https://bad.example/any'] },
    });
    const pairs = (values) => values.map(({ indicator, status }) => [indicator.value, status]);
    const shown = pairs(await rowsIn(history));
    expect(shown).toEqual([
      ['files.example.org', 'related'],
      [PAYLOAD, 'known'],
      ['bad.example', 'known'],
      ['https://bad.example/any', 'known'],
    ]);
    const { items } = await setContents(history);
    expect(pairs(items)).toEqual(shown);
    const { objects } = JSON.parse(toStix({ title: 'Bulk', items, tlp: 'clear', at: FETCHED }));
    expect(objects.filter(({ type }) => type === 'indicator').map(({ name }) => name)).toEqual([
      PAYLOAD,
      'bad.example',
      'https://bad.example/any',
    ]);
  });

  test("give a URL its host's answers, and no row for that host", async () => {
    const { items } = await setContents(await runOn({ 'a.example': { values: ['https://a.example/x'] } }));
    expect(items).toMatchObject([{ context: 'Its host: Phishing: 2', last: undefined }]);
    expect(lookupIn(items[0]).outcome).toBe('result');
  });

  const [fetchedAt, older] = [isoTime(FETCHED), { outcome: 'failed', fetchedAt: isoTime(5) }];
  const gone = 'The result is no longer stored.';
  test.each([
    [{}, 'Phishing: 2', { outcome: 'result', fetchedAt }],
    [{ counts: { phishing: 0 } }, 'No data', { outcome: 'no-data', fetchedAt }],
    [{ isDone: false }, 'Not enriched', { outcome: 'not-asked', failure: 'The run stopped first.' }],
    [{ failure: SERVER_ERROR, at: 5 }, 'Lookup failed · Phishing: 2', { ...older, failure: SERVER_ERROR.message }],
    [{ isStored: false }, 'Result no longer stored', { outcome: 'failed', failure: gone }],
    [{ at: 5 }, 'Result no longer stored · Phishing: 2', { ...older, failure: gone }],
  ])('say the same of %j: %s', async (about, text, lookup) => {
    const history = await runOn({ 'a.example': about });
    const [[row], { items }] = [await rowsIn(history), await setContents(history)];
    expect([describeFigures(row.answers), items[0].context, lookupIn(items[0])]).toEqual([text, text, lookup]);
    expect(items[0].last).toBe(row.answers[0].answer?.lastSeen);
  });

  test('a host that a stopped run did not reach is exported with the reason', async () => {
    const refused = failure('unauthorized', 401, []);
    const history = await runOn({ 'a.example': { isDone: false } }, { state: 'stopped', failure: refused });
    expect(lookupIn((await setContents(history)).items[0])).toEqual({
      outcome: 'not-asked',
      failure: `The run stopped first. ${refused.message}`,
    });
  });
});

test("a run's rows are shown without reading any reply", async () => {
  const history = await runOn({ 'a.example': {}, 'bad.example': { isDone: false } });
  const get = vi.spyOn(replyStore, 'get');
  expect([(await rowsIn(history)).length, get.mock.calls]).toEqual([2, []]);
});

describe('overlaps', () => {
  const certificate = ['ab'.repeat(32)];
  const overlapsIn = (rows) => overlapsWithin(profilesOf(answersIn(rows)));
  const sharing = { traits: { certificate } };
  const named = { traits: { certificate, address: ['192.0.2.1'] } };

  test.each([
    [{ 'a.example': {}, 'b.example': {} }, /^No two of the 2 results/, ''],
    [{ 'a.example': named, '192.0.2.1': sharing }, /a name and its own address/, ''],
    [{ 'a.example': { isStored: false }, 'b.example': { isStored: false } }, /fewer than two/, '2 hosts'],
    [{ 'a.example': {}, 'b.example': { counts: {} } }, /fewer than two results/, ''],
    [{ 'a.example': sharing, 'b.example': { isStored: false, failure: SERVER_ERROR } }, /fewer than two/, '1 host'],
    [{ 'a.example': {}, 'b.example': { isAbridged: true } }, /^No two/, 'Compared in part: 1 result'],
  ])('there being none is explained (%#)', async (hosts, sentence, caveat) => {
    const rows = await rowsOf(hosts);
    expect({ ...describeComparison(rows), overlaps: overlapsIn(rows) }).toEqual({
      overlaps: [],
      otherwise: expect.stringMatching(sentence),
      caveat: caveat && expect.stringContaining(caveat),
    });
  });

  test("a name's own address is left out of what it shares with another", async () => {
    const overlaps = overlapsIn(await rowsOf({ 'a.example': named, '192.0.2.1': sharing, 'b.example': sharing }));
    expect(overlaps).toMatchObject([{ kind: 'certificate', hosts: [{ value: 'a.example' }, { value: 'b.example' }] }]);
  });
});

describe('muted values come last', () => {
  test.each([
    ['status', false, 'github bad plain allowed'],
    ['status', true, 'plain github bad allowed'],
    ['host', false, 'bad github plain allowed'],
    ['phishing', false, 'plain github bad allowed'],
  ])('in results by %s (reversed: %s)', async (key, isReversed, order) => {
    const results = await rowsOf({
      'allowed.example': { counts: { phishing: 9 } },
      'plain.example': { counts: { phishing: 3 } },
      'github.com': { values: [ON_MUTED] },
      'bad.example': { isDone: false },
    });
    const names = sortRows(results, key, isReversed).map((row) => (row.host ?? row.indicator).value.split('.')[0]);
    expect(names.join(' ')).toBe(order);
  });

  test('in the checklist', async () => {
    const history = await runOn({});
    const lines = await matching((matcher) =>
      loadChecklist(matcher, 'allowed.example plain.example bad.example', history),
    );
    expect(lines.map(({ indicator }) => indicator.value)).toEqual(['bad.example', 'plain.example', 'allowed.example']);
  });
});
