import { mapInBatches } from '../base/slices';
import { withHost } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import type { Assessment } from './assessment';
import type { Assessed } from './candidates';
import type { Matcher } from './matcher';

/** Values that are already canonical, each with its host and its standing. It gives the thread back between batches. */
export const assessAll = (matcher: Matcher, indicators: Indicator[]): Promise<Assessed[]> =>
  mapInBatches(indicators, async (batch) => {
    const values = batch.map(withHost);
    const assessments = await matcher.assess(values);
    return values.map((value, at) => ({ ...value, doubtful: false, via: [], ...(assessments[at] as Assessment) }));
  });
