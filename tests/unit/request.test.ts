import { gzipSync } from 'node:zlib';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { attempt } from '../../utils/base/attempt';
import { fail } from '../../utils/base/failure';
import { MINUTE, SECOND } from '../../utils/base/time';
import { replyText, request } from '../../utils/platform/http/request';
import { eventually, serve, stubRequestRules } from './support/network';

const SECRET = { header: 'x-api-key', load: async () => 'sesame' };

const get = ({ url }, more) => request({ url: `${url}/a`, accept: 'text/plain', longestSilence: MINUTE, ...more });
const textFrom = async (server, more) => replyText(await get(server, more), 1);
const failureFrom = async (server, more) => (await attempt(() => textFrom(server, more))).failure;

const leaveOpen = () => {};
const ok = (response) => response.end('ok');
const status = (code, headers) => (response) => response.writeHead(code, headers).end();
const hangUp = (response) => response.destroy();
/** The last answer is repeated. */
const inTurn = (...answers) => serve((response) => (answers.length > 1 ? answers.shift() : answers[0])(response));

/** Stops the clock at `time`. Timers go on. */
function setClock(time) {
  vi.setSystemTime(time);
  onTestFinished(() => vi.useRealTimers());
}

let setRules;
beforeEach(() => {
  setRules = stubRequestRules();
});

describe('a reply', () => {
  test('has its text, its headers and its announced length', async () => {
    const reply = await get(await serve((response) => response.setHeader('etag', 'one').end('bücher')));
    expect(reply).toMatchObject({ missing: false, length: 7 });
    expect([reply.headers.get('etag'), await replyText(reply, 1)]).toEqual(['one', 'bücher']);
  });

  test('has no length if it was compressed on the way', async () => {
    const reply = await get(
      await serve((response) => response.setHeader('content-encoding', 'gzip').end(gzipSync('ok'))),
    );
    expect([reply.length, await replyText(reply, 1)]).toEqual([undefined, 'ok']);
  });

  test('of 404 is missing, and no failure', async () => {
    expect(await get(await serve(status(404)))).toMatchObject({ missing: true });
  });

  test.each([
    ['announced', (response) => response.writeHead(200, { 'content-length': 2e6 }).write('a')],
    ['not announced', (response) => response.write('a'.repeat(1e6 + 1))],
  ])('that is too large is refused before its end, with its length %s', async (_how, answer) => {
    const server = await serve(answer);
    expect(await failureFrom(server)).toMatchObject({ kind: 'too-large' });
    await eventually(() => expect(server.requests[0].response.destroyed).toBe(true));
  });

  test('that breaks off is a failure, and is not asked for again', async () => {
    const server = await serve((response) => response.write('half'));
    const reply = await get(server);
    server.requests[0].response.destroy();
    expect((await attempt(() => replyText(reply, 1))).failure).toMatchObject({ kind: 'dropped' });
    expect(server.requests).toHaveLength(1);
  });
});

describe('statuses and retries', () => {
  test.each([
    [400, 'bad-request', 1],
    [401, 'unauthorized', 1],
    [403, 'unauthorized', 1],
    [418, 'odd-status', 1],
    [429, 'rate-limited', 1],
    [500, 'server-error', 3],
    [503, 'server-error', 3],
  ])('%i is %s, after %i requests', async (code, kind, requests) => {
    const server = await serve(status(code));
    const failure = await failureFrom(server, { refusalHints: ['A hint.'] });
    expect(failure).toMatchObject({ kind, message: expect.stringContaining(String(code)) });
    expect(failure.message.includes('A hint.')).toBe(kind === 'unauthorized');
    expect(server.requests).toHaveLength(requests);
  });

  test('a server error and a lost connection are tried again', async () => {
    expect(await textFrom(await inTurn(status(502), hangUp, ok))).toBe('ok');
  });

  test('a failure that was long in coming is not tried again', async () => {
    const server = await serve((response) => {
      vi.setSystemTime(Date.now() + 21 * SECOND);
      status(500)(response);
    });
    setClock(Date.now());
    expect(await failureFrom(server)).toMatchObject({ kind: 'server-error' });
    expect(server.requests).toHaveLength(1);
  });

  test('no connection names the host, unless the browser is offline', async () => {
    const server = await serve(hangUp);
    const message = expect.stringContaining(new URL(server.url).host);
    expect(await failureFrom(server)).toMatchObject({ kind: 'unreachable', message });
    Object.defineProperty(navigator, 'onLine', { value: false, configurable: true });
    onTestFinished(() => delete navigator.onLine);
    expect(await failureFrom(server)).toMatchObject({ kind: 'offline' });
  });
});

describe('silence and cancelling', () => {
  test('silence before the headers is a failure', async () => {
    expect(await failureFrom(await serve(leaveOpen), { longestSilence: 50 })).toMatchObject({ kind: 'silent' });
  });

  test('silence is tried again', async () => {
    expect(await textFrom(await inTurn(leaveOpen, ok), { longestSilence: SECOND })).toBe('ok');
  });

  test('the limit is on each silence within the body, not on the whole', async () => {
    const server = await serve((response) => response.write('a'));
    const chunks = (await get(server)).body[Symbol.asyncIterator]();
    await chunks.next();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    for (const letter of 'bcd') {
      const next = chunks.next();
      await vi.advanceTimersByTimeAsync(MINUTE - 1);
      server.requests[0].response.write(letter);
      expect(Buffer.from((await next).value).toString()).toBe(letter);
    }
    const last = attempt(() => chunks.next());
    await vi.advanceTimersByTimeAsync(MINUTE);
    expect((await last).failure).toMatchObject({ kind: 'silent' });
  });

  test('cancelling before the headers closes the connection, and nothing is tried again', async () => {
    const cancel = new AbortController();
    const server = await serve(() => cancel.abort());
    expect(await failureFrom(server, { signal: cancel.signal })).toMatchObject({ kind: 'cancelled' });
    await eventually(() => expect(server.requests.map(({ response }) => response.destroyed)).toEqual([true]));
  });

  test('cancelling within the body ends the reading', async () => {
    const cancel = new AbortController();
    const reply = await get(await serve((response) => response.write('a')), { signal: cancel.signal });
    const reading = attempt(() => replyText(reply, 1));
    cancel.abort();
    expect((await reading).failure).toMatchObject({ kind: 'cancelled' });
  });
});

