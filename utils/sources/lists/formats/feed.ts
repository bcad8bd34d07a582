// A file in the layout of the service's feed.

import { mayHoldValue } from '../../../formats/cell-values';
import { readChunks } from '../../../formats/file';
import type { Skipped } from '../../../formats/skipped';
import { readFeed } from '../../feed/read-feed';
import type { Listing } from '../../listing';
import { type Row, restLabel, type Sheet, stated } from '../cells';
import { checkSize, LIST_LIMITS, refuseCount } from '../limits';
import { withRest } from './tree';

const RECORDS = stated('Records');
const PUBLICATIONS = restLabel('Publication links');

/** The texts of the records that may cite a value. A feed repeats them in record after record, so each is kept once. */
class OtherTexts {
  readonly all = new Set<string>();
  private characters = 0;

  add(json: unknown) {
    if (typeof json === 'object' && json) for (const member of Object.values(json)) this.add(member);
    if (typeof json !== 'string' || this.all.has(json) || !mayHoldValue(json)) return;
    this.all.add(json);
    this.characters += json.length;
    checkSize('The text beside the values', this.characters);
  }
}

function* makeRows(listings: Listing[]): Generator<Row> {
  for (const listing of listings)
    yield { cells: [{ label: RECORDS, text: listing.indicator.value }], context: listing };
  for (const text of new Set(listings.map(({ publication }) => publication?.url)))
    if (text) yield { cells: [{ label: PUBLICATIONS, text }], skipAs: false };
}

export async function sheetOfFeed(file: Blob): Promise<Sheet> {
  const skipped: Skipped = {};
  const all: Listing[] = [];
  const texts = new OtherTexts();
  for await (const listings of readFeed(readChunks(file), skipped, { onRest: (rest) => texts.add(rest) })) {
    for (const listing of listings) if (all.push(listing) > LIST_LIMITS.values) refuseCount();
  }
  return { format: 'Feed file', rows: withRest(makeRows(all), [...texts.all]), size: all.length, skipped };
}
