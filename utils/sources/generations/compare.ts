// How a new edition of a source differs from the stored one.

import type { Listing } from '../listing';
import type { Source } from '../source';
import { readerOf } from '../store';
import { eachIndicator, type Hash, shardHas } from './key-index';

/** How many indicators of a new shard `previous` does not have. */
export async function countAdded(shard: Uint32Array, previous: Source): Promise<number> {
  const hashes: Hash[] = [];
  eachIndicator(shard, (hash) => hashes.push(hash));
  const shardFor = await readerOf(previous).shardsFor(hashes);
  return hashes.filter((hash) => !shardHas(shardFor(hash), hash)).length;
}

const gistOf = ({ indicator, port, malware, note, label, actor, publication }: Listing) =>
  [indicator.value, port, malware, note, label, actor?.name, publication?.url, publication?.title].join('\n');

/** Whether storing `listings` would give the rows that are there. */
export async function hasSameRows(source: Source, listings: Listing[]): Promise<boolean> {
  if (source.generation.rows !== listings.length) return false;
  let row = 0;
  for await (const stored of readerOf(source).allListings()) {
    if (stored.some((listing) => gistOf(listing) !== gistOf(listings[row++] as Listing))) return false;
  }
  return true;
}
