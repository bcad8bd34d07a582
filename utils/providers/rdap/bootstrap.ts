// Which server knows a domain or an address (RFC 9224).

import ipaddr from 'ipaddr.js';
import { attempt } from '../../base/attempt';
import { Failed, type Failure, fail, failure } from '../../base/failure';
import { isObject, tryJson } from '../../base/json';
import { DAY, isRecent, SECOND } from '../../base/time';
import type { Indicator } from '../../indicators/indicator';
import { nameAndParents } from '../../indicators/patterns';
import { rangeFinder } from '../../indicators/ranges';
import { hasSiteAccess } from '../../platform/browser/platform';
import { DEFAULT_SETTINGS, secureFolder } from '../../platform/settings/schema';
import type { Asking } from '../provider';

/** Suffixes or ranges, and the base addresses of the server that knows them. */
type Service = [entries: string[], addresses: string[]];

const FILES = { domain: 'dns.json', ipv4: 'ipv4.json', ipv6: 'ipv6.json' };

/** Country suffixes whose registries have an RDAP server that IANA's list may lack. */
const UNLISTED: Service[] = [
  [['ac', 'ag', 'bz', 'io', 'lc', 'me', 'mn', 'pr', 'sc', 'sh', 'vc'], ['https://rdap.identitydigital.services/rdap/']],
  [['ch'], ['https://rdap.nic.ch/']],
  [['co'], ['https://rdap.registry.co/co/']],
  [['de'], ['https://rdap.denic.de/']],
  [['li'], ['https://rdap.nic.li/']],
  [['us'], ['https://rdap.nic.us/']],
];

/** IANA's own entry comes first. A mirror's list is taken as it is, since it says where its owner lets requests go. */
export const withUnlisted = (services: Service[], folder: string) =>
  folder === DEFAULT_SETTINGS.rdapBootstrapAddress ? [...services, ...UNLISTED] : services;

const stringsIn = (list: unknown) => (Array.isArray(list) ? list.filter((item) => typeof item === 'string') : []);

const LARGEST_REPLY_MB = 2;
const LONGEST_SILENCE = 10 * SECOND;
const BOOTSTRAP_LIFETIME = DAY;

/** The usual messages speak of the service and its key. */
const WORDS: Partial<Record<Failure['kind'], string>> = {
  'rate-limited': 'is rate limiting requests (429).',
  unauthorized: 'refused the request. Some servers do so after many lookups, so try again later.',
  'bad-request': 'rejected the request as malformed (400).',
  'server-error': 'had a server error. Try again in a while.',
  'odd-status': 'answered with an unexpected status. Try again in a while.',
  unreachable: 'could not be reached, or it redirected to plain HTTP. Check your network.',
  silent: 'did not answer in time. Try again.',
  dropped: 'dropped the connection before its reply was complete. Try again.',
  'too-large': `sent a reply of more than ${LARGEST_REPLY_MB} MB, which was not read.`,
};

/** `who` starts a sentence, as in "The registry at rdap.example". There is no `json` after a 404. */
export async function fetchJson({ send }: Asking, url: string, accept: string, who: string) {
  // Registries redirect to one another, which can be kept to HTTPS only with access to them.
  if (!(await hasSiteAccess())) fail('no-site-access', new URL(url).host);
  const call = { url, accept, isHttpsOnly: true, longestSilence: LONGEST_SILENCE, largestMegabytes: LARGEST_REPLY_MB };
  const { value, failure: problem } = await attempt(() => send(call));
  if (problem) {
    const words = WORDS[problem.kind];
    throw new Failed(words ? { ...failure('provider', `${who} ${words}`), retryAt: problem.retryAt } : problem);
  }
  const json = value.raw === undefined ? undefined : tryJson(value.raw);
  if (value.raw !== undefined && json === undefined)
    fail('provider', `${who} sent no JSON. A proxy or a sign-in portal may be in the way.`);
  return { sample: value.sample, json };
}

async function fetchBootstrap(asking: Asking, folder: string, file: string): Promise<Service[]> {
  const who = `The RDAP bootstrap at ${new URL(folder).host}`;
  const { json } = await fetchJson(asking, folder + file, 'application/json', who);
  if (!isObject(json) || !Array.isArray(json.services))
    fail('provider', `${who} has no usable ${file}. Check the RDAP bootstrap address in Options.`);
  return json.services
    .filter(Array.isArray)
    .map(([entries, addresses]) => [stringsIn(entries).map((entry) => entry.toLowerCase()), stringsIn(addresses)]);
}

/** Servers seldom move, so an old file will do if a new one cannot be had. */
export async function loadBootstrap(asking: Asking, { type }: Indicator): Promise<Service[]> {
  const folder = asking.settings.rdapBootstrapAddress;
  const item = asking.item<{ folder: string; at: number; services: Service[] }>(['rdap-bootstrap', type]);
  const stored = await item.get();
  const old = stored?.folder === folder ? stored : undefined;
  if (old && isRecent(old.at, Date.now() - BOOTSTRAP_LIFETIME)) return withUnlisted(old.services, folder);
  const { value: services, failure } = await attempt(() =>
    fetchBootstrap(asking, folder, FILES[type as keyof typeof FILES]),
  );
  if (services) await attempt(() => item.set({ folder, at: Date.now(), services }));
  else if (!old) throw new Failed(failure);
  return withUnlisted(services ?? old?.services ?? [], folder);
}

/** The longest match: by whole labels for a name, where "" is the root, and by prefix for an address. */
function closestEntry(entries: string[], { type: kind, value: name }: Indicator) {
  if (kind !== 'domain') return rangeFinder(entries)(ipaddr.parse(name));
  return [...nameAndParents(name), ''].find((suffix) => entries.includes(suffix));
}

/** The base address to ask, with HTTPS preferred. It fails with `not-covered` if there is none that may be used. */
export function serverFor(services: Service[], question: Indicator): string {
  const { type: kind, value: name } = question;
  const closest = closestEntry(
    services.flatMap(([entries]) => entries),
    question,
  );
  const listed = services.flatMap(([entries, addresses]) =>
    closest !== undefined && entries.includes(closest) ? addresses : [],
  );
  const usable = listed.flatMap((address) => secureFolder(address) ?? []);
  const server = usable.find((address) => address.startsWith('https:')) ?? usable[0];
  if (server) return server;
  const what = kind === 'domain' ? `The suffix ${name.slice(name.indexOf('.'))}` : "This address's range";
  const lack = listed.length ? 'has no RDAP server that uses HTTPS' : 'has no RDAP server in the bootstrap list';
  return fail('not-covered', `${what} ${lack}, so no registry was asked.`);
}
