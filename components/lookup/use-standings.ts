import { useMemo } from 'preact/hooks';
import { loadStandings } from '@/utils/cases/standings';
import { caseChanges } from '@/utils/cases/store';
import type { Overlap } from '@/utils/evidence/analysis/overlaps';
import type { Standings } from '@/utils/evidence/analysis/sharers';
import type { Indicator } from '@/utils/indicators/indicator';
import { paced } from '../ui/use-loaded';
import { useMatching } from '../workspace/use-matching';

const NONE: Standings = new Map();

/** A case's run changes it with every host. */
const PAUSE = 2000;

function distinctHosts(overlaps: Overlap[]) {
  const byValue = new Map<string, Indicator>();
  for (const { hosts } of overlaps) for (const host of hosts) byValue.set(host.value, host);
  return [...byValue.values()];
}

/** The status of each host in some overlaps, kept current. `isComplete` once there is one for every host. */
export function useStandings(overlaps: Overlap[]) {
  const hosts = useMemo(() => distinctHosts(overlaps), [overlaps]);
  const { value: standings = NONE, failure } = useMatching(
    (matcher) => loadStandings(matcher, hosts),
    // The overlaps are made anew far more often than their hosts change.
    [hosts.map(({ value }) => value).join(' ')],
    [paced([caseChanges], () => PAUSE)],
  );
  return { standings, failure, isComplete: hosts.every(({ value }) => standings.has(value)) };
}
