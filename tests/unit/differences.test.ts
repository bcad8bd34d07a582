import { expect, test } from 'vitest';
import { differences } from '../../utils/providers/sections/differences';
import { readEnrichment } from '../../utils/providers/service/enrichment-reply';

const compare = (before, after) =>
  differences(readEnrichment(JSON.stringify(before)), readEnrichment(JSON.stringify(after)), 1, 2).sections;

const endpoint = { IP: '192.0.2.1', Port: 443 };

test.each([
  ['phishing', { URL: 'https://a.example/', Status: 200 }, { Status: 404 }, ['Status', '200', '404']],
  [
    'http',
    { ...endpoint, HeaderRaw: 'HTTP/1.1 200 OK\r\nServer: nginx' },
    { HeaderRaw: 'HTTP/1.1 200 OK\r\nServer: Caddy' },
    ['Headers', 'Server: nginx', 'Server: Caddy'],
  ],
  [
    'certificates',
    { HashHexedSha256: 'aa', Hostnames: 'a.example' },
    { Hostnames: 'a.example,b.example' },
    ['Hostnames', '', 'b[.]example'],
  ],
  [
    'certificates',
    { HashHexedSha256: 'aa', NotAfter: '2026-01-01' },
    { NotAfter: '2027-01-01' },
    ['Valid until', '2026-01-01T00:00:00Z', '2027-01-01T00:00:00Z'],
  ],
  ['jarm', { ScanIP: '192.0.2.1', JARM: 'aa' }, { JARM: 'bb' }, ['JARM', 'aa', 'bb']],
  ['malware', { Name: 'ReedLoader', Role: 'relay' }, { Role: 'panel' }, ['Role', 'relay', 'panel']],
  ['honeypot', { Tags: ['ssh'], SeenFirst: '2026-01-01' }, { Actor: 'Heron' }, ['Actor', '', 'Heron']],
])('a row of %s like %j that gets %j has changed in that field', (member, row, change, [name, before, after]) => {
  expect(compare({ [member]: [row] }, { [member]: [{ ...row, ...change }] })).toMatchObject([
    {
      added: { count: 0 },
      removed: { count: 0 },
      changed: { count: 1, examples: [{ fields: [{ name, before, after }] }] },
    },
  ]);
});

test('a second row that reads like the first is new, but new times and a new order are no change', () => {
  const row = { Tags: ['ssh', 'scan'], SeenFirst: '2026-01-01', SeenLast: '2026-01-02' };
  const later = { Tags: ['scan', 'ssh'], SeenFirst: '2026-03-01', SeenLast: '2026-03-02' };
  expect(compare({ honeypot: [row] }, { honeypot: [later] })).toEqual([]);
  expect(compare({ honeypot: [row] }, { honeypot: [row, row] })).toMatchObject([{ added: { count: 1 } }]);
});

test('a row about something else is new and not changed, and all are counted though few are named', () => {
  const pages = (name) => Array.from({ length: 9 }, (_, at) => ({ URL: `https://${name}.example/${at}` }));
  const [{ added, removed, changed }] = compare({ phishing: pages('a') }, { phishing: pages('b') });
  expect([added.count, removed.count, changed.count, added.examples.length]).toEqual([9, 9, 0, 5]);
});
