import { gzipSync } from 'node:zlib';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { fakeBrowser } from 'wxt/testing/fake-browser';
import { HOUR, MINUTE } from '../../utils/base/time';
import { restoreBackup } from '../../utils/cases/backup/restore';
import { writeBackup } from '../../utils/cases/backup/write';
import { policySubscriptions } from '../../utils/platform/settings/policy';
import { database } from '../../utils/platform/storage/database';
import { areKeysTemporary } from '../../utils/service/key';
import { changeList } from '../../utils/sources/lists/store';
import { loadLists } from '../../utils/sources/load';
import { sourceChanges } from '../../utils/sources/store';
import { hasCredentials, partSecrets } from '../../utils/sources/subscriptions/address';
import { CATALOGUE, retiredListAt } from '../../utils/sources/subscriptions/catalogue';
import { shareKey, storedKeyFor, withKey } from '../../utils/sources/subscriptions/catalogue-keys';
import { loadEdition } from '../../utils/sources/subscriptions/edition';
import { downloadForPreview } from '../../utils/sources/subscriptions/file';
import { followPolicy, refreshList, subscriptionJobs } from '../../utils/sources/subscriptions/jobs';
import { loadPushed } from '../../utils/sources/subscriptions/policy';
import {
  loadSecret,
  makeSecretsTemporary,
  saveSecret,
  secretInMemory,
} from '../../utils/sources/subscriptions/secrets';
import { removeList } from '../../utils/sources/subscriptions/store';
import { recoverSyncs, runDueSyncs, scheduleSyncs } from '../../utils/sources/sync/job';
import { dueAfter, loadLastSync, saveLastSync } from '../../utils/sources/sync/state';
import { diagnostics } from '../../utils/worker/diagnostics/summary';
import { hosts } from '../e2e/support/stage';
import { stubExclusiveLocks } from './support/locks';
import { eventually, serve, stubRequestRules } from './support/network';
import { setPolicy } from './support/policy';
import { subscribed } from './support/subscriptions';

const TOKEN = 'a1b2c3d4e5f6a7b8c9d0';
const NAMES = hosts(50);
const table = (names, header = 'ioc,reference') =>
  [header, ...names.map((name) => `${name},https://blog.example/a`)].join('\n');

/** Answers with `server.body`, or lets it answer if it is a function. */
async function publisher(body = table(NAMES)) {
  const server = { body, headers: {} };
  const answer = (response, request) =>
    typeof server.body === 'function'
      ? server.body(response, request)
      : response.writeHead(200, server.headers).end(server.body);
  return Object.assign(server, await serve(answer));
}

async function filled(how) {
  const server = await publisher();
  const own = await subscribed(`${server.url}/list`, how);
  expect(await own.refresh()).toBeUndefined();
  return { server, ...own };
}

const diskText = async () => {
  const db = await database();
  return JSON.stringify(await Promise.all([...db.objectStoreNames].map((name) => db.getAll(name))));
};

beforeEach(() => {
  stubRequestRules();
  stubExclusiveLocks();
});

test('a refresh takes the new values, and records what changed', async () => {
  const { server, refresh, values, list } = await filled();
  server.body = gzipSync(table([...NAMES.slice(2), 'new.example']));
  await refresh();
  expect(await values()).toEqual([...NAMES.slice(2), 'new.example']);
  expect((await list()).lastChange).toMatchObject({ added: 1, removed: 2 });
});

test.each([
  ['a 304', (response) => response.writeHead(304).end()],
  ['the same values under a new comment', `# Made later\n${table(NAMES)}`],
])('%s rewrites nothing and tells no tab', async (_name, body) => {
  const { server, refresh, list, id } = await filled();
  server.headers = { etag: '"one"', 'last-modified': 'Fri, 25 Dec 2026 10:00:00 GMT' };
  await refresh();
  const [before, { checkedAt }] = [await list(), await loadEdition(id)];
  const announced = vi.fn();
  sourceChanges.watch(announced);
  server.body = body;
  expect(await refresh()).toBeUndefined();
  expect(server.requests.at(-1).headers).toMatchObject({
    'if-none-match': '"one"',
    'if-modified-since': server.headers['last-modified'],
  });
  expect([await list(), announced.mock.calls]).toEqual([before, []]);
  expect((await loadEdition(id)).checkedAt).toBeGreaterThan(checkedAt);
});

