import { beforeAll, describe, expect, test, vi } from 'vitest';
import { failure } from '../../utils/base/failure';
import { openHistory } from '../../utils/cases/evidence';
import { toStix } from '../../utils/export/stix';
import { parseListed } from '../../utils/indicators/listed';
import { matching } from '../../utils/matching/matcher';
import { changeSettings } from '../../utils/platform/settings/store';
import { saveList } from '../../utils/sources/lists/store';
import { setMuteList } from './support/records';

const PAYLOAD = 'https://files.example.org/u/8841/label.zip';
const ON_MUTED = 'https://github.com/example/payload';
const [SINCE, FETCHED] = [1000, 2000];
const SERVER_ERROR = failure('server-error', 500);

const indicatorOf = (text) => parseListed(text).indicator;

/** A run with a history of its own. A host is done and has a result, unless it says otherwise. */
async function runOf(hosts, more = {}) {
  const origin = `https://${crypto.randomUUID()}.example`;
  const history = openHistory({ origin, isPrivateWindow: false });
  const rows = [];
  for (const [name, about] of Object.entries(hosts)) {
    const { values = [], isDone = true, isStored = true, at = FETCHED, counts = { phishing: 2 }, traits } = about;
    const host = indicatorOf(name);
    const blank = blankEntry(origin, host);
    const entry = { ...blank, traits: { ...blank.traits, ...traits }, reply: { at, bytes: 0, lastSeen: at, counts } };
    if (isStored) await history.remember({ ...entry, isAbridged: about.isAbridged });
    rows.push({ host, values: values.map(indicatorOf), isDone, failure: about.failure });
  }
  const job = { origin, since: SINCE, state: 'finished', rows, ...more };
  return { job, history, load: (earlier) => matching((matcher) => loadResults(matcher, job, history, earlier)) };
}

const resultsOf = async (hosts, more) => (await runOf(hosts, more)).load();

beforeAll(async () => {
  await saveList({ name: 'Test', enabled: true, private: false }, [PAYLOAD, ON_MUTED, 'bad.example'].map(parseListed));
  await setMuteList(['allowed.example']);
});

describe('the table and the export', () => {
  test('lead with what a ticked host shares with the known ones that are ticked', async () => {
    const traits = { certificate: ['c'] };
    const results = await resultsOf({ 'bad.example': { traits }, 'new.example': { traits }, 'alone.example': {} });
    const findingsWithout = async (unticked) =>
      (await bulkContents(results, ({ indicator }) => indicator.value !== unticked)).findings.map(({ text }) => text);
    expect(await findingsWithout('alone.example')).toEqual(['new[.]example: Shares a certificate with 1 known host.']);
    expect([await findingsWithout('bad.example'), await findingsWithout('new.example')]).toEqual([[], []]);
  });

  test.each([
    [true, 1],
    [false, 0],
  ])('compare the unticked host of a ticked URL only if it was never given itself: %s', async (isImplied, count) => {
    const traits = { certificate: ['c'] };
    const run = await runOf({
      'bad.example': { traits, values: ['https://bad.example/a'] },
      'new.example': { traits },
    });
    run.job.rows[0].isImplied = isImplied;
    const contents = await bulkContents(await run.load(), ({ indicator }) => indicator.value !== 'bad.example');
    expect([contents.findings.length, contents.overlaps.length]).toEqual([count, count]);
  });

  test('do not bring back a private or a never-send address as what is shared', async () => {
    await changeSettings(() => ({ neverSend: ['198.51.100.0/24'] }));
    const traits = { address: ['10.1.2.3', '198.51.100.7', '192.0.2.9'] };
    const { overlaps } = await bulkContents(await resultsOf({ 'a.example': { traits }, 'b.example': { traits } }));
    await changeSettings(() => ({ neverSend: [] }));
    expect(overlaps.map(({ value }) => value)).toEqual(['192.0.2.9']);
  });

  test('give a host its own status, and a listed URL on it as that URL', async () => {
    const results = await resultsOf({
      'files.example.org': { values: [PAYLOAD, 'https://files.example.org/other'] },
      'bad.example': { values: ['https://bad.example/any'] },
    });
    const pairs = (values) => values.map(({ indicator, status }) => [indicator.value, status]);
    const shown = pairs(results.flatMap((result) => [result.host, ...listedOn(result)]));
    expect(shown).toEqual([
      ['files.example.org', 'related'],
      [PAYLOAD, 'known'],
      ['bad.example', 'known'],
    ]);
    const { items } = await bulkContents(results);
    expect(pairs(items)).toEqual(expect.arrayContaining(shown));
    const { objects } = JSON.parse(toStix({ title: 'Bulk', items, tlp: 'clear', at: FETCHED }));
    expect(objects.filter(({ type }) => type === 'indicator').map(({ name }) => name)).toEqual([
      'bad.example',
      PAYLOAD,
      'https://bad.example/any',
    ]);
  });

  const gone = { outcome: 'failed', failure: 'The result is no longer stored.' };
  test.each([
    [{}, 'Phishing: 2', { outcome: 'result', fetchedAt: FETCHED }],
    [{ counts: { phishing: 0 } }, 'No data', { outcome: 'no-data', fetchedAt: FETCHED }],
    [{ isDone: false }, 'Not enriched', { outcome: 'not-asked' }],
    [
      { failure: SERVER_ERROR, at: 5 },
      'Lookup failed',
      { outcome: 'failed', fetchedAt: 5, failure: SERVER_ERROR.message },
    ],
    [{ isStored: false }, 'Result no longer stored', gone],
    [{ at: 5 }, 'Result no longer stored', gone],
  ])('say the same of %j: %s', async (about, text, lookup) => {
    const results = await resultsOf({ 'a.example': about });
    const [item] = (await bulkContents(results)).items;
    expect([figuresOf(results[0]), item.context, item.lookup]).toEqual([[text], text, lookup]);
    expect(item.last).toBe(lookup.outcome === 'failed' ? undefined : lookup.fetchedAt);
  });

  test('a host that a stopped run did not reach is exported with the reason', async () => {
    const refused = failure('unauthorized', 401, []);
    const results = await resultsOf({ 'a.example': { isDone: false } }, { state: 'stopped', failure: refused });
    expect((await bulkContents(results)).items[0].lookup).toEqual({ outcome: 'not-asked', failure: refused.message });
  });
});

