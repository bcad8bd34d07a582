// Log rows as each product's owner documents them. A field that starts with "!" must not hit, and every other must.
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { itemsOf } from '../../utils/export/dossier';
import { huntingFormats } from '../../utils/export/hunting';
import { withUrlHosts } from '../../utils/export/sought';
import { matching } from '../../utils/matching/matcher';
import { readValues } from '../../utils/matching/query';
import { changeSettings } from '../../utils/platform/settings/store';
import { dossier } from './support/dossiers';
import { setMuteList } from './support/records';
import { elasticHits, kqlHits, parseKql, sigmaHits, splHits } from './support/siems';

const [MD5, SHA1, SHA256] = [16, 20, 32].map((pairs) => 'ab'.repeat(pairs));
const SHARED = 'raw.githubusercontent.com';
const TEXT = `bad.example 192.0.2.7 198.51.100.0/24 2001:db8:40::/48 from@mail.example ${MD5} ${SHA1} ${SHA256}
https://files.example/a.zip#top http://203.0.113.5:81/b https://${SHARED}/kit/x.ps1`;

const formatOf = (label) => huntingFormats({}).find((format) => format.label === label);
const contentsOf = async (text) =>
  dossier([], await withUrlHosts({ items: await itemsOf(await matching((matcher) => readValues(matcher, text))) }));
const written = async (label, text = TEXT) => formatOf(label).write(await contentsOf(text));

