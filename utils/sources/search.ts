// Browsing a source. Rows lie in the order they arrived, so a search files each match under its publication, and the
// publications in date order give "newest first" without sorting a million rows.

import { entryOf, loadOnce } from '../base/maps';
import { inSlices } from '../base/slices';
import { dayFilter } from '../base/time';
import { INDICATOR_TYPES, type IndicatorType } from '../indicators/indicator';
import { BLOCKS_PER_BATCH, type GenerationReader } from './generations/generation-reader';
import { PER_BLOCK, type RowBlock } from './generations/layout';
import { type Publication, publicationKey } from './listing';
import { parseTerms, type SharedItems, termFilter } from './search-terms';
import type { Source } from './source';
import { readerOf } from './store';

export interface SourceQuery {
  text?: string;
  type?: IndicatorType | '';
  from?: string;
  to?: string;
  publisher?: string;
  /** An actor's name. */
  actor?: string;
  /** A `publicationKey`. */
  publication?: string;
}

/** The matching rows of one publication. Rows that have none are a group too. */
export interface RowGroup {
  publication?: Publication;
  rows: number[];
}

interface Catalogue extends SharedItems {
  newestFirst: number[];
  repeats: Set<number>;
  batches: Map<number, Promise<RowBlock[]>>;
  find(key: string): Publication | undefined;
}

const SHOW_EVERY = 150;
const catalogues = new WeakMap<GenerationReader, Promise<Catalogue>>();

async function loadCatalogue(reader: GenerationReader): Promise<Catalogue> {
  const publications: Publication[] = [{}, ...(await reader.table('publications'))];
  const dates = publications.map(({ date }) => date ?? 0);
  return {
    publications,
    actors: [undefined, ...(await reader.table('actors'))],
    names: ['', ...(await reader.table('names'))],
    newestFirst: [...dates.keys()].sort((a, b) => (dates[b] as number) - (dates[a] as number)),
    repeats: new Set(await reader.block('repeats', 0)),
    batches: new Map(),
    find: (key) => publications.find((publication) => publicationKey(publication) === key),
  };
}

export function catalogueOf(source: Source): Promise<Catalogue> {
  const reader = readerOf(source);
  return loadOnce(catalogues, reader, () => loadCatalogue(reader));
}

/** Gives a function that lists the rows of a block that pass all filters but the text. */
function* prepare({ publications, actors }: Catalogue, query: SourceQuery) {
  const isInRange = dayFilter(query.from ?? '', query.to ?? '');
  const allowed: boolean[] = [];
  for (const publication of publications) {
    const isPublisher = !query.publisher || publication.publisher === query.publisher;
    const isChosen = !query.publication || publicationKey(publication) === query.publication;
    if (allowed.push(isPublisher && isChosen && isInRange(publication.date)) % 256 === 0) yield;
  }
  const type = query.type ? INDICATOR_TYPES.indexOf(query.type) : -1;

  return (block: RowBlock) => {
    const rows: number[] = [];
    for (let at = 0; at < block.type.length; at++) {
      if (!allowed[block.publication[at] as number] || (type >= 0 && block.type[at] !== type)) continue;
      if (!query.actor || actors[block.actor[at] as number]?.name === query.actor) rows.push(at);
    }
    return rows;
  };
}

function groupMatches({ newestFirst, publications }: Catalogue, matches: Map<number, number[]>): RowGroup[] {
  return newestFirst
    .filter((id) => matches.has(id))
    .map((id) => ({ publication: id ? publications[id] : undefined, rows: matches.get(id) as number[] }));
}

/** Searches without blocking, and gives the groups so far from time to time, the newest first. The last are complete. */
export async function searchSource(
  source: Source,
  query: SourceQuery,
  signal: AbortSignal,
  onGroups: (groups: RowGroup[]) => void,
) {
  const catalogue = await catalogueOf(source);
  const allowedIn = await inSlices(prepare(catalogue, query), signal);
  const termFilters = parseTerms(query.text ?? '').map((term) => termFilter(term, catalogue));
  const matches = new Map<number, number[]>();
  const total = Math.ceil(source.generation.rows / PER_BLOCK.rows);
  const batchAt = (from: number) => loadOnce(catalogue.batches, from, () => readerOf(source).blocks('rows', from));

  function* scan(blocks: RowBlock[], from: number) {
    for (const [offset, block] of blocks.entries()) {
      let rows = allowedIn(block);
      for (const filter of termFilters) {
        if (rows.length === 0) break;
        rows = filter(block, rows);
        yield;
      }
      const firstRow = (from + offset) * PER_BLOCK.rows;
      for (const at of rows) {
        if (catalogue.repeats.has(firstRow + at)) continue;
        entryOf(matches, block.publication[at] as number, () => []).push(firstRow + at);
      }
      yield;
    }
  }

  let shownAt = 0;
  for (let from = 0; from < total; from += BLOCKS_PER_BATCH) {
    // The next batch is read while this one is searched.
    const [blocks] = [batchAt(from), batchAt(from + BLOCKS_PER_BATCH)];
    await inSlices(scan(await blocks, from), signal);
    if (matches.size === 0 || from + BLOCKS_PER_BATCH >= total || Date.now() - shownAt < SHOW_EVERY) continue;
    onGroups(groupMatches(catalogue, matches));
    shownAt = Date.now();
  }
  onGroups(groupMatches(catalogue, matches));
}
