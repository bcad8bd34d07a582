import { findCandidates } from './find';
import type { Indicator } from './indicator';
import { resolveCandidate } from './resolve';

interface Extracted extends Indicator {
  start: number;
  end: number;
}

/**
 * Every indicator in `text`, in canonical form, with offsets into `text`. A URL or an e-mail address also yields its
 * host. What was wrapped in a link has the span of the whole link.
 */
export function extractIndicators(text: string): Extracted[] {
  const extracted: Extracted[] = [];
  for (const candidate of findCandidates(text)) {
    const { start, end, hostStart, hostEnd } = candidate;
    for (const { indicator, host, doubtful, via } of resolveCandidate(candidate)) {
      if (doubtful) continue;
      extracted.push({ type: indicator.type, value: indicator.value, start, end });
      if (!host) continue;
      const { type, value } = host;
      extracted.push(via.length ? { type, value, start, end } : { type, value, start: hostStart, end: hostEnd });
    }
  }
  return extracted;
}
