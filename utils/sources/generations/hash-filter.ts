// Says at the cost of one read that a hash is not in a shard, which is true of nearly every hash in nearly every source.
//
// A filter has at least 16 bits for each entry of its shard, and each entry sets the bit that the end of its hash
// picks. So at most one absent hash in 16 finds its bit set, and goes on to the binary search. It is never stored.
import { WORDS } from './key-index';

const BITS_PER_ENTRY = 16;

/** The filter's length is a power of two. */
const wordOf = (filter: Uint32Array, low: number) => (low >>> 5) & (filter.length - 1);

const bitOf = (low: number) => 1 << (low & 31);

export function filterOf(shard: Uint32Array): Uint32Array {
  const words = Math.max(1, ((shard.length / WORDS) * BITS_PER_ENTRY) / 32);
  const filter = new Uint32Array(2 ** Math.ceil(Math.log2(words)));
  for (let at = 1; at < shard.length; at += WORDS) {
    const low = shard[at] as number;
    const word = wordOf(filter, low);
    filter[word] = (filter[word] as number) | bitOf(low);
  }
  return filter;
}

/** `low` is the low half of the hash. */
export const mayHave = (filter: Uint32Array, low: number) =>
  ((filter[wordOf(filter, low)] as number) & bitOf(low)) !== 0;