describe('after a 429', () => {
  const NOW = Date.UTC(2026, 0, 1);
  beforeEach(() => setClock(NOW));

  test('nothing is sent to that origin until the time that it named, and others are not held up', async () => {
    const server = await inTurn(status(429, { 'retry-after': '60' }), ok);
    const limited = { kind: 'rate-limited', retryAt: NOW + MINUTE };
    expect(await failureFrom(server)).toMatchObject(limited);
    setClock(NOW + MINUTE - 1);
    expect(await failureFrom(server)).toMatchObject(limited);
    expect(server.requests).toHaveLength(1);
    expect(await textFrom(await serve(ok))).toBe('ok');
    setClock(NOW + MINUTE);
    expect(await textFrom(server)).toBe('ok');
  });

  test('with no time named, the wait doubles until a request succeeds', async () => {
    const server = await inTurn(status(429), status(429), status(429), ok, status(429));
    async function expectWait(seconds) {
      const { retryAt } = await failureFrom(server);
      // Jitter adds up to a half.
      expect(Math.floor((retryAt - Date.now()) / (seconds * SECOND))).toBe(1);
      setClock(Math.ceil(retryAt));
    }
    for (const seconds of [2, 4, 8]) await expectWait(seconds);
    await textFrom(server);
    await expectWait(2);
  });

  test.each([
    ['a success', ok],
    ['a shorter wait', status(429, { 'retry-after': '1' })],
  ])('%s, in reply to an earlier request, does not end the wait', async (_what, lateAnswer) => {
    const server = await inTurn(leaveOpen, status(429, { 'retry-after': '60' }), ok);
    const earlier = failureFrom(server);
    await eventually(() => expect(server.requests).toHaveLength(1));
    const { retryAt } = await failureFrom(server);
    lateAnswer(server.requests[0].response);
    await earlier;
    expect(await failureFrom(server)).toMatchObject({ kind: 'rate-limited', retryAt });
  });
});

describe('secrets and redirects', () => {
  const redirectTo = ({ url }) => serve(status(302, { location: url }));

  test.each(['token', 'authorization', 'x-api-key'])(
    'a secret in %s is sent, and bound to its origin',
    async (header) => {
      const server = await serve(ok);
      await textFrom(server, { secret: { ...SECRET, header } });
      const { headers } = server.requests[0];
      expect(Object.keys(headers).filter((name) => headers[name] === 'sesame')).toEqual([header]);
      const [[{ addRules }], [{ removeRuleIds }]] = setRules.mock.calls.slice(-2);
      expect(removeRuleIds).toEqual(addRules.map(({ id }) => id));
      expect(addRules).toMatchObject([
        { priority: 3, action: { requestHeaders: [{ header, operation: 'remove' }] } },
        {
          priority: 4,
          action: { requestHeaders: [{ header, operation: 'set', value: 'sesame' }] },
          condition: { urlFilter: `|${server.url}/` },
        },
      ]);
    },
  );

  test('with no secret, no rule is set and a redirect is followed, even without access to sites', async () => {
    setRules = stubRequestRules({ hasSiteAccess: false });
    const target = await serve(ok);
    expect(await textFrom(await redirectTo(target))).toBe('ok');
    expect(target.requests[0].headers.accept).toBe('text/plain');
    expect(target.requests[0].headers).not.toHaveProperty('token');
    expect(setRules).not.toHaveBeenCalled();
  });

  test('with a secret, a redirect is followed only where the rules apply', async () => {
    const target = await serve(ok);
    const server = await redirectTo(target);
    expect(await textFrom(server, { secret: SECRET })).toBe('ok');
    stubRequestRules({ hasSiteAccess: false });
    expect(await failureFrom(server, { secret: SECRET })).toMatchObject({ kind: 'no-site-access' });
    expect(target.requests).toHaveLength(1);
  });

  test('if the rules cannot be set, the secret is not sent', async () => {
    setRules.mockRejectedValue(new Error('No rules.'));
    const server = await serve(ok);
    await expect(get(server, { secret: SECRET })).rejects.toThrow('No rules.');
    expect(server.requests).toEqual([]);
  });

  test('a silent server does not hold up a request to another', async () => {
    const [silent, other] = [await serve(leaveOpen), await serve(ok)];
    const held = textFrom(silent, { secret: SECRET });
    await eventually(() => expect(silent.requests).toHaveLength(1));
    expect(await textFrom(other, { secret: SECRET })).toBe('ok');
    ok(silent.requests[0].response);
    expect(await held).toBe('ok');
  });

  test('a secret that was removed is not sent with a retry', async () => {
    const server = await serve(status(503));
    const load = async () => (server.requests.length ? fail('no-key') : 'sesame');
    expect(await failureFrom(server, { secret: { ...SECRET, load } })).toMatchObject({ kind: 'no-key' });
    expect(server.requests).toHaveLength(1);
  });
});
