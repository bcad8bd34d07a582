// The index from a key to the rows that list it.
//
// A key is hashed to 64 bits, at which a million keys give a false hit once in 18 million million look-ups. So a page
// is painted from the index alone, and the rows are read, and compared, only for their details.
//
// An entry is three 32-bit words: the hash's high half, its low half, and the row. Entries are sorted by hash and cut
// into shards by the top bits. With 4 shards, the hash 0xC0000001_00000002 starts with the bits 11, so it is in
// shard 3, where a binary search finds it. A shard is a Uint32Array that is stored and loaded as it is, and a worker
// that has just started reads only the shards that it is asked about.

import { type Hash, hashKey } from '../../base/hash';

const WORDS = 3;
const ENTRIES_PER_SHARD = 16_384;

/** Set in the row word of an entry that is not an indicator of its own, such as one that files a URL under its host. */
const RELATED = 2 ** 31;

export const pickShard = (high: number, shards: number) => Math.floor((high / 2 ** 32) * shards);

function firstEntry(shard: Uint32Array, [high, low]: Hash): number {
  let from = 0;
  for (let to = shard.length / WORDS; from < to; ) {
    const middle = (from + to) >> 1;
    const order = (shard[middle * WORDS] as number) - high || (shard[middle * WORDS + 1] as number) - low;
    if (order < 0) from = middle + 1;
    else to = middle;
  }
  return from * WORDS;
}

const isAt = (shard: Uint32Array, at: number, [high, low]: Hash) => shard[at] === high && shard[at + 1] === low;

export const shardHas = (shard: Uint32Array, hash: Hash) => isAt(shard, firstEntry(shard, hash), hash);

export function rowsIn(shard: Uint32Array, hash: Hash): number[] {
  const rows: number[] = [];
  for (let at = firstEntry(shard, hash); isAt(shard, at, hash); at += WORDS)
    rows.push((shard[at + 2] as number) % RELATED);
  return rows;
}

/** Calls `visit` for each indicator in a shard, with the rows that list it. */
export function eachIndicator(shard: Uint32Array, visit: (hash: Hash, rows: number[]) => void) {
  for (let at = 0; at < shard.length; ) {
    const hash: Hash = [shard[at] as number, shard[at + 1] as number];
    const rows: number[] = [];
    for (; isAt(shard, at, hash); at += WORDS) rows.push(shard[at + 2] as number);
    if ((rows[0] as number) < RELATED) visit(hash, rows);
  }
}

export class IndexBuilder {
  private words = new Uint32Array(1024 * WORDS);
  private length = 0;

  add(key: string, row: number, isRelated: boolean) {
    if (this.length === this.words.length) {
      const grown = new Uint32Array(this.length * 2);
      grown.set(this.words);
      this.words = grown;
    }
    const [high, low] = hashKey(key);
    this.words[this.length++] = high;
    this.words[this.length++] = low;
    this.words[this.length++] = isRelated ? row + RELATED : row;
  }

  /** The shards in order. Each is sorted only when asked for, so that other work can run between them. */
  *shards(): Generator<Uint32Array> {
    const { words } = this;
    const count = Math.max(1, Math.ceil(this.length / WORDS / ENTRIES_PER_SHARD));
    const members = Array.from({ length: count }, (): number[] => []);
    for (let at = 0; at < this.length; at += WORDS) members[pickShard(words[at] as number, count)]?.push(at);
    for (const entries of members) {
      const shard = new Uint32Array(entries.length * WORDS);
      entries.sort(
        (a, b) => (words[a] as number) - (words[b] as number) || (words[a + 1] as number) - (words[b + 1] as number),
      );
      for (const [place, at] of entries.entries()) {
        for (let word = 0; word < WORDS; word++) shard[place * WORDS + word] = words[at + word] as number;
      }
      yield shard;
    }
  }
}

// Says at the cost of one read that a hash is not in a shard, which is true of nearly every hash in nearly every source.
//
// A filter has at least 16 bits for each entry of its shard, and each entry sets the bit that the end of its hash
// picks. So at most one absent hash in 16 finds its bit set, and goes on to the binary search. It is never stored.

const BITS_PER_ENTRY = 16;

/** The filter's length is a power of two. */
const filterWord = (filter: Uint32Array, low: number) => (low >>> 5) & (filter.length - 1);

const filterBit = (low: number) => 1 << (low & 31);

export function buildFilter(shard: Uint32Array): Uint32Array {
  const words = Math.max(1, ((shard.length / WORDS) * BITS_PER_ENTRY) / 32);
  const filter = new Uint32Array(2 ** Math.ceil(Math.log2(words)));
  for (let at = 1; at < shard.length; at += WORDS) {
    const low = shard[at] as number;
    const word = filterWord(filter, low);
    filter[word] = (filter[word] as number) | filterBit(low);
  }
  return filter;
}

/** `low` is the low half of the hash. */
export const mayHave = (filter: Uint32Array, low: number) =>
  ((filter[filterWord(filter, low)] as number) & filterBit(low)) !== 0;
