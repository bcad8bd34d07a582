// Which later editions of a list are taken, and which are not.
import { beforeEach, describe, expect, test } from 'vitest';
import { saveList } from '../../utils/sources/lists/store';
import { loadEdition } from '../../utils/sources/subscriptions/edition';
import { removeList } from '../../utils/sources/subscriptions/store';
import { hosts } from '../e2e/support/stage';
import { draftOf } from './support/lists';
import { eventually, serve, stubRequestRules } from './support/network';
import { subscribed } from './support/subscriptions';

beforeEach(() => void stubRequestRules());

/** Gives a subscription, with the function that refreshes it from a new body and gives the failure. */
async function publisher(how) {
  let answer;
  const server = await serve((response) => answer(response));
  const own = await subscribed(server.url, how);
  function publish(body) {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    answer = typeof body === 'function' ? body : (response) => response.end(text);
    return own.refresh();
  }
  return { ...own, server, publish };
}

const bundle = (...objects) => ({ type: 'bundle', objects });
const indicator = (name, more) => ({
  type: 'indicator',
  id: `indicator--${name}`,
  pattern: `[domain-name:value = '${name}']`,
  ...more,
});

const addresses = (count) => Array.from({ length: count }, (_, at) => `192.0.2.${at + 1}`);
const BANNER = '# Sample blocklist\n# Last updated: Fri, 25 Dec 2026\n# Terms: https://lists.example/terms\n';

/** Each writes a list of these values. */
const SHAPES = {
  text: (values) => values.join('\n'),
  'text with a banner': (values) => BANNER + values.join('\n'),
  'text with notes': (values) => `Servers of today\n\n${values.map((value) => `IP: ${value} - loader`).join('\n')}`,
  table: (values) =>
    `${BANNER}id,ip,note\n${values.map((value, at) => `${at},${value},Seen at work ${value.slice(-1)}`).join('\n')}`,
  JSON: (values) => JSON.stringify({ status: 'ok', data: values.map((ip) => ({ ip, note: 'Loader' })) }),
  'JSON Lines': (values) => values.map((ip) => JSON.stringify({ ip })).join('\n'),
};

const ERRORS = [
  'Too many requests. Please try again later.\nYour IP: 203.0.113.5',
  'Your IP 203.0.113.5 has been rate limited. Try again later.',
  'Zugriff verweigert\n203.0.113.5',
  '203.0.113.5 is not allowed here. Write to help@lists.example or see https://lists.example/help',
  'Blocked: 203.0.113.5',
  '{"error":"Too many requests","ip":"203.0.113.5"}',
  '{"status":"denied","data":[{"ip":"203.0.113.5","reason":"quota spent"}]}',
  '{"status":"unknown key","data":[]}',
  '# Error: wrong key',
  '# Rate limit exceeded for\n203.0.113.5',
  '429 203.0.113.5',
  'rate-limited 203.0.113.5',
  'https://lists.example/login?next=/list',
  '{"success":false,"code":429}',
  '{"data":[],"code":429}',
  '{}',
  '<script>window.location="https://sso.example/login"</script>',
];

describe.each(Object.entries(SHAPES))('a %s', (_name, write) => {
  test.each([8, 60])('of %i values is not replaced by an error, nor is that offered', async (count) => {
    const { publish, values } = await publisher();
    await publish(write(addresses(count)));
    for (const body of ERRORS) {
      expect(['no-values', 'web-page'], body).toContain((await publish(body))?.kind);
      expect(await values()).toEqual(addresses(count));
    }
  });

  test('is not replaced by its first half and an error', async () => {
    const { publish, values } = await publisher();
    await publish(write(addresses(60)));
    for (const ending of [
      'Internal Server Error',
      '{"error":"timed out"}',
      '502',
      '# Lost the database',
      ERRORS[0],
      ERRORS[5],
    ]) {
      expect(['no-values', 'damaged'], ending).toContain((await publish(`${write(addresses(40))}\n${ending}`))?.kind);
      expect(await values()).toEqual(addresses(60));
    }
  });

  test('may change all of its few values', async () => {
    const { publish, values } = await publisher();
    await publish(write(addresses(3)));
    expect([await publish(write(['198.51.100.7', '198.51.100.8'])), await values()]).toEqual([
      undefined,
      ['198.51.100.7', '198.51.100.8'],
    ]);
  });
});

test.each(['text with a banner', 'text with notes', 'table', 'JSON'])(
  'a %s may be empty, and fill again',
  async (name) => {
    const { publish, values } = await publisher();
    for (const all of [addresses(60), [], [], addresses(2)]) {
      const body = SHAPES[name](all).replace('Fri, 25 Dec', all.length ? 'Sat, 26 Dec' : 'Mon, 4 Jan');
      expect([await publish(body), await values()]).toEqual([undefined, all]);
    }
  },
);

test.each([
  ['was long', hosts(1000), BANNER],
  ['says something new in its banner', hosts(5), `${BANNER}# Closed today`],
])('a list that %s is emptied only once the user accepts that', async (_why, before, body) => {
  const { publish, refresh, values } = await publisher();
  await publish(BANNER + before.join('\n'));
  expect([(await publish(body))?.kind, await values()]).toEqual(['list-shrunk', before]);
  expect([await refresh(true), await values()]).toEqual([undefined, []]);
});

test.each(['c.example', 'Names that we saw on Friday:\nc.example'])('a short text may become %j', async (body) => {
  const { publish, values } = await publisher();
  await publish('Names that we saw on Thursday:\na.example');
  expect([await publish(body), await values()]).toEqual([undefined, ['c.example']]);
});

