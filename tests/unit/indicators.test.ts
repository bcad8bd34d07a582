import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractIndicators } from '../../utils/indicators';
import { canonical } from '../../utils/indicators/canonical';
import { defang } from '../../utils/indicators/defang';
import { parseListed } from '../../utils/indicators/listed';
import { refang } from '../../utils/indicators/refang';

const valuesIn = (text) => extractIndicators(text).map(({ value }) => value);
const spansIn = (text) => extractIndicators(text).map(({ start, end }) => text.slice(start, end));
const MD5 = 'd41d8cd98f00b204e9800998ecf8427e';

const CASES = {
  defanging: [
    ['bad[DOT]example(.)com', 'bad.example.com'],
    ['bad [.] example [.] com', 'bad.example.com'],
    ['[https]://bad[.]example/a', 'https://bad.example/a', 'bad.example'],
    ['HXXPS[:]//bad[.]example[/]a', 'https://bad.example/a', 'bad.example'],
    ['hxxp[s]://bad.example', 'https://bad.example/', 'bad.example'],
    ['fxp://192.0.2[.]1/a', 'ftp://192.0.2.1/a', '192.0.2.1'],
    ['Bob [AT] bad{dot}example', 'bob@bad.example', 'bad.example'],
    ['2001[:]db8[:][:]1', '2001:db8::1'],
    ['setup[.]py', 'setup.py'],
  ],
  'whole names': [
    ['bücher.example.com', 'xn--bcher-kva.example.com'],
    ['sys_update.example.net _dmarc.example.com', 'sys_update.example.net', '_dmarc.example.com'],
    ['a bad.example.com-based kit', 'bad.example.com'],
    ['bad.example.com-login.example.net', 'bad.example.com-login.example.net'],
    ['bad.example.com.It was bad[.]test[.] Next', 'bad.example.com', 'bad.test'],
    ['域名-bad[.]example[.]com.攻击者', 'bad.example.com'],
    ['at http://bad.example/a.[1]', 'http://bad.example/a', 'bad.example'],
    ['*.bad.example, then...bad.test.', 'bad.example', 'bad.test'],
    [`${MD5}.cdn.example`, `${MD5}.cdn.example`],
    ["mail o'brien.x+tag@bad.example's owner", "o'brien.x+tag@bad.example", 'bad.example'],
    ['https://bank.example@bad.example/', 'https://bank.example@bad.example/', 'bad.example'],
    ['xn--bcher-kva.example abcdefgh.onion', 'xn--bcher-kva.example', 'abcdefgh.onion'],
  ],
  'logs, JSON, CSV and code': [
    ['src=192.0.2.1:443 dst=outside:198.51.100.2/8443', '192.0.2.1', '198.51.100.2'],
    ['192.0.2.1-203.0.113.9 192.000.002.010', '192.0.2.1', '203.0.113.9', '192.0.2.10'],
    ['src:2001:DB8:0::1, [2001:db8::2]:443 and 2001:db8::3.', '2001:db8::1', '2001:db8::2', '2001:db8::3'],
    ['http://[2001:db8::1]:8080/a', 'http://[2001:db8::1]:8080/a', '2001:db8::1'],
    [
      String.raw`{"u":"http:\/\/bad.example\/a?b=1\u0026c=2","m":"x\nbad.test"}`,
      'http://bad.example/a?b=1&c=2',
      'bad.example',
      'bad.test',
    ],
    ['http://bad.example/a,2026-01-01,loader', 'http://bad.example/a', 'bad.example'],
    ['x;http://bad.example/a;y', 'http://bad.example/a', 'bad.example'],
    ["get('http://bad.example/a?x=1,2','b')", 'http://bad.example/a?x=1,2', 'bad.example'],
    [String.raw`\\files.bad.example\share`, 'files.bad.example'],
    [`md5=${MD5.toUpperCase()};${MD5}.exe`, MD5, MD5],
    ['ldap://BAD.example:1389/a', 'ldap://bad.example:1389/a', 'bad.example'],
    [String.raw`\\192.0.2.1@80\a\b.dll \\bad.example@SSL\a\b.dll`, '192.0.2.1', 'bad.example'],
    [
      `GET /r?u=https%3A%2F%2Fbad.example%2Fa&c=wget%20192.0.2.1&h=%22${MD5}%22`,
      'https://bad.example/a',
      'bad.example',
      '192.0.2.1',
      MD5,
    ],
    ['\x1b[1;31mbad\x1b[0m.example', 'bad.example'],
    ['IP 192.0.2.1.443 > 198.51.100.2.51234: HIER_DIRECT/203.0.113.5', '192.0.2.1', '198.51.100.2', '203.0.113.5'],
    ['wget http://bad.example/a.sh;chmod', 'http://bad.example/a.sh', 'bad.example'],
    ['curl http://bad.example/a;id=1&&sh', 'http://bad.example/a;id=1', 'bad.example'],
    ['tftp://192.0.2.1/a news://bad.example', 'tftp://192.0.2.1/a', '192.0.2.1', 'bad.example'],
    ['ssh root@192.0.2.1', '192.0.2.1'],
    ['12:30:45:bad.example', 'bad.example'],
  ],
  'Markdown and typography': [
    ['[bad.example](https://bad.test/a_(b))', 'bad.example', 'https://bad.test/a_(b)', 'bad.test'],
    [
      '_bad.example_ **http://bad.test/a** `bad.invalid`',
      'bad.example',
      'http://bad.test/a',
      'bad.test',
      'bad.invalid',
    ],
    ['“http://bad.example/a”—or «bad.test»', 'http://bad.example/a', 'bad.example', 'bad.test'],
    ['b\u200bad.ex\u00adample ｂａｄ．ｔｅｓｔ bad。invalid', 'bad.example', 'bad.test', 'bad.invalid'],
  ],
  'no spaces': [
    ['恶意域名bad.example.com解析到192.0.2.1。然后', 'bad.example.com', '192.0.2.1'],
    ['攻撃者はhttp://bad.example/a.exeからダウンロード', 'http://bad.example/a.exe', 'bad.example'],
    ['bad.example에서 โดเมนbad.testถูก', 'bad.example', 'bad.test'],
    ['bad.example。bad.test，192.0.2.1。192.0.2.2', 'bad.example', 'bad.test', '192.0.2.1', '192.0.2.2'],
  ],
  'no scheme': [
    ['see bad.example/raw/abc.', 'http://bad.example/raw/abc', 'bad.example'],
    ['192.0.2.1:8080/gate.php', 'http://192.0.2.1:8080/gate.php', '192.0.2.1'],
  ],
  nothing: [
    ['seen 09:41:27 UTC'],
    ['999.10.10.10 1.3.6.1.4.1 00:1a:2b:3c:4d:5e'],
    ['run setup.py, install.sh or README.md'],
    ['Chrome/120.0.0.0 version 1.2.3.4 v1.2.3.4'],
    ['event.target user.name logger.info("x") /a/.test(b) std::cout a[1::2]'],
    [String.raw`C:\Windows\command.com`],
    [`0x${MD5}00000000 ${MD5}0`],
    ['e.g. this, i.e. that. It ended.Now what'],
  ],
};

