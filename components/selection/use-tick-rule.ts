import { useMemo } from 'preact/hooks';
import { entryOf } from '@/utils/base/maps';
import { subjectOf, withHost } from '@/utils/indicators/canonical';
import { type Indicator, isHash, isRange } from '@/utils/indicators/indicator';
import { neverSentNameWithin } from '@/utils/settings/carried-values';
import { withholder } from '@/utils/settings/never-send';
import { useSettings } from '../workspace/workspace';
import type { Tickable } from './selection';

export const MUTED = 'muted';

/** Gives the function that says why a row starts unticked, if it does. */
export function tickRule(neverSend: string[]): (row: Tickable) => string | undefined {
  const withheld = withholder({ neverSend });
  const carriesOwnName = neverSentNameWithin({ neverSend });
  const answers = new Map<string, boolean>();
  // Neither a hash nor a range is ever sent, but that does not make it the user's own.
  function isOwn(indicator: Indicator) {
    if (isHash(indicator) || isRange(indicator)) return false;
    if (withheld(subjectOf(withHost(indicator)))) return true;
    return indicator.type === 'url' && carriesOwnName(indicator.value);
  }
  return ({ indicator, status }) => {
    if (status === 'muted') return MUTED;
    return entryOf(answers, indicator.value, () => isOwn(indicator)) ? 'never sent' : undefined;
  };
}

export function useTickRule() {
  const { neverSend } = useSettings();
  return useMemo(() => tickRule(neverSend), [neverSend]);
}
