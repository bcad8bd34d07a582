// What starts ticked among the finds of one page, file or text.

import { entryOf } from '../base/maps';
import { inSlices, nextTask } from '../base/slices';
import type { Context } from '../context/outline';
import { type Sighting, type Source, type Weighed, weigh } from '../context/weigh';
import { subjectOf } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { ownerOf } from '../indicators/links';
import { isAlarming } from '../model/verdict';
import { type Assessed, counts } from './candidates';
import { AUTHORITY, POPULAR_SITE } from './harmless-names';
import { serviceKindOf } from './muting';

export function serviceOf(host: Indicator): Sighting['service'] {
  const kind = serviceKindOf(host);
  const ofOwner = serviceKindOf({ ...host, value: ownerOf(host) });
  if (kind === AUTHORITY || ofOwner === AUTHORITY) return 'authority';
  if (kind) return 'popular';
  return ofOwner === POPULAR_SITE ? 'under popular' : undefined;
}

/** `assessed` has all readings of each find, doubtful or not. */
export async function standingsOf(
  finds: { context?: Context; linkText?: string }[],
  assessed: Assessed[][],
  source: Source = {},
): Promise<Map<string, Weighed>> {
  const services = new Map<string, Sighting['service']>();
  const sightings: Sighting[] = [];
  for (const [at, { context, linkText }] of finds.entries()) {
    if (at % 2000 === 1999) await nextTask();
    const readings = assessed[at] ?? [];
    for (const [nth, reading] of readings.entries()) {
      const host = subjectOf(reading);
      const isUnlikely = !counts(reading);
      sightings.push({
        reading,
        context,
        service: entryOf(services, host.value, () => serviceOf(host)),
        isLink: linkText !== undefined,
        isKnown: !isUnlikely && (reading.status === 'known' || isAlarming(reading.verdict?.kind)),
        isUnlikely,
        isPart: Boolean(context?.overlaps) || (nth > 0 && !reading.isDecoded),
      });
    }
  }
  return inSlices(weigh(sightings, source));
}
