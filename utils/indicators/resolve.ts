// From a candidate to the indicators that it names: itself, the blocks of a range, or the URLs that it wraps.

import { type Canonical, canonical, canonicalHost, subjectOf } from './canonical';
import { bitsInMask, blocksBetween, parseCidr } from './cidr';
import { decodeUrl } from './encodings';
import type { Candidate } from './find';
import { type Indicator, isRange } from './indicator';
import { looksLikeFileOrCode, looksLikeNamespace } from './lookalikes';
import { mayWrap, unwrap } from './unwrap';
import { SCHEMES } from './url-edges';

/** One thing that a candidate names. */
export interface Reading extends Canonical {
  /** Counts as an indicator only if the feed or a list has it. */
  doubtful: boolean;
  /** The wrappers that it was found in, outermost first. */
  via: string[];
  /** It was in Base64, and not in the text itself. */
  isDecoded?: boolean;
}

/** Nearly every candidate is no range, and this shows it quickly. */
const MAY_BE_RANGE = /^[\da-f]{0,4}[.:].*[-–/*]/i;
const RANGE = /^([\d.]+|[\da-f]*:[\da-f:]+)(?: ?[-–] ?([\d.]+)|\/(\d{1,3}|255\.[\d.]+))$/i;

/**
 * The blocks of a range, and its ends, which count only if they are listed. `192.0.2.7/24` is how an interface's address
 * is written, and must not become all of its network.
 */
function readBlocks(first: string, last?: string, length = ''): Reading[] {
  const ends = [first, last].flatMap((end) => (end && canonicalHost(end)) || []);
  const block = last ? undefined : parseCidr(`${first}/${length.includes('.') ? bitsInMask(length) : length}`);
  const blockFromFirst = block?.value.startsWith(`${ends[0]?.value}/`) ? [block] : [];
  const blocks = last ? blocksBetween(first, last) : blockFromFirst;
  const otherEnds = ends.filter(({ value }) => !blocks.some((each) => each.value === value));
  return [
    ...blocks.map((indicator) => ({ indicator, doubtful: false, via: [] })),
    ...otherEnds.map((indicator) => ({ indicator, doubtful: blocks.length > 0, via: [] })),
  ];
}

/** Reads a range that has a prefix length, a mask, a last address or an asterisk. Gives nothing for any other text. */
function readRange(written: string): Reading[] | undefined {
  if (!MAY_BE_RANGE.test(written)) return;
  const [, first, last, length] = RANGE.exec(written.replace(/(?<=^[\d.]+\.)\*$/, '0/24')) ?? [];
  if (!first) return;
  if (!last || last.includes('.')) return readBlocks(first, last, length);
  // `192.0.2.10-20` gives only the last part of its end. It may as well be a port, so the address stands too.
  const blocks = readBlocks(first, first.replace(/\d+$/, last)).filter(({ indicator }) => isRange(indicator));
  return [...readBlocks(first), ...blocks];
}

const ODD_START = /^(?!https?:\/\/)(\w{2,8})(%|:[/\\]+)/;
const KNOWN_SCHEME = new RegExp(`^(?:${SCHEMES})$`, 'i');

/** Mends `http%3A%2F%2F`, `http:\\`, `http:/`, and a word that stands in for the scheme. Other text is left alone. */
function respellUrl(text: string): string {
  const match = ODD_START.exec(text);
  if (!match) return text;
  const [start, scheme = '', slashes = ''] = match;
  if (slashes === '%') return decodeUrl(text) ?? text;
  const rest = text.slice(start.length);
  const webScheme = /s$/i.test(scheme) ? 'https' : 'http';
  const meant = KNOWN_SCHEME.test(scheme) ? scheme : webScheme;
  return `${meant}://${slashes.includes('\\') ? rest.replace(/\\+/g, '/') : rest}`;
}

/** `192.0.2.1` for `1.2.0.192.in-addr.arpa`, and likewise for `ip6.arpa`. Nothing for the name of a whole zone. */
function addressOfReverseName(name: string): Indicator | undefined {
  if (!name.endsWith('.arpa')) return;
  const [, zone, ...parts] = name.split('.').reverse();
  if (zone === 'in-addr' && /^\d+(?:\.\d+){3}$/.test(parts.join('.'))) return canonicalHost(parts.join('.'));
  if (zone === 'ip6' && parts.length === 32) return canonicalHost(parts.join('').replace(/.{4}(?!$)/g, '$&:'));
}

/** The URL parser would fill `http://192.0.2/` up with zeros, but in text it is an address that was cut short. */
const PART_OF_ADDRESS = /^\w+:\/\/\d{1,3}(?:\.\d{1,3}){0,2}\.?(?![^:/?#])/;

/** `.xxx` is a top-level domain, but this is an address that was blanked out. */
const MASKED_ADDRESS = /^(?:(?:\d{1,3}|x{1,3})\.){3}xxx$/;

/** The start of a URL as Proofpoint spells it, `https-3A__www.example.com`, has the shape of a name. */
const PROOFPOINT_URL = /^https?-3a__/i;

/** Whether a valid indicator, as it was written, is more likely something else. */
function isLookalike({ type }: Indicator, text: string, spelling: Candidate['spelling']): boolean {
  if (type === 'domain') return spelling === 'plain' && looksLikeFileOrCode(text);
  if (type !== 'url') return false;
  return spelling === 'plain' ? looksLikeNamespace(text.replace(/[:/?].*/, '')) : PART_OF_ADDRESS.test(text);
}

/**
 * What a candidate names: itself, then any URLs wrapped in it or the address that it spells backwards.
 * Empty if it is no indicator.
 */
export function resolveCandidate({ text: written, spelling }: Candidate): Reading[] {
  const range = readRange(written);
  if (range) return range;
  const text = respellUrl(written);
  const own = !PROOFPOINT_URL.test(text) && canonical(text);
  if (!own) return [];
  const { indicator, host } = own;
  if (MASKED_ADDRESS.test(subjectOf(own).value)) return [];
  const doubtful = spelling === 'doubtful' || spelling === 'fragment' || isLookalike(indicator, text, spelling);
  const readings: Reading[] = [{ indicator, host, doubtful, via: [] }];
  const address = indicator.type === 'domain' && addressOfReverseName(indicator.value);
  if (address) readings.push({ indicator: address, doubtful, via: [] });
  if (indicator.type !== 'url' || !mayWrap(indicator.value)) return readings;
  for (const { href, via } of unwrap(indicator.value)) {
    const inner = canonical(href);
    if (inner) readings.push({ indicator: inner.indicator, host: inner.host, doubtful: false, via });
  }
  return readings;
}

export const wrappedHostsIn = (readings: Reading[]) =>
  readings.flatMap(({ via, host }) => (via.length && host ? host.value : []));
