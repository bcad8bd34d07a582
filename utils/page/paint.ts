// What is painted. A page can read it, so verdicts and private lists count here only on a trusted site.

import { isAlarming, type Verdict } from '../formats/verdict';
import { readEncoded } from '../indicators/decoded';
import type { Candidate } from '../indicators/find';
import { isReferenceId } from '../indicators/references';
import { wrappedHostsIn } from '../indicators/resolve';
import type { Hit } from '../matching/assessment';
import { type Assessed, assessReadings, counts, isOwnHit, liveHits, settlesDoubt } from '../matching/candidates';
import type { Matcher } from '../matching/matcher';
import { isPrivateList } from '../sources/source';
import { faintReading } from './faint';
import type { Match } from './scanner/match';
import { type FrameAddress, frameMode, isTrustedFrame } from './site';

/** A reading with all that the page may learn of it. */
export interface Painted {
  reading: Assessed;
  hits: Hit[];
  verdict?: Verdict;
}

function keepWhatMayShow(reading: Assessed, isTrusted: boolean): Painted {
  const hits = liveHits(reading).filter(({ source }) => isTrusted || !isPrivateList(source));
  const verdict = isTrusted && isAlarming(reading.verdict?.kind) ? reading.verdict : undefined;
  // The page must not learn that something hidden from it settled a doubt either.
  const mayShow = !reading.doubtful || settlesDoubt(reading, hits[0]) || settlesDoubt(reading, verdict);
  return mayShow ? { reading, hits, verdict } : { reading, hits: [] };
}

const showsAsKnown = ({ hits, verdict }: Painted) => hits.length > 0 || verdict?.kind === 'malicious';

/** The reading that a candidate's paint and card are about: the first that is known, or else Suspicious. */
export function paintedAmong(readings: Assessed[], isTrusted: boolean): Painted | undefined {
  const shown = readings.map((reading) => keepWhatMayShow(reading, isTrusted));
  return shown.find(showsAsKnown) ?? shown.find(({ verdict }) => verdict);
}

/** Whether it is painted on a trusted site, and on no other. */
export const needsTrust = (reading: Assessed) =>
  Boolean(paintedAmong([reading], true)) && !paintedAmong([reading], false);

const listValues = (readings: Assessed[]) => readings.map(({ indicator }) => indicator.value);

export function matchOf(readings: Assessed[], mayPaint: boolean, isTrusted = false): Match | null {
  if (!readings.length) return null;
  const match: Match = { known: listValues(readings.filter(({ status }) => status === 'known')) };
  const suspected = listValues(readings.filter(({ verdict }) => verdict?.kind === 'suspicious'));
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

/** What is no indicator, but is shown beside them: a CVE or an ATT&CK id, and Base64 that holds something to read. */
const isForPageView = ({ text, spelling }: Candidate) =>
  spelling === 'encoded' ? readEncoded(text).decodings.length > 0 : isReferenceId(text);

/** What a frame may learn of its candidates. A doubtful one gets a mark with no paint, so that its label can settle it. */
export async function matchInFrame(matcher: Matcher, candidates: Candidate[], address: FrameAddress) {
  const mode = await frameMode(matcher, address);
  if (mode === 'off') return [];
  const isTrusted = await isTrustedFrame(matcher, address);
  return (await assessReadings(matcher, candidates)).map((all, at): Match | null => {
    const readings = all.filter(counts);
    if (!readings.length) return all.length || isForPageView(candidates[at] as Candidate) ? { known: [] } : null;
    const match = matchOf(readings, mode === 'on', isTrusted);
    return match && !match.paint && mode === 'on' && faintReading(readings) ? { ...match, faint: true } : match;
  });
}
