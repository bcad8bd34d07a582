import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { outsideLinks } from '../../utils/evidence/lookups/outside-links';
import { neverSentNameWithin } from '../../utils/platform/settings/never-send';
import { DEFAULT_SETTINGS } from '../../utils/platform/settings/schema';
import { checkSettings } from '../../utils/platform/settings/store';

const url = { type: 'url', value: 'https://bad.example/a?b={sha256}' };
const hash = createHash('sha256').update(url.value).digest('hex');
const report = { name: 'VirusTotal (URL)', href: `https://www.virustotal.com/gui/url/${hash}` };
const SEARCH = 'https://www.virustotal.com/gui/search?query={value}';
const withLink = (kind, template) => ({
  ...DEFAULT_SETTINGS,
  ...checkSettings({ links: [{ name: 'VirusTotal', kind, template }] }),
});

test("VirusTotal's link goes to a URL's report by its hash", async () => {
  expect(await outsideLinks(url, DEFAULT_SETTINGS)).toContainEqual(report);
});

test('a stored search link does not submit a URL, and still searches for a hash', async () => {
  expect(await outsideLinks(url, withLink('url', SEARCH))).toEqual([report]);
  expect(await outsideLinks({ type: 'sha256', value: hash }, withLink('hash', SEARCH))).toMatchObject([
    { href: SEARCH.replace('{value}', hash) },
  ]);
});

test('a template may have the hash alone, but not in its host', async () => {
  expect(await outsideLinks(url, withLink('url', 'https://tool.example/{sha256}'))).toMatchObject([
    { href: `https://tool.example/${hash}` },
  ]);
  expect(() => withLink('url', 'https://{sha256}.tool.example/')).toThrow('after its host');
});

test.each([
  ['?u=jo@ours.example', false],
  ['?u=jo%40Acme.corp', false],
  ['?h=pc1.office.local', false],
  ['#jo@mail.ours.test', false],
  ['?h=10.1.2.3', false],
  [`a#${btoa('jo@ours.example')}`, false],
  [`?u=${encodeURIComponent(btoa('https://wiki.ours.example/'))}`, false],
  ['index.php?f=report.pdf', true],
])('a URL that ends in %s has links of its own: %s', async (end, hasLinks) => {
  const settings = { ...DEFAULT_SETTINGS, neverSend: ['ours.example', 'ours.test'] };
  const links = await outsideLinks({ type: 'url', value: `https://bad.example/${end}` }, settings);
  expect(links.some(({ name }) => name.endsWith('(URL)'))).toBe(hasLinks);
  expect(links.map(({ name }) => name)).toContain('VirusTotal');
});

test.each([
  ['a?u=jo%40mail.ours.example', true],
  [`a/${btoa('jo@ours.example')}`, true],
  ['update/10.2.1.3/setup.exe', false],
  ['bank.home/login.php', false],
])('a URL that ends in %s has a never-send name: %s', (end, expected) =>
  expect(neverSentNameWithin({ neverSend: ['ours.example'] })(`https://bad.example/${end}`)).toBe(expected),
);

test('urlscan is asked for where a scan started too', async () => {
  const value = encodeURIComponent(url.value);
  const href = `https://urlscan.io/search/#page.url:%22${value}%22%20OR%20task.url:%22${value}%22`;
  expect(await outsideLinks(url, DEFAULT_SETTINGS)).toContainEqual(expect.objectContaining({ href }));
});
