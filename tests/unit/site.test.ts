import { beforeAll, expect, test } from 'vitest';
import { parseListed } from '../../utils/indicators/listed';
import { matching } from '../../utils/matching/matcher';
import { frameMode, siteOf } from '../../utils/page/site';
import { changeSettings } from '../../utils/platform/settings/store';
import { saveList } from '../../utils/sources/lists/store';
import { setMuteList } from './support/records';

const siteModes = {
  'on.example': 'on',
  'quiet.example': 'quiet',
  'off.example': 'off',
  'open.off.example': 'on',
  '192.0.2.1': 'off',
  'dotted.example.': 'off',
};

beforeAll(() => {
  const values = ['listed.example', 'listed.on.example', 'listed.off.example', 'allowed.example', 'host.example/bad'];
  return saveList(
    { name: 'Test', enabled: true, private: false },
    values.map((value) => parseListed(value)),
  );
});

async function withDefault(defaultSiteMode, work) {
  await changeSettings(() => ({ defaultSiteMode, siteModes }));
  await setMuteList(['allowed.example']);
  return matching(work);
}

test.each([
  ['https://plain.example/', 'on', 'on'],
  ['https://plain.example/', 'quiet', 'quiet'],
  ['https://plain.example/', 'off', 'off'],
  ['https://on.example/', 'off', 'on'],
  ['http://QUIET.example:8080/a?b', 'on', 'quiet'],
  ['https://a.b.off.example/', 'on', 'off'],
  ['https://a.open.off.example/', 'quiet', 'on'],
  ['https://takeoff.example/', 'on', 'on'],
  ['https://off.example.test/', 'on', 'on'],
  ['http://192.0.2.1/', 'on', 'off'],
  ['https://off.example./', 'on', 'off'],
  ['https://dotted.example./', 'on', 'off'],
  ['http://constructor/', 'quiet', 'quiet'],
])('%s, with the default %s, is %s', async (url, defaultMode, mode) => {
  expect(await withDefault(defaultMode, (matcher) => siteOf(matcher, url))).toMatchObject({ chosen: mode, mode });
});

test.each([
  ['listed.example', '/', 'known', 'on', 'quiet'],
  ['www.listed.example', '/', 'known', 'on', 'quiet'],
  ['listed.on.example', '/', 'known', 'on', 'quiet'],
  ['listed.off.example', '/', 'known', 'off', 'off'],
  ['host.example', '/bad', 'known', 'on', 'quiet'],
  ['host.example', '/other', 'related', 'on', 'on'],
  ['allowed.example', '/', 'muted', 'on', 'on'],
])('%s%s is %s, so with %s chosen it is %s', async (hostname, path, status, chosen, mode) => {
  const site = await withDefault('on', (matcher) => siteOf(matcher, `https://${hostname}${path}`));
  expect(site).toMatchObject({ hostname, assessment: { status }, chosen, mode });
});

test.each([undefined, 'about:blank', 'chrome://extensions/', 'file:///report.html'])('%s is no site', async (url) => {
  expect(await withDefault('on', async (matcher) => siteOf(matcher, url))).toBeUndefined();
});

test.each([
  ['https://plain.example/', 'https://plain.example/', 'on', 'on'],
  ['https://plain.example/', 'https://other.example/', 'on', 'on'],
  ['https://on.example/', 'https://other.example/', 'off', 'on'],
  ['https://quiet.example/', 'https://other.example/', 'on', 'quiet'],
  ['https://quiet.example/', 'about:srcdoc', 'on', 'quiet'],
  ['https://quiet.example/', 'https://on.example/', 'off', 'quiet'],
  ['https://quiet.example/', 'https://off.example/', 'on', 'off'],
  ['https://off.example/', 'https://quiet.example/', 'on', 'off'],
  ['https://off.example/', 'https://listed.example/', 'on', 'off'],
  ['https://plain.example/', 'https://quiet.example/', 'on', 'quiet'],
  ['https://plain.example/', 'https://off.example/', 'on', 'off'],
  ['https://plain.example/', 'https://listed.example/', 'on', 'quiet'],
  ['https://listed.example/', 'https://other.example/', 'on', 'quiet'],
  ['https://plain.example/', 'blob:https://listed.example/1', 'on', 'quiet'],
  ['https://on.example/', 'https://quiet.example/', 'quiet', 'quiet'],
  ['https://on.example/', 'https://off.example/', 'off', 'off'],
])('in a tab at %s, a frame at %s with the default %s is %s', async (tabUrl, frameUrl, defaultMode, mode) => {
  const address = { tabUrl, url: frameUrl, origin: new URL(frameUrl).origin, ancestors: [new URL(tabUrl).origin] };
  expect(await withDefault(defaultMode, (matcher) => frameMode(matcher, address))).toBe(mode);
});

const [PLAIN, LISTED, OFF, HOST] = ['plain', 'listed', 'off', 'host'].map((name) => `https://${name}.example`);

test.each([
  ['a blank pop-up of an ordinary site', 'about:blank', PLAIN, [], 'on'],
  ['a blank pop-up of a listed site', 'about:blank', LISTED, [], 'quiet'],
  ['a blank pop-up of a site with a listed URL', 'about:blank', HOST, [], 'quiet'],
  ['a blob tab of a site that is off', `blob:${OFF}/1`, OFF, [], 'off'],
  ['a sandboxed pop-up', 'about:blank', 'null', [], 'quiet'],
  ["a sandboxed frame in a listed site's pop-up", 'about:blank', 'null', [LISTED], 'quiet'],
  ["a sandboxed frame of the tab's page", `${PLAIN}/`, 'null', [PLAIN], 'on'],
  ["a listed frame's child", `${PLAIN}/`, LISTED, [LISTED, PLAIN], 'quiet'],
  ['the sandboxed child of a frame that is off', `${PLAIN}/`, 'null', [OFF, PLAIN], 'off'],
  ["a sandboxed frame's child", `${PLAIN}/`, 'null', ['null', PLAIN], 'quiet'],
])('%s takes its mode from who made it', async (_name, tabUrl, origin, ancestors, mode) => {
  const address = { tabUrl, url: ancestors.length ? 'about:srcdoc' : tabUrl, origin, ancestors };
  expect(await withDefault('on', (matcher) => frameMode(matcher, address))).toBe(mode);
});
