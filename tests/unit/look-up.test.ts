import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../utils/base/time';
import { openHistory } from '../../utils/cases/evidence';
import { loadChecklist } from '../../utils/cases/runs/plan';
import { outsideLinks } from '../../utils/evidence/lookups/outside-links';
import { statsFor } from '../../utils/evidence/stats/refresh';
import { subjectOf } from '../../utils/indicators/canonical';
import { matching } from '../../utils/matching/matcher';
import { readQuery } from '../../utils/matching/query';
import { changeSettings, loadSettings } from '../../utils/platform/settings/store';
import { database } from '../../utils/platform/storage/database';
import { freshSince, STORED_ONLY } from '../../utils/providers/answer';
import { obtain } from '../../utils/providers/runner';
import { saveKey } from '../../utils/service/key';
import { ask, cancel, clearHistory, planFor, requestFor } from './support/answers';
import { eventually, serve, stubRequestRules } from './support/network';

const host = { type: 'domain', value: 'bad.example' };
const page = (Status) => ({ phishing: [{ URL: 'https://bad.example/', Status }] });

/** A service that sends `service.body` or lets it answer, holds its reply if there is none, and has nothing under /wrong. */
async function connect(body, isPrivateWindow = false) {
  const { url, requests } = await serve((response, { path }) => {
    if (path.startsWith('/wrong')) response.writeHead(404).end();
    else if (typeof service.body === 'function') service.body(response);
    else if (service.body) response.end(JSON.stringify(service.body));
  });
  await changeSettings(() => ({ serviceAddress: url }));
  await saveKey({ origin: url, key: 'sesame', temporary: true });
  const history = openHistory({ origin: url, isPrivateWindow });
  const service = {
    body,
    url,
    requests,
    history,
    ask: (subject = host) => ask(history, subject),
    refresh(next, subject = host) {
      service.body = next;
      vi.setSystemTime(Date.now() + MINUTE);
      return ask(history, subject, Date.now());
    },
    untilAsked: () => eventually(() => expect(requests).toHaveLength(1)),
    answer: () => requests[0].response.end(JSON.stringify(page(200))),
    async isPlannedAsFree() {
      const rows = await matching((matcher) => loadChecklist(matcher, host.value, history));
      return (await planFor(rows, 'fresh')).costs[0].size === 0;
    },
  };
  return service;
}

beforeEach(async () => {
  stubRequestRules();
  await clearHistory();
});
afterEach(() => vi.useRealTimers());

describe('a refresh', () => {
  test('that finds nothing new keeps the last changes, with the times between which they came', async () => {
    const service = await connect(page(200));
    const first = (await service.ask()).result;
    const second = (await service.refresh(page(404))).result;
    await service.refresh(page(404));
    const { result } = await service.refresh(page(404));
    expect(result.at).toBeGreaterThan(second.at);
    expect(result.differences).toMatchObject({
      since: first.at,
      until: second.at,
      sections: [{ section: 'phishing' }],
    });
  });

  test.each([
    [host, {}],
    [host, { ips: [], phishing: null }],
    [{ type: 'ipv4', value: '192.0.2.1' }, { ips: ['192.0.2.1'] }],
  ])('of %j that gets %j keeps the evidence', async (subject, body) => {
    const service = await connect(page(200));
    await service.ask(subject);
    expect((await service.refresh(body, subject)).failure?.kind).toBe('no-longer');
    expect((await service.ask(subject)).result.enrichment.phishing).toHaveLength(1);
  });
});

test('"no data" is reused for its own service address only', async () => {
  const service = await connect(page(200));
  await changeSettings(() => ({ serviceAddress: `${service.url}/wrong` }));
  await service.ask();
  await service.ask();
  expect([service.requests.length, await service.isPlannedAsFree()]).toEqual([1, true]);
  await changeSettings(() => ({ serviceAddress: service.url }));
  expect(await service.isPlannedAsFree()).toBe(false);
  expect((await ask(service.history, host, STORED_ONLY)).result).toBeUndefined();
  const { result } = await service.ask();
  expect([result.enrichment.phishing.length, result.differences]).toEqual([1, undefined]);
});

test('a result from the future is not fresh', async () => {
  const service = await connect(page(200));
  vi.setSystemTime(Date.now() + 30 * DAY);
  await service.ask();
  vi.useRealTimers();
  expect(await service.isPlannedAsFree()).toBe(false);
  expect((await service.refresh(page(404))).result.enrichment.phishing).toMatchObject([{ status: 404 }]);
});