test('as a run goes on, only the hosts that are newly done are read', async () => {
  const { job, history, load } = await runOf({ 'a.example': {}, 'bad.example': { isDone: false } });
  const earlier = await load();
  job.rows[1].isDone = true;
  const entry = vi.spyOn(history, 'entry');
  const later = await load(earlier);
  expect(entry.mock.calls).toEqual([['bad.example']]);
  expect(later).toEqual(await load());
});

describe('overlaps', () => {
  const certificate = ['ab'.repeat(32)];
  const sharing = { traits: { certificate } };
  const named = { traits: { certificate, address: ['192.0.2.1'] } };

  test.each([
    [{ 'a.example': {}, 'b.example': {} }, /^No two of the 2 results/, ''],
    [{ 'a.example': named, '192.0.2.1': sharing }, /a name and its own address/, ''],
    [{ 'a.example': { isStored: false }, 'b.example': { isStored: false } }, /no longer stored/, '2 hosts'],
    [{ 'a.example': {}, 'b.example': { counts: {} } }, /fewer than two results/, ''],
    [{ 'a.example': sharing, 'b.example': { ...sharing, failure: SERVER_ERROR } }, /fewer than two/, '1 host'],
    [{ 'a.example': {}, 'b.example': { isAbridged: true } }, /^No two/, 'Compared in part: 1 result'],
  ])('there being none is explained (%#)', async (hosts, sentence, caveat) => {
    expect(compareResults(await resultsOf(hosts))).toEqual({
      overlaps: [],
      otherwise: expect.stringMatching(sentence),
      caveat: caveat && expect.stringContaining(caveat),
    });
  });

  test("a name's own address is left out of what it shares with another", async () => {
    const { overlaps } = compareResults(
      await resultsOf({ 'a.example': named, '192.0.2.1': sharing, 'b.example': sharing }),
    );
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
    const results = await resultsOf({
      'allowed.example': { counts: { phishing: 9 } },
      'plain.example': { counts: { phishing: 3 } },
      'github.com': { values: [ON_MUTED] },
      'bad.example': { isDone: false },
    });
    const names = sortResults(results, key, isReversed).map(({ host }) => host.indicator.value.split('.')[0]);
    expect(names.join(' ')).toBe(order);
  });

  test('in the checklist', async () => {
    const { history } = await runOf({});
    const lines = await matching((matcher) => planBulk(matcher, 'allowed.example plain.example bad.example', history));
    expect(lines.map(({ subject }) => subject.value)).toEqual(['bad.example', 'plain.example', 'allowed.example']);
  });
});