test.each([
  ['a server error', (response) => response.writeHead(500).end(), 'had a server error (500)'],
  ['a refusal', (response) => response.writeHead(403).end(), 'refused the request (403)'],
  ['a 404', (response) => response.writeHead(404).end(), 'may have moved'],
  [
    'a cut download',
    (response) => response.writeHead(200, { 'content-length': 9000 }).write(table(NAMES), () => response.destroy()),
    'connection dropped',
  ],
  ['a cut gzip', gzipSync(table(NAMES)).subarray(0, -9), 'damaged'],
  ['a sign-in page', '<!DOCTYPE html><a href="https://sso.example/in">Sign in</a>', 'sign-in page'],
  ['an error that quotes the secret', `Bad key ${TOKEN}, sorry.`, 'holds no indicators.'],
  ['an error with a link', '{"error":"Quota","docs":"https://docs.example/quota"}', 'a message from the server'],
  ['renamed columns', table(NAMES, 'victim,url'), 'changed its shape'],
  ['no bytes', '', 'holds no indicators'],
  ['a tiny list', table(NAMES.slice(0, 3)), '3 rows, against 50'],
])('%s replaces nothing, and says why', async (_name, body, message) => {
  const { server, refresh, values, id } = await filled();
  Object.assign(server, { body, headers: { etag: '"bad"' } });
  await refresh();
  const { failure } = await loadLastSync(id);
  expect(failure.message).toContain(message);
  expect(failure.message).not.toMatch(new RegExp(`${TOKEN}|service|API key`));
  expect([await values(), (await loadEdition(id)).etag]).toEqual([NAMES, undefined]);
});

test('without access to all sites a list is still fetched, but no redirect is followed', async () => {
  stubRequestRules({ hasSiteAccess: false });
  const { server, refresh } = await filled();
  const mirror = await publisher();
  server.body = (response) => response.writeHead(302, { location: mirror.url }).end();
  expect(await refresh()).toMatchObject({ kind: 'no-site-access' });
  expect(mirror.requests).toEqual([]);
});

