import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../utils/base/time';
import { waitAfter } from '../../utils/platform/http/request';
import { linksFor } from '../../utils/platform/settings/link-templates';
import { parsePolicy } from '../../utils/platform/settings/policy';
import { DEFAULT_SETTINGS, policyShape } from '../../utils/platform/settings/schema';
import { checkSettings } from '../../utils/platform/settings/store';
import { readEntries } from '../../utils/platform/settings/typed-list';
import { checkRange } from '../../utils/service/stats';
import { nextSyncAt } from '../../utils/sources/feed/held';

test.each([
  [' https://API.example/v1/ ', 'https://api.example'],
  ['api.example', 'https://api.example'],
  ['https://proxy.example:8443/intel/v1', 'https://proxy.example:8443/intel'],
  ['http://localhost:8787/', 'http://localhost:8787'],
  ['http://[::1]:8787', 'http://[::1]:8787'],
])('the address %j is stored as %s', (serviceAddress, stored) =>
  expect(checkSettings({ serviceAddress })).toEqual({ serviceAddress: stored }),
);

test.each(['', 'http://api.example', 'http://127.0.0.1.example', 'https://me:pw@api.example', 'ftp://api.example'])(
  'the address %j is refused',
  (serviceAddress) => {
    expect(() => checkSettings({ serviceAddress })).toThrow('must be an HTTPS address');
  },
);

test('a list as people type it gives clean entries', () => {
  const neverSend = readEntries(
    '# ours\r\nOurs [.] example, .B.example;10.0.0.0/8 2001:DB8::/32 # labs\n\nhttps://wiki.example/\ncorp',
  );
  expect(checkSettings({ neverSend }).neverSend).toEqual([
    'ours.example',
    '*.b.example',
    '10.0.0.0/8',
    '2001:db8::/32',
    'wiki.example',
    'corp',
  ]);
  expect(checkSettings({ siteModes: { 'https://A.example:8000/x': 'quiet', 'b.example': 'off' } }).siteModes).toEqual({
    'a.example': 'quiet',
    'b.example': 'off',
  });
  expect(() => checkSettings({ siteModes: { 'a.example': '' } })).toThrow('on, quiet or off');
});

test("a site's final dot is dropped, whether it is typed or set by policy", async () => {
  const typed = { siteModes: { 'wiki.example.': 'off', 'https://Mail.example./inbox': 'quiet' } };
  const tidy = { siteModes: { 'wiki.example': 'off', 'mail.example': 'quiet' } };
  expect([checkSettings(typed), parsePolicy(typed).values]).toEqual([tidy, tidy]);
  expect(() => checkSettings({ siteModes: { '.': 'off' } })).toThrow('is not a site');
});

test('a link template cannot run a script or lead to the indicator, and its value is encoded', async () => {
  for (const template of [
    'javascript:alert({value})',
    'https://{value}/',
    'https://tool.example{value}',
    'https://tool.example/',
  ]) {
    expect(() => checkSettings({ links: [{ name: 'Tool', kind: 'url', template }] })).toThrow('after its host');
  }
  const { links } = checkSettings({
    links: [{ name: 'Tool', kind: 'url', template: 'https://tool.example/#q={value}' }],
  });
  expect((await linksFor({ type: 'url', value: 'http://a.example/?b=1&c#d' }, links))[0].href).toBe(
    'https://tool.example/#q=http%3A%2F%2Fa.example%2F%3Fb%3D1%26c%23d',
  );
});

test('a bad part of a policy is named, and the rest holds', () => {
  const { values, problems } = parsePolicy({
    feedDays: 5,
    syncHours: 6,
    neverSend: ['ours.example', 'not one'],
    links: [],
  });
  expect(values).toEqual({ syncHours: 6, neverSend: ['ours.example'] });
  expect(problems).toEqual([expect.stringContaining('feedDays'), expect.stringContaining('"not one"')]);
});

test('the managed schema and the manual name every policy key', () => {
  const keys = [...Object.keys(policyShape), 'subscriptions'].sort();
  expect(Object.keys(JSON.parse(readFileSync('public/managed-schema.json')).properties).sort()).toEqual(keys);
  for (const key of keys) expect(readFileSync('docs/administration.md', 'utf8')).toContain(`| \`${key}\` `);
});

test.each([{ days: 0 }, { days: 1.5 }, { start: '2026-02-30', end: '2026-03-01' }, { start: '2026-01-01', end: '' }])(
  'the range %j is refused',
  (range) => {
    expect(() => checkRange(range)).toThrow(/^Enter/);
  },
);

test('a cool-down obeys Retry-After, and else grows', () => {
  const now = Date.UTC(2026, 0, 1);
  expect([waitAfter('7', 3, now), waitAfter('Thu, 01 Jan 2026 00:01:00 GMT', 0, now), waitAfter('0', 0, now)]).toEqual([
    7000, 60_000, 1000,
  ]);
  for (const [strikes, least] of [2000, 4000, 8000].entries())
    expect(Math.floor(waitAfter(null, strikes, now) / least)).toBe(1);
});

test('a failed sync is tried again later and later, unless trying cannot help', () => {
  const next = (kind, failures) =>
    nextSyncAt(DEFAULT_SETTINGS, { at: 0, query: '180 ', failure: kind && { kind }, failures }, {});
  expect([next('dropped', 1), next('dropped', 4), next('dropped', 40), next('unauthorized', 1), next()]).toEqual([
    MINUTE,
    8 * MINUTE,
    24 * HOUR,
    24 * HOUR,
    24 * HOUR,
  ]);
});
