import { matching } from '../feed/matcher';
import { type Sighting, sightingsOf } from '../feed/sightings';
import { subjectOf } from '../indicators/canonical';
import type { Assessed } from '../page/verdicts';
import type { Enrichment } from '../service/enrichment';
import { type Finding, findingsOf } from './findings';
import { type Part, partsOf } from './parts';

/** A date is looked up for this many listed parts. The rest are only counted. */
const PARTS_DATED = 20;

/** Sets a result beside the feed and the lists. */
export function weighEvidence(
  value: Assessed,
  sightings: Sighting[],
  enrichment?: Enrichment,
): Promise<{ findings: Finding[]; parts: Part[] }> {
  return matching(async (matcher) => {
    const parts = enrichment ? await partsOf(matcher, enrichment) : [];
    const own = new Set(value.hits.map(({ key }) => key));
    const known = parts.filter(({ status, hits }) => status === 'known' && !own.has(hits[0]?.key ?? ''));
    const listedParts = await Promise.all(
      known.map(async (part, at) => ({
        part,
        sighting: at < PARTS_DATED ? (await sightingsOf(part.hits.slice(0, 1)))[0] : undefined,
      })),
    );
    const evidence = {
      subject: subjectOf(value),
      sightings: value.status === 'muted' ? [] : sightings,
      enrichment,
      listedParts,
    };
    return { parts, findings: findingsOf(evidence, Date.now()) };
  });
}
