// A case as its view lists it: each value as it stands today, beside what the case keeps. No reply is read.

import { mapInBatches, nextTask } from '../base/slices';
import type { CaseEntry, CaseHost } from '../evidence/lookups/case-evidence';
import { hostOf, withHost } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { filterText } from '../indicators/refang';
import { meantValue } from '../indicators/site-urls';
import type { Assessment } from '../matching/assessment';
import { STATUSES } from '../matching/assessment';
import { isListed } from '../matching/candidates';
import { listedAs, listingsFor } from '../matching/matched-listings';
import type { Matcher } from '../matching/matcher';
import { type Listing, publicationKey } from '../sources/listing';
import { type CaseValue, loadCaseEntries, loadCaseHosts, loadCaseValues } from './store';

export interface CaseRow extends CaseValue, Assessment, Omit<CaseHost, 'host'> {
  /** What is enriched for it. A hash or a range has none. */
  host?: Indicator;
  entry?: CaseEntry;
}

/** Known ones first and muted ones last, and among equals as they were added. */
export async function loadCaseRows(matcher: Matcher, caseId: string) {
  const [values, entries, hosts] = await Promise.all([
    loadCaseValues(caseId),
    loadCaseEntries(caseId),
    loadCaseHosts(caseId),
  ]);
  const entryOn = new Map(entries.map((entry) => [entry.subject.value, entry]));
  const keptOn = new Map(hosts.map((kept) => [kept.host.value, kept]));
  const rows = await mapInBatches(values, async (batch) => {
    const assessments = await matcher.assess(batch.map(({ indicator }) => withHost(indicator)));
    return batch.map((value, at): CaseRow => {
      const name = hostOf(value.indicator)?.value ?? '';
      return { ...value, ...(assessments[at] as Assessment), ...keptOn.get(name), entry: entryOn.get(name) };
    });
  });
  rows.sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) || a.addedAt - b.addedAt);
  return { rows, entries };
}

/** A source goes by its name, since a colleague's copy of it has another id. */
const identityOf = ({ indicator, publication, source }: Listing & { source: { name: string } }) =>
  [source.name, publication && publicationKey(publication), indicator.value].join('\n');

/** Today's listings of a value that the case did not keep when it was added. */
export async function listingsSince(value: CaseValue, { hits, status }: Assessment) {
  if (value.isUnchecked || status === 'muted' || hits.length === 0) return [];
  const kept = new Set(value.listings.map(identityOf));
  const unkept = listedAs(await listingsFor(hits)).filter((listing) => !kept.has(identityOf(listing)));
  // Those past the limit were the oldest, which come last.
  return unkept.slice(0, Math.max(0, unkept.length - (value.unkeptListings ?? 0)));
}

const ROWS_PER_TASK = 50;

/** The values that have a listing which they lacked when they were added. It reads rows of the sources, so it is slow. */
export async function findListedSince(rows: CaseRow[], signal?: AbortSignal): Promise<Set<string>> {
  const found = new Set<string>();
  const listed = rows.filter((row) => row.status !== 'muted' && !row.isUnchecked && isListed(row));
  for (let at = 0; at < listed.length && !signal?.aborted; at += ROWS_PER_TASK) {
    await nextTask();
    await Promise.all(
      listed.slice(at, at + ROWS_PER_TASK).map(async (row) => {
        const wasUnlisted = row.listings.length === 0 && !row.unkeptListings;
        if (wasUnlisted || (await listingsSince(row, row)).length > 0) found.add(row.indicator.value);
      }),
    );
  }
  return found;
}

/** Whether its host's latest result or registration differs from the one before. */
export const hasChanged = ({ entry, hasAnswerChanged }: CaseRow) => Boolean(entry?.changes || hasAnswerChanged);

/** The rows whose value, note or place has the text. */
export function searchCase(rows: CaseRow[], notes: Map<string, string>, text: string) {
  const needle = filterText(text);
  if (!needle) return rows;
  return rows.filter(({ indicator, foundIn }) =>
    [
      indicator.value,
      notes.get(meantValue(indicator.value)),
      ...foundIn.flatMap(({ title, url }) => [title, url]),
    ].some((each) => each && filterText(each).includes(needle)),
  );
}
