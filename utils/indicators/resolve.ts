import { type Canonical, canonical } from './canonical';
import type { Candidate } from './find';
import { looksLikeFileOrCode } from './lookalikes';
import { unwrap } from './unwrap';

/** One thing that a candidate names. */
export interface Reading extends Canonical {
  /** Counts as an indicator only if the feed or a list has it. */
  doubtful: boolean;
  /** The wrappers that it was found in, outermost first. */
  via: string[];
}

/** What a candidate names: itself, then any URLs wrapped in it. Empty if it is no indicator. */
export function resolveCandidate({ text, spelling }: Candidate): Reading[] {
  const own = canonical(text);
  if (!own) return [];
  const { indicator, host } = own;
  const isLookalike = spelling === 'plain' && indicator.type === 'domain' && looksLikeFileOrCode(text);
  const readings: Reading[] = [{ indicator, host, doubtful: spelling === 'doubtful' || isLookalike, via: [] }];
  if (indicator.type !== 'url') return readings;
  for (const { href, via } of unwrap(indicator.value)) {
    const inner = canonical(href);
    if (inner) readings.push({ indicator: inner.indicator, host: inner.host, doubtful: false, via });
  }
  return readings;
}