test('a STIX indicator that has expired leaves at the next refresh, though its file has not changed', async () => {
  const expiry = Date.now() + HOUR;
  const objects = NAMES.map((name, at) => ({
    type: 'indicator',
    pattern: `[domain-name:value = '${name}']`,
    valid_until: at ? new Date(expiry).toISOString() : undefined,
  }));
  const server = await publisher((response, { headers }) =>
    response.writeHead(headers['if-none-match'] ? 304 : 200, { etag: '"one"' }).end(JSON.stringify({ objects })),
  );
  const { refresh, values } = await subscribed(server.url);
  await refresh();
  await refresh();
  expect(await values()).toEqual(NAMES);
  vi.useFakeTimers({ toFake: ['Date'], now: expiry + MINUTE, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  expect(await refresh()).toBeUndefined();
  expect(await values()).toEqual([NAMES[0]]);
  await refresh();
  expect(server.requests.map(({ response }) => response.statusCode)).toEqual([200, 304, 200, 304]);
});

test('a tiny list can be accepted', async () => {
  const { server, refresh, values } = await filled();
  server.body = table(['one.example']);
  expect(await refresh(true)).toBeUndefined();
  expect(await values()).toEqual(['one.example']);
});

test('the choices hold: what was unticked stays out, what was ticked comes in, and a new column waits', async () => {
  const key = (name, reason) => JSON.stringify([`Column "${name}"`, reason]);
  const server = await publisher('domain,reference,md5\na.example,https://blog.example/a,'.concat('ab'.repeat(16)));
  const choices = { ticked: [key('reference', 'cited')], unticked: [key('domain', 'ticked')] };
  const { refresh, values, id } = await subscribed(server.url, { choices });
  await refresh();
  expect([await values(), (await loadEdition(id)).leftOut]).toEqual([['https://blog.example/a'], 1]);
});

test('a list that is deleted or made private during its refresh stays so', async () => {
  const { server, refresh, list, id } = await filled();
  server.body = () => {};
  for (const [at, change] of [() => changeList(id, { private: true }), () => removeList(id)].entries()) {
    const done = refresh();
    await eventually(() => expect(server.requests).toHaveLength(2 + at));
    await change();
    server.requests.at(-1).response.end(table([...NAMES, `new${at}.example`]));
    await done;
    expect(await list()).toEqual(at ? undefined : expect.objectContaining({ private: true }));
  }
});

test.each([
  ['https://lists.example/a.csv?days=7', 'https://lists.example/a.csv?days=7'],
  [' lists.example/x?auth-key=abc&format=csv#top ', 'https://lists.example/x?auth-key=***&format=csv'],
  [`https://lists.example/data/${TOKEN}/online.csv?${TOKEN}`, 'https://lists.example/data/***/online.csv?***'],
  ['https://lists.example/f/Zx3_kP9-aB7cQ1_mN4-tY8wE/a.txt', 'https://lists.example/f/***/a.txt'],
  ['https://lists.example/a?k=QmFzZT%2BY0aW5n%2FdG9rZW4%3D', 'https://lists.example/a?k=***'],
  ['https://lists.example/qZxKpLaBcQmNtYwEhRuv/a', 'https://lists.example/***/a'],
  ['https://lists.example/apikey/sesame/a.txt', 'https://lists.example/apikey/***/a.txt'],
  ['https://lists.example/a;token=sesame', 'https://lists.example/***'],
  ['https://lists.example/a?k=hunter2hunter&country_code=US', 'https://lists.example/a?k=***&country_code=US'],
  ['https://lists.example/hunter2hunter/a?k=ab&code=cd&zip=1', 'https://lists.example/***/a?k=***&code=***&zip=1'],
  ['https://lists.example/a?list_key=ab&format=Zx3_kP9-aB7cQ1_mN4', 'https://lists.example/a?list_key=***&format=***'],
  [
    'https://lists.example/feed/Xk9fQ2pLm/a?feed_code=s3cr3tXy&feed=hunter2hunter',
    'https://lists.example/feed/***/a?feed_code=***&feed=***',
  ],
  [`https://lists.example/raw/${'0a1b'.repeat(8)}`, 'https://lists.example/raw/***'],
  ...[
    'log4shell.txt?raw&v=2&mode=domains',
    `staff/${'0a1b'.repeat(8)}/raw/${'2c3d'.repeat(10)}/list.txt`,
    'root/objects/?match[type]=indicator&limit=100',
    'Sample-Threat-Intelligence/2026-12-25_Phishing_URLs.txt',
    'lists/microsoft-office365/CobaltStrikeServers.json',
    'code/keylogger/list.txt',
  ].map((path) => Array(2).fill(`https://lists.example/${path}`)),
  ['https://me:p%40ss@lists.example/a', 'https://lists.example/a'],
  [
    'https://lists.example/collections/00000000-0000-4000-8000-000000000001/',
    'https://lists.example/collections/00000000-0000-4000-8000-000000000001/',
  ],
])('%s is shown as %s', (typed, shown) => expect(partSecrets(typed).address).toBe(shown));

test.each([
  ['http://lists.example/a', undefined, 'HTTPS'],
  ['file:///etc/hosts', undefined, 'HTTPS'],
  ['https://lists.example/a?key=***', undefined, 'in full'],
  ['https://lists.example/a', { header: 'Cookie', value: 'a' }, 'name of the secret header'],
  ['https://lists.example/a', { header: 'Auth-Key', value: 'a\r\nHost: b' }, 'cannot be sent'],
])('%s with %j is refused', (typed, credentials, message) =>
  expect(() => partSecrets(typed, credentials)).toThrow(message),
);

test('a user and a password in the address are sent as basic credentials', async () => {
  const server = await publisher();
  await (await subscribed(server.url.replace('//', '//me:p%40ss+@'))).refresh();
  expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa('me:p@ss+')}`);
});

test('secrets reach their server, and no backup or diagnostics. A restored list asks for them again', async () => {
  fakeBrowser.runtime.getManifest = () => ({ version: '1' });
  const server = await publisher();
  const own = await subscribed(`${server.url}/list?key=${TOKEN}`, {
    credentials: { header: 'Auth-Key', value: 'sesame' },
  });
  await own.refresh();
  expect(server.requests).toMatchObject([{ path: `/list?key=${TOKEN}`, headers: { 'auth-key': 'sesame' } }]);
  const [backup, { subscription }] = [await writeBackup(), await own.list()];
  expect((await backup.text()) + (await diagnostics())).not.toMatch(new RegExp(`${TOKEN}|sesame|host1`));
  await removeList(own.id);
  expect(await diskText()).not.toMatch(new RegExp(`${TOKEN}|sesame`));
  await restoreBackup(backup);
  expect((await own.list()).subscription).toEqual(subscription);
  expect((await own.refresh()).message).toContain('enter it again');
  expect(server.requests).toHaveLength(1);
});

test('a secret is on disk only if keys are, and comes back with an undone deletion', async () => {
  const { id } = await filled({ credentials: { header: 'Auth-Key', value: 'sesame' } });
  for (const isTemporary of [true, false]) {
    await makeSecretsTemporary(isTemporary);
    expect((await diskText()).includes('sesame')).toBe(!isTemporary);
  }
  await (await removeList(id)).undo();
  expect((await loadSecret(id)).value).toBe('sesame');
});

test('a backup masks what an earlier version showed, and shows what it masked for no reason', async () => {
  const address = 'https://lists.example/a?k=hunter2hunter&country_code=US';
  const { id } = await subscribed(address, { address: address.replace('US', '***') });
  await saveSecret(id, { origin: 'https://lists.example', address });
  await subscribed(address, { address, isReviewed: true });
  const { lists } = JSON.parse(await (await writeBackup()).text());
  expect(lists.map(({ subscription }) => subscription.address).sort()).toEqual([
    'https://lists.example/a?k=***&country_code=US',
    address,
  ]);
});

test('a restore keeps keys off the disk if the backup did, and never puts them on it', async () => {
  await filled({ credentials: { header: 'Auth-Key', value: 'sesame' } });
  const lasting = await writeBackup();
  await makeSecretsTemporary(true);
  const temporary = await writeBackup();
  await makeSecretsTemporary(false);
  for (const backup of [temporary, lasting]) {
    await restoreBackup(backup);
    expect([await areKeysTemporary(), (await diskText()).includes('sesame')]).toEqual([true, false]);
  }
  await makeSecretsTemporary(false);
});

test("abuse.ch's key is taken from any of its lists, and a new one goes to them all", async () => {
  const [urlhaus, threatFox] = CATALOGUE;
  expect(await storedKeyFor(threatFox)).toBeUndefined();
  const old = await subscribed('https://urlhaus-api.abuse.ch/files/exports/recent.csv?auth-key=first');
  expect(retiredListAt((await old.list()).subscription.address).successor).toBe(urlhaus);
  expect(await storedKeyFor(threatFox)).toBe('first');
  await shareKey(threatFox.address, { address: withKey(threatFox, 'second') });
  expect((await loadSecret(old.id)).address).toBe(
    'https://urlhaus-api.abuse.ch/files/exports/recent.csv?auth-key=second',
  );
  expect([threatFox, { address: threatFox.address.replace('recent', 'full') }].map(hasCredentials)).toEqual([
    false,
    true,
  ]);
});

const alarmIn = async () => {
  await scheduleSyncs(subscriptionJobs);
  const alarm = await fakeBrowser.alarms.get('sync');
  return alarm && Math.round((alarm.scheduledTime - Date.now()) / MINUTE);
};

test('the schedule follows the interval, backs off after failures, and skips a list that is off', async () => {
  const { server, refresh, id } = await filled();
  const waits = [await alarmIn()];
  server.body = '<html>';
  for (let tries = 0; tries < 3; tries++) waits.push(await refresh().then(alarmIn));
  server.body = (response) => response.writeHead(429, { 'retry-after': 1800 }).end();
  waits.push(await refresh().then(alarmIn));
  waits.push(await changeList(id, { enabled: false }).then(alarmIn));
  expect(waits).toEqual([(6 * HOUR) / MINUTE, 1, 2, 4, 30, undefined]);
});

test('a server that keeps answering 429 is asked less and less often, however soon it invites the next try', () => {
  const at = Date.now();
  const failure = { kind: 'rate-limited', retryAt: at + 2000 };
  const waitAfter = (failures, hours) => dueAfter({ at, failure, failures }, hours) - at;
  expect([1, 2, 3, 9].map((failures) => waitAfter(failures, 6))).toEqual([2000, 2 * MINUTE, 4 * MINUTE, 6 * HOUR]);
  expect(dueAfter({ at, failure, failures: 9 }, 0)).toBeUndefined();
});

test("a preview's secret leaves memory even if its options page was closed", async () => {
  const server = await publisher();
  const { secret, ...subscription } = partSecrets(`${server.url}/?key=${TOKEN}`);
  await secretInMemory('preview:1').set(secret);
  await downloadForPreview('preview:1', subscription);
  expect([server.requests[0].path, await loadSecret('preview:1')]).toEqual([`/?key=${TOKEN}`, undefined]);
});

test('lists that are due download one at a time, and one that was cut off is tried again', async () => {
  const server = await publisher(() => {});
  const [a, b] = [await subscribed(`${server.url}/a`), await subscribed(`${server.url}/b`)];
  const done = Promise.all([runDueSyncs(subscriptionJobs), a.refresh(), b.refresh()]);
  for (const count of [1, 2]) {
    await eventually(() => expect(server.requests).toHaveLength(count));
    expect((await Promise.all([a, b].map(({ id }) => loadLastSync(id)))).filter((last) => last?.running)).toHaveLength(
      1,
    );
    server.requests.at(-1).response.end('a.example');
  }
  await done;
  await saveLastSync(a.id, { ...(await loadLastSync(a.id)), running: true, failures: 1 });
  await recoverSyncs(subscriptionJobs);
  expect([(await loadLastSync(a.id)).failure.kind, await alarmIn(), server.requests.length]).toEqual([
    'interrupted',
    1,
    2,
  ]);
});

test("a policy's subscriptions come and go with it, and its secrets stay in it", async () => {
  const server = await publisher();
  const entry = {
    name: 'Team',
    address: `${server.url}/?key=${TOKEN}`,
    header: 'Auth-Key',
    secret: 'sesame',
    private: true,
  };
  const push = (subscriptions) => setPolicy({ subscriptions }).then(followPolicy);
  await push([{ name: 'Bad', address: 'ftp://lists.example' }, entry]);
  expect((await loadPushed()).problems).toEqual([expect.stringContaining('Subscription 1: The list address')]);
  const [{ id }] = await loadLists();
  await refreshList(id);
  expect(server.requests[0].headers['auth-key']).toBe('sesame');
  await push([{ ...entry, hours: 1 }]);
  expect(await loadLists()).toMatchObject([
    { id, private: true, subscription: { hours: 1 }, generation: { rows: 50 } },
  ]);
  expect(await diskText()).not.toMatch(new RegExp(`${TOKEN}|sesame`));
  expect(await (await writeBackup()).text()).not.toContain('Team');
  await push([]);
  expect(await loadLists()).toEqual([]);
});

test('until the browser gives the policy its lists stay, and only one with a secret waits', async () => {
  const server = await publisher();
  const subscriptions = [
    { name: 'Open', address: `${server.url}/open` },
    { name: 'Keyed', address: `${server.url}/keyed`, header: 'Auth-Key', secret: 'sesame' },
  ];
  await setPolicy({ subscriptions });
  await followPolicy();
  // As a restart of the browser does.
  await policySubscriptions.clear();
  await followPolicy();
  await runDueSyncs(subscriptionJobs);
  expect(server.requests.map(({ path }) => path)).toEqual(['/open']);
  const keyed = (await loadLists()).find(({ name }) => name === 'Keyed');
  expect(await loadLastSync(keyed.id)).toBeUndefined();
  expect(await refreshList(keyed.id)).toMatchObject({ kind: 'policy-late' });

  await setPolicy({ subscriptions });
  expect(await refreshList(keyed.id)).toBeUndefined();
  expect(server.requests.at(-1).headers['auth-key']).toBe('sesame');
});
