import { afterEach, beforeAll, expect, test } from 'vitest';
import { weighEvidence } from '../../utils/evidence/lookups/evidence';
import { MOST_VERDICTS } from '../../utils/formats/verdict';
import { canonicalOrRange } from '../../utils/indicators/cidr';
import { parseListed } from '../../utils/indicators/listed';
import { assessCandidates } from '../../utils/matching/candidates';
import { matching } from '../../utils/matching/matcher';
import { judge } from '../../utils/matching/records/judge';
import { cardFor } from '../../utils/page/card';
import { matchInFrame } from '../../utils/page/paint';
import { frameMode, isTrustedFrame, noteIfListed } from '../../utils/page/site';
import { changeSettings } from '../../utils/platform/settings/store';
import { SECTIONS } from '../../utils/providers/sections/enrichment';
import { saveList } from '../../utils/sources/lists/store';
import { setPolicy } from './support/policy';
import { loadVerdicts, muteList, setMuteList } from './support/records';

const undos = [];
const give = async (kind, ...texts) =>
  undos.unshift(
    await judge(
      texts.map((text) => canonicalOrRange(text).indicator.value),
      kind,
    ),
  );
const set = (settings) => changeSettings(() => settings);
const assess = async (text) => (await matching((matcher) => matcher.assess([canonicalOrRange(text)])))[0];
const standing = async (text) => {
  const { status, verdict } = await assess(text);
  return [status, verdict?.kind].filter(Boolean).join(' ');
};
const plain = (text) => ({ text, spelling: 'plain' });

beforeAll(async () => {
  const listed = (...values) => values.map((value) => parseListed(value));
  await saveList({ name: 'Open', enabled: true, private: false }, listed('open.example', 'github.com', 'cdn.example'));
  await saveList({ name: 'Secret', enabled: true, private: true }, listed('secret.example'));
  await saveList({ name: 'Fine', enabled: true, private: false, harmless: true }, listed('cdn.example'));
});

afterEach(async () => {
  for (const undo of undos.splice(0)) await undo();
  await set({ trustedSites: [] });
  await setMuteList([]);
});

test.each([
  ['a.example', 'https://a.example/x', 'known malicious'],
  ['a.example', 'b.c.a.example', 'known malicious'],
  ['a.example', 'me@a.example', 'known malicious'],
  ['b.a.example', 'a.example', 'unlisted'],
  ['http://a.example/x', 'https://a.example/x/?b=1', 'known malicious'],
  ['http://a.example/x', 'a.example', 'unlisted'],
  ['pages.dev', 'tenant.pages.dev', 'unlisted'],
  ['192.0.2.0/24', 'http://192.0.2.7/x', 'known malicious'],
  ['192.0.2.0/24', '192.0.2.64/26', 'known malicious'],
  ['192.0.2.0/24', '192.0.3.1', 'unlisted'],
  ['2001:db8::/32', '2001:db8::1', 'known malicious'],
  ['github.com', 'github.com', 'known malicious'],
  ['cdn.example', 'cdn.example', 'known malicious'],
  ['10.0.0.1', '10.0.0.1', 'known malicious'],
])('with %s Malicious, %s is %s', async (judged, found, expected) => {
  await give('malicious', judged);
  expect(await standing(found)).toBe(expected);
});

test.each([
  ['b.a.example', 'a.example', 'https://b.a.example/x', 'muted benign'],
  ['b.a.example', 'a.example', 'c.b.a.example', 'known malicious'],
  ['*.b.a.example', 'a.example', 'c.b.a.example', 'muted benign'],
  ['a.example', 'b.a.example', 'b.a.example', 'known malicious'],
  ['a.example', 'http://a.example/x', 'http://a.example/x', 'known malicious'],
  ['http://a.example/x', 'a.example', 'https://a.example/x', 'muted benign'],
  ['*.a.example', 'a.example', 'b.a.example', 'known malicious'],
  ['192.0.2.0/24', '192.0.2.0/28', '192.0.2.1', 'known malicious'],
  ['192.0.2.0/28', '192.0.2.0/24', '192.0.2.1', 'muted benign'],
  ['192.0.2.1', '192.0.2.0/24', '192.0.2.1', 'muted benign'],
])('the closest wins: with %s Benign and %s Malicious, %s is %s', async (entry, malicious, found, expected) => {
  await setMuteList([entry]);
  await give('malicious', malicious);
  expect(await standing(found)).toBe(expected);
});