describe.each([
  [
    'KQL for Defender',
    kqlHits,
    [
      { 'DeviceNetworkEvents.RemoteUrl': 'cdn.BAD.example', '!DeviceNetworkEvents.RemoteIP': '192.0.2.70' },
      { '!DeviceNetworkEvents.RemoteUrl': 'not-bad.example', 'DeviceNetworkEvents.RemoteIP': '::ffff:192.0.2.7' },
      { '!DeviceNetworkEvents.RemoteUrl': 'https://bad.example.other.test/?q=bad.example' },
      { 'DeviceNetworkEvents.RemoteUrl': 'files.example', 'DeviceNetworkEvents.RemoteIP': '::ffff:198.51.100.9' },
      { '!DeviceNetworkEvents.RemoteUrl': SHARED, 'DeviceNetworkEvents.RemoteIP': '203.0.113.5' },
      { 'DeviceNetworkEvents.RemoteIP': '2001:db8:40::9' },
      { 'DeviceFileEvents.FileOriginUrl': `https://${SHARED}/kit/x.ps1?token=1`, 'DeviceFileEvents.SHA1': SHA1 },
      { 'EmailEvents.SenderMailFromDomain': 'bad.example', '!EmailEvents.SenderFromDomain': 'mail.example' },
      { 'UrlClickEvents.Url': 'https://a@bad.example:8443/in', 'EmailAttachmentInfo.SHA256': SHA256 },
    ],
  ],
  [
    'KQL for Sentinel',
    kqlHits,
    [
      { '_Im_WebSession.Url': `${SHARED}/kit/x.ps1`, '_Im_WebSession.DstIpAddr': '203.0.113.5' },
      { '!_Im_WebSession.Url': `${SHARED}/other/x.ps1`, '_Im_Dns.DnsQuery': 'files.example.' },
      { '_Im_Dns.DnsResponseName': '192.0.2.7' },
      { '!_Im_Dns.DnsQuery': 'not-bad.example', '_Im_NetworkSession.SrcIpAddr': '198.51.100.200' },
      { '_Im_ProcessCreate.TargetProcessSHA256': SHA256.toUpperCase(), '_Im_FileEvent.TargetFileMD5': MD5 },
      { 'EmailUrlInfo.Url': `https://${SHARED}/kit/x.ps1`, 'EmailUrlInfo.UrlDomain': 'bad.example' },
    ],
  ],
  [
    'SPL for Splunk',
    splHits,
    [
      { url: `${SHARED}/kit/x.ps1`, '!dest': SHARED, '!src': '10.0.0.4' },
      { url: `https://${SHARED}/kit/x.ps1?token=1`, dest: '192.0.2.7' },
      { '!url': `https://${SHARED}/kit/x.ps1.txt`, dest: 'files.example', src: '198.51.100.9' },
      { query: 'a.bad.example', answer: '203.0.113.5' },
      { '!query': 'not-bad.example', answer: 'edge.bad.example' },
      { src_user: 'From@mail.example', return_addr: 'from@mail.example', file_hash: MD5 },
      { process_hash: `MD5=${'0'.repeat(32)},SHA256=${SHA256.toUpperCase()},IMPHASH=0` },
    ],
  ],
  [
    'Elastic (ECS)',
    elasticHits,
    [
      { 'url.original': `${SHARED}/kit/x.ps1`, '!url.domain': SHARED, 'destination.ip': '203.0.113.5' },
      { 'url.path': '/kit/x.ps1', 'url.domain': SHARED },
      { '!url.path': '/kit/x.ps1', '!url.domain': 'other.example' },
      { 'url.full': 'http://files.example/a.zip', 'url.registered_domain': 'bad.example' },
      { 'destination.registered_domain': 'bad.example', 'tls.client.server_name': 'files.example' },
      { 'dns.question.registered_domain': 'bad.example', 'dns.resolved_ip': '198.51.100.9' },
      { 'email.attachments.file.hash.sha256': SHA256, 'email.from.address': 'from@mail.example' },
    ],
  ],
  [
    'Sigma rule',
    sigmaHits,
    [
      { 'proxy.c-uri': '/kit/x.ps1', 'proxy.cs-host': SHARED },
      { '!proxy.c-uri': '/kit/x.ps1.txt', '!proxy.cs-host': SHARED },
      { 'proxy.cs-host': '203.0.113.5' },
      { '!proxy.c-uri': '/kit/x.ps1', '!proxy.cs-host': 'other.example' },
      { 'proxy.c-uri': `${SHARED}/kit/x.ps1?token=1`, 'dns.query': 'files.example' },
      { 'proxy.c-uri': `https://${SHARED}/kit/x.ps1`, '!dns.query': 'not-bad.example' },
      { 'firewall.dst_ip': '198.51.100.9', 'network_connection.DestinationHostname': 'a.bad.example' },
      { 'process_creation.Hashes': `MD5=0,SHA256=${SHA256.toUpperCase()},IMPHASH=0` },
      { '!process_creation.Hashes': `IMPHASH=${MD5}` },
    ],
  ],
])('%s', (label, hits, rows) => {
  test.each(rows)('hits as it should in %j', async (marked) => {
    const row = Object.fromEntries(Object.entries(marked).map(([name, value]) => [name.replace('!', ''), value]));
    expect(hits(await written(label), row)).toEqual(Object.keys(marked).filter((name) => name[0] !== '!'));
  });
});

test.each(['KQL for Defender', 'KQL for Sentinel'])(
  "Microsoft's parser reads %s of each kind of value",
  async (label) => {
    for (const value of TEXT.split(/\s/)) {
      const query = await written(label, value);
      expect(() => parseKql(query)).not.toThrow();
      expect(query).not.toContain('\n\n');
    }
    expect(() => parseKql('DeviceFileEvents | where Sha257 == ""')).toThrow('Sha257');
  },
);

