import { beforeEach, describe, expect, test, vi } from 'vitest';
import { fakeBrowser } from 'wxt/testing/fake-browser';
import { digest } from '../../sandbox/random';
import { DAY } from '../../utils/base/time';
import { openHistory } from '../../utils/cases/evidence';
import { cancelRun, continueRun, forgetRun, resumeRuns, startRun } from '../../utils/cases/runs/queue';
import { forget, HISTORY_LIMITS, loadEntries } from '../../utils/evidence/lookups/store';
import { matching } from '../../utils/matching/matcher';
import { refreshPolicy } from '../../utils/platform/settings/policy';
import { changeSettings } from '../../utils/platform/settings/store';
import { database } from '../../utils/platform/storage/database';
import { freshSince } from '../../utils/providers/answer';
import { saveKey } from '../../utils/service/key';
import { hosts } from '../e2e/support/stage';
import { stubExclusiveLocks } from './support/locks';
import { eventually, serve, stubRequestRules } from './support/network';

// A host goes by one letter here: `a` is a.example.
const rowsOf = (letters) =>
  [...letters].map((letter) => ({ host: { type: 'domain', value: `${letter}.example` }, values: [] }));
const letterOf = ({ path }) => path.split('/').at(-1)[0];

const targetsOf = (names) => names.map((value) => ({ host: { type: 'domain', value }, values: [] }));

const entryOf = ({ origin }, value, more) => ({
  ...blankEntry(origin, { type: 'domain', value }),
  reply: { at: Date.now(), bytes: 0, counts: {} },
  ...more,
});

const HOLD = 'hold';

/** Connects to a service that answers each host with its status in `statuses`, else `otherwise`. */
async function connect(statuses = {}, { otherwise = 200, isPrivateWindow = false } = {}) {
  const send = (response, status, retryAfter = 1) =>
    response.writeHead(status, { 'retry-after': retryAfter }).end('{}');
  const { url, requests } = await serve((response, request) => {
    const status = statuses[letterOf(request)] ?? otherwise;
    if (status !== HOLD) send(response, status);
  });
  await changeSettings(() => ({ serviceAddress: url }));
  await saveKey({ origin: url, key: 'sesame', temporary: true });
  const history = openHistory({ origin: url, isPrivateWindow });
  const item = bulkJobOf(history);
  const asked = () => requests.map(letterOf).sort().join('');
  return {
    history,
    item,
    requests,
    asked,
    start: (letters) => startRun(history, rowsOf(letters)),
    untilAsked: (letters) => eventually(() => expect(asked()).toBe(letters)),
    answer: (letter, ...how) => send(requests.findLast((request) => letterOf(request) === letter).response, ...how),
    /** The job once the worker has let go of it. */
    ended: () => navigator.locks.request(item.key, () => item.get()),
  };
}

const outcomes = ({ rows }) => rows.map(({ isDone, failure }) => (isDone ? (failure?.kind ?? 'done') : 'left'));
const alarms = async () => (await fakeBrowser.alarms.getAll()).map(({ name }) => name);

async function diskContents() {
  const db = await database();
  return Promise.all([...db.objectStoreNames].map((name) => db.getAll(name)));
}

beforeEach(async () => {
  stubRequestRules();
  stubExclusiveLocks();
  // A later test's server may be given the same port, and so the same history.
  for (const store of ['lookups', 'replies', 'state']) await (await database()).clear(store);
});

