import { useMemo } from 'preact/hooks';
import { entryOf } from '@/utils/base/maps';
import type { Indicator } from '@/utils/indicators/indicator';
import { isMeantThoughMuted } from '@/utils/matching/shared-hosts';
import { neverSentNameWithin, ownTest } from '@/utils/platform/settings/never-send';
import { useSettings } from '../../workspace/workspace';
import type { Tickable } from './selection';

export const MUTED = 'muted';
export const OWN = 'your own';

/** Gives the function that says why a row starts unticked, if it does. */
export function tickRule(neverSend: string[]): (row: Tickable) => string | undefined {
  const [isOwn, carriesOwnName] = [ownTest({ neverSend }), neverSentNameWithin({ neverSend })];
  const answers = new Map<string, string | undefined>();
  function whyWithheld(indicator: Indicator) {
    if (isOwn(indicator)) return OWN;
    return indicator.type === 'url' && carriesOwnName(indicator.value) ? 'it carries one of your names' : undefined;
  }
  return (row) => {
    if (row.status === 'muted' && !isMeantThoughMuted(row)) return MUTED;
    return entryOf(answers, row.indicator.value, () => whyWithheld(row.indicator));
  };
}

export function useTickRule() {
  const { neverSend } = useSettings();
  return useMemo(() => tickRule(neverSend), [neverSend]);
}