test.each(['e'.repeat(64), 'https://a.example/x', 'me@a.example', '192.0.2.0/24', 'github.com'])(
  'a verdict on %s is given, taken back and restored',
  async (value) => {
    const before = await standing(value);
    await give('malicious', value);
    expect(await standing(value)).toBe('known malicious');
    await give(undefined, value);
    expect(await standing(value)).toBe(before);
    await undos.shift()();
    expect(await standing(value)).toBe('known malicious');
  },
);

test('Suspicious changes no status, and stands in for a wider Malicious', async () => {
  await give('malicious', 'a.example');
  await give('suspicious', 'open.example', 'github.com', 'b.a.example');
  expect(await Promise.all(['open.example', 'github.com', 'b.a.example'].map(standing))).toEqual([
    'known suspicious',
    'muted suspicious',
    'unlisted suspicious',
  ]);
});

test('only the value that was judged has the verdict as its own', async () => {
  await give('malicious', 'a.example');
  expect([await assess('a.example'), await assess('a.example/x')]).toMatchObject([
    { verdict: { reason: 'exact' } },
    { verdict: { reason: 'host' } },
  ]);
});

test('a verdict on a file-like name makes it count, and one on a range does not make a version an address', async () => {
  const found = (candidate) => matching((matcher) => assessCandidates(matcher, [candidate]));
  expect(await found(plain('setup.py'))).toEqual([[]]);
  await give('malicious', 'setup.py', '192.0.2.0/24');
  expect(await found(plain('setup.py'))).toMatchObject([[{ status: 'known' }]]);
  expect(await found({ text: '192.0.2.1', spelling: 'doubtful' })).toEqual([[]]);
});

test('Benign has a date, and is taken back in any spelling', async () => {
  await setMuteList(['http://a.example/x', '192.0.2.7/24']);
  await give('benign', 'b.example');
  expect((await assess('b.example')).verdict.at).toBeGreaterThan(0);
  expect((await assess('a.example/x')).verdict).toMatchObject({ kind: 'benign', reason: 'exact' });
  await give(undefined, 'https://a.example/x/', '192.0.2.0/24', 'b.example');
  expect(await muteList()).toEqual([]);
});

test('Benign on a URL with no path leaves the verdict on its address', async () => {
  await give('malicious', '192.0.2.1');
  await give('benign', 'http://192.0.2.1:8080/');
  expect([await standing('http://192.0.2.1:8080/'), await standing('192.0.2.1')]).toEqual([
    'muted benign',
    'known malicious',
  ]);
});

test('a policy’s mute list is nobody’s verdict, refuses Benign, and yields to Malicious', async () => {
  await give('benign', 'open.example');
  await setPolicy({ allowlist: ['a.example'] });
  expect([await standing('a.example'), await standing('open.example')]).toEqual(['muted', 'known']);
  await expect(give('benign', 'b.example')).rejects.toThrow('administrator');
  await give('malicious', 'a.example');
  expect(await standing('a.example')).toBe('known malicious');
  await setPolicy({});
  expect(await standing('open.example')).toBe('muted benign');
});

test('a finding says that a part is Malicious and not listed, and does not repeat the host’s own verdict', async () => {
  await give('malicious', 'a.example', '203.0.113.9');
  const enrichment = {
    ...Object.fromEntries(SECTIONS.map((section) => [section, []])),
    addresses: [{ ip: '203.0.113.9' }],
    directories: [{ url: 'https://a.example/kit/' }],
  };
  const value = { ...canonicalOrRange('a.example'), ...(await assess('a.example')) };
  const { findings } = await weighEvidence(value, [], enrichment);
  expect(findings.filter(({ isListing }) => isListing).map(({ text }) => text)).toEqual([
    'The address 203[.]0[.]113[.]9 is marked Malicious.',
  ]);
});