describe.each(Object.entries(CASES))('%s', (_kind, cases) => {
  test.each(cases)('%s', (text, ...values) => expect(valuesIn(text)).toEqual(values));
});

// A quick search picks the places at which the disguises are tried, and has to know how each one starts.
test.each([
  ...['[.]', '(.)', '{.}', '( . )', '\\[.\\]', '(\\.)', '[dot]', '(Dot)', '{ DOT }', '［.］', '[．]', '<.>', '[[.]]']
    .concat('[.', '.]', '.)', '\\.', '\\u002e', '．', '。', '｡')
    .concat([...'\xad\u200b\u202e\u2069\ufeff', '\x1b[0m', '\\e[0m', "' + '", '"+"'].map((sign) => `${sign}.`))
    .map((dot) => [`a${dot}com`, 'a.com']),
  ...['hxxp', 'HXTP', 'htxp', 'h**p', 'h__p', 'h[xx]p', '(http)', '[h]ttp', 'http[]'].map((scheme) => [
    `${scheme}://`,
    'http://',
  ]),
  ...['(at)', '{AT}', '(@)', '[@[', '＠'].map((at) => [`a${at}b`, 'a@b']),
  ['FXP://', 'ftp://'],
  ['(ldaps):', 'ldaps:'],
  ['a(:)(/)(?)(-)<:>', 'a:/?-:'],
  ['(3)bad(7)example(0)', '.bad.example(0)'],
  ['a@b DOT com', 'a@b.com'],
  ['a\u2010b\u2212c.com', 'a-b-c.com'],
  [`${MD5.slice(0, 20).toUpperCase()}\n${MD5.slice(20)}`, MD5.slice(0, 20).toUpperCase() + MD5.slice(20)],
])('%j is refanged', (written, plain) => expect(refang(written).text).toBe(plain));

test('offsets point into the original text, and a host has its own', () => {
  expect(spansIn('a[.]test, then hxxps[://]b\u200bad[.]example[/]x!')).toEqual([
    'a[.]test',
    'hxxps[://]b\u200bad[.]example[/]x',
    'b\u200bad[.]example',
  ]);
});

test.each([
  ['https://gateway.example/?url=https%3A%2F%2Fbad.example%2Fa%3Fb%3D1&data=5', 'https://bad.example/a?b=1'],
  [
    'https://a.example/r?q=https%3A%2F%2Fb.example%2Fr%3Fu%3Dhttp%253A%252F%252Fbad.example%252Fa',
    'http://bad.example/a',
  ],
  ['https://hide.example/?https://bad.example/a?b=1', 'https://bad.example/a?b=1'],
  [
    'https://urldefense.proofpoint.com/v2/url?u=https-3A__bad.example_a-2Db-3Fc-3D1&d=Dw',
    'https://bad.example/a-b?c=1',
  ],
  ['https://urldefense.com/v3/__https://bad.example/a*b?c=**Ad__;Kysr!!x$', 'https://bad.example/a+b?c=++d'],
])('unwraps %s', (text, inner) => expect(valuesIn(text)).toEqual(expect.arrayContaining([inner, 'bad.example'])));