describe('a job', () => {
  test('asks for two hosts at once, saves each as it comes, and keeps a watchdog while it runs', async () => {
    const service = await connect({}, { otherwise: HOLD });
    await service.start('abcd');
    await service.untilAsked('ab');
    expect(await alarms()).toEqual(['bulk']);
    service.answer('b', 200);
    await service.untilAsked('abc');
    await eventually(async () => expect(outcomes(await service.item.get())).toEqual(['left', 'done', 'left', 'left']));
    service.answer('a', 200);
    await service.untilAsked('abcd');
    for (const letter of 'cd') service.answer(letter, 200);
    expect(await service.ended()).toMatchObject({ state: 'finished' });
    expect(await service.history.reply('d.example')).toMatchObject({ raw: '{}' });
    expect(await alarms()).toEqual([]);
  });

  test('spends no call on a fresh result', async () => {
    const service = await connect();
    await service.start('a');
    await service.ended();
    await service.start('ab');
    expect(outcomes(await service.ended())).toEqual(['done', 'done']);
    expect(service.asked()).toBe('ab');
  });

  test('of too many hosts is refused', async () => {
    const service = await connect();
    await expect(service.start('a'.repeat(MOST_BULK_HOSTS + 1))).rejects.toMatchObject({
      failure: { kind: 'too-large' },
    });
    expect(await service.item.get()).toBeUndefined();
  });

  test('is replaced by the next, and its late replies do not bring it back', async () => {
    const service = await connect({ a: HOLD, b: HOLD, x: HOLD });
    await service.start('abc');
    await service.untilAsked('ab');
    await service.start('x');
    for (const letter of 'ab') service.answer(letter, 200);
    await service.untilAsked('abx');
    expect(await service.item.get()).toMatchObject({ state: 'running', rows: rowsOf('x') });
    expect(await alarms()).toEqual(['bulk']);
    service.answer('x', 200);
    expect(await service.ended()).toMatchObject({ state: 'finished', rows: rowsOf('x') });
  });

  test('stops when the service changes, and sends nothing to the new one', async () => {
    const old = await connect({ a: HOLD, b: HOLD });
    await old.start('abc');
    await old.untilAsked('ab');
    const next = await connect();
    for (const letter of 'ab') old.answer(letter, 200);
    expect(await old.ended()).toMatchObject({ state: 'stopped', failure: { kind: 'bad-input' } });
    await continueRun(next.history);
    const job = await next.ended();
    expect([job.state, outcomes(job)[2]]).toEqual(['stopped', 'left']);
    expect([old.asked(), next.asked()]).toEqual(['ab', '']);
  });

  test('in a private window writes nothing to disk, and is not seen from other windows', async () => {
    const service = await connect({}, { isPrivateWindow: true });
    await refreshPolicy();
    const before = await diskContents();
    await service.start('abc');
    expect(outcomes(await service.ended())).toEqual(['done', 'done', 'done']);
    expect(await service.history.reply('c.example')).toMatchObject({ raw: '{}' });
    expect(await diskContents()).toEqual(before);
    expect(await fakeBrowser.storage.local.get()).toEqual({});
    expect(await bulkJobOf(openHistory({ ...service.history.id, isPrivateWindow: false })).get()).toBeUndefined();
  });
});

describe('failures', () => {
  test('a 429 is waited out, and the host is asked for again', async () => {
    const service = await connect({ a: HOLD });
    const shown = [];
    service.item.watch(async () => shown.push((await service.item.get()).failure));
    await service.start('a');
    await service.untilAsked('a');
    service.answer('a', 429);
    await service.untilAsked('aa');
    service.answer('a', 200);
    const job = await service.ended();
    expect([job.state, job.failure, outcomes(job)]).toEqual(['finished', undefined, ['done']]);
    // A job that asked again and again through the wait would have saved the failure each time.
    const waits = shown.filter(Boolean);
    expect(waits.length).toBeLessThanOrEqual(2);
    expect(waits[0].kind).toBe('rate-limited');
    expect(service.requests[1].at).toBeGreaterThanOrEqual(waits[0].retryAt);
  });

  test("one host's failure costs that host only", async () => {
    const service = await connect({ a: 400, b: 404, c: 500 });
    await service.start('abcd');
    const job = await service.ended();
    expect([job.state, outcomes(job)]).toEqual(['finished', ['bad-request', 'done', 'server-error', 'done']]);
  });

  test('a refused key stops the job, and leaves its hosts to do', async () => {
    const service = await connect({}, { otherwise: 401 });
    await service.start('abcd');
    const job = await service.ended();
    expect(job).toMatchObject({ state: 'stopped', failure: { kind: 'unauthorized' } });
    expect([service.asked(), outcomes(job)]).toEqual(['ab', ['left', 'left', 'left', 'left']]);
  });

  test('a late 429 does not hide why the job stopped', async () => {
    const service = await connect({}, { otherwise: HOLD });
    await service.start('ab');
    await service.untilAsked('ab');
    service.answer('a', 401);
    await eventually(async () => expect((await service.item.get()).state).toBe('stopped'));
    service.answer('b', 429);
    expect(await service.ended()).toMatchObject({ state: 'stopped', failure: { kind: 'unauthorized' } });
  });

  test('server errors in a row are an outage, which stops the job', async () => {
    const service = await connect({}, { otherwise: 503 });
    await service.start('abcdefgh');
    expect(await service.ended()).toMatchObject({ state: 'stopped', failure: { kind: 'server-error' } });
    expect(service.asked()).not.toMatch(/[gh]/);
  });

  test('server errors with a success between them are no outage', async () => {
    // With `a` held, one lane takes all the others in order.
    const service = await connect({ a: HOLD, b: 500, c: 500, e: 500 });
    await service.start('abcdef');
    await eventually(() => expect(service.asked()).toContain('f'));
    service.answer('a', 200);
    expect(await service.ended()).toMatchObject({ state: 'finished' });
  });
});