test('too many verdicts are refused, and none is stored', async () => {
  const many = Array.from({ length: MOST_VERDICTS + 1 }, (_, at) => `h${at}.example`);
  await expect(judge(many, 'malicious')).rejects.toThrow('the limit is 100,000');
  expect(await loadVerdicts()).toEqual([]);
});

const topAt = (url) => ({
  tabUrl: url,
  url,
  origin: new URL(url).origin,
  ancestors: [],
  isTop: true,
});
const isTrusted = (address) => matching((matcher) => isTrustedFrame(matcher, address));
const SIEM = 'https://siem.example';

test('an untrusted page gets the same paint and cards, whatever was judged', async () => {
  const judged = ['a.example', 'open.example', 'github.com', 'cdn.example', 'setup.py', 'https://open.example/x'];
  const candidates = [...judged, 'secret.example'].map(plain);
  const seen = () =>
    matching(async (matcher) => [
      (await matchInFrame(matcher, candidates, topAt(SIEM))).map((match) => [
        match?.paint,
        match?.suspicious,
        match?.faint,
      ]),
      await Promise.all(candidates.map((each) => cardFor(matcher, each, { pageUrl: SIEM, showsFaint: true }))),
    ]);
  const before = await seen();
  for (const kind of ['malicious', 'suspicious']) {
    await give(kind, ...judged);
    expect(await seen()).toEqual(before);
  }
  expect(JSON.stringify(before)).not.toMatch(/private|Secret/);
});

test.each([
  ['https://siem.example:8000/a', true],
  ['https://siem.example./', true],
  ['https://splunk/', true],
  ['http://127.0.0.1:8000/', true],
  ['http://siem.example/', false],
  ['http://kibana.example:5601/app', true],
  ['https://kibana.example/', true],
  ['https://sub.siem.example/', false],
  ['https://s3.amazonaws.com/bucket', false],
  ['https://open.example/', false],
  ['https://github.com/', false],
  ['https://judged.example/', false],
])('%s is trusted: %s', async (url, expected) => {
  const trustedSites = 'siem.example splunk 127.0.0.1 s3.amazonaws.com open.example github.com judged.example';
  await set({ trustedSites: [...trustedSites.split(' '), 'HTTP://Kibana.example:5601/app'] });
  await give('malicious', 'judged.example');
  expect(await isTrusted(topAt(url))).toBe(expected);
});

test('a wildcard is refused, since trust covers no subdomain', async () => {
  await expect(set({ trustedSites: ['*.siem.example'] })).rejects.toThrow('Name each site in full');
});

test('a frame is trusted only within trusted frames, and its own claim can only restrict', async () => {
  await set({ trustedSites: ['siem.example'] });
  const other = 'https://other.example';
  const inner = { ...topAt(SIEM), ancestors: [SIEM], isTop: false };
  expect(await isTrusted(inner)).toBe(true);
  expect(await isTrusted({ ...inner, url: 'about:srcdoc' })).toBe(true);
  for (const change of [
    { origin: 'null' },
    { origin: other },
    { tabUrl: other },
    { ancestors: [other, SIEM] },
    { ancestors: ['null', SIEM] },
    { ancestors: [] },
  ])
    expect(await isTrusted({ ...inner, ...change }), JSON.stringify(change)).toBe(false);
});

test('a site cannot tell from its mode that it, or a page of it, was judged', async () => {
  const home = topAt('https://judged.example/');
  const popUp = { ...home, tabUrl: 'about:blank', url: 'about:blank' };
  const framed = { ...home, tabUrl: SIEM, ancestors: [SIEM], isTop: false };
  await give('malicious', 'judged.example', 'https://judged.example/x');
  await matching(async (matcher) => {
    expect(await noteIfListed(matcher, topAt('https://judged.example/x'))).toBe(false);
    for (const address of [home, popUp, framed]) expect(await frameMode(matcher, address)).toBe('on');
  });
});

test('a verdict does not lift the quiet of a site whose listed page was opened', async () => {
  await saveList({ name: 'Page', enabled: true, private: false }, [parseListed('https://host.example/kit')]);
  await matching((matcher) => noteIfListed(matcher, topAt('https://host.example/kit')));
  await give('malicious', 'host.example');
  expect(await matching((matcher) => frameMode(matcher, topAt('https://host.example/')))).toBe('quiet');
});