test('Defender is told that a SHA-256 alone may miss', async () => {
  expect(await written('KQL for Defender', SHA256)).toMatch(/^\/\/ .*SHA-1/);
  expect(await written('KQL for Defender', SHA1)).not.toMatch(/^\/\//);
});

test("a Sigma rule for Windows's events says so", async () => {
  expect(await written('Sigma rule', SHA256)).toContain('  category: "process_creation"\n  product: windows\n');
  expect(await written('Sigma rule', 'https://a.example/b')).toMatch(/category: "proxy"\ndetection/);
});

test('an Elastic query is split into parts of at most 1,024 clauses, and the menu says so', async () => {
  const names = Array.from({ length: 400 }, (_, at) => `n${at}.example`);
  const contents = await contentsOf(names.join(' '));
  const parts = formatOf('Elastic (ECS)').write(contents).split('\n\n');
  expect(Math.max(...parts.map((part) => part.match(/"[^"]+"/g).length))).toBeLessThanOrEqual(1024);
  expect(names.filter((name) => !parts.some((part) => elasticHits(part, { 'url.domain': name }).length))).toEqual([]);
  expect(formatOf('Elastic (ECS)').remark(contents)).toContain(`${parts.length} queries`);
});

test("a URL's host is neither sought nor offered if it is shared, popular, muted or the user's own", async () => {
  await changeSettings(() => ({ neverSend: ['corp.example'] }));
  await setMuteList(['cdn.example']);
  const hosts = `kit.pages.dev files.example kit.tumblr.com www.kit.jetos.com kit.westus2.cloudapp.azure.com www.tumblr.com api.dropbox.com s3.eu-west-1.wasabisys.com bit.ly download.adobe.com wiki.corp.example cdn.example 10.0.0.4 bad.example`;
  const { urlHosts } = await contentsOf(`bad.example a@mail.example ${hosts.replace(/\S+/g, 'https://$&/a')}`);
  expect(urlHosts.map(({ value }) => value)).toEqual([
    'kit.pages.dev',
    'files.example',
    'kit.tumblr.com',
    'www.kit.jetos.com',
    'kit.westus2.cloudapp.azure.com',
  ]);
  await changeSettings(() => ({ neverSend: [] }));
  await setMuteList([]);
});

test.each([
  ['Domain list', 'bad.example', 'files.example'],
  ['Address list', '192.0.2.7 198.51.100.0/24 2001:db8:40::/48', '203.0.113.5'],
  ['Hosts file', '0.0.0.0 bad.example', '0.0.0.0 files.example'],
])('%s has the hosts of URLs only on request', async (label, own, added) => {
  const [format, contents] = [formatOf(label), await contentsOf(TEXT)];
  const words = (text) => text.trim().replaceAll('\n', ' ');
  expect(words(format.write(contents))).toBe(own);
  expect(format.hostsToAdd(contents)).toHaveLength(1);
  expect(words(format.write({ ...contents, blocksUrlHosts: true }))).toBe(`${own} ${added}`);
});

test('a list of URLs has them as a firewall sees them, and none that would block more than itself', async () => {
  const text = `${TEXT} https://app.example/#/kit https://app.example/a*b tcp://app.example:1/a https://app.example/`;
  expect((await written('URL list', text)).split('\n').sort()).toEqual(
    ['', '203.0.113.5:81/b', 'files.example/a.zip', `${SHARED}/kit/x.ps1`].sort(),
  );
});

test("Defender's indicators have its columns and its types, and at most 500 rows", async () => {
  const contents = { ...(await contentsOf(TEXT)), title: '=cmd|x' };
  const { data, meta } = Papa.parse(formatOf('Defender indicators').write(contents).trim(), { header: true });
  expect(meta.fields.join()).toBe(
    'IndicatorType,IndicatorValue,ExpirationTime,Action,Severity,Title,Description,RecommendedActions,RbacGroups,Category,MitreTechniques,GenerateAlert',
  );
  expect(data.map(({ IndicatorType }) => IndicatorType).join(' ')).toBe(
    'DomainName IpAddress FileMd5 FileSha1 FileSha256 Url Url Url',
  );
  expect(data[5]).toMatchObject({ IndicatorValue: 'https://files.example/a.zip', Action: 'Block', Title: "'=cmd|x" });
  expect(formatOf('Defender indicators').leavesOut(contents)).toEqual([
    '1 IPv4 range value',
    '1 IPv6 range value',
    '1 E-mail value',
  ]);
  const many = Array.from({ length: 501 }, (_, at) => `n${at}.example`).join(' ');
  expect(formatOf('Defender indicators').remark(await contentsOf(many))).toContain('500');
  await expect(written('Defender indicators', many)).rejects.toThrow('500');
});
