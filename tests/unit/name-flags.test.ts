import { expect, test } from 'vitest';
import { fileContents } from '../../utils/export/contents';
import { isOrdinaryLink } from '../../utils/page/items';
import { listedIn } from './support/ticks';

const TEXT = 'Sign in. This is a note to you from northbank.example, by way of node1east.example and acme.example';

async function listed(text, ...hosts) {
  const links = hosts.map((host) => ({ target: `https://${host}/a`, start: 0, end: 7 }));
  return (await listedIn([{ text, links }])).rows;
}

const linkTo = async (host) => (await listed(TEXT, host)).find(({ isLinkOnly }) => isLinkOnly);

test.each([
  ['n0rthbank.example', 'Resembles northbank[.]example'],
  ['login.nortbank.test', 'Resembles northbank[.]example'],
  ['north-bank.example', 'Resembles northbank[.]example'],
  ['nrothbank.example', 'Resembles northbank[.]example'],
  ['northbenk.example', 'Resembles northbank[.]example'],
  ['nörthbänk.example', 'Resembles northbank[.]example'],
  ['www.northbank.example.login.test', 'Resembles northbank[.]example'],
  ['\u0430cme.example', 'Resembles acme[.]example · Mixes Latin and Cyrillic letters'],
  ['northbank-login.example', 'Resembles northbank[.]example'],
  ['secure-paypa1.example', 'Resembles paypal[.]com'],
  ['rnicrosoft.example', 'Resembles microsoft[.]com'],
  ['paypal.com.sign-in.test', 'Resembles paypal[.]com'],
  ['micosoft.example', 'Resembles microsoft[.]com'],
  ['vvhatsapp.example', 'Resembles whatsapp[.]com'],
  ['z00m.example', 'Resembles zoom[.]us'],
  ['paypa1.example', 'Resembles paypal[.]com'],
  ['аррӏе.example', 'Resembles apple[.]com · Its Cyrillic letters pass for Latin ones'],
  ['sh\u03bfp.other.example', 'Mixes Latin and Greek letters'],
])('a link to %s is a look-alike, and is not hidden', async (host, reason) => {
  const item = await linkTo(host);
  expect(item.nameFlag.reason).toBe(reason);
  expect(isOrdinaryLink(item)).toBe(false);
});

test.each(['bücher.example', 'пример.example', '日本語shop.example', 'почта.испытание.example'])(
  'a link to %s is marked as punycode, and not accused',
  async (host) => {
    const item = await linkTo(host);
    expect(item.nameFlag).toEqual({ unicode: host.replaceAll('.', '[.]') });
    expect(isOrdinaryLink(item)).toBe(false);
  },
);

test.each([
  'cdn.northbank.example',
  'northbank.test',
  'southbank.example',
  'node2east.example',
  'acne.example',
  'mall.example',
  '1s.example',
  'i12.example',
  'goggle.example',
])('a link to %s is ordinary', async (host) => expect(isOrdinaryLink(await linkTo(host))).toBe(true));

test('of two names that are both shown and linked, the odder is the copy, comes first and is exported as one', async () => {
  const items = await listed('Sign in northbank.example n0rthbank.example', 'northbank.example', 'n0rthbank.example');
  const exported = await fileContents({ name: 'a.eml', isWhole: true }, items, () => 'Body');
  expect(exported.items.map(({ indicator, context }) => [indicator.value, context])).toEqual([
    ['https://n0rthbank.example/a', 'Body · Look-alike: Resembles northbank[.]example'],
    ['n0rthbank.example', 'Body · Look-alike: Resembles northbank[.]example'],
    ['northbank.example', 'Body'],
    ['https://northbank.example/a', 'Body'],
  ]);
});

test.each([
  ['Sign in. The kit is at nortbank[.]example and n0rthbank[.]example', 'northbank.example'],
  ['Sign in. The phishing domain nortbank.example copies the site of a bank', 'northbank.example'],
  ['Sign in. Sender: alerts@nortbank.example', 'northbank.example'],
  ['Sign in.\nnortbank.example\nother.example', 'northbank.example'],
  ['Sign in. The kit is at northbank[.]test', 'northbank-group.example'],
  ['Sign in. The kit is at comerbank[.]example, and it copies cornerbank.example', 'cornerbank.example'],
  [
    'Sign in. Users who meant the domain northbank.example were phished.\nThey ended up at northbenk.example on Monday.',
    'northbank.example',
  ],
  [
    'Sign in. Phishing reached staff at modernbank.example today.\nOur colleague saw rnodernbank.example first of all.',
    'modernbank.example',
  ],
  ['Sign in. The kit is at lbank[.]example', '1bank.example'],
])('beside %j, the real %s is no look-alike', async (text, real) => {
  const items = await listed(text, real);
  expect(items.filter(({ indicator, nameFlag }) => nameFlag && indicator.value.includes(real))).toEqual([]);
});
