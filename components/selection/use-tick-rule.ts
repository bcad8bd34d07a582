import { useMemo } from 'preact/hooks';
import { entryOf } from '@/utils/base/maps';
import { isMutedOnlyByHost } from '@/utils/matching/muting';
import { ownTest } from '@/utils/settings/carried-values';
import { useSettings } from '../workspace/workspace';
import type { Tickable } from './selection';

export const MUTED = 'muted';
export const OWN = 'your own';

/** Gives the function that says why a row starts unticked, if it does. */
export function tickRule(neverSend: string[]): (row: Tickable) => string | undefined {
  const isOwn = ownTest({ neverSend });
  const answers = new Map<string, boolean>();
  return (row) => {
    const { indicator, status, grounds } = row;
    const isMeant = isMutedOnlyByHost(row) && (grounds?.isShown ?? true);
    if (status === 'muted' && !isMeant) return MUTED;
    return entryOf(answers, indicator.value, () => isOwn(indicator)) ? OWN : undefined;
  };
}

export function useTickRule() {
  const { neverSend } = useSettings();
  return useMemo(() => tickRule(neverSend), [neverSend]);
}