describe('cancel, continue and resume', () => {
  test.each([
    [200, 'done'],
    [401, 'left'],
    [429, 'left'],
  ])('a cancelled job asks no more, and stays cancelled after a late %i', async (status, outcome) => {
    const service = await connect({ a: HOLD, b: HOLD });
    await service.start('abc');
    await service.untilAsked('ab');
    await cancelRun(service.history);
    expect(await service.item.get()).toMatchObject({ state: 'cancelled' });
    for (const letter of 'ab') service.answer(letter, status);
    const job = await service.ended();
    expect([job.state, job.failure, service.asked()]).toEqual(['cancelled', undefined, 'ab']);
    expect(outcomes(job)).toEqual([outcome, outcome, 'left']);
  });

  test('cancelling ends the wait after a 429', async () => {
    const service = await connect({ a: HOLD });
    await service.start('a');
    await service.untilAsked('a');
    service.answer('a', 429, 3600);
    await eventually(async () => expect((await service.item.get()).failure?.kind).toBe('rate-limited'));
    await cancelRun(service.history);
    const job = await service.ended();
    expect([job.state, job.failure, outcomes(job)]).toEqual(['cancelled', undefined, ['left']]);
  });

  /** Stores a job as a worker left it: `a` is done, `b` failed and `c` was not reached. */
  async function leaveJob({ history, item }, state) {
    const [a, b, c] = rowsOf('abc');
    await history.remember(entryOf(history, 'a.example'));
    const rows = [{ ...a, isDone: true }, { ...b, isDone: true, failure: { kind: 'server-error' } }, c];
    return item.set({ origin: history.origin, since: freshSince(), state, rows });
  }

  test('continuing asks for the hosts that failed or were not reached', async () => {
    const service = await connect();
    await leaveJob(service, 'stopped');
    await continueRun(service.history);
    const job = await service.ended();
    expect([job.state, service.asked(), outcomes(job)]).toEqual(['finished', 'bc', ['done', 'done', 'done']]);
  });

  test.each([false, true])('a new worker resumes where the last one was (private: %s)', async (isPrivateWindow) => {
    const service = await connect({}, { isPrivateWindow });
    await leaveJob(service, 'running');
    await resumeRuns();
    const job = await service.ended();
    expect([job.state, service.asked(), outcomes(job)]).toEqual(['finished', 'c', ['done', 'server-error', 'done']]);
  });

  test('after a restart of the browser the job is there, and spends nothing until it is continued', async () => {
    const service = await connect();
    await leaveJob(service, 'running');
    await fakeBrowser.storage.session.clear();
    await saveKey({ origin: service.history.origin, key: 'sesame', temporary: true });
    await resumeRuns();
    expect(await service.ended()).toMatchObject({ state: 'stopped', failure: { kind: 'run-interrupted' } });
    expect([service.asked(), await alarms()]).toEqual(['', []]);
    await continueRun(service.history);
    expect([(await service.ended()).state, service.asked()]).toEqual(['finished', 'bc']);
  });

  test('continuing asks again for results that are no longer stored', async () => {
    const service = await connect();
    await service.start('ab');
    await service.ended();
    await forget([await service.history.entry('b.example')]);
    await continueRun(service.history);
    expect([(await service.ended()).state, service.asked()]).toEqual(['finished', 'abb']);
  });

  test('a forgotten job leaves nothing of itself, even after a late reply', async () => {
    const service = await connect({ a: HOLD });
    await service.start('a');
    await service.untilAsked('a');
    await forgetRun(service.history);
    service.answer('a', 200);
    expect(await service.ended()).toBeUndefined();
    expect(await (await database()).getAllKeys('state')).toEqual(['policy']);
  });

  test('a job that was cancelled while no worker ran it is not resumed, and its watchdog goes', async () => {
    const service = await connect();
    await leaveJob(service, 'running');
    await fakeBrowser.alarms.create('bulk', { periodInMinutes: 0.5 });
    await cancelRun(service.history);
    await resumeRuns();
    expect([(await service.ended()).state, service.asked(), await alarms()]).toEqual(['cancelled', '', []]);
  });

  test('resuming or continuing a job under way does not start it again', async () => {
    const service = await connect({ a: HOLD });
    await service.start('a');
    await service.untilAsked('a');
    await resumeRuns();
    await continueRun(service.history);
    // A failure is not cached, so a second run would ask again.
    service.answer('a', 400);
    expect([outcomes(await service.ended()), service.asked()]).toEqual([['bad-request'], 'a']);
  });
});

