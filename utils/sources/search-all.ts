// Browsing several sources as one.

import { hashKey } from '../base/hash';
import { groupBy } from '../base/maps';
import { withHost } from '../indicators/canonical';
import { canonicalOrRange } from '../indicators/cidr';
import type { Indicator } from '../indicators/indicator';
import { rowsIn } from './generations/key-index';
import { keyOf } from './generations/keys';
import { type Listing, type Publication, publicationKey } from './listing';
import { type RowGroup, type SourceQuery, searchSource } from './search';
import type { Source } from './source';
import { readerOf } from './store';

export interface FoundRow {
  source: Source;
  row: number;
}

export interface AllResults {
  /** The same for all snapshots of one search. */
  id: string;
  count: number;
  /** Those that have a result. */
  sources: Source[];
  publications(): Publication[];
  rowAt(index: number): FoundRow;
  /** The indexes that these rows of each source have among the results, in order. */
  indexesOf(rows: Map<Source, Set<number>>): number[];
}

type SourceGroup = RowGroup & { source: Source };

function merged(id: string, bySource: SourceGroup[][]): AllResults {
  const groups = bySource.flat().sort((a, b) => (b.publication?.date ?? 0) - (a.publication?.date ?? 0));
  let count = 0;
  // The rows of all groups are numbered in one run.
  const ends = groups.map(({ rows }) => (count += rows.length));
  return {
    id,
    count,
    sources: bySource.flatMap(([first]) => first?.source ?? []),
    publications() {
      const all = groups.flatMap(({ publication }) => publication ?? []);
      return [...groupBy(all, publicationKey).values()].flatMap((same) => same.slice(0, 1));
    },
    rowAt(index) {
      let low = 0;
      for (let high = ends.length - 1; low < high; ) {
        const middle = (low + high) >> 1;
        if ((ends[middle] as number) <= index) low = middle + 1;
        else high = middle;
      }
      const { source, rows } = groups[low] as SourceGroup;
      return { source, row: rows[index - (ends[low - 1] ?? 0)] as number };
    },
    indexesOf(wanted) {
      const indexes: number[] = [];
      for (const [place, { source, rows }] of groups.entries()) {
        const [own, start] = [wanted.get(source), ends[place - 1] ?? 0];
        if (own?.size) for (const [at, row] of rows.entries()) if (own.has(row)) indexes.push(start + at);
      }
      return indexes;
    },
  };
}

/** Like `searchSource`. The newest come first, and rows with no date last, in the order of their sources. */
export async function searchAll(
  sources: Source[],
  query: SourceQuery,
  signal: AbortSignal,
  onResults: (results: AllResults) => void,
) {
  const id = crypto.randomUUID();
  const bySource: SourceGroup[][] = [];
  for (const [at, source] of sources.entries()) {
    await searchSource(source, query, signal, (groups) => {
      bySource[at] = groups.map((group) => ({ ...group, source }));
      if (groups.length && !signal.aborted) onResults(merged(id, bySource));
    });
  }
  if (!signal.aborted && bySource.every((groups) => groups.length === 0)) onResults(merged(id, []));
}

/** Every result's listing with its source, in the order shown. */
export async function listingsIn({ count, rowAt }: AllResults) {
  const found = Array.from({ length: count }, (_, index) => ({ ...rowAt(index), index }));
  const listings: (Listing & { source: Source })[] = new Array(count);
  for (const [source, own] of groupBy(found, ({ source }) => source)) {
    const read = await readerOf(source).listings(own.map(({ row }) => row));
    for (const [at, { index }] of own.entries()) listings[index] = { ...(read[at] as Listing), source };
  }
  return listings;
}

/** The indexes of all results that list one of these values, or another spelling of it. */
export async function indexesListing({ sources, indexesOf }: AllResults, values: string[]) {
  const hashes = values.flatMap((value) => canonicalOrRange(value) ?? []).map((value) => hashKey(keyOf(value)));
  const rows = new Map<Source, Set<number>>();
  for (const source of sources) {
    const shardOf = await readerOf(source).shardsFor(hashes);
    rows.set(source, new Set(hashes.flatMap((hash) => rowsIn(shardOf(hash), hash))));
  }
  return indexesOf(rows);
}

/** Those of the sources that list this very value. */
export async function sourcesListing(indicator: Indicator, sources: Source[]) {
  const hash = hashKey(keyOf(withHost(indicator)));
  const rows = await Promise.all(sources.map((source) => readerOf(source).rowsFor(hash)));
  return sources.filter((_, at) => rows[at]?.length);
}
