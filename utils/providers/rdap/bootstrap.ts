// Which server knows a domain or an address (RFC 9224).

import ipaddr from 'ipaddr.js';
import { fail } from '../../base/failure';
import { isObject } from '../../base/json';
import { nameAndParents } from '../../indicators/patterns';
import { rangeFinder } from '../../indicators/ranges';
import { secureFolder } from '../../platform/settings/bootstrap-address';
import { DEFAULT_SETTINGS } from '../../platform/settings/schema';
import { fetchJson } from './fetch-json';
import type { Question } from './registration';

/** Suffixes or ranges, and the base addresses of the server that knows them. */
export type Service = [entries: string[], addresses: string[]];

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

export async function fetchBootstrap(folder: string, kind: Question['kind']): Promise<Service[]> {
  const who = `The RDAP bootstrap at ${new URL(folder).host}`;
  const { json } = await fetchJson(folder + FILES[kind], 'application/json', who);
  if (!isObject(json) || !Array.isArray(json.services))
    fail('rdap', `${who} has no usable ${FILES[kind]}. Check the RDAP bootstrap address in Options.`);
  return json.services
    .filter(Array.isArray)
    .map(([entries, addresses]) => [stringsIn(entries).map((entry) => entry.toLowerCase()), stringsIn(addresses)]);
}

/** The longest match: by whole labels for a name, where "" is the root, and by prefix for an address. */
function closestEntry(entries: string[], { kind, name }: Question) {
  if (kind !== 'domain') return rangeFinder(entries)(ipaddr.parse(name));
  return [...nameAndParents(name), ''].find((suffix) => entries.includes(suffix));
}

/** The base address to ask, with HTTPS preferred. It fails with `no-rdap` if there is none that may be used. */
export function serverFor(services: Service[], question: Question): string {
  const { kind, name } = question;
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
  return fail('no-rdap', `${what} ${lack}, so no registry was asked.`);
}
