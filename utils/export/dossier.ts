// What every export format is written from.

import { v5 } from 'uuid';
import { fail } from '../base/failure';
import { isoTime } from '../base/time';
import { joinParts, someOf } from '../base/wording';
import type { Row } from '../cases/rows';
import type { Finding } from '../evidence/analysis/finding';
import type { Overlap } from '../evidence/analysis/overlaps';
import type { Standings } from '../evidence/analysis/sharers';
import type { MailFacts } from '../formats/mail-facts';
import type { Verdict } from '../formats/verdict';
import { subjectOf } from '../indicators/canonical';
import { DECODED } from '../indicators/decoded';
import type { Indicator } from '../indicators/indicator';
import { meantValue } from '../indicators/record-key';
import { listedAs, listingsFor, type MatchedListing, rangesIn } from '../matching/matched-listings';
import { whyMuted } from '../matching/muting';
import { isMutedOnlyByHost } from '../matching/shared-hosts';
import type { Place } from '../platform/secrets/place';
import type { Tlp } from '../platform/settings/schema';
import type { Enrichment } from '../providers/sections/enrichment';
import { providerById } from '../providers/table';
import { describeAsked, isLeading } from '../providers/wording';
import type { Listing } from '../sources/listing';
import { describeInFull, linesOfItem } from './answers';

const MOST_EXPORTED = 100_000;

/** A row, with its listings read. */
export interface Item extends Pick<Row, 'indicator' | 'host' | 'status' | 'verdict' | 'answers'> {
  /** It is one user's file or mailbox at a popular service, so it may be blocked though its host is muted. */
  isMutedOnlyByHost?: boolean;
  listings: MatchedListing[];
  /** How it came to be here, such as "Phishing" or a page's title. */
  context?: string;
  /** Seen on an address that the subject used, so it may be a neighbour's. */
  isIndirect?: boolean;
  first?: number;
  last?: number;
  /** It is no value of the set, but something was said of it in the set's graph. Nothing hunts for it or blocks it. */
  isJoined?: boolean;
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

export interface ReportedMail extends MailFacts {
  verdict?: Verdict;
  /** The analyst's note on it. */
  reasons?: string;
}

export interface Contents {
  title: string;
  items: Item[];
  sample?: boolean;
  /** The host of a single lookup, whose first item is the value that was looked up. */
  subject?: Indicator;
  page?: ExportedPage;
  /** `size` counts all of the case's values, ticked or not. */
  case?: {
    id: string;
    note: string;
    createdAt: number;
    size: number;
    state: 'open' | 'closed';
    closedAt?: number;
    closedBy?: string;
  };
  links?: Link[];
  mails?: ReportedMail[];
  /** Of those. Only the reader knows them, and the Export menu takes them out unless the user asks for them. */
  recipients?: string[];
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
  /** How many changes between lookups are on show. No format has their details. */
  changes?: number;
  /** The service's reply, with any members that we do not know. */
  raw?: unknown;
  /** The same of outside providers. */
  replies?: { provider: string; about: string; raw: unknown }[];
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

type ExportedRow = Row & Pick<Item, 'context' | 'isIndirect' | 'isJoined' | 'first' | 'last'>;

export async function itemsOf(rows: ExportedRow[]): Promise<Item[]> {
  checkExportSize(rows.length);
  const items: Item[] = [];
  for (const row of rows) {
    const { indicator, host, status, verdict, answers, muting, isIndirect, isJoined, first, last } = row;
    const listings = listedAs(await listingsFor(row.hits));
    const contextWith = (why?: string) => joinParts(row.context, row.isDecoded && DECODED, why) || undefined;
    const context = contextWith(muting?.listName && whyMuted(muting));
    const item: Item = {
      indicator,
      host,
      status,
      verdict,
      answers,
      context,
      isIndirect,
      isJoined,
      first,
      last,
      listings,
    };
    if (isMutedOnlyByHost(row)) item.isMutedOnlyByHost = true;
    items.push(muting?.isListPrivate ? { ...item, unnamed: { context: contextWith(muting.why) } } : item);
  }
  return items;
}

/** The leading provider's part, if it has answered or failed. */
export const leadingOutcomeOf = ({ answers }: Item) =>
  answers?.find((asked) => isLeading(asked) && (asked.answer || asked.failure));

/** What came of asking the leading provider. */
export const describeLookup = (item: Item) =>
  joinParts(...(item.answers ?? []).map((asked) => isLeading(asked) && describeAsked(asked, subjectOf(item))));

/** What each provider with a section of its own said, under that section's title. */
export const ownSectionsOf = (item: Item) =>
  (item.answers ?? []).flatMap((asked) => {
    const title = providerById(asked.provider).section?.title;
    return title ? { title, text: describeAsked(asked, subjectOf(item)) } : [];
  });

/** What all but the leading provider said, each under a title. */
export const othersSaid = (item: Item) => [
  ...linesOfItem(item).map((line) => ({ title: line.provider.name, text: describeInFull(line, item) })),
  ...ownSectionsOf(item),
];

export const exportedBy = (item: Item) =>
  (item.answers ?? []).flatMap((asked) => providerById(asked.provider).exported?.(asked, subjectOf(item)) ?? []);

export const placesOf = ({ inCase }: Item) =>
  inCase?.foundIn.map(({ title, url }) => (title && url ? `${title} (${url})` : (title ?? url))).join('; ');

export function describeCaseEntry(item: Item): string | undefined {
  if (!item.inCase) return;
  const places = placesOf(item);
  const { addedAt, listedThen } = item.inCase;
  return joinParts(
    `Added to the case at ${isoTime(addedAt)}`,
    places && `Found in: ${places}`,
    `When added: ${listedThen}`,
  );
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

/** A listing's report, or else its source. */
export const nameLister = ({ publication, source }: Pick<Listing, 'publication'> & { source: { name: string } }) =>
  publication?.title ?? publication?.publisher ?? source.name;

export const publicationsOf = ({ listings }: Item) => someOf(listings.map(nameLister));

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

export const nameMail = ({ subject }: MailFacts) => `Reported e-mail: ${subject || 'no subject'}`;

/** Gives the function that finds a value among the items. A list has a site's URL under its host, if that is named too. */
export function itemFinder({ items }: Contents): (value: string) => Item | undefined {
  const byValue = new Map(items.map((item) => [item.indicator.value, item]));
  return (value) => byValue.get(value) ?? byValue.get(meantValue(value));
}

export const titleOf = ({ title, sample }: Dossier) => (sample ? `${title} (sample data)` : title);

/** Spoor's own namespace, within which each case has another. STIX keeps its namespace for observables. */
const CASES = '6f1d0c52-8a3e-4b7f-9c41-52e7d3a9b806';

/**
 * Gives a function from what an object stands for to its UUID. Every export of a case gives the same answers, so a tool
 * that has the earlier one updates it. Any other export stands alone, and its ids are random.
 */
export function idsFor({ case: exported }: Contents): (...meaning: string[]) => string {
  if (!exported) return () => crypto.randomUUID();
  const namespace = v5(exported.id, CASES);
  return (...meaning) => v5(JSON.stringify(meaning), namespace);
}
