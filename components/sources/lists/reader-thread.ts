// Reads a list in a thread of its own, so that the options stay responsive whatever the file. A draft may hold a
// million listings, which stay here and are handed out in pieces.

import { expose } from 'comlink';
import { attempt } from '@/utils/base/attempt';
import { keyOf } from '@/utils/sources/generations/keys';
import type { Listing } from '@/utils/sources/listing';
import { chosenListings, type Draft } from '@/utils/sources/lists/draft';
import { type Progress, readListFile, readListText } from '@/utils/sources/lists/read-list';

const EXAMPLES = 3;
const VALUES_SHOWN = 1000;

let draft: Draft;
let chosen: Listing[] = [];

/** Gives the draft with only the first few listings of each group. */
async function read(input: Blob | string, onProgress: (progress: Progress) => void) {
  draft = await (typeof input === 'string' ? readListText(input, { onProgress }) : readListFile(input, { onProgress }));
  const groups = draft.groups.map(({ listings, ...group }) => ({
    ...group,
    count: listings.length,
    listings: listings.slice(0, EXAMPLES),
  }));
  return { ...draft, groups };
}

/** Says what an import of these groups would give. `values` counts the distinct ones. */
function choose(keys: string[]) {
  chosen = chosenListings(draft, keys);
  return { rows: chosen.length, values: new Set(chosen.map(keyOf)).size, first: chosen.slice(0, VALUES_SHOWN) };
}

const thread = {
  read: (...request: Parameters<typeof read>) => attempt(() => read(...request)),
  choose: (keys: string[]) => attempt(() => choose(keys)),
  slice: (start: number, end: number) => chosen.slice(start, end),
};

export type Preview = Awaited<ReturnType<typeof read>>;
export type Choice = ReturnType<typeof choose>;
export type ReaderThread = typeof thread;

expose(thread);
