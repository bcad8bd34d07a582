import { groupBy } from '../../base/maps';
import { mapInBatches } from '../../base/slices';
import { isFresh } from '../../evidence/lookups/freshness';
import type { LookupHistory } from '../../evidence/lookups/history';
import { subjectOf, withHost } from '../../indicators/canonical';
import { type Indicator, isHash } from '../../indicators/indicator';
import type { Assessment, Status } from '../../matching/assessment';
import { STATUSES } from '../../matching/assessment';
import type { Assessed } from '../../matching/candidates';
import type { Matcher } from '../../matching/matcher';
import { readValues, type Value } from '../../matching/query';
import { isMutedOnlyByHost } from '../../matching/shared-hosts';
import { withholder } from '../../platform/settings/never-send';
import type { BulkTarget } from './job';

/** A host or a hash, with the values of the checklist that are on it. */
export interface Planned {
  subject: Indicator;
  /** Every value on the host, the best known first. */
  values: [Value, ...Value[]];
  /** Why it cannot be enriched. */
  obstacle?: string;
  /** The subject's own, whatever is listed on it. */
  status: Status;
  /** When its stored result was fetched, if that would save a call. */
  fetchedAt?: number;
}

/** A row of another view that the checklist was opened with. */
export type Given = Indicator & Pick<Assessed, 'isDecoded'>;

/**
 * A given value is taken as it stands while it has its line. Read as text, a wrapped link would become
 * its target, and the mailbox in a URL's query would come back though the user had unticked it.
 */
async function readLines(matcher: Matcher, text: string, given: Given[]): Promise<Value[]> {
  if (!given.length) return readValues(matcher, text);
  const lines = text.split('\n');
  const present = new Set(lines);
  const kept = given.filter(({ value }) => present.has(value));
  const keptLines = new Set(kept.map(({ value }) => value));
  const values = kept.map(({ isDecoded, ...indicator }) => ({ ...withHost(indicator), isDecoded }));
  const taken = await mapInBatches(values, async (batch) => {
    const assessments = await matcher.assess(batch);
    return batch.map((value, at) => ({ ...value, doubtful: false, via: [], ...(assessments[at] as Assessment) }));
  });
  const typed = await readValues(matcher, lines.filter((line) => !keptLines.has(line)).join('\n'));
  return [...taken, ...typed.filter(({ indicator }) => !keptLines.has(indicator.value))];
}

/** Known ones first, and muted ones last. */
export async function planBulk(
  matcher: Matcher,
  text: string,
  history: LookupHistory,
  given: Given[] = [],
): Promise<Planned[]> {
  const withheld = withholder(matcher.settings);
  const values = (await readLines(matcher, text, given)).sort(
    (a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status),
  );
  const groups = [...groupBy(values, (value) => subjectOf(value).value).values()] as Planned['values'][];
  return mapInBatches(groups, async (batch) => {
    const hosts = await matcher.assess(batch.map(([first]) => ({ indicator: subjectOf(first) })));
    return Promise.all(
      batch.map(async (group, at) => {
        const subject = subjectOf(group[0]);
        const obstacle = isHash(subject) ? 'A hash is matched, not enriched.' : withheld(subject);
        const reply = obstacle ? undefined : (await history.entry(subject.value))?.reply;
        return {
          subject,
          values: group,
          obstacle,
          status: hosts[at]?.status ?? 'unlisted',
          fetchedAt: isFresh(reply, matcher.settings) ? reply?.at : undefined,
        };
      }),
    );
  });
}

/** A row of the checklist. A URL or a mailbox has its own, so that what is done to it is not done to its host. */
export type PlannedValue = Value & { line: Planned };

export const plannedValues = (lines: Planned[]): PlannedValue[] =>
  lines.flatMap((line) => line.values.map((value) => ({ ...value, line })));

/**
 * The hosts that a run of the ticked values asks about, and how many of the values it does not send. A mailbox at a
 * large provider or a listed file on a code host is no reason to spend a call on that muted host, unless `hasMutedHosts`.
 */
export function planRun(ticked: PlannedValue[], hasMutedHosts: boolean) {
  const hosts: { line: Planned; target: BulkTarget }[] = [];
  let [mutedHosts, unsent] = [0, 0];
  for (const [line, values] of groupBy(ticked, ({ line }) => line)) {
    // A muted host is ticked only if the user ticked it.
    const isSpared =
      !line.obstacle &&
      line.status === 'muted' &&
      values.every((value) => value.status !== 'muted' || isMutedOnlyByHost(value));
    if (isSpared) mutedHosts++;
    if (line.obstacle || (isSpared && !hasMutedHosts)) {
      unsent += values.length;
      continue;
    }
    const onHost = values.flatMap(({ indicator, host }) => (host ? [indicator] : []));
    const target: BulkTarget = { host: line.subject, values: onHost, isImplied: onHost.length === values.length };
    const decoded = values.filter(({ isDecoded }) => isDecoded).map(({ indicator }) => indicator.value);
    hosts.push({ line, target: decoded.length ? { ...target, decoded } : target });
  }
  return { hosts, mutedHosts, unsent };
}
