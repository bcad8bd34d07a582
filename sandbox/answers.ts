// The three operations, computed from the world.

import { isIP } from 'node:net';
import { DAY, type Sighting, stamp, type World } from './sightings';
import { TECHNIQUES } from './vocabulary';

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

function dayOf(text: string | null) {
  const time = Date.parse(`${text}T00:00:00Z`);
  if (Number.isNaN(time) || stamp(time).slice(0, 10) !== text)
    throw new Refusal(400, 'Give both dates, as YYYY-MM-DD.');
  return time;
}

function rangeOf({ now }: World, query: URLSearchParams): [number, number] {
  if (!query.has('start_date') && !query.has('end_date')) {
    const days = query.get('days') ?? '90';
    if (!/^[1-9]\d*$/.test(days)) throw new Refusal(400, 'days must be a positive integer.');
    return [now - Number(days) * DAY, now];
  }
  const [start, end] = [dayOf(query.get('start_date')), dayOf(query.get('end_date'))];
  if (start > end || query.has('days'))
    throw new Refusal(400, 'Give days, or a start_date that is not after the end_date.');
  return [start, end + DAY - 1];
}

function tally<T>(items: T[]): [T, number][] {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

export function statistics(world: World, query: URLSearchParams) {
  const [start, end] = rangeOf(world, query);
  const listings = world.sightings.flatMap(({ listing, span: [first, last] }) =>
    listing && first <= end && last >= start ? [listing] : [],
  );
  const named = (field: 'tags' | 'techniques' | 'repositories') =>
    tally(listings.flatMap((listing) => listing[field])).map(([name, count]) => ({ name, count }));
  return {
    hostnames: [...new Set(listings.map(({ url }) => url))].sort(),
    ports: tally(listings.map(({ port }) => port)).map(([port, count]) => ({ port, count })),
    tags: named('tags'),
    mitre_tags: named('techniques').map((tag) => ({ ...tag, description: TECHNIQUES[tag.name] })),
    github_tags: named('repositories'),
  };
}

export function feedQuery(query: URLSearchParams) {
  const days = Number(query.get('days') ?? 720);
  if (![1, 7, 30, 60, 90, 180, 360, 720].includes(days))
    throw new Refusal(400, 'days is not one of the allowed values.');
  return { days, publisher: query.get('publication_domain')?.toLowerCase() };
}

function typeOf(value: string) {
  const hash = /^[\da-f]+$/.test(value) && { 32: 'md5', 40: 'sha1', 64: 'sha256' }[value.length];
  return `ioc_${hash || (isIP(value.replace(/:\d+$/, '')) ? 'ip' : 'host')}`;
}

export function feedRecords(
  { now, reports }: World,
  { days, publisher }: ReturnType<typeof feedQuery>,
  origin: string,
) {
  return reports
    .filter((report) => report.at >= now - days * DAY && (!publisher || report.publisher === publisher))
    .flatMap((report) =>
      report.values.map((value) => ({
        value,
        ioc_type: typeOf(value),
        publication_title: report.title,
        publication_name: report.publisher,
        publication_url: new URL(report.url, origin).href,
        published_at: stamp(report.at),
        threat_actor: report.actor ?? null,
        description: report.description,
        malware_name: report.malware ?? null,
      })),
    );
}

const MEMBERS: Sighting['member'][] = [
  'certificates',
  'malware',
  'jarm',
  'protocol',
  'http',
  'ssh',
  'opendir',
  'honeypot',
  'phishing',
];

export function enrichment(world: World, kind: string, asked: string) {
  const host = asked.toLowerCase();
  const isValid = kind === 'ip' ? isIP(host) : /^(?:[\w-]{1,63}\.)+[a-z][\w-]+$/.test(host);
  if (!isValid) throw new Refusal(400, `Malformed ${kind}.`);
  const ips = kind === 'ip' ? [host] : (world.names.get(host) ?? []);
  const seen = world.sightings.filter(({ ip, name = host }) => ips.includes(ip) && (kind === 'ip' || name === host));
  if (!seen.length) throw new Refusal(404, 'No enrichment exists for this host.');
  const rowsOf = (member: string) =>
    seen
      .filter((sighting) => sighting.member === member)
      .map(({ row, span }) => ({ ...row, SeenFirst: stamp(span[0]), SeenLast: stamp(span[1]) }));
  return { ips, ...Object.fromEntries(MEMBERS.map((member) => [member, rowsOf(member)])) };
}
