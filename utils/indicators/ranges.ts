// Finds the narrowest CIDR range that holds an address, by binary search.
//
// Two CIDR ranges are apart, or else one holds the other. So they cut the addresses into intervals, in each of which
// one range is the narrowest, or none is. 192.0.2.0/24 and 192.0.2.64/26 give four:
//
//   starts   192.0.2.0   192.0.2.64   192.0.2.128   192.0.3.0
//   owners   the /24     the /26      the /24       none
import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

interface Range {
  text: string;
  isIpv6: boolean;
  start: bigint;
  /** The first address after it. */
  end: bigint;
  prefix: number;
  /** The narrowest other range that holds it. */
  outer?: Range;
}

/** Each interval lasts until the next one starts. Of several with the same start, all but the last are empty. */
interface Intervals {
  starts: bigint[];
  owners: (Range | undefined)[];
}

export function toNumber(address: Address): bigint {
  if (address instanceof ipaddr.IPv4) return BigInt(address.octets.reduce((sum, octet) => sum * 256 + octet));
  return address.parts.reduce((sum, part) => (sum << 16n) | BigInt(part), 0n);
}

function parseRange(text: string): Range | undefined {
  if (!/^[^/*]+\/\d+$/.test(text)) return;
  const isIpv6 = text.includes(':');
  try {
    const [address, prefix] = (isIpv6 ? ipaddr.IPv6 : ipaddr.IPv4).parseCIDR(text);
    const size = 1n << BigInt((isIpv6 ? 128 : 32) - prefix);
    const start = (toNumber(address) / size) * size;
    return { text, isIpv6, start, end: start + size, prefix };
  } catch {
    return undefined;
  }
}

const compare = (a: bigint, b: bigint) => Number(a > b) - Number(a < b);

function cutIntoIntervals(ranges: Range[]): Intervals {
  const intervals: Intervals = { starts: [], owners: [] };
  /** The ranges that hold the address that the sweep has reached, the narrowest last. */
  const open: Range[] = [];

  function startInterval(start: bigint) {
    intervals.starts.push(start);
    intervals.owners.push(open.at(-1));
  }

  function closeUpTo(address: bigint) {
    for (let last = open.at(-1); last && last.end <= address; last = open.at(-1)) {
      open.pop();
      startInterval(last.end);
    }
  }

  for (const range of ranges.sort((a, b) => compare(a.start, b.start) || compare(b.end, a.end))) {
    closeUpTo(range.start);
    const outer = open.at(-1);
    if (outer?.start === range.start && outer.end === range.end) continue;
    open.push({ ...range, outer });
    startInterval(range.start);
  }
  if (open[0]) closeUpTo(open[0].end);
  return intervals;
}

function findNarrowest({ starts, owners }: Intervals, address: bigint) {
  let low = 0;
  for (let high = starts.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((starts[middle] as bigint) <= address) low = middle + 1;
    else high = middle;
  }
  return low ? owners[low - 1] : undefined;
}

/**
 * Gives a function that names the narrowest range that holds an address, as it is spelled in `texts`. Of equal ranges
 * it names the first. A text that is no range is left out. With `prefix`, it must hold the address's whole range
 * of that length.
 */
export function rangeFinder(texts: string[]): (address: Address, prefix?: number) => string | undefined {
  const ranges = texts.flatMap((text) => parseRange(text) ?? []);
  const intervals = {
    ipv4: cutIntoIntervals(ranges.filter(({ isIpv6 }) => !isIpv6)),
    ipv6: cutIntoIntervals(ranges.filter(({ isIpv6 }) => isIpv6)),
  };
  return (address, prefix = 128) => {
    let owner = ranges.length ? findNarrowest(intervals[address.kind()], toNumber(address)) : undefined;
    while (owner && owner.prefix > prefix) owner = owner.outer;
    return owner?.text;
  };
}
