import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { fakeBrowser } from 'wxt/testing/fake-browser';
import { digest } from '../../sandbox/random';
import { DAY } from '../../utils/base/time';
import { openHistory } from '../../utils/cases/evidence';
import { refreshNews } from '../../utils/cases/news';
import { loadChecklist } from '../../utils/cases/runs/plan';
import { cancelRun, continueRun, forgetRun, resumeRuns, startRun } from '../../utils/cases/runs/queue';
import { RUN_LIMITS, runOf, unnamedValuesOf } from '../../utils/cases/runs/run';
import { forget, HISTORY_LIMITS, loadEntries } from '../../utils/evidence/lookups/store';
import { setContents } from '../../utils/export/case';
import { matching } from '../../utils/matching/matcher';
import { refreshPolicy } from '../../utils/platform/settings/policy';
import { changeSettings } from '../../utils/platform/settings/store';
import { database } from '../../utils/platform/storage/database';
import { freshSince, outcomeOf } from '../../utils/providers/answer';
import { service as provider } from '../../utils/providers/service';
import { saveKey } from '../../utils/service/key';
import { hosts } from '../e2e/support/stage';
import { clearHistory, endedRun, planFor, replyOf, rowsIn, tasksFor } from './support/answers';
import { indicatorOf } from './support/dossiers';
import { stubExclusiveLocks } from './support/locks';
import { eventually, serve, stubRequestRules } from './support/network';

// A host goes by one letter here: `a` is a.example.
const domain = (value) => ({ type: 'domain', value });
const namesOf = (letters) => [...letters].map((letter) => `${letter}.example`);
const tasksOf = (letters) => tasksFor(namesOf(letters).map(domain));
const letterOf = ({ path }) => path.split('/').at(-1)[0];

const startOn = (history, names) =>
  startRun(history, { tasks: tasksFor(names.map(domain)), values: names.map((name) => ({ indicator: domain(name) })) });

const remember = (history, name, more) =>
  history.remember(domain(name), { ...replyOf(history.origin, domain(name), {}), ...more });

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
  // As the worker does when it starts.
  await refreshNews();
  const history = openHistory({ origin: url, isPrivateWindow });
  const item = runOf(history);
  const asked = () => requests.map(letterOf).sort().join('');
  return {
    history,
    item,
    requests,
    asked,
    start: (letters) => startOn(history, namesOf(letters)),
    untilAsked: (letters) => eventually(() => expect(asked()).toBe(letters)),
    answer: (letter, ...how) => send(requests.findLast((request) => letterOf(request) === letter).response, ...how),
    ended: () => endedRun(history),
  };
}

const outcomes = ({ tasks }) => tasks.map(({ isDone, failure }) => (isDone ? (failure?.kind ?? 'done') : 'left'));
const alarms = async () => (await fakeBrowser.alarms.getAll()).map(({ name }) => name);

async function diskContents() {
  const db = await database();
  return Promise.all([...db.objectStoreNames].map((name) => db.getAll(name)));
}

beforeEach(async () => {
  stubRequestRules();
  stubExclusiveLocks();
  await clearHistory();
});

describe('a run', () => {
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
    expect(await service.history.reply(provider, domain('d.example'))).toMatchObject({ raw: '{}' });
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
    await expect(startOn(service.history, hosts(RUN_LIMITS.lookups + 1))).rejects.toMatchObject({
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
    expect(await service.item.get()).toMatchObject({ state: 'running', tasks: tasksOf('x') });
    expect(await alarms()).toEqual(['bulk']);
    service.answer('x', 200);
    expect(await service.ended()).toMatchObject({ state: 'finished', tasks: tasksOf('x') });
  });

  test('stops when the service changes, and sends nothing to the new one', async () => {
    const old = await connect({ a: HOLD, b: HOLD });
    await old.start('abc');
    await old.untilAsked('ab');
    const next = await connect();
    for (const letter of 'ab') old.answer(letter, 200);
    expect(await old.ended()).toMatchObject({ state: 'stopped', holds: { service: { kind: 'settings-changed' } } });
    await expect(continueRun(next.history)).rejects.toThrow('nothing was sent');
    const run = await next.ended();
    expect([run.state, outcomes(run)[2]]).toEqual(['stopped', 'left']);
    expect([old.asked(), next.asked()]).toEqual(['ab', '']);
  });

  test('in a private window writes nothing to disk, and is not seen from other windows', async () => {
    const service = await connect({}, { isPrivateWindow: true });
    await refreshPolicy();
    const before = await diskContents();
    await service.start('abc');
    expect(outcomes(await service.ended())).toEqual(['done', 'done', 'done']);
    expect(await service.history.reply(provider, domain('c.example'))).toMatchObject({ raw: '{}' });
    expect(await diskContents()).toEqual(before);
    expect(await fakeBrowser.storage.local.get()).toEqual({});
    expect(await runOf(openHistory({ ...service.history.id, isPrivateWindow: false })).get()).toBeUndefined();
  });
});

