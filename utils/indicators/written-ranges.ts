// Ranges as a text writes them: with a prefix length, a mask, a last address or an asterisk.

import ipaddr from 'ipaddr.js';
import { canonicalHost } from './canonical';
import { blocksBetween, parseCidr } from './cidr';
import { isRange } from './indicator';
import type { Reading } from './resolve';

/** Nearly every candidate is no range, and this shows it quickly. */
const MAY_BE_RANGE = /^[\da-f]{0,4}[.:].*[-–/*]/i;
const RANGE = /^([\d.]+|[\da-f]*:[\da-f:]+)(?: ?[-–] ?([\d.]+)|\/(\d{1,3}|255\.[\d.]+))$/i;

const bitsInMask = (mask: string) =>
  ipaddr.IPv4.isValid(mask) ? ipaddr.IPv4.parse(mask).prefixLengthFromSubnetMask() : null;

/**
 * The blocks of a range, and its ends, which count only if they are listed. `192.0.2.7/24` is how an interface's address
 * is written, and must not become all of its network.
 */
function readBlocks(first: string, last?: string, length = ''): Reading[] {
  const ends = [first, last].flatMap((end) => (end && canonicalHost(end)) || []);
  const block = last ? undefined : parseCidr(`${first}/${length.includes('.') ? bitsInMask(length) : length}`);
  const startsBlock = block?.value.startsWith(`${ends[0]?.value}/`);
  const blocks = last ? blocksBetween(first, last) : block && startsBlock ? [block] : [];
  const otherEnds = ends.filter(({ value }) => !blocks.some((each) => each.value === value));
  return [
    ...blocks.map((indicator) => ({ indicator, doubtful: false, via: [] })),
    ...otherEnds.map((indicator) => ({ indicator, doubtful: blocks.length > 0, via: [] })),
  ];
}

/** Nothing, if it is not written as a range. */
export function readRange(written: string): Reading[] | undefined {
  if (!MAY_BE_RANGE.test(written)) return;
  const [, first, last, length] = RANGE.exec(written.replace(/(?<=^[\d.]+\.)\*$/, '0/24')) ?? [];
  // `192.0.2.10-20` gives only the last part of its end. It may as well be a port, so the address stands too.
  if (first && last && !last.includes('.'))
    return [
      ...readBlocks(first),
      ...readBlocks(first, first.replace(/\d+$/, last)).filter(({ indicator }) => isRange(indicator)),
    ];
  return first ? readBlocks(first, last, length) : undefined;
}
