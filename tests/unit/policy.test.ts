import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { fakeBrowser } from 'wxt/testing/fake-browser';
import { attempt } from '../../utils/base/attempt';
import { openHistory } from '../../utils/cases/evidence';
import { offeredLinks } from '../../utils/evidence/lookups/outside-links';
import { statsFor } from '../../utils/evidence/stats/refresh';
import { matching } from '../../utils/matching/matcher';
import { loadPolicy, policyUnreadable, refreshPolicy } from '../../utils/platform/settings/policy';
import { changeSettings, changesTo, loadSettings } from '../../utils/platform/settings/store';
import { freshSince } from '../../utils/providers/answer';
import { saveKey } from '../../utils/service/key';
import { syncFeed } from '../../utils/sources/feed/sync';
import { ListServer } from '../../utils/sources/subscriptions/server';
import { ask as askIn, cancel, clearHistory } from './support/answers';
import { stubExclusiveLocks } from './support/locks';
import { eventually, serve, stubRequestRules } from './support/network';
import { setPolicy } from './support/policy';

const OURS = { type: 'domain', value: 'vpn.ours.example' };
const THEIRS = { type: 'domain', value: 'bad.example' };

let server;
let history;

beforeEach(async () => {
  stubRequestRules();
  await clearHistory('user');
  server = await serve((response) => response.end('{}'));
  await changeSettings(() => ({ serviceAddress: server.url, rdap: true, rdapBootstrapAddress: server.url }));
  await saveKey({ origin: server.url, key: 'sesame', temporary: true });
  history = openHistory({ origin: server.url, isPrivateWindow: false });
});

const paths = () => server.requests.map(({ path }) => path);
const ask = (host) => askIn(history, host);

/** The browser keeps the policy back until `give` is called. */
function holdPolicy() {
  let give;
  const held = new Promise((resolve) => (give = resolve));
  const asked = vi.fn(() => held);
  fakeBrowser.storage.managed.get = asked;
  return { give, untilAsked: (times = 1) => eventually(() => expect(asked).toHaveBeenCalledTimes(times)) };
}

function failPolicy(message) {
  onTestFinished(vi.spyOn(console, 'error').mockImplementation(() => {}).mockRestore);
  fakeBrowser.storage.managed.get = () => Promise.reject(new Error(message));
}

test('the last policy holds while the browser keeps the next one back, which then takes its place', async () => {
  await setPolicy({ neverSend: ['ours.example'], feedDays: 7 });
  // As a restart of the browser does.
  await fakeBrowser.storage.session.clear();
  await saveKey({ origin: server.url, key: 'sesame', temporary: true });
  const { give } = holdPolicy();
  const refreshed = refreshPolicy();
  const changes = [];
  onTestFinished(changesTo(['neverSend', 'feedDays', 'syncHours']).watch((names) => changes.push(names)));
  expect((await ask(OURS)).failure.kind).toBe('withheld');
  expect((await ask(THEIRS)).failure).toBeUndefined();

  give({ feedDays: 7, syncHours: 1 });
  await refreshed;
  expect(await loadSettings()).toMatchObject({ neverSend: [], feedDays: 7, syncHours: 1 });
  expect(changes).toEqual([['neverSend', 'syncHours']]);
});

test('before the first policy values are matched, and nothing is sent or linked to', async () => {
  const { give, untilAsked } = holdPolicy();
  const asked = [
    ask(OURS),
    ask(THEIRS),
    statsFor({ days: 1 }, history, freshSince()),
    askIn(history, OURS, freshSince(), 'rdap'),
    syncFeed(),
    new ListServer({ address: `${server.url}/list` }, undefined, {}).get(`${server.url}/list`, '*/*'),
  ];
  await untilAsked(asked.length);
  expect(await matching((matcher) => matcher.assess([{ indicator: THEIRS }]))).toMatchObject([{ status: 'unlisted' }]);
  expect([paths(), await offeredLinks(THEIRS)]).toEqual([[], []]);

  give({ neverSend: ['ours.example'], feedDays: 7 });
  const [ours, , , registration, sync] = await Promise.all(asked);
  expect([ours.failure, registration.failure, sync].map(({ kind }) => kind)).toEqual([
    'withheld',
    'withheld',
    'settings-changed',
  ]);
  expect(paths().sort()).toEqual(['/list', '/v1/attackcapture/listing/stats?days=1', '/v1/enrich/domain/bad.example']);
  expect(await offeredLinks(THEIRS)).not.toEqual([]);
});

test('a lookup that waited for the first policy is not sent to a service that the policy replaces', async () => {
  const { give, untilAsked } = holdPolicy();
  const asked = ask(THEIRS);
  await untilAsked();
  give({ serviceAddress: 'https://intel.example' });
  expect([(await asked).failure.kind, paths()]).toEqual(['settings-changed', []]);
});

test('a lookup that is cancelled while it waits ends at once, and is never sent', async () => {
  stubExclusiveLocks();
  const { give, untilAsked } = holdPolicy();
  const asked = ask(OURS);
  await untilAsked();
  await cancel(history, OURS);
  expect((await asked).failure.kind).toBe('cancelled');
  give({});
  await ask(THEIRS);
  expect(paths()).toEqual(['/v1/enrich/domain/bad.example']);
});

test('a policy that cannot be read is not "no policy"', async () => {
  failPolicy('The store is busy.');
  expect([(await ask(THEIRS)).failure.kind, paths()]).toEqual(['policy-unreadable', []]);
  fakeBrowser.storage.managed.get = async () => ({ neverSend: ['ours.example'] });
  expect((await ask(THEIRS)).failure).toBeUndefined();
  expect(await policyUnreadable.get()).toBe(false);

  failPolicy('The store is busy.');
  await attempt(refreshPolicy);
  expect([await policyUnreadable.get(), (await ask(OURS)).failure.kind]).toEqual([true, 'withheld']);
});

test('a policy that a full disk cannot take is in force all the same', async () => {
  await setPolicy({});
  const put = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementationOnce(() => {
    throw new DOMException('', 'QuotaExceededError');
  });
  onTestFinished(put.mockRestore);
  await setPolicy({ neverSend: ['ours.example'] });
  expect([put.mock.results[0].type, (await ask(OURS)).failure?.kind]).toEqual(['throw', 'withheld']);
});

test("Firefox's way of saying that there is no policy is no failure", async () => {
  await setPolicy({ feedDays: 7 });
  failPolicy('Managed storage manifest not found');
  await refreshPolicy();
  expect(await loadPolicy()).toEqual({ values: {}, problems: [] });
});
