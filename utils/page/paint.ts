// What is painted. A page can read it, so verdicts and private lists count here only on a trusted site.

import { isAlarming, type Verdict } from '../formats/verdict';
import { wrappedHostsIn } from '../indicators/resolve';
import type { Hit } from '../matching/assessment';
import { type Assessed, isOwnHit, liveHits, settlesDoubt } from '../matching/candidates';
import { isPrivateList } from '../sources/source';
import type { Match } from './scanner/match';

/** A reading with all that the page may learn of it. */
export interface Painted {
  reading: Assessed;
  hits: Hit[];
  verdict?: Verdict;
}

function shownOf(reading: Assessed, isTrusted: boolean): Painted {
  const hits = liveHits(reading).filter(({ source }) => isTrusted || !isPrivateList(source));
  const verdict = isTrusted && isAlarming(reading.verdict?.kind) ? reading.verdict : undefined;
  // The page must not learn that something hidden from it settled a doubt either.
  const mayShow = !reading.doubtful || settlesDoubt(reading, hits[0]) || settlesDoubt(reading, verdict);
  return mayShow ? { reading, hits, verdict } : { reading, hits: [] };
}

const showsAsKnown = ({ hits, verdict }: Painted) => hits.length > 0 || verdict?.kind === 'malicious';

/** The reading that a candidate's paint and card are about: the first that is known, or else Suspicious. */
export function paintedAmong(readings: Assessed[], isTrusted: boolean): Painted | undefined {
  const shown = readings.map((reading) => shownOf(reading, isTrusted));
  return shown.find(showsAsKnown) ?? shown.find(({ verdict }) => verdict);
}

/** Whether it is painted on a trusted site, and on no other. */
export const needsTrust = (reading: Assessed) =>
  Boolean(paintedAmong([reading], true)) && !paintedAmong([reading], false);

const valuesOf = (readings: Assessed[]) => readings.map(({ indicator }) => indicator.value);

export function matchOf(readings: Assessed[], mayPaint: boolean, isTrusted = false): Match | null {
  if (!readings.length) return null;
  const match: Match = { known: valuesOf(readings.filter(({ status }) => status === 'known')) };
  const suspected = valuesOf(readings.filter(({ verdict }) => verdict?.kind === 'suspicious'));
  if (suspected.length) match.suspected = suspected;
  const wraps = wrappedHostsIn(readings);
  if (wraps.length) match.wraps = wraps;
  const painted = paintedAmong(readings, isTrusted);
  if (!painted) return match.known.length ? { ...match, isWithheld: true } : match;
  if (!mayPaint) return match;
  const { reading, hits, verdict } = painted;
  const paint = reading.via.length > 0 || isOwnHit(hits[0]) || isOwnHit(verdict) ? 'whole' : 'host';
  return showsAsKnown(painted) ? { ...match, paint } : { ...match, paint, suspicious: true };
}
