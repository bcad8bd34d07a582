// A bootstrap and a registry under /rdap/, for the reserved names and the documentation addresses. They need no key.

import ipaddr from 'ipaddr.js';
import { Refusal } from './answers';
import { CAMPAIGN } from './campaign';
import { digest } from './random';
import { DAY, type World } from './sightings';

const NETWORKS = [
  { range: '192.0.2.0/24', name: 'SAMPLE-NET-1', country: 'NL' },
  { range: '198.51.100.0/24', name: 'SAMPLE-NET-2', country: 'SG' },
  { range: '203.0.113.0/24', name: 'SAMPLE-NET-3', country: 'US' },
  { range: '2001:db8::/32', name: 'SAMPLE-NET-6', country: 'DE' },
];

/** `.invalid` is left out, to show a suffix that has no RDAP. */
const BOOTSTRAP = new Map([
  ['dns.json', ['example', 'test']],
  ['ipv4.json', NETWORKS.map(({ range }) => range).filter((range) => !range.includes(':'))],
  ['ipv6.json', NETWORKS.map(({ range }) => range).filter((range) => range.includes(':'))],
]);

/** In days. Any other name of the world is years old. */
const AGES = new Map([
  [CAMPAIGN.lure, 4],
  [CAMPAIGN.unlisted, 9],
  ['customs-fees.example', 16],
  ['parcel-mail.example', 41],
]);

const entity = (role: string, name: string, ...more: unknown[]) => ({
  objectClassName: 'entity',
  roles: [role],
  vcardArray: ['vcard', [['version', {}, 'text', '4.0'], ['fn', {}, 'text', name], ...more]],
});

const organisation = (role: string, name: string, mailbox: string) => ({
  ...entity(role, name, ['kind', {}, 'text', 'org']),
  entities: [entity('abuse', 'Abuse desk', ['email', {}, 'text', mailbox])],
});

const event = (eventAction: string, at: number) => ({ eventAction, eventDate: new Date(at).toISOString() });

function domain({ now, names }: World, name: string) {
  const isInUse = [...names.keys()].some((host) => host === name || host.endsWith(`.${name}`));
  if (!isInUse && !AGES.has(name)) return;
  const days = AGES.get(name) ?? 400 + Number.parseInt(digest(name).slice(0, 3), 16);
  const registered = now - (days + 0.25) * DAY;
  return {
    objectClassName: 'domain',
    ldhName: name.toUpperCase(),
    status: ['client transfer prohibited'],
    events: [
      event('registration', registered),
      event('expiration', registered + (Math.floor(days / 365) + 1) * 365 * DAY),
    ],
    nameservers: ['NS1', 'NS2'].map((host) => ({ objectClassName: 'nameserver', ldhName: `${host}.DNS-HOST.EXAMPLE` })),
    entities: [organisation('registrar', 'Sample Registrar Ltd', 'abuse@registrar.example')],
  };
}

function network({ now }: World, text: string) {
  if (!ipaddr.isValid(text)) throw new Refusal(400, 'This is not an address.');
  const address = ipaddr.parse(text);
  const found = NETWORKS.find(({ range }) => {
    const block = ipaddr.parseCIDR(range);
    return block[0].kind() === address.kind() && address.match(block);
  });
  if (!found) return;
  const family = address.kind() === 'ipv4' ? ipaddr.IPv4 : ipaddr.IPv6;
  return {
    objectClassName: 'ip network',
    name: found.name,
    country: found.country,
    startAddress: family.networkAddressFromCIDR(found.range).toString(),
    endAddress: family.broadcastAddressFromCIDR(found.range).toString(),
    status: ['active'],
    events: [event('registration', now - 3000 * DAY)],
    entities: [organisation('registrant', 'Sample Hosting BV', 'abuse@hosting.example')],
  };
}

export function rdap(world: World, origin: string, pathname: string): [type: string, body: string] {
  const [, , first = '', value = ''] = pathname.split('/');
  const entries = BOOTSTRAP.get(first);
  if (entries) {
    const services = [[entries, [`${origin}/rdap/`]]];
    const publication = new Date(world.now).toISOString();
    return ['application/json', JSON.stringify({ version: '1.0', publication, services })];
  }
  const record =
    (first === 'domain' && domain(world, value.toLowerCase())) ||
    (first === 'ip' && network(world, value.replace(/%3a/gi, ':')));
  if (!record) throw new Refusal(404, 'No such record.');
  const notices = [{ title: 'Sample data', description: ["Made up by Spoor's sandbox."] }];
  return ['application/rdap+json', JSON.stringify({ rdapConformance: ['rdap_level_0'], notices, ...record })];
}