describe('failures', () => {
  test('a 429 is waited out, and the host is asked for again', async () => {
    const service = await connect({ a: HOLD });
    const shown = [];
    service.item.watch(async () => shown.push((await service.item.get()).holds?.service));
    await service.start('a');
    await service.untilAsked('a');
    service.answer('a', 429);
    await service.untilAsked('aa');
    service.answer('a', 200);
    const run = await service.ended();
    expect([run.state, run.holds, outcomes(run)]).toEqual(['finished', {}, ['done']]);
    // A run that asked again and again through the wait would have saved the failure each time.
    const waits = shown.filter(Boolean);
    expect(waits.length).toBeLessThanOrEqual(2);
    expect(waits[0].kind).toBe('rate-limited');
    expect(service.requests[1].at).toBeGreaterThanOrEqual(waits[0].retryAt);
  });

  test("one host's failure costs that host only", async () => {
    const service = await connect({ a: 400, b: 404, c: 500 });
    await service.start('abcd');
    const run = await service.ended();
    expect([run.state, outcomes(run)]).toEqual(['finished', ['bad-request', 'done', 'server-error', 'done']]);
  });

  test('a refused key stops the run, and leaves its hosts to do', async () => {
    const service = await connect({}, { otherwise: 401 });
    await service.start('abcd');
    const run = await service.ended();
    expect(run).toMatchObject({ state: 'stopped', holds: { service: { kind: 'unauthorized' } } });
    expect([service.asked(), outcomes(run)]).toEqual(['ab', ['left', 'left', 'left', 'left']]);
  });

  test('a late 429 does not hide why the run stopped', async () => {
    const service = await connect({}, { otherwise: HOLD });
    await service.start('ab');
    await service.untilAsked('ab');
    service.answer('a', 401);
    service.answer('b', 429, 3600);
    await eventually(async () => expect((await service.item.get()).state).toBe('stopped'));
    const run = await service.ended();
    expect([run.holds.service.kind, outcomes(run), service.asked()]).toEqual(['unauthorized', ['left', 'left'], 'ab']);
  });

  test('server errors in a row are an outage, which stops the run', async () => {
    const service = await connect({}, { otherwise: 503 });
    await service.start('abcdefgh');
    expect(await service.ended()).toMatchObject({ state: 'stopped', holds: { service: { kind: 'server-error' } } });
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
  ])('a cancelled run asks no more, and stays cancelled after a late %i', async (status, outcome) => {
    const service = await connect({ a: HOLD, b: HOLD });
    await service.start('abc');
    await service.untilAsked('ab');
    await cancelRun(service.history);
    expect(await service.item.get()).toMatchObject({ state: 'cancelled' });
    for (const letter of 'ab') service.answer(letter, status);
    const run = await service.ended();
    expect([run.state, run.holds, service.asked()]).toEqual(['cancelled', {}, 'ab']);
    expect(outcomes(run)).toEqual([outcome, outcome, 'left']);
  });

  test('cancelling ends the wait after a 429', async () => {
    const service = await connect({ a: HOLD });
    await service.start('a');
    await service.untilAsked('a');
    service.answer('a', 429, 3600);
    await eventually(async () => expect((await service.item.get()).holds?.service.kind).toBe('rate-limited'));
    await cancelRun(service.history);
    const run = await service.ended();
    expect([run.state, run.holds, outcomes(run)]).toEqual(['cancelled', {}, ['left']]);
  });

  /** Stores a run as a worker left it: `a` is done, `b` failed and `c` was not reached. */
  async function leaveRun({ history, item }, state) {
    const [a, b, c] = tasksOf('abc');
    await remember(history, 'a.example');
    const tasks = [{ ...a, isDone: true }, { ...b, isDone: true, failure: { kind: 'server-error' } }, c];
    const { origin } = history;
    return item.set({ origin, addresses: { service: origin }, since: freshSince(), state, tasks });
  }

  test('continuing asks for the hosts that failed or were not reached', async () => {
    const service = await connect();
    await leaveRun(service, 'stopped');
    await continueRun(service.history);
    const run = await service.ended();
    expect([run.state, service.asked(), outcomes(run)]).toEqual(['finished', 'bc', ['done', 'done', 'done']]);
  });

  test.each([false, true])('a new worker resumes where the last one was (private: %s)', async (isPrivateWindow) => {
    const service = await connect({}, { isPrivateWindow });
    await leaveRun(service, 'running');
    await resumeRuns();
    const run = await service.ended();
    expect([run.state, service.asked(), outcomes(run)]).toEqual(['finished', 'c', ['done', 'server-error', 'done']]);
  });

  test('after a restart of the browser the run is there, and spends nothing until it is continued', async () => {
    const service = await connect();
    await leaveRun(service, 'running');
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
    await forget((await loadEntries()).filter(({ subject }) => subject.value === 'b.example'));
    await continueRun(service.history);
    expect([(await service.ended()).state, service.asked()]).toEqual(['finished', 'abb']);
  });

  test('a forgotten run leaves nothing of itself, even after a late reply', async () => {
    const service = await connect({ a: HOLD });
    await service.start('a');
    await service.untilAsked('a');
    await forgetRun(service.history);
    service.answer('a', 200);
    expect(await service.ended()).toBeUndefined();
    expect(await (await database()).getAllKeys('state')).toEqual(['news', 'policy', 'team-benign']);
  });

  test('a run that was cancelled while no worker ran it is not resumed, and its watchdog goes', async () => {
    const service = await connect();
    await leaveRun(service, 'running');
    await fakeBrowser.alarms.create('bulk', { periodInMinutes: 0.5 });
    await cancelRun(service.history);
    await resumeRuns();
    expect([(await service.ended()).state, service.asked(), await alarms()]).toEqual(['cancelled', '', []]);
  });

  test('resuming or continuing a run under way does not start it again', async () => {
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
    for (const letter of 'abcxy') {
      await sleep(2);
      await remember(history, `${letter}.example`, { bytes: HISTORY_LIMITS.megabytes * 1e6 * 0.6 });
    }
    await history.evict();
    expect(await stored()).toBe('ycba');
    await service.start('z');
    await service.ended();
    expect(await stored()).toBe('zy');
  });

  test('a run does not read the whole history for each host', async () => {
    const service = await connect();
    const getAll = vi.spyOn(IDBObjectStore.prototype, 'getAll');
    await startOn(service.history, hosts(30));
    await service.ended();
    expect(getAll.mock.contexts.filter(({ name }) => name === 'lookups')).toHaveLength(1);
    getAll.mockRestore();
  });

  test('in a private window, hosts that have a result cost no call, however many they are', async () => {
    const service = await connect({}, { isPrivateWindow: true });
    for (const _ of [1, 2]) {
      await startOn(service.history, hosts(30));
      expect(await service.ended()).toMatchObject({ state: 'finished' });
    }
    expect(service.requests).toHaveLength(30);
  });

  test("a private window's lookups take at most half of session storage, and the run's all stay", async () => {
    const { history, ended } = await connect({}, { isPrivateWindow: true, otherwise: 401 });
    const inRun = hosts(RUN_LIMITS.lookups);
    await startOn(history, inRun);
    await ended();
    const hashes = hosts(200).map((seed) => digest(seed));
    const traits = { certificate: hashes, ssh: ['k'.repeat(50_000)], body: hashes, address: [], jarm: [], ja4x: [] };
    for (const [at, name] of [...inRun, ...hosts(150, 'other')].entries())
      await remember(history, name, { at, traits });
    await history.evict();
    expect(JSON.stringify(await fakeBrowser.storage.session.get()).length).toBeLessThan(5.2e6);
    const answersOn = (names) => history.answers(names.map((name) => [provider, domain(name)]));
    const answers = await answersOn(inRun);
    expect(answers.filter((answer) => answer?.isAbridged && answer.traits.body[0] === hashes[0])).toHaveLength(500);
    expect((await answersOn(['other0.example', 'other149.example'])).map(Boolean)).toEqual([false, true]);
  }, 60_000);
});

test('a run that was started while the clock was ahead gets its results when it is continued', async () => {
  const service = await connect();
  const since = Date.now() + 30 * DAY;
  await service.item.set({ origin: service.history.origin, since, state: 'cancelled', tasks: tasksOf('a') });
  await unnamedValuesOf(service.history).set([{ indicator: domain('a.example') }]);
  await continueRun(service.history);
  await service.ended();
  expect((await rowsIn(service.history))[0].answers.map(outcomeOf)).toEqual(['no-data']);
});

test('a run keeps its ticked hashes and ranges, and sends neither', async () => {
  const service = await connect();
  const values = ['a.example', 'ab'.repeat(32), '198.51.100.0/24'];
  const given = values.map((value) => ({ indicator: indicatorOf(value) }));
  const rows = await matching((matcher) => loadChecklist(matcher, values.join('\n'), service.history, given));
  await startRun(service.history, { tasks: (await planFor(rows, 'fresh')).tasks, values: given });
  await service.ended();
  const { items } = await setContents(service.history);
  expect([items.map(({ indicator }) => indicator.value), service.asked()]).toEqual([values, 'a']);
});