describe('a call under way', () => {
  test('is joined by a revisit', async () => {
    const service = await connect();
    const asked = service.ask();
    await service.untilAsked();
    const revisit = ask(service.history, host, STORED_ONLY);
    service.answer();
    expect((await revisit).result).toEqual((await asked).result);
    expect(service.requests).toHaveLength(1);
  });

  test('is aborted by Cancel, and can be made again at once', async () => {
    const service = await connect();
    const asked = service.ask();
    await service.untilAsked();
    await cancel(service.history, host);
    expect((await service.refresh(page(200))).failure).toBeUndefined();
    expect((await asked).failure.kind).toBe('cancelled');
    await eventually(() => expect(service.requests[0].response.destroyed).toBe(true));
  });

  test.each([
    ['a bulk run', 'run', false],
    ['another view', 'view', true],
  ])('goes on after Cancel for %s', async (_, how, isShared) => {
    const service = await connect();
    void service.ask();
    const other = obtain(service.history, await requestFor(host), how);
    await service.untilAsked();
    expect((await cancel(service.history, host, isShared)).failure.kind).toBe('cancelled');
    service.answer();
    expect((await other).counts.phishing).toBe(1);
  });
});

test.each([false, true])('statistics are reused for an hour (private window: %s)', async (isPrivateWindow) => {
  const { history, requests } = await connect({ hostnames: [] }, isPrivateWindow);
  const start = Date.now();
  async function callsAfter(time, since = freshSince) {
    vi.setSystemTime(start + time);
    await statsFor({ days: 7 }, history, since());
    return requests.length;
  }
  expect(await callsAfter(0)).toBe(1);
  expect(await callsAfter(HOUR - MINUTE)).toBe(1);
  expect(await callsAfter(HOUR + MINUTE)).toBe(2);
  expect(await callsAfter(HOUR + 2 * MINUTE, Date.now), 'by hand').toBe(3);
  expect(await callsAfter(0), 'with the clock set back').toBe(4);
  expect(await (await database()).getAllKeys('state')).toEqual(
    isPrivateWindow ? ['policy'] : ['policy', ['stats', expect.any(String)]],
  );
});

test.each([
  [400, '', 'malformed (400)', 1],
  [401, '', 'refused the API key (401)', 1],
  [403, '', 'refused the API key (403)', 1],
  [418, '', 'status 418', 1],
  [500, '', 'server error (500)', 3],
  [200, '<!doctype html><title>Sign in</title>', 'HTML page', 1],
  [200, '{"error":"quota exceeded"}', 'quota exceeded', 1],
  [200, '{"ips": [', 'not a JSON object', 1],
  [200, `"${'x'.repeat(33e6)}"`, 'the limit is 32 MB', 1],
])('failed refresh %# has its message, and the earlier result stays', async (status, body, message, calls) => {
  const service = await connect(page(200));
  const earlier = await service.ask();
  const { result, failure } = await service.refresh((response) => response.writeHead(status).end(body));
  expect(failure.message).toContain(message);
  expect([result.enrichment, service.requests.length - 1]).toEqual([earlier.result.enrichment, calls]);
});

test.each([
  ['10.1.2.3', 'This is a private address'],
  ['::ffff:192.168.0.1', 'This is a private address'],
  ['http://localhost:3000/admin', 'internal name'],
  ['db01.corp', 'internal name'],
  ['intranet', 'internal name'],
  ['https://vpn.ours.example/login', 'ours.example is on your never-send list'],
  ['198.51.100.77', '198.51.100.0/24 is on your never-send list'],
])('%s is not sent, not even through a link', async (text, reason) => {
  const service = await connect(page(200));
  await changeSettings(() => ({ neverSend: ['Ours[.]example', '198.51.100.0/24'] }));
  onTestFinished(() => changeSettings(() => ({ neverSend: [] })));
  const [value] = (await matching((matcher) => readQuery(matcher, text))).values;
  expect((await service.ask(subjectOf(value))).failure.message).toContain(reason);
  expect([service.requests, await outsideLinks(value.indicator, await loadSettings())]).toEqual([[], []]);
});

test('a private window whose reply has left memory asks again, and does not show an old one from the disk', async () => {
  const long = (ip) => ({ ips: [ip], padding: 'x'.repeat(2000) });
  const service = await connect(long('192.0.2.1'));
  await service.ask();
  vi.setSystemTime(Date.now() + 30 * DAY);
  service.body = long('192.0.2.2');
  const history = openHistory({ origin: service.url, isPrivateWindow: true });
  await ask(history, host);
  for (let at = 0; at < 20; at++) await ask(history, { type: 'domain', value: `h${at}.example` });
  expect((await ask(history, host)).result.traits.address).toEqual(['192.0.2.2']);
});
