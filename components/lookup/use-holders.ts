import { useMemo } from 'preact/hooks';
import { searchStored } from '@/utils/cases/fingerprints/search';
import type { Stored } from '@/utils/cases/fingerprints/stored';
import { caseChanges } from '@/utils/cases/store';
import { knownFirst, type Standing } from '@/utils/evidence/analysis/sharers';
import { entryChanges } from '@/utils/evidence/lookups/store';
import { type Contents, itemsOf } from '@/utils/export/dossier';
import type { Fingerprint } from '@/utils/indicators/fingerprint';
import type { Indicator } from '@/utils/indicators/indicator';
import { useLoaded } from '../ui/use-loaded';
import { useWorkspace } from '../workspace/workspace';
import { useStandings } from './use-standings';

export interface Holder extends Standing {
  indicator: Indicator;
  foundIn: Stored;
}

/** The hosts whose stored lookups have a fingerprint, the known ones first, kept current. */
export function useHolders(fingerprint: Fingerprint | undefined) {
  const { history } = useWorkspace();
  const { value: search, failure: unsearched } = useLoaded(
    (signal) => fingerprint && searchStored(history, fingerprint, signal),
    [history, fingerprint?.value],
    [entryChanges, caseChanges],
  );
  const overlaps = useMemo(() => search?.overlaps ?? [], [search]);
  const { standings, isComplete, failure: unassessed } = useStandings(overlaps);
  const rows = useMemo(() => {
    const hosts = [...(search?.foundIn.values() ?? [])].map(({ answer }) => answer.question);
    return knownFirst(hosts, standings).flatMap((indicator): Holder[] => {
      const [standing, foundIn] = [standings.get(indicator.value), search?.foundIn.get(indicator.value)];
      return standing && foundIn ? [{ ...standing, indicator, foundIn }] : [];
    });
  }, [search, standings]);
  const failure = unsearched ?? unassessed;
  const isSearching = Boolean(fingerprint) && !failure && !(search && isComplete);
  return { search, overlaps, standings, rows, failure, isSearching };
}

export type Holders = ReturnType<typeof useHolders>;

/** An export of some of the hosts. Its overlaps tell each format what the fingerprint is of. */
export async function holderContents(
  { overlaps, standings, search }: Holders,
  rows: Holder[],
): Promise<Omit<Contents, 'title'>> {
  const chosen = new Set(rows.map(({ indicator }) => indicator.value));
  const narrowed = overlaps.map((each) => ({ ...each, hosts: each.hosts.filter(({ value }) => chosen.has(value)) }));
  return {
    items: await itemsOf(rows),
    overlaps: narrowed.filter(({ hosts }) => hosts.length),
    standings,
    sample: search?.sample,
  };
}
