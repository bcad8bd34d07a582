import { mapInBatches } from '../base/slices';
import { isAlarming, type Verdict } from '../formats/verdict';
import { withHost } from '../indicators/canonical';
import { decodedIn } from '../indicators/decoded';
import type { Candidate } from '../indicators/find';
import type { Indicator } from '../indicators/indicator';
import { type Reading, resolveCandidate } from '../indicators/resolve';
import type { Assessment, Hit } from './assessment';
import type { Matcher } from './matcher';

export type Assessed = Reading & Assessment;

function readCandidate(candidate: Candidate): Reading[] {
  if (candidate.spelling === 'encoded') {
    const all = decodedIn(candidate.text).flatMap(readCandidate);
    return [...new Map(all.map((reading) => [reading.indicator.value, reading])).values()];
  }
  const readings = resolveCandidate(candidate);
  return candidate.isDecoded ? readings.map((reading) => ({ ...reading, isDecoded: true })) : readings;
}

/** Whether the value itself is listed, rather than its host. */
export const isOwnHit = (hit?: Pick<Hit | Verdict, 'reason'>) => hit?.reason === 'exact' || hit?.reason === 'query';

/** Whether a source lists it today. A verdict does not count. */
export const isListed = ({ hits }: Pick<Assessment, 'hits'>) => hits.some(({ reason }) => reason !== 'related');

/** Many a version number is in some listed range, so a range does not settle a doubt. */
export const settlesDoubt = ({ host }: Reading, closest?: Hit | Verdict) =>
  Boolean(closest) && (host ? isOwnHit(closest) : closest?.reason !== 'range' && closest?.reason !== 'related');

/** The hits that make a value known. Malicious does not bring to life those that a muting has silenced. */
export const liveHits = ({ status, statusWithoutVerdict = status, hits }: Assessment) =>
  statusWithoutVerdict === 'known' ? hits.filter(({ reason }) => reason !== 'related') : [];

/** A doubtful reading counts only if it is listed or judged. */
export const counts = (reading: Assessed) =>
  !reading.doubtful ||
  settlesDoubt(reading, liveHits(reading)[0]) ||
  (isAlarming(reading.verdict?.kind) && settlesDoubt(reading, reading.verdict));

/** For each candidate, all that it may name. */
export async function assessReadings(matcher: Matcher, candidates: Candidate[]): Promise<Assessed[][]> {
  const readings = candidates.map(readCandidate);
  const assessments = (await matcher.assess(readings.flat())).values();
  return readings.map((each) => each.map((reading) => Object.assign(reading, assessments.next().value)));
}

/** For each candidate, the indicators that it names and their standing. */
export const assessCandidates = async (matcher: Matcher, candidates: Candidate[]) =>
  (await assessReadings(matcher, candidates)).map((readings) => readings.filter(counts));

/** Values that are already canonical, each with its host and its standing. It gives the thread back between batches. */
export const assessAll = (matcher: Matcher, indicators: Indicator[]): Promise<Assessed[]> =>
  mapInBatches(indicators, async (batch) => {
    const values = batch.map(withHost);
    const assessments = await matcher.assess(values);
    return values.map((value, at) => ({ ...value, doubtful: false, via: [], ...(assessments[at] as Assessment) }));
  });