const nested = (values, country) => values.map((ip) => ({ ip, geo: { country } }));

test.each([
  ['nested records', nested(addresses(30), 'Norway'), nested(addresses(28), 'Chile')],
  ['a wrapper', { data: addresses(30), meta: { server: 'alpha' } }, { data: addresses(28), meta: { server: 'bravo' } }],
  [
    'a footer',
    `${SHAPES.text(addresses(30))}\nMade by the day shift.`,
    `${SHAPES.text(addresses(28))}\nMade by the night shift.`,
  ],
  ['a last row of another type', 'type,value\nip,192.0.2.1\nip,192.0.2.2', 'type,value\nip,192.0.2.1\nmutex,Reed'],
  ['new headings', 'Reed wave:\na.example\nb.example', 'Sedge invoice lures:\nc.example\nd.example'],
  ['a hosts file with only itself', '127.0.0.1 localhost\n# Ours\n0.0.0.0 a.example', '127.0.0.1 localhost\n# Ours'],
  [
    'a wrapper with a link',
    { source: 'https://lists.example/', data: hosts(3) },
    { source: 'https://lists.example/', data: [] },
  ],
  ['a bare array', hosts(3), []],
])('a list with %s may lose its last values', async (_name, before, after) => {
  const { publish, values } = await publisher();
  await publish(before);
  const last = (await values()).at(-1);
  expect(await publish(after)).toBeUndefined();
  expect(await values()).not.toContain(last);
});

test('an error is not taken for the first edition either', async () => {
  const { publish, values } = await publisher();
  expect([(await publish(ERRORS[0]))?.kind, await values()]).toEqual(['no-values', []]);
});

test.each([[['http://b.example/x']], [['http://b.example/x', 'http://b.example/y']]])(
  'a text that gains a heading over %j takes them',
  async (urls) => {
    const { publish, values } = await publisher();
    const first = 'Campaign one:\na.example\n192.0.2.1';
    await publish(first);
    await publish([first, '', 'Second wave seen on 3 March:', ...urls].join('\n'));
    expect(await values()).toEqual(['a.example', '192.0.2.1', ...urls]);
  },
);

test('new values that are left out on a guess are counted', async () => {
  const { publish, id } = await publisher();
  const first = 'a[.]example\nb[.]example\nc[.]example';
  await publish(first);
  await publish(`${first}\n\nCampaign two:\nhttp://d.example/x`);
  expect((await loadEdition(id)).leftOut).toBe(1);
});

test.each([
  ['whole', (name) => indicator(name, { revoked: true })],
  ['with no pattern', (name) => indicator(name, { revoked: true, pattern: undefined })],
])('indicators that are revoked in bulk, %s, leave at once', async (_how, revoked) => {
  const { publish, values } = await publisher();
  await publish(bundle(...hosts(50).map((name) => indicator(name))));
  const failure = await publish(bundle(indicator('host0.example'), ...hosts(50).slice(1).map(revoked)));
  expect([failure, await values()]).toEqual([undefined, ['host0.example']]);
});

test('a sentence that was imported from a preview is not refused', async () => {
  const { publish, list } = await publisher();
  const sentence = 'Please block the address 203.0.113.5';
  await saveList(await list(), (await draftOf(sentence)).groups[0].listings);
  expect(await publish(sentence)).toBeUndefined();
});

test.each([
  ['bare values', hosts(12).join('\n')],
  ['a warning list', { name: 'Shared', type: 'hostname', list: hosts(12) }],
])('a table is not replaced by %s', async (_name, body) => {
  const { publish, values } = await publisher();
  await publish('id,domain\n1,a.example\n2,b.example');
  expect((await publish(body))?.kind).toBe('needs-attention');
  expect(await values()).toEqual(['a.example', 'b.example']);
});

test('a warning list that nobody has previewed does not make its values known', async () => {
  const { publish, values } = await publisher();
  const failure = await publish({ name: 'Shared', type: 'hostname', list: ['cloud.example'] });
  expect([failure?.message, await values()]).toEqual([expect.stringContaining('does not mark it as benign'), []]);
});

test('a first download in which nothing is ticked asks for a choice', async () => {
  const { publish } = await publisher();
  expect((await publish('src,dst\n192.0.2.1,198.51.100.1'))?.message).toContain('which of its values');
});

test('what was ticked stays ticked when the reader would now guess otherwise', async () => {
  const { publish, values } = await publisher();
  const observables = hosts(3).map((value) => ({ type: 'domain-name', id: `domain-name--${value}`, value }));
  await publish(bundle(...observables));
  await publish(bundle(...observables, indicator('new.example')));
  expect((await values()).sort()).toEqual([...hosts(3), 'new.example']);
});

test('indicators that have all expired leave, and that is no change of shape', async () => {
  const { publish, values } = await publisher();
  await publish(bundle(indicator('a.example')));
  const failure = await publish(bundle(indicator('a.example', { valid_until: '2020-01-01T00:00:00Z' })));
  expect([failure, await values()]).toEqual([undefined, []]);
});

test('a list that is deleted during its refresh leaves no edition, which a restored one would take for its own', async () => {
  const { publish, server, id } = await publisher();
  await publish((response) => response.writeHead(200, { etag: '"one"' }).end('a.example'));
  const done = publish(() => {});
  await eventually(() => expect(server.requests).toHaveLength(2));
  await removeList(id);
  server.requests[1].response.writeHead(304).end();
  await done;
  expect(await loadEdition(id)).toBeUndefined();
});
