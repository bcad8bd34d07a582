import ipaddr from 'ipaddr.js';
import { blockOf, spellLastAddress } from './cidr';
import { type Indicator, isAddress, isRange } from './indicator';

/** Documentation and benchmarking addresses are not private: the sandbox and the benchmarks are made of them. */
const PRIVATE_KINDS = new Set(
  'unspecified multicast linkLocal loopback carrierGradeNat private uniqueLocal deprecatedSiteLocal'.split(' '),
);

/** Never routed. Netmasks and the broadcast address are in it. */
const CLASS_E = ipaddr.parseCIDR('240.0.0.0/4');

/** NAT64 (RFC 6052) and 6to4 (RFC 3056) put an IPv4 address right after their prefix. */
const CARRIERS = ['64:ff9b::/96', '2002::/16'].map((range) => ipaddr.parseCIDR(range));

/** The IPv4 address that an IPv6 address spells out, or else the address itself. */
function innermost(text: string) {
  const address = ipaddr.process(text);
  const [, prefix] = (address.kind() === 'ipv6' && CARRIERS.find((range) => address.match(range))) || [];
  return prefix ? new ipaddr.IPv4(address.toByteArray().slice(prefix / 8, prefix / 8 + 4)) : address;
}

/** The IPv4 address that an indicator spells out, or else the indicator itself. */
export function carriedBy(indicator: Indicator): Indicator {
  if (!isAddress(indicator)) return indicator;
  const address = innermost(indicator.value);
  return address.kind() === 'ipv4' ? { type: 'ipv4', value: address.toString() } : indicator;
}

function classifyPrivate(text: string): string | undefined {
  const address = innermost(text);
  if (address.kind() === 'ipv4' && address.match(CLASS_E)) return 'classE';
  const kind = address.range();
  return PRIVATE_KINDS.has(kind) ? kind : undefined;
}

export const isPrivateAddress = (indicator: Indicator) =>
  isAddress(indicator) && classifyPrivate(indicator.value) !== undefined;

/** Whether all of a range's addresses are private. */
export function isPrivateRange(indicator: Indicator) {
  if (!isRange(indicator)) return false;
  const kind = classifyPrivate(ipaddr.parseCIDR(indicator.value)[0].toString());
  return kind !== undefined && classifyPrivate(spellLastAddress(blockOf(indicator.value))) === kind;
}
