// Address ranges as listed values. A range is always one CIDR block, spelled with its host bits cleared.

import ipaddr from 'ipaddr.js';
import { type Canonical, canonical, canonicalHost } from './canonical';
import { type Indicator, isAddress } from './indicator';
import { toNumber } from './ranges';

export type Family = 'ipv4' | 'ipv6';

/** The addresses that share their first `prefix` bits with `start`. One address is a block with no other bits. */
interface Block {
  family: Family;
  start: bigint;
  prefix: number;
}

const BITS: Record<Family, number> = { ipv4: 32, ipv6: 128 };

const CIDR = /^([\da-f:.]+)\/(\d{1,3})$/i;

/** `::ffff:0:0/96`, where IPv6 spells the addresses of IPv4. */
const MAPPED: Block = { family: 'ipv6', start: 0xffffn << 32n, prefix: 96 };

/** `2000::/3`, where all public IPv6 addresses are. */
const PUBLIC_IPV6: Block = { family: 'ipv6', start: 1n << 125n, prefix: 3 };

/** Lists of unroutable addresses go as far as `224.0.0.0/3`. */
const SHORTEST_IPV4_PREFIX = 3;

const countAddresses = ({ family, prefix }: Block) => 1n << BigInt(BITS[family] - prefix);

/** The block with this prefix length that holds the start of `block`. */
function widened({ family, start }: Block, prefix: number): Block {
  const hostBits = BigInt(BITS[family] - prefix);
  return { family, start: (start >> hostBits) << hostBits, prefix };
}

export const holds = (outer: Block, inner: Block) =>
  outer.family === inner.family && outer.prefix <= inner.prefix && widened(inner, outer.prefix).start === outer.start;

/** A range that would make much of the internet known is a default route or a slip, and not an indicator. */
const isTooWide = (block: Block) =>
  block.family === 'ipv4' ? block.prefix < SHORTEST_IPV4_PREFIX : holds(block, PUBLIC_IPV6);

const unmapped = (block: Block): Block =>
  holds(MAPPED, block)
    ? { family: 'ipv4', start: block.start - MAPPED.start, prefix: block.prefix - MAPPED.prefix }
    : block;

function parseAddress(address: string): bigint {
  if (address.includes(':')) return toNumber(ipaddr.IPv6.parse(address));
  return BigInt(address.split('.').reduce((sum, octet) => sum * 256 + Number(octet), 0));
}

/** Takes a canonical address or range. `::ffff:192.0.2.1` counts as the IPv4 address that it spells. */
export function blockOf(value: string): Block {
  const [address = '', length] = value.split('/');
  const family = address.includes(':') ? 'ipv6' : 'ipv4';
  const prefix = length ? Number(length) : BITS[family];
  return unmapped(widened({ family, start: parseAddress(address), prefix }, prefix));
}

function spellIpv4(start: bigint) {
  const number = Number(start);
  return `${number >>> 24}.${(number >>> 16) & 255}.${(number >>> 8) & 255}.${number & 255}`;
}

/** As the URL parser would, which is too slow to ask for each prefix length of each address on a page. */
function spellIpv6(start: bigint) {
  const groups: string[] = [];
  let longest = { from: 0, length: 0 };
  let zeros = 0;
  const digits = start.toString(16).padStart(32, '0');
  for (let at = 0; at < 8; at++) {
    const group = Number.parseInt(digits.slice(at * 4, at * 4 + 4), 16);
    groups.push(group.toString(16));
    zeros = group ? 0 : zeros + 1;
    if (zeros > longest.length) longest = { from: at + 1 - zeros, length: zeros };
  }
  if (longest.length < 2) return groups.join(':');
  return `${groups.slice(0, longest.from).join(':')}::${groups.slice(longest.from + longest.length).join(':')}`;
}

const spellStart = ({ family, start }: Block) => (family === 'ipv4' ? spellIpv4(start) : spellIpv6(start));

export const spellLastAddress = (block: Block) =>
  spellStart({ ...block, start: block.start + countAddresses(block) - 1n });

/** The ranges of these prefix lengths that are wider than `block` and hold it. */
export const rangesAround = (block: Block, prefixes: number[]) =>
  prefixes.filter((prefix) => prefix < block.prefix).map((prefix) => `${spellStart(widened(block, prefix))}/${prefix}`);

/** A block of one address is that address. */
export function indicatorOf(block: Block): Indicator {
  const { family, prefix } = block;
  const address = spellStart(block);
  if (prefix === BITS[family]) return { type: family, value: address };
  return { type: family === 'ipv4' ? 'ipv4-range' : 'ipv6-range', value: `${address}/${prefix}` };
}

function canonicalAddress(text: string): Indicator | undefined {
  const host = canonicalHost(text);
  return host && isAddress(host) ? host : undefined;
}

/** Reads the whole of a refanged `text` in CIDR notation. */
export function parseCidr(text: string): Indicator | undefined {
  const [, written, length] = CIDR.exec(text) ?? [];
  const address = written && canonicalAddress(written);
  if (!address) return;
  const hostBits = BITS[address.type as Family] - Number(length);
  if (hostBits <= 0) return hostBits === 0 ? address : undefined;
  const block = blockOf(`${address.value}/${length}`);
  return isTooWide(block) ? undefined : indicatorOf(block);
}

/** 24 for `255.255.255.0`, and null for what is no netmask. */
export const bitsInMask = (mask: string) =>
  ipaddr.IPv4.isValid(mask) ? ipaddr.IPv4.parse(mask).prefixLengthFromSubnetMask() : null;

/** Reads back the value of any indicator. `canonical` alone would take a range for a URL with no scheme. */
export function canonicalOrRange(text: string): Canonical | undefined {
  const indicator = parseCidr(text);
  return indicator ? { indicator } : canonical(text);
}

/** The fewest blocks that cover exactly the addresses from `first` to `last`, or none if that is no range. */
export function blocksBetween(first: string, last: string): Indicator[] {
  const [from, to] = [first, last].map(canonicalAddress).map((address) => address && blockOf(address.value));
  if (!from || !to || from.family !== to.family) return [];
  const blocks: Block[] = [];
  for (let { start } = from; start <= to.start; ) {
    let block = { ...from, start };
    while (block.prefix > 0) {
      const wider = widened(block, block.prefix - 1);
      if (wider.start !== start || start + countAddresses(wider) - 1n > to.start) break;
      block = wider;
    }
    blocks.push(block);
    start += countAddresses(block);
  }
  return blocks.some(isTooWide) ? [] : blocks.map(indicatorOf);
}