describe('room for results', () => {
  test('the results of the latest run are not evicted, and those of the run before are', async () => {
    const service = await connect();
    const { history } = service;
    const stored = async () => (await loadEntries(history.origin)).map(({ subject }) => subject.value[0]).join('');
    await service.start('abc');
    await service.ended();
    const reply = { at: Date.now(), bytes: HISTORY_LIMITS.megabytes * 1e6 * 0.6 };
    for (const [at, letter] of [...'abcxy'].entries())
      await history.remember(entryOf(history, `${letter}.example`, { at, reply }));
    expect(await stored()).toBe('ycba');
    await service.start('z');
    await service.ended();
    expect(await stored()).toBe('zy');
  });

  test('a run does not read the whole history for each host', async () => {
    const service = await connect();
    const getAll = vi.spyOn(IDBObjectStore.prototype, 'getAll');
    await startRun(service.history, targetsOf(hosts(30)));
    await service.ended();
    expect(getAll.mock.contexts.filter(({ name }) => name === 'lookups')).toHaveLength(1);
    getAll.mockRestore();
  });

  test('in a private window, hosts that have a result cost no call, however many they are', async () => {
    const service = await connect({}, { isPrivateWindow: true });
    for (let run = 0; run < 2; run++) {
      await startRun(service.history, targetsOf(hosts(30)));
      expect(await service.ended()).toMatchObject({ state: 'finished' });
    }
    expect(service.requests).toHaveLength(30);
  });

  test("a private window's lookups take at most half of session storage, and the run's all stay", async () => {
    const { history, ended } = await connect({}, { isPrivateWindow: true, otherwise: 401 });
    const inRun = hosts(MOST_BULK_HOSTS);
    await startRun(history, targetsOf(inRun));
    await ended();
    const hashes = hosts(200).map((seed) => digest(seed));
    const traits = { certificate: hashes, ssh: ['k'.repeat(50_000)], body: hashes, address: [], jarm: [], ja4x: [] };
    for (const [at, name] of [...inRun, ...hosts(150, 'other')].entries())
      await history.remember(entryOf(history, name, { at, traits }));
    expect(JSON.stringify(await fakeBrowser.storage.session.get()).length).toBeLessThan(5.2e6);
    const entries = await Promise.all(inRun.map(history.entry));
    expect(entries.filter((entry) => entry?.isAbridged && entry.traits.body[0] === hashes[0])).toHaveLength(500);
    expect(await history.entry('other0.example')).toBeUndefined();
    expect(await history.entry('other149.example')).toBeDefined();
  }, 60_000);
});

test('a run that was started while the clock was ahead gets its results when it is continued', async () => {
  const service = await connect();
  const since = Date.now() + 30 * DAY;
  await service.item.set({ origin: service.history.origin, since, state: 'cancelled', rows: rowsOf('a') });
  await continueRun(service.history);
  const job = await service.ended();
  const results = await matching((matcher) => loadResults(matcher, job, service.history));
  expect(results.map(({ outcome }) => outcome)).toEqual(['no-data']);
});
