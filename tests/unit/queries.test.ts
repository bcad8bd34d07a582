import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { huntingFormats } from '../../utils/export/hunting';
import { canonical } from '../../utils/indicators/canonical';
import { DEFAULT_QUERY_FIELDS, withFields } from '../../utils/platform/settings/query-fields';
import { checkSettings } from '../../utils/platform/settings/store';
import { dossier, item } from './support/dossiers';
import { kqlHits } from './support/siems';

const SHA256 = 'ab'.repeat(32);
const formatOf = (label, fields = {}) => huntingFormats(fields).find((format) => format.label === label);
const contents = (values, more) =>
  dossier(
    values.map((value) => item(value, 'unlisted')),
    more,
  );
const written = (label, values, fields) => formatOf(label, fields).write(contents(values));
const rulesIn = (text) =>
  parseAllDocuments(text).map((rule) => {
    expect(rule.errors).toEqual([]);
    return rule.toJS();
  });

const MIXED = [
  'bad.example',
  '192.0.2.7',
  '198.51.100.0/24',
  'https://files.example/a#top',
  'from@mail.example',
  SHA256,
];

test('Sigma has a rule for each log source, and says what has none', () => {
  const rules = rulesIn(written('Sigma rule', MIXED));
  expect(rules.map(({ logsource }) => logsource.category)).toEqual([
    'dns',
    'proxy',
    'network_connection',
    'firewall',
    'process_creation',
  ]);
  expect(rules[0].detection).toEqual({
    selection: [{ query: ['bad.example'] }, { 'query|endswith': ['.bad.example'] }],
    condition: 'selection',
  });
  expect(rules[3].detection.selection).toContainEqual({ 'dst_ip|cidr': ['198.51.100.0/24'] });
  expect(rules[0].tags).toEqual(['tlp.amber']);
  const strict = formatOf('Sigma rule').write(contents(['bad.example'], { tlp: 'amber+strict' }));
  expect(rulesIn(strict)[0].tags).toEqual(['tlp.amber-strict']);
  expect(new Set(rules.map(({ id }) => id)).size).toBe(5);
  expect(formatOf('Sigma rule').leavesOut(contents(MIXED))).toEqual(['1 E-mail value']);
});

test("a certificate's hash is not sought as a file's", () => {
  const shared = contents([SHA256], { overlaps: [{ kind: 'certificate', value: SHA256, hosts: [] }] });
  expect(formatOf('Elastic (ECS)').write(shared)).toMatch(/^tls\.server\.hash\.sha256: \("(?:AB){32}"\)/);
  expect(() => formatOf('KQL for Defender').write(shared)).toThrow(
    'would be empty, as it leaves out 1 certificate value',
  );
});

test('a blocklist never widens a URL or a mailbox to its host, and blocks nothing muted', () => {
  const chosen = dossier([...contents(MIXED).items, item('cdn.example', 'muted')]);
  expect(formatOf('Hosts file').write(chosen)).toBe('0.0.0.0 bad.example\n');
  expect(formatOf('Hosts file').leavesOut(chosen)).toEqual([
    '5 values other than a domain',
    '1 benign or common value',
  ]);
  expect(formatOf('Plain list').write(chosen)).toBe(`${MIXED.join('\n')}\n`);
  expect(formatOf('Plain list').leavesOut(chosen)).toEqual(['1 benign or common value']);
});

test('too many values for a query are refused', () => {
  const names = Array.from({ length: 5001 }, (_, at) => `n${at}.example`);
  expect(() => written('SPL for Splunk', names)).toThrow('5,000');
});

