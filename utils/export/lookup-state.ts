// What came of asking the service, so that a failed call never reads as "checked and clean".

import type { Failure } from '../base/failure';
import { groupBy } from '../base/maps';
import { isoTime } from '../base/time';
import { counted, formatCount } from '../base/wording';
import { countUnread, describeUnread } from '../formats/unread';
import type { Indicator } from '../indicators/indicator';
import { hasEvidence } from '../providers/sections/emptiness';
import type { Enrichment } from '../providers/sections/enrichment';
import type { Item } from './dossier';

type LookupState = NonNullable<Item['lookup']>;

/** From the result and the failure that the lookup's screen shows. */
export function lookupStateOf(
  subject: Indicator,
  result?: { at: number; enrichment?: Enrichment },
  failure?: Failure,
): LookupState {
  const fetched = { fetchedAt: result?.at, unreadFields: countUnread(result?.enrichment?.unread) || undefined };
  if (failure)
    return { outcome: failure.kind === 'withheld' ? 'not-asked' : 'failed', failure: failure.message, ...fetched };
  if (!result) return { outcome: 'not-asked' };
  return { outcome: hasEvidence(subject, result.enrichment) ? 'result' : 'no-data', ...fetched };
}

export function describeLookup({ outcome, failure, fetchedAt, unreadFields }: LookupState): string {
  const when = fetchedAt ? ` at ${isoTime(fetchedAt)}` : '';
  const unread = unreadFields ? ` ${describeUnread(unreadFields)}.` : '';
  if (outcome === 'no-data' && !unread) return `The service had no data${when}.`;
  if (outcome === 'result' || outcome === 'no-data') return `Fetched from the service${when}.${unread}`;
  const lead = outcome === 'failed' ? 'The call failed' : 'The service was not asked';
  const older = when && ` This is an older result, fetched${when}.`;
  return `${lead}${failure ? `: ${failure}` : '.'}${older}${unread}`;
}

const OUTCOME_LABELS: Record<LookupState['outcome'], string> = {
  result: 'with a result',
  'no-data': 'with no data',
  'not-asked': 'not asked',
  failed: 'failed',
};

/** For the top of a file: what is true of every lookup in it, or else how many ended which way. */
export function summariseLookups(items: Item[]): string | undefined {
  const lookups = items.flatMap(({ lookup }) => lookup ?? []);
  const descriptions = [...new Set(lookups.map(describeLookup))];
  if (descriptions.length <= 1) return descriptions[0];
  const counts = [...groupBy(lookups, ({ outcome }) => outcome)].map(
    ([outcome, same]) => `${formatCount(same.length)} ${OUTCOME_LABELS[outcome]}`,
  );
  const unread = lookups.reduce((sum, { unreadFields = 0 }) => sum + unreadFields, 0);
  return `${counted(lookups.length, 'lookup')}: ${counts.join(', ')}.${unread ? ` ${describeUnread(unread)}.` : ''}`;
}
