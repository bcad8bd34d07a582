// The results of a run, a host at a time. The table, the overlaps and every export read these and nothing else.

import type { LookupHistory } from '../../evidence/lookups/history';
import type { KeptEntry } from '../../evidence/lookups/private-entries';
import { describeUnread } from '../../formats/unread';
import { withHost } from '../../indicators/canonical';
import type { Indicator } from '../../indicators/indicator';
import type { Assessment } from '../../matching/assessment';
import { isOwnHit } from '../../matching/candidates';
import type { Matcher } from '../../matching/matcher';
import type { Registration } from '../../providers/rdap/registration';
import { SECTION_LABELS, SECTIONS, type SectionName } from '../../providers/sections/enrichment';
import type { BulkJob, BulkRow } from './job';

export interface ResultValue extends Assessment {
  indicator: Indicator;
  isDecoded?: boolean;
}

/** Only a lookup that succeeded has an entry, so older figures cannot pass for this run's. */
interface Lookup {
  outcome: 'result' | 'no-data' | 'not-asked' | 'failed' | 'not-stored';
  entry?: KeptEntry;
  /** With a failure, this is of an older result. */
  fetchedAt?: number;
  /** Why it failed, or why the run stopped short of it. */
  failure?: string;
  unreadFields?: number;
  /** The run asked only the registry, as there was no key. */
  isKeyless?: boolean;
}

export interface HostResult extends Lookup {
  /** With its own status, whatever is listed on it. */
  host: ResultValue;
  /** The URLs and mailboxes on it that the user gave, each with its own status. */
  values: ResultValue[];
  /** The user gave only those, and not the host itself. */
  isImplied: boolean;
  registration?: Registration;
}

async function lookupOf({ host, isDone, failure }: BulkRow, job: BulkJob, history: LookupHistory): Promise<Lookup> {
  if (!isDone) return { outcome: 'not-asked', failure: job.state === 'stopped' ? job.failure?.message : undefined };
  if (failure?.kind === 'no-key') return { outcome: 'not-asked', isKeyless: true };
  const entry = await history.entry(host.value);
  const fetchedAt = entry?.reply?.at;
  if (failure) return { outcome: 'failed', failure: failure.message, fetchedAt };
  if (fetchedAt === undefined || fetchedAt < job.since) return { outcome: 'not-stored' };
  const { counts = {}, noDataFrom, unreadFields } = entry?.reply ?? {};
  const hasData = noDataFrom === undefined && Object.values(counts).some(Boolean);
  return { outcome: hasData ? 'result' : 'no-data', entry, fetchedAt, unreadFields };
}

/** `earlier` is what this gave for the same run before. Only the hosts that were done since then are read. */
export async function loadResults(matcher: Matcher, job: BulkJob, history: LookupHistory, earlier: HostResult[] = []) {
  const unassessed = job.rows.slice(earlier.length).flatMap(({ host, values }) => [host, ...values]);
  const assessments = await matcher.assess(unassessed.map(withHost));
  const assessmentOf = new Map(unassessed.map((indicator, at) => [indicator, assessments[at] as Assessment]));
  const decoded = new Set(job.rows.flatMap((row) => row.decoded ?? []));
  const assessed = (indicator: Indicator): ResultValue => ({
    ...(assessmentOf.get(indicator) as Assessment),
    indicator,
    ...(decoded.has(indicator.value) && { isDecoded: true }),
  });
  return Promise.all(
    job.rows.map(async (row, at): Promise<HostResult> => {
      const old = earlier[at];
      // A run that an earlier release stored does not say which hosts were given.
      const { registration, isImplied = row.values.length > 0 } = row;
      if (old && old.outcome !== 'not-asked' && row.isDone)
        return registration && !old.registration ? { ...old, registration } : old;
      const { host, values } = old ?? { host: assessed(row.host), values: row.values.map(assessed) };
      return { host, values, isImplied, registration, ...(await lookupOf(row, job, history)) };
    }),
  );
}

/** The values on a host that are listed themselves, and not only through it. */
export const listedOn = ({ values }: HostResult) =>
  values.filter(({ status, hits }) => status === 'known' && isOwnHit(hits[0]));

export const countOf = ({ entry }: HostResult, section: SectionName) => entry?.reply?.counts?.[section];

/** The sections that tell most about a host, the gravest first. */
export const TELLING_SECTIONS = [
  'malware',
  'phishing',
  'honeypot',
  'directories',
  'certificates',
  'addresses',
] as const;

const REMARKS = {
  'no-data': 'No data',
  'not-asked': 'Not enriched',
  failed: 'Lookup failed',
  'not-stored': 'Result no longer stored',
};

/** A host's figures, starting with the section `first`, or else why it has none. */
export function figuresOf(result: HostResult, first?: SectionName): string[] {
  if (result.isKeyless) return [];
  const unread = result.unreadFields ? [describeUnread(result.unreadFields)] : [];
  if (result.outcome !== 'result') return unread.length ? unread : [REMARKS[result.outcome]];
  const sections = new Set([...(first ? [first] : []), ...TELLING_SECTIONS, ...SECTIONS]);
  const figures = [...sections].flatMap((section) => {
    const count = countOf(result, section);
    return count ? `${SECTION_LABELS[section]}: ${count}` : [];
  });
  return [...figures, ...unread];
}