test('field names are read as typed, and cannot carry syntax', () => {
  const typed = (name, text) => checkSettings({ queryFields: withFields({}, name, text) }).queryFields;
  expect(typed('splunk.ip', ' dest; src,')).toEqual({ 'splunk.ip': ['dest', 'src'] });
  expect(typed('sigma.url', '')).toEqual({ 'sigma.url': [] });
  expect(checkSettings({ queryFields: DEFAULT_QUERY_FIELDS }).queryFields).toEqual(DEFAULT_QUERY_FIELDS);
  expect(typed('splunk.ip', DEFAULT_QUERY_FIELDS['splunk.ip'].join(', '))).toEqual({});
  expect(() => typed('splunk.ip', 'dest|delete')).toThrow('"dest|delete" is not a field');
  expect(() => typed('defender.ip', 'RemoteIP')).toThrow('such as DeviceNetworkEvents.RemoteIP');
  expect(() => typed('qradar.ip', 'x')).toThrow('is not a language and a type');
});

const awkward = fc.string({ unit: fc.constantFrom(...'"\'\\`|*?()[]{}$#%&;:,/ \n\t\u0085\u2028é😀a1'), maxLength: 20 });

const awkwardValue = fc
  .tuple(fc.constantFrom('https://a.example/?', 'https://a.example/', 'tcp://a.example/', '@'), awkward)
  .map(([start, text]) => canonical(start === '@' ? `${text}@a.example` : start + text)?.indicator)
  .filter(Boolean);

const STRING = /"((?:[^"\\\n]|\\["\\])*)"/g;

const ONE_FIELD = Object.fromEntries(
  ['defender', 'splunk', 'elastic', 'sigma'].flatMap((name) =>
    ['url', 'email'].map((type) => [`${name}.${type}`, ['t.f']]),
  ),
);

/** The query for one value, or nothing if the format says that it leaves the value out. */
function queryFor(label, indicator, title = 'A case') {
  const format = formatOf(label, ONE_FIELD);
  const chosen = dossier([{ indicator, status: 'unlisted', listings: [] }], { title });
  return format.leavesOut(chosen).length ? undefined : format.write(chosen);
}

const sent = ({ type, value }) => (type === 'url' ? value.split('#')[0] : value);

test('in KQL a value stays one string, and the query finds it', () => {
  fc.assert(
    fc.property(awkwardValue, (indicator) => {
      const query = queryFor('KQL for Defender', indicator);
      fc.pre(query !== undefined);
      expect(kqlHits(query, { 't.f': sent(indicator) })).toEqual(['t.f']);
      expect(kqlHits(query, { 't.f': 'https://b.example/' })).toEqual([]);
    }),
    { numRuns: 60 },
  );
});

test.each([
  ['SPL for Splunk', /^index=\* \(\n {2}t\.f IN \(S(?:, S)*\)\n\)\n$/],
  ['Elastic (ECS)', /^t\.f: \(S(?: or S)*\)\n$/],
])('in %s a value stays one string, and reads back as itself', (label, shape) => {
  fc.assert(
    fc.property(awkwardValue, (indicator) => {
      const query = queryFor(label, indicator);
      fc.pre(query !== undefined);
      const strings = [...query.matchAll(STRING)].map(([, text]) => text.replace(/\\(.)/g, '$1'));
      expect(query.replace(STRING, 'S')).toMatch(shape);
      expect(strings).toContain(sent(indicator));
      if (label.startsWith('SPL')) expect(strings.join('\n')).not.toMatch(/(?<![?&])\*|\*./);
    }),
  );
});

test('in Sigma a value has no wildcard and reads back as itself, whatever the title is', () => {
  fc.assert(
    fc.property(awkwardValue, awkward, (indicator, title) => {
      const query = queryFor('Sigma rule', indicator, title);
      fc.pre(query !== undefined);
      const [rule, ...others] = rulesIn(query);
      expect(others).toEqual([]);
      const values = Object.values(rule.detection.selection[0])[0];
      for (const value of values) expect(value.replace(/\\[\\*?]/g, '')).not.toMatch(/[\\*?]/);
      expect(values.map((value) => value.replace(/\\(.)/g, '$1'))).toContain(sent(indicator));
    }),
  );
});

test('a plain list has one line for each value', () => {
  fc.assert(
    fc.property(awkwardValue, (indicator) => {
      const list = queryFor('Plain list', indicator);
      fc.pre(list !== undefined);
      expect(list.split(/[\n\r\u0085\u2028]/)).toEqual([indicator.value, '']);
    }),
  );
});
