import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failed } from '../../utils/base/failure';
import { DAY } from '../../utils/base/time';
import { DEFAULT_SETTINGS } from '../../utils/platform/settings/schema';
import { serverFor, withUnlisted } from '../../utils/providers/rdap/bootstrap';
import { readRecord } from '../../utils/providers/rdap/read-record';
import { registeredName, summarise } from '../../utils/providers/rdap/summary';
import { dossier, formatOf, item, written } from './support/dossiers';
import { domainReply, entity, hostOf } from './support/registry';

const read = (json, name = 'lure.example') => readRecord(json, registeredName(hostOf(name)), 'The registry');

const abuseDesk = entity(
  ['abuse'],
  [
    ['fn', {}, 'text', ''],
    ['tel', { type: 'fax' }, 'uri', 'tel:+1.5550199'],
    ['tel', { type: ['work', 'voice'] }, 'uri', 'tel:+1.5550100'],
    ['email', {}, 'text', 'abuse@names.example'],
    ['email', { type: 'abuse' }, 'text', 'abuse@names.example'],
  ],
);

test("a domain's record, with the abuse contact inside its registrar", () => {
  const record = read({
    objectClassName: 'domain',
    ldhName: 'LURE.EXAMPLE.',
    status: ['client hold'],
    events: [
      { eventAction: 'last update of RDAP database', eventDate: '2026-03-01T00:00:00Z' },
      { eventAction: 'registration', eventDate: '2026-01-02T10:00:00.123456-05:00' },
      { eventAction: 'expiration', eventDate: '2027-01-02T15:00:00Z' },
    ],
    nameservers: [{ ldhName: 'NS1.HOST.EXAMPLE.' }, { ldhName: 'ns1.host.example' }],
    entities: [entity(['registrar'], [['fn', {}, 'text', 'Names\u202e\nLtd']], { entities: [abuseDesk] })],
  });
  expect(record).toEqual({
    registeredAt: Date.parse('2026-01-02T15:00:00.123Z'),
    expiresAt: Date.parse('2027-01-02T15:00:00Z'),
    registrar: 'Names Ltd',
    nameServers: ['ns1.host.example'],
    statuses: ['client hold'],
    abuseContacts: ['abuse@names.example', '+1.5550100'],
  });
});

test("a contact's date is not the domain's, and a registrar with no card goes by its handle", () => {
  const { events } = domainReply('lure.example');
  const record = read({ objectClassName: 'domain', entities: [{ roles: ['registrar'], handle: 'REG-1', events }] });
  expect(record).toMatchObject({ registeredAt: undefined, registrar: 'REG-1' });
});

test.each([
  ['192.0.2.0', '192.0.2.255', '192.0.2.0/24'],
  ['192.0.2.0', '192.0.2.191', '192.0.2.0 - 192.0.2.191'],
  ['2001:db8::', '2001:db8:ffff:ffff:ffff:ffff:ffff:ffff', '2001:db8::/32'],
])('a network from %s to %s', (startAddress, endAddress, range) => {
  const holder = (name, kind) =>
    entity(
      ['registrant'],
      [
        ['fn', {}, 'text', name],
        ['kind', {}, 'text', kind],
      ],
    );
  const entities = [holder('HOST-MNT', 'individual'), holder('Hosting BV', 'org'), abuseDesk];
  const reply = { objectClassName: 'ip network', name: 'NET-1', country: 'nl', startAddress, endAddress, entities };
  expect(read(reply, startAddress)).toMatchObject({ network: 'NET-1', holder: 'Hosting BV', country: 'NL', range });
});

test.each([
  [
    {
      remarks: [
        { title: 'remarks', description: ['---'] },
        { title: 'description', description: ['Hosting Pty', 'Perth'] },
      ],
    },
    'Hosting Pty',
  ],
  [{ entities: ['HOST-MNT', 'ORG-HB1-TEST'].map((handle) => ({ roles: ['registrant'], handle })) }, 'ORG-HB1-TEST'],
  [{ remarks: [{ description: ['Zurich'] }], entities: [{ roles: ['registrant'], handle: 'HOST-MNT' }] }, undefined],
])('the holder of a network whose registrant has no name (%#)', (more, holder) => {
  expect(read({ objectClassName: 'ip network', ...more }, '192.0.2.1').holder).toBe(holder);
});

test('a domain that was registered again two days ago is young', () => {
  const now = Date.UTC(2026, 5, 3);
  const events = [
    { eventAction: 'registration', eventDate: '2009-01-01T00:00:00Z' },
    { eventAction: 'reregistration', eventDate: '2026-06-01T00:00:00Z' },
  ];
  const { alert, headline } = summarise(read({ objectClassName: 'domain', events }), hostOf('lure.example'), now);
  expect([alert?.text, headline]).toEqual([
    'The domain was registered again in the last 30 days.',
    'Registered again 2 days ago',
  ]);
});

