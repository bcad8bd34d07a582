// What every export format is written from.
import { fail } from '../failure';
import type { Assessment, Status } from '../feed/matcher';
import { listedAs, type Sighting, sightingsOf } from '../feed/sightings';
import type { Indicator } from '../indicators/indicator';
import type { Finding } from '../lookups/findings';
import type { Overlap } from '../lookups/overlaps';
import type { Enrichment } from '../service/enrichment';
import type { Tlp } from '../settings/schema';
import { dotted, someOf } from '../wording';

const MOST_EXPORTED = 100_000;

export interface Item {
  indicator: Indicator;
  status: Status;
  sightings: Sighting[];
  /** How it came to be here, such as "Phishing" or a page's title. */
  context?: string;
  /** Seen on an address that the subject used, so it may be a neighbour's. */
  isIndirect?: boolean;
  first?: number;
  last?: number;
}

export interface Contents {
  title: string;
  items: Item[];
  sample?: boolean;
  note?: string;
  findings?: Finding[];
  overlaps?: Overlap[];
  enrichment?: Enrichment;
  /** The service's reply, with any members that we do not know. */
  raw?: unknown;
}

export interface Dossier extends Contents {
  at: number;
  tlp: Tlp;
  /** What "unlisted" means, given the feed's window and age. */
  coverage: string;
}

export function checkExportSize(count: number) {
  if (count > MOST_EXPORTED) fail('too-large', 'This export', MOST_EXPORTED, 'rows. Narrow it first');
}

export async function itemsOf(values: (Omit<Item, 'sightings'> & Assessment)[]): Promise<Item[]> {
  checkExportSize(values.length);
  const items: Item[] = [];
  for (const { indicator, status, hits, context, isIndirect, first, last } of values) {
    items.push({ indicator, status, context, isIndirect, first, last, sightings: listedAs(await sightingsOf(hits)) });
  }
  return items;
}

export const malwareOf = ({ sightings }: Item) =>
  someOf(
    sightings.map(({ malware }) => malware),
    10,
  );

export const actorsOf = ({ sightings }: Item) =>
  someOf(
    sightings.map(({ actor }) => actor?.name),
    10,
  );

export const reportsOf = ({ sightings }: Item) =>
  someOf(sightings.map(({ publication, source }) => publication?.title ?? publication?.publisher ?? source.name));

export const summaryOf = (item: Item) => dotted(item.context, malwareOf(item), actorsOf(item), reportsOf(item));

export const titleOf = ({ title, sample }: Dossier) => (sample ? `${title} (sample data)` : title);
