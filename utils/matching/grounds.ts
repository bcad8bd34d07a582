// What starts ticked among the finds of one page, file or text.

import { entryOf } from '../base/maps';
import { inSlices, nextTask } from '../base/slices';
import { isAlarming } from '../formats/verdict';
import { subjectOf } from '../indicators/canonical';
import type { Context } from '../indicators/context/context';
import type { Grounds } from '../indicators/context/grounds';
import type { Sighting, Source } from '../indicators/context/survey';
import { weigh } from '../indicators/context/weigh';
import { ownerOf } from '../indicators/links';
import { type Assessed, counts } from './candidates';
import { serviceOf } from './shared-hosts';

/** `assessed` has all readings of each find, doubtful or not. */
export async function groundsOf(
  finds: { context?: Context; linkText?: string }[],
  assessed: Assessed[][],
  source: Source = {},
): Promise<Map<string, Grounds>> {
  const owners = new Map<string, string>();
  const sightings: Sighting[] = [];
  for (const [at, { context, linkText }] of finds.entries()) {
    if (at % 2000 === 1999) await nextTask();
    const readings = assessed[at] ?? [];
    for (const [nth, reading] of readings.entries()) {
      const host = subjectOf(reading);
      const owner = host.type === 'domain' ? entryOf(owners, host.value, () => ownerOf(host)) : host.value;
      const isUnlikely = !counts(reading);
      sightings.push({
        reading,
        context,
        owner,
        service: serviceOf(host, owner, Boolean(reading.muting)),
        isLink: linkText !== undefined,
        isKnown: !isUnlikely && (reading.status === 'known' || isAlarming(reading.verdict?.kind)),
        isUnlikely,
        isPart: Boolean(context?.overlaps) || (nth > 0 && !reading.isDecoded),
      });
    }
  }
  return inSlices(weigh(sightings, source));
}
