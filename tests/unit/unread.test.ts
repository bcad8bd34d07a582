import { expect, test } from 'vitest';
import { fakeBrowser } from 'wxt/testing/fake-browser';
import { openHistory } from '../../utils/cases/evidence';
import { statsFor } from '../../utils/evidence/stats/refresh';
import { changeSettings } from '../../utils/platform/settings/store';
import { readEnrichment } from '../../utils/providers/service/enrichment-reply';
import { saveKey } from '../../utils/service/key';
import { syncFeed } from '../../utils/sources/feed/sync';
import { loadFeed } from '../../utils/sources/load';
import { diagnostics } from '../../utils/worker/diagnostics/summary';
import { ask } from './support/answers';
import { serve, stubRequestRules } from './support/network';

const unreadIn = (wire) => readEnrichment(JSON.stringify(wire)).unread;

test('what cannot be read is counted by field, and costs only that field', () => {
  const enrichment = readEnrichment(
    JSON.stringify({
      ips: ['192.0.2.1', { ip: '192.0.2.2' }],
      certificates: [{ NotBefore: '10/01/2026', IsCA: 'maybe', Serial: '7' }, { NotBefore: 'Monday' }, 'a row?'],
      honeypot: [{ Ports: [22, 'ssh'], Score: 9 }],
      malware: [{ Anything: 'is shown', SeenLast: 'lately' }],
      jarm: { JARM: 'not in an array' },
      whois: { registrar: 'A' },
    }),
  );
  expect(enrichment.unread).toEqual({
    ips: 1,
    certificates: 1,
    'certificates.NotBefore': 2,
    'certificates.IsCA': 1,
    'honeypot.Ports': 1,
    'honeypot.Score (unknown)': 1,
    'malware.SeenLast': 1,
    jarm: 1,
    'whois (unknown)': 1,
  });
  expect([enrichment.certificates[0].serial, enrichment.honeypot[0].ports]).toEqual(['7', [22]]);
});

test('a blank, and a date that stands for "unknown", are not unread', () => {
  const row = { SeenFirst: '0001-01-01T00:00:00Z', SeenLast: 0, Port: null, IP: ' ', Keys: [[null]], Extra: [] };
  expect(unreadIn({ ssh: [row, null, { Port: 'x' }], http: null, jarm: {} })).toEqual({ 'ssh.Port': 1 });
});

test('the names of unknown members are bounded, and one that may be a value is not kept', () => {
  const values = ['bad.example', '192.0.2.1', 'ab'.repeat(16), 'x'.repeat(500), 'k3y9f8a7s6', 'two words'];
  expect(unreadIn({ ips: [], ...Object.fromEntries(values.map((name) => [name, 1])) })).toEqual({ '… (unknown)': 6 });
  const many = unreadIn({ ips: [], ...Object.fromEntries(Array.from({ length: 500 }, (_, at) => [`n${at}`, 1])) });
  expect([Object.keys(many).length, many['… (unknown)']]).toEqual([21, 480]);
});

test('an error beside empty members is an error', () => {
  expect(() => readEnrichment('{"ips":[],"error":"quota spent"}')).toThrow('quota spent');
});

test('the feed counts each record, and the diagnostics name the fields of all three replies but no value', async () => {
  const record = {
    published_at: 'SECRET day',
    tlp: 'SECRET',
    threat_actor: { name: 'A', meta: { victims: [{ a: 1 }] } },
  };
  const feed = [
    { value: 'a.example', ...record },
    { value: 'b.example', ...record },
    { value: 'c.example', threat_actor: ['SECRET'], malware_name: { name: 'SECRET' } },
  ];
  const replies = {
    feeds: feed,
    attackcapture: { tags: [{ name: 'a', count: 'SECRET' }] },
    enrich: { http: [{ SeenLast: 'SECRET' }], opensesame: 1 },
  };
  stubRequestRules();
  fakeBrowser.runtime.getManifest = () => ({ version: '1' });
  const { url } = await serve((response, { path }) => response.end(JSON.stringify(replies[path.split('/')[2]])));
  await changeSettings(() => ({ serviceAddress: url }));
  await saveKey({ origin: url, key: 'opensesame', temporary: false });
  const history = openHistory({ origin: url, isPrivateWindow: false });
  await syncFeed();
  await ask(history, { type: 'domain', value: 'a.example' }, Date.now());
  expect((await statsFor({ days: 1 }, history, Date.now())).unread).toEqual({ 'tags.count': 1 });
  expect((await loadFeed(url)).unread).toEqual({
    published_at: 2,
    'tlp (unknown)': 2,
    'threat_actor.meta.victims': 2,
    threat_actor: 1,
    malware_name: 1,
  });
  const text = await diagnostics();
  for (const line of ['Feed: published_at × 2', 'Statistics: tags.count × 1', 'Lookups: http.SeenLast × 1'])
    expect(text).toContain(line);
  expect(text).not.toMatch(/SECRET|opensesame|\.example/);
});
