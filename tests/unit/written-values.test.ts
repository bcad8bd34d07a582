// A value is what the text says: never a piece of it, and never more.
import { expect, test } from 'vitest';
import { extractIndicators } from '../../utils/indicators';

const valuesIn = (text) => extractIndicators(text).map(({ value }) => value);

test.each([
  ['Block 198.51.100.0/24 today.', '198.51.100.0/24'],
  ['198.51.100[.]128/25,203.0.113.0/255.255.255.0', '198.51.100.128/25', '203.0.113.0/24'],
  ['from 2001:db8:40::/48.', '2001:db8:40::/48'],
  ['inetnum: 198.51.100.0 - 198.51.100.255', '198.51.100.0/24'],
  ['192.0.2.8-192.0.2.12 and 192.0.2.16–192.0.2.31', '192.0.2.8/30', '192.0.2.12', '192.0.2.16/28'],
  ['192.0.2.64 - 192.0.2.127, 2001:db8:0:1:0:0:0:0/64', '192.0.2.64/26', '2001:db8:0:1::/64'],
  ['Deny tcp src outside:198.51.100.128/25', '198.51.100.128'],
  // An interface, a port, one address, a path and a pair are no ranges.
  ['inet 198.51.100.7/24 and fe80::7/64', '198.51.100.7', 'fe80::7'],
  ['198.51.100.0/443 198.51.100.9/32', '198.51.100.0', '198.51.100.9'],
  ['198.51.100.0/24/a.sh', 'http://198.51.100.0/24/a.sh', '198.51.100.0'],
  ['192.0.2.1 - 203.0.113.9, 192.0.2.9-192.0.2.3', '192.0.2.1', '203.0.113.9', '192.0.2.9', '192.0.2.3'],
  ['12:00:01 192.0.2.4 - 192.0.2.90 GET', '192.0.2.4', '192.0.2.90'],
])('ranges: %s', (text, ...values) => expect(valuesIn(text)).toEqual(values));

test.each([
  ['hxxp://kit[.]test/downs.exe,file', 'http://kit.test/downs.exe', 'kit.test'],
  ['Go to https://i❤kit.shop.test/in', 'https://xn--ikit-lw4b.shop.test/in', 'xn--ikit-lw4b.shop.test'],
  ['https://kit.test👉next.test', 'https://kit.test/', 'kit.test', 'next.test'],
  ['n-%d.relay[.]test, %s.relay.test, {0}a.relay.test, $(id)-x.relay.test', ...Array(4).fill('relay.test')],
  ['on fast–parcel[.]test and fast−parcel.test', 'fast-parcel.test', 'fast-parcel.test'],
  ['C2–kit.test, one.test–two.test, 2019–kit.test', 'kit.test', 'one.test', 'two.test', 'kit.test'],
  ['Phishing–kit.test, the actor–one.test–was, a.ru–two.test', 'kit.test', 'one.test', 'a.ru', 'two.test'],
  ['A (3)www(3)kit(2)pl(0) and list.at(0)', 'www.kit.pl'],
  [
    'http://a.test/1/@http://b.test*https://c.test@http://d.test/',
    ...[
      'http://a.test/1/',
      'a.test',
      'http://b.test/',
      'b.test',
      'https://c.test/',
      'c.test',
      'http://d.test/',
      'd.test',
    ],
  ],
])('edges: %s', (text, ...values) => expect(valuesIn(text)).toEqual(values));

test.each([
  [`iwr ('ht'+'tp://fast-'+'kit.test/a')`, 'http://fast-kit.test/a', 'fast-kit.test'],
  [`u = "fast-k" & "it.te" & "st"`, 'fast-kit.test'],
  [`u = "http://fast-" +\n  'kit.test/a'`, 'http://fast-kit.test/a', 'fast-kit.test'],
  // Only a piece of the name is in the text.
  [`get(prefix + 'kit[.]test/a')`],
  [`get('kit.co' + ending)`],
  [`"one.test" + "two.test"`],
  [`"http://a.test/x" & "http://b.test/y"`, 'http://a.test/x', 'a.test', 'http://b.test/y', 'b.test'],
  [`"Invoice" & "kit.test" & others, "203.0.113.5" & "203.0.113.9"`, 'kit.test', '203.0.113.5', '203.0.113.9'],
  [`("${'a1'.repeat(16)}" & "${'b2'.repeat(16)}")`, 'a1'.repeat(16), 'b2'.repeat(16)],
  [`x = "http://kit.test" + path`, 'http://kit.test/', 'kit.test'],
  [`id + ".kit.test"`, 'kit.test'],
  [`"GET " + path + " from kit.test"`, 'kit.test'],
  [`?a="one.test"&b="two.test"`, 'one.test', 'two.test'],
])('strings that a script joins: %s', (text, ...values) => expect(valuesIn(text)).toEqual(values));
