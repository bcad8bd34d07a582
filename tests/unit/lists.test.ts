import { expect, test } from 'vitest';
import { readListText } from '../../utils/sources/lists/read-list';

const [MD5, SHA1] = ['ab'.repeat(16), 'cd'.repeat(20)];
const CLEAN = ['bad.example', '192.0.2.1', 'http://bad.test/a', MD5, SHA1];

const ticked = async (text) =>
  (await readListText(text)).groups.flatMap(({ ticked, listings }) =>
    ticked ? listings.map(({ indicator }) => indicator.value) : [],
  );

const ROWS = [
  ['bad.example', 'domain', 'Seen by vendor.example', 'https://blog.example/1'],
  ['192.0.2.1', 'ip', 'A note', 'https://blog.example/2'],
  ['http://bad.test/a', 'url', '', 'https://blog.example/3'],
  [`"${MD5},${SHA1}"`, 'file', '"Two lines,\nand a comma"', 'https://blog.example/4'],
];
const table = (rows, delimiter = ',', end = '\n') => rows.map((row) => row.join(delimiter)).join(end);
const HEADER = ['value', 'type', 'description', 'reference'];
const csv = table([HEADER, ...ROWS]);
const plain = CLEAN.join('\n');

test.each(
  Object.entries({
    'a clean CSV': csv,
    semicolons: table([HEADER, ...ROWS], ';', '\r\n'),
    tabs: table([HEADER, ...ROWS], '\t', '\r'),
    'spaces after commas': table([HEADER, ...ROWS], ', '),
    'a sep= line': `sep=;\n${table([HEADER, ...ROWS], ';')}`,
    'a title with a link above the header': `Export from intel.example,,,\nSource,https://intel.example/report,,\n\n${csv}`,
    'a header in a comment': `# Made today\n# ${csv}`,
    'no header': table(ROWS.map((row) => row.slice(0, 3))),
    'an unknown header': table([['Wert', 'Typ', 'Notiz'], ...ROWS.map((row) => row.slice(0, 3))]),
    'the value in the last column': table([HEADER, ...ROWS].map((row) => row.toReversed())),
    'blank rows, comments and a repeated header': `${table([HEADER, ...ROWS.slice(0, 2)])}\n,,,\n\n# old.example,domain\n${table([HEADER, ...ROWS.slice(2)])}\n`,
    'a row that says it is a file name': `${csv}\nupdate.zip,filename,,`,
    'upper case and defanging': csv
      .replace('value', 'VALUE')
      .replace('bad.example', 'BAD[.]EXAMPLE')
      .replace('http://bad.', 'hxxp://bad[.]'),
    'plain text': plain,
    'one column with a header': `Indicator\n${plain}`,
    'plain text with a title, comments and notes': `From intel.example\n# old.example\n${plain.replace('\n', ' # see vendor.example\n')}\nSource: https://blog.example/1`,
    bullets: CLEAN.map((value) => `- ${value}`).join('\n'),
    'one line': CLEAN.join(', '),
    'one line with a final comma': `${CLEAN.join(', ')},`,
    'a JSON array of strings': JSON.stringify(CLEAN),
    'JSON in a fence, under a comment': `\`\`\`json\n// From intel.example\n${JSON.stringify([{ value: CLEAN[0], source: 'intel.example' }, ...CLEAN.slice(1).map((value) => ({ value }))], null, 1)}\n\`\`\``,
    'feed records': CLEAN.map((value) => JSON.stringify({ value })).join('\n'),
  }),
)('%s gives the clean result', async (_name, text) => expect(await ticked(text)).toEqual(CLEAN));

test('a hosts file gives its names, not its sinkhole', async () => {
  const text = '127.0.0.1\tlocalhost\n::1 localhost ip6-loopback\n0.0.0.0\tbad.example # a, b\n0.0.0.0 a.test b.test\n';
  expect(await ticked(text)).toEqual(['bad.example', 'a.test', 'b.test']);
});

test('prose gives what it mentions, less its references', async () => {
  expect(await ticked('The loader, setup.py, called bad.example and 192.0.2[.]1.\nSee https://blog.example/1')).toEqual(
    ['bad.example', '192.0.2.1'],
  );
});

test('a column for each type is all taken, and columns that may be anything are asked about', async () => {
  expect(await ticked(`domain,md5,filename\nbad.example,${MD5},a.zip\n,${SHA1},b.zip`)).toEqual([
    'bad.example',
    MD5,
    SHA1,
  ]);
  const { groups } = await readListText('src,dst\n192.0.2.1,198.51.100.1\n192.0.2.2,198.51.100.2');
  expect(groups).toMatchObject([
    { label: 'Column "src"', reason: 'unclear' },
    { label: 'Column "dst"', reason: 'unclear' },
  ]);
});

test('STIX patterns are read, less what is revoked, negated or a reference', async () => {
  const indicator = (pattern, more) => ({
    type: 'indicator',
    pattern_type: 'stix',
    pattern,
    external_references: [{ url: 'https://blog.example/1' }],
    ...more,
  });
  const objects = [
    indicator("[domain-name:value = 'bad.example' OR network-traffic:dst_ref.value='192.0.2.1']"),
    indicator(String.raw`[url:value = 'http://bad.test/it\'s']`),
    indicator(`[file:hashes.MD5 IN ('${MD5}') AND file:name = 'a.zip'] OR [file:hashes.'SHA-1' = '${SHA1}']`),
    indicator("[domain-name:value != 'fine.example' AND domain-name:value NOT = 'fine.test']"),
    indicator("[domain-name:value = 'revoked.example']", { revoked: true }),
    indicator("[domain-name:value = 'expired.example']", { valid_until: '2020-01-01T00:00:00Z' }),
    { type: 'domain-name', value: 'seen.example' },
  ];
  expect(await ticked(JSON.stringify({ type: 'bundle', objects }))).toEqual([
    'bad.example',
    '192.0.2.1',
    "http://bad.test/it's",
    MD5,
    SHA1,
  ]);
});

test('MISP attributes are read, also when none is flagged', async () => {
  const Attribute = [
    { type: 'domain|ip', value: 'bad.example|192.0.2.1' },
    { type: 'url', value: 'http://bad.test/a' },
    { type: 'link', value: 'https://blog.example/1' },
    { type: 'domain', value: 'deleted.example', deleted: true },
    { type: 'filename|md5', value: `a.zip|${MD5}` },
  ];
  const event = (to_ids) => ({
    Event: { info: 'Case', Attribute, Object: [{ Attribute: [{ type: 'sha1', value: SHA1, to_ids }] }] },
  });
  expect(await ticked(JSON.stringify({ response: [event(false)] }))).toEqual(CLEAN);
  expect(await ticked(JSON.stringify(event('1')))).toEqual([SHA1]);
});

test.each([
  ['', 'No domain'],
  ['setup.exe', '"setup.exe" is not an indicator'],
  ['PK\x03\x04\0\0', 'not a text file'],
  ['<html><p>bad.example</p>', 'a web page'],
  ['{\n"Event": {"Attribute": [', 'cut off'],
])('refuses %j', (text, message) => expect(readListText(text)).rejects.toThrow(message));