test("a country suffix that IANA's list lacks has its own server, unless the list is a mirror's", () => {
  const serverOf = (services, folder) => serverFor(withUnlisted(services, folder), hostOf('example.de'));
  const iana = DEFAULT_SETTINGS.rdapBootstrapAddress;
  expect(serverOf([], iana)).toBe('https://rdap.denic.de/');
  expect(serverOf([[['de'], ['https://rdap.example/']]], iana)).toBe('https://rdap.example/');
  expect(() => serverOf([], 'https://mirror.example/')).toThrow('no RDAP server');
});

test('what cannot be read is counted, and a record is bounded', () => {
  const record = read({
    objectClassName: 'domain',
    events: [{ eventAction: 'registration', eventDate: 'last week' }],
    nameservers: 'ns1',
    status: Array.from({ length: 5000 }, (_, at) => `${at} ${'x'.repeat(1000)}`),
  });
  expect(record.unreadFields).toBe(2);
  expect(JSON.stringify(record).length).toBeLessThan(4000);
});

test.each([[{}], [[]], [null], [{ errorCode: 500 }], [domainReply('other.example')], [{ objectClassName: 'entity' }]])(
  '%j is not the record that was asked for',
  (json) => expect(() => read(json)).toThrow('not the record'),
);

test('no reply makes the reader throw anything but a failure', () => {
  const names = ['ldhName', 'events', 'entities', 'nameservers', 'status', 'startAddress', 'endAddress'];
  const members = fc.dictionary(fc.constantFrom(...names), fc.jsonValue());
  const card = fc.record({ roles: fc.constant(['abuse']), vcardArray: fc.jsonValue() });
  fc.assert(
    fc.property(members, fc.array(card), (more, entities) => {
      try {
        read({ objectClassName: 'ip network', entities, ...more }, '192.0.2.1');
      } catch (error) {
        expect(error).toBeInstanceOf(Failed);
      }
    }),
  );
});

const NOW = Date.UTC(2026, 1, 1);

const recordOf = (days) => ({
  registeredAt: NOW - days * DAY,
  registrar: 'Names Ltd',
  nameServers: ['ns1.host.example'],
  statuses: [],
  abuseContacts: [],
});

const registered = (days) => ({
  answers: [{ provider: 'rdap', answer: { at: NOW, server: 'rdap.example', hasData: true, facts: recordOf(days) } }],
});

test.each([
  ['lure.example', 3, 'The domain was registered in the last 30 days.'],
  ['lure.example', -0.1, 'The domain was registered in the last 30 days.'],
  ['lure.example', 29.9, 'The domain was registered in the last 30 days.'],
  ['login.lure.example', 1, 'Its domain lure[.]example was registered in the last 30 days.'],
  ['lure.example', 30, undefined],
  ['lure.example', -400, undefined],
  ['made-up-tenant.github.io', 3, undefined],
  ['192.0.2.1', 3, undefined],
])('the finding on %s at %d days', (host, days, text) => {
  expect(summarise(recordOf(days), hostOf(host), NOW).alert?.text).toBe(text);
});

test("a tenant is not given its shared host's age", () => {
  expect(summarise(recordOf(4000), hostOf('made-up-tenant.github.io'), NOW).headline).toBe(
    'A tenant of github[.]io, of unknown age',
  );
  const contents = dossier([item('made-up-tenant.github.io', 'unlisted', registered(4000))]);
  expect(written('CSV', contents)).toContain(',result,github.io,shared-host,2026-02-01T00:00:00Z,,,Names Ltd,');
  expect(written('MISP event', contents)).toContain("says nothing of this tenant's age");
});

test.each(['Markdown', 'CSV', 'JSON', 'STIX 2.1', 'MISP event'])('%s has a registration, or why not', (format) => {
  const failed = { provider: 'rdap', failure: { message: 'It was down' } };
  const text = written(
    format,
    dossier([item('a.example', 'unlisted', registered(3)), item('b.example', 'unlisted', { answers: [failed] })]),
  );
  for (const fact of ['2026-01-29T00:00:00Z', 'Names Ltd', 'ns1', 'It was down']) expect(text).toContain(fact);
});

test('the SIEM list says that it leaves registration data out', () => {
  const contents = dossier([item('a.example', 'unlisted', registered(3))]);
  expect(formatOf('SIEM list').leavesOut(contents)).toContain('registration data');
});