test.each([
  [' "BAD[.]example." ', 'bad.example'],
  ['*.bad.example', 'bad.example'],
  ['setup.zip', 'setup.zip'],
  ['203.0.113.9:443', '203.0.113.9'],
  ['[2001:db8::0:1]:443', '2001:db8::1'],
  ['203.0.113.9/32', '203.0.113.9'],
  ['203.0.113.0/24', '203.0.113.0/24'],
  ['192.0.2.1/k.php?t=<a b>', 'http://192.0.2.1/k.php?t=%3Ca%20b%3E'],
  ['wss://bad.example/ws ', 'wss://bad.example/ws'],
  ['javascript:alert(1)', undefined],
  ['loader.exe', undefined],
  ['com', undefined],
])('a listed %j is %j', (text, value) => expect(parseListed(text)?.indicator.value).toBe(value));

describe('properties', () => {
  const label = fc.stringMatching(/^[a-z][a-z0-9]{0,8}(-[a-z0-9]{1,4})?$/);
  const domain = fc
    .tuple(fc.array(label, { minLength: 1, maxLength: 3 }), fc.constantFrom('example', 'test', 'example.com'))
    .map((parts) => parts.flat().join('.'));
  const ipv6 = fc
    .array(fc.integer({ min: 0, max: 0xffff }), { minLength: 6, maxLength: 6 })
    .map((groups) => `2001:db8:${groups.map((group) => group.toString(16)).join(':')}`);
  const indicator = fc
    .oneof(
      domain,
      fc.ipV4(),
      ipv6,
      fc.tuple(label, domain).map((parts) => parts.join('@')),
      fc
        .tuple(fc.constantFrom('http', 'https', 'ftp', 'wss'), domain, label)
        .map(([scheme, host, path]) => `${scheme}://${host}/${path}.php?a=${path}`),
      fc.constantFrom(32, 40, 64, 128).chain((length) => fc.stringMatching(new RegExp(`^a[0-9a-f]{${length - 1}}$`))),
    )
    .map((text) => parseListed(text).indicator);
  const pieces = fc.constantFrom(
    ...'a|1|.|[.]|:|::|/|://|http|hxxp|@| [at] |-|_|\\|\u200b|。|例|(|)| |example|com|192.0.2.1|?u=|%2F'.split('|'),
    MD5,
  );
  const noise = fc.array(pieces, { maxLength: 40 }).map((parts) => parts.join(''));

  test('defang, then extract, gives the value back', () => {
    fc.assert(
      fc.property(indicator, fc.constantFrom(' ', '"', '\n', '（'), (value, edge) => {
        const text = `seen${edge}${defang(value)}${edge}there`;
        expect(extractIndicators(text)[0]).toEqual({ ...value, start: 5, end: text.length - 6 });
      }),
    );
  });

  test('an IPv6 address is spelled as the URL parser spells it', () => {
    fc.assert(
      fc.property(fc.ipV6(), (text) => {
        expect(parseListed(text)?.indicator.value).toBe(URL.parse(`http://[${text}]`)?.hostname.slice(1, -1));
      }),
      { numRuns: 2000 },
    );
  });

  test('a URL is spelled as the URL parser spells it', () => {
    const tail = fc.array(fc.constantFrom(...'a|B|/|.|..|%2e|?|=|&|#|-|_|^|é'.split('|')), { maxLength: 8 });
    fc.assert(
      fc.property(fc.constantFrom('bad.example', 'Bad.example', 'bad.example:443'), tail, (host, pieces) => {
        const url = `https://${host}/${pieces.join('')}`;
        expect(canonical(url).indicator.value).toBe(new URL(url).href);
      }),
      { numRuns: 1000 },
    );
  });

  test('canonical form is idempotent, and offsets are in range', () => {
    fc.assert(
      fc.property(noise, (text) => {
        for (const { type, value, start, end } of extractIndicators(text)) {
          expect(0 <= start && start < end && end <= text.length).toBe(true);
          if (type !== 'url') expect(parseListed(value).indicator).toEqual({ type, value });
          else expect(new URL(value).href).toBe(value);
        }
      }),
      { numRuns: 3000 },
    );
  });
});

test('disguises that touch or overlap leave the offsets of what follows right', () => {
  const piece = fc.constantFrom('[.]', '<.>', '(dot)', '[@]', '.)', '.]', '\\.', '.', ' ', '25', 'com', 'a', '\u200b');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
      const text = `${pieces.join('')}, then bad.example`;
      const { start, end } = extractIndicators(text).at(-1);
      expect(text.slice(start, end)).toBe('bad.example');
    }),
    { numRuns: 3000 },
  );
});
