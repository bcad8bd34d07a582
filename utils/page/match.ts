import { readEncoded } from '../indicators/decoded';
import type { Candidate } from '../indicators/find';
import { isReferenceId } from '../indicators/references';
import { assessReadings, counts } from '../matching/candidates';
import type { Matcher } from '../matching/matcher';
import { faintReading } from './faint';
import { matchOf } from './paint';
import type { Match } from './scanner/match';
import { type FrameAddress, frameMode } from './site';
import { isTrustedFrame } from './trust';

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
