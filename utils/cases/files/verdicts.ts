// The verdicts in a case file: which go into one, and what becomes of them beside the recipient's own.

import { isoTime } from '../../base/time';
import type { Verdict, VerdictKind } from '../../formats/verdict';
import type { Indicator } from '../../indicators/indicator';
import { meantValue } from '../../indicators/site-urls';
import { assessAll } from '../../matching/assess-all';
import { matching } from '../../matching/matcher';
import { loadPolicy } from '../../platform/settings/policy';

export interface SentVerdict {
  indicator: Indicator;
  kind: VerdictKind;
  at?: number;
  /** On the wider value that the verdict was given on. */
  note?: string;
}

/** The user's verdict on each value, which may be one on its host, a parent or a range. */
export const verdictsOn = (indicators: Indicator[]): Promise<(Verdict | undefined)[]> =>
  matching(async (matcher) => (await assessAll(matcher, indicators)).map(({ verdict }) => verdict));

export interface VerdictPlan {
  /** On values that the user has given none. */
  fresh: SentVerdict[];
  /** The user's own, which stays, is another. */
  differing: (SentVerdict & { own: VerdictKind })[];
  /** Benign, while a policy sets the mute list. */
  barred: SentVerdict[];
}

export async function planVerdicts(all: SentVerdict[]): Promise<VerdictPlan> {
  // A site's URLs and its host have one verdict.
  const sent = [...new Map(all.map((each) => [meantValue(each.indicator.value), each])).values()];
  const own = await verdictsOn(sent.map(({ indicator }) => indicator));
  const mayMute = !('allowlist' in (await loadPolicy()).values);
  const plan: VerdictPlan = { fresh: [], differing: [], barred: [] };
  for (const [at, verdict] of sent.entries()) {
    const kind = own[at]?.kind;
    if (!kind) (verdict.kind !== 'benign' || mayMute ? plan.fresh : plan.barred).push(verdict);
    else if (kind !== verdict.kind) plan.differing.push({ ...verdict, own: kind });
  }
  return plan;
}

/** For the value's note, when the verdict is not taken. The same file gives the same words, so they are added once. */
export const remarkOn = ({ kind, at }: SentVerdict) =>
  `A case file has this marked ${kind}${at ? `, at ${isoTime(at)}` : ''}.`;
