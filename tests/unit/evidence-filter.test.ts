import { expect, test } from 'vitest';
import { inSlices } from '../../utils/base/slices';
import { choicesIn, NO_NARROWING, narrow } from '../../utils/evidence/analysis/narrowing';
import { SECTIONS } from '../../utils/providers/sections/enrichment';
import { linesOf } from '../../utils/providers/sections/observations';
import { readEnrichment } from '../../utils/providers/service/enrichment-reply';

const enrichment = readEnrichment(
  JSON.stringify({
    ips: ['192.0.2.5', '192.0.2.50'],
    protocol: [
      { IP: '192.0.2.5', Port: 8443, Fingerprint: ['tls', 'http'], SeenLast: '2026-02-01' },
      { IP: '2001:db8::5', Port: 22, Fingerprint: ['ssh'] },
    ],
    honeypot: [{ Tags: ['scan', 'brute force'], Ports: [22, 23] }],
    phishing: ['http://192.0.2.5/login.php', 'http://192.0.2.50/', 'https://u@[2001:DB8:0::5]:8443/'].map((URL) => ({
      URL,
    })),
  }),
);
const narrowed = (change) => inSlices(narrow(enrichment, { ...NO_NARROWING, ...change }, Date.now()));

test.each([
  ['192.0.2.5', 'http://192.0.2.5/login.php'],
  ['2001:db8::5', 'https://u@[2001:DB8:0::5]:8443/'],
])('the address %s keeps a URL that is on it', async (address, url) => {
  expect((await narrowed({ address })).phishing).toMatchObject([{ url }]);
});

test('an address that only a URL has can be chosen, and stays listed', async () => {
  expect((await inSlices(choicesIn({ ...enrichment, addresses: [] }))).address).toContain('192.0.2.50');
  expect((await narrowed({ protocol: 'phishing' })).addresses).toHaveLength(2);
});

test('each line of each row, typed as it is shown, finds that row', async () => {
  const shown = SECTIONS.flatMap((section) =>
    enrichment[section].flatMap((row) => Object.values(linesOf(section, row)).map((text) => ({ section, row, text }))),
  );
  expect(shown.map(({ text }) => text)).toContain('192[.]0[.]2[.]5:8443');
  for (const { section, row, text } of shown) expect((await narrowed({ text }))[section], text).toContain(row);
});

test('dates in the wrong order hide nothing', async () => {
  expect((await narrowed({ from: '2026-03-01', to: '2026-01-01' })).protocols).toHaveLength(2);
});
