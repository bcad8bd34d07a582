// What every export format is written from.

import { fail } from '../base/failure';
import { joinParts, someOf } from '../base/wording';
import type { Finding } from '../evidence/analysis/findings';
import type { Overlap } from '../evidence/analysis/overlaps';
import type { Standings } from '../evidence/analysis/sharers';
import type { Verdict } from '../formats/verdict';
import { DECODED } from '../indicators/decoded';
import type { Indicator } from '../indicators/indicator';
import { meantValue } from '../indicators/site-urls';
import type { Assessment, Status } from '../matching/assessment';
import { listedAs, listingsFor, type MatchedListing, rangesIn } from '../matching/matched-listings';
import { whyMuted } from '../matching/muting';
import { isMutedOnlyByHost } from '../matching/shared-hosts';
import type { Place } from '../platform/secrets/place';
import type { Tlp } from '../platform/settings/schema';
import type { Registration } from '../providers/rdap/registration';
import type { Enrichment } from '../providers/sections/enrichment';

const MOST_EXPORTED = 100_000;

export interface Item {
  indicator: Indicator;
  status: Status;
  /** It is one user's file or mailbox at a popular service, so it may be blocked though its host is muted. */
  isMutedOnlyByHost?: boolean;
  listings: MatchedListing[];
  verdict?: Verdict;
  /** How it came to be here, such as "Phishing" or a page's title. */
  context?: string;
  /** Seen on an address that the subject used, so it may be a neighbour's. */
  isIndirect?: boolean;
  first?: number;
  last?: number;
  /** What came of asking the service about it. A failure may come with the time of an older result. */
  lookup?: {
    outcome: 'result' | 'no-data' | 'not-asked' | 'failed';
    fetchedAt?: number;
    failure?: string;
    /** How many fields of the reply could not be read, if any. */
    unreadFields?: number;
  };
  /** Of a host that was looked up while registration lookups were on. */
  registration?: Registration;
  /** Of a value in a case. `listedThen` sums up its listings at the time that it was added. */
  inCase?: { addedAt: number; foundIn: Place[]; listedThen: string };
  /** What differs, apart from its listings, where no private list may be named or quoted. */
  unnamed?: Pick<Item, 'context' | 'inCase'>;
}

/** A name and an address that it resolved to, or a URL and its host. */
export interface Link {
  from: Indicator;
  kind: 'resolves-to' | 'hosted-on';
  to: Indicator;
}

export interface ExportedPage {
  title?: string;
  /** A file has none, and its name is the title. */
  url?: string;
  /** Whether it was read in full. */
  isWhole: boolean;
}

export interface Contents {
  title: string;
  items: Item[];
  sample?: boolean;
  /** The host of a single lookup, whose first item is the value that was looked up. */
  subject?: Indicator;
  page?: ExportedPage;
  /** `size` counts all of the case's values, ticked or not. */
  case?: { id: string; note: string; createdAt: number; size: number };
  links?: Link[];
  /** The hosts that are here only as URLs, and whether the user chose to block them. The Export menu adds both. */
  urlHosts?: Indicator[];
  blocksUrlHosts?: boolean;
  /** The user's notes, by value. The Export menu adds them. */
  notes?: Map<string, string>;
  findings?: Finding[];
  overlaps?: Overlap[];
  /** Of the hosts in the overlaps. */
  standings?: Standings;
  enrichment?: Enrichment;
  /** How many changes between lookups are on show. No format has them. */
  changes?: number;
  /** The service's reply, with any members that we do not know. */
  raw?: unknown;
  /** What private lists say has been taken out. */
  lacksPrivateLists?: boolean;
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

export async function itemsOf(
  values: (Omit<Item, 'listings'> & Assessment & { isDecoded?: boolean })[],
): Promise<Item[]> {
  checkExportSize(values.length);
  const items: Item[] = [];
  for (const value of values) {
    const { indicator, status, verdict, hits, muting, context: seenAs, isIndirect, first, last, lookup } = value;
    const listings = listedAs(await listingsFor(hits));
    const contextWith = (why?: string) => joinParts(seenAs, value.isDecoded && DECODED, why) || seenAs;
    const context = contextWith(muting?.listName && whyMuted(muting));
    const item: Item = { indicator, status, verdict, context, isIndirect, first, last, lookup, listings };
    if (isMutedOnlyByHost(value)) item.isMutedOnlyByHost = true;
    items.push(muting?.isListPrivate ? { ...item, unnamed: { context: contextWith(muting.why) } } : item);
  }
  return items;
}

export const malwareOf = ({ listings }: Item) =>
  someOf(
    listings.map(({ malware }) => malware),
    10,
  );

export const actorsOf = ({ listings }: Item) =>
  someOf(
    listings.map(({ actor }) => actor?.name),
    10,
  );

export const publicationsOf = ({ listings }: Item) =>
  someOf(listings.map(({ publication, source }) => publication?.title ?? publication?.publisher ?? source.name));

export const portsOf = ({ listings }: Item) => [...new Set(listings.flatMap(({ port }) => port ?? []))].join(', ');

/** The listed ranges that hold the value, what a list says of it, and what its reports are about. */
export const descriptionsOf = ({ listings }: Item) =>
  joinParts(
    ...rangesIn(listings).map((range) => `In the listed range ${range}`),
    ...new Set(listings.flatMap(({ note, publication }) => [note, publication?.description])),
  );

export function summaryOf(item: Item) {
  const ports = portsOf(item);
  const listed = [malwareOf(item), actorsOf(item), publicationsOf(item), ports && `port ${ports}`];
  return joinParts(item.context, ...listed, descriptionsOf(item));
}

export const noteOf = ({ indicator }: Item, { notes }: Contents) => notes?.get(meantValue(indicator.value));

/** The note on the value of a single lookup. */
export function ownNoteOf(contents: Contents) {
  const [first] = contents.items;
  return contents.subject && first && noteOf(first, contents);
}

export const titleOf = ({ title, sample }: Dossier) => (sample ? `${title} (sample data)` : title);
