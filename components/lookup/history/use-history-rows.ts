import { useMemo, useRef } from 'preact/hooks';
import { historyRows } from '@/utils/evidence/lookups/history-rows';
import { entryChanges, loadEntries } from '@/utils/evidence/lookups/store';
import type { Annotation } from '@/utils/matching/annotations/store';
import { annotationChanges, annotationStore } from '@/utils/matching/annotations/store';
import type { Watchable } from '@/utils/platform/storage/session';
import { useLoaded } from '../../ui/use-loaded';
import { useWorkspace } from '../../workspace/workspace';

/** Every pin and note. A change to one loads that one, and not all of them. */
function useAnnotations() {
  const { current: known } = useRef({
    all: new Map<string, Annotation>(),
    stale: new Set<string | undefined>([undefined]),
  });
  const changes: Watchable = {
    watch: (listener) => annotationChanges.watch((value) => listener(known.stale.add(value))),
  };
  async function load() {
    for (const value of known.stale) {
      known.stale.delete(value);
      const loaded =
        value === undefined ? await annotationStore.getAll() : [(await annotationStore.get(value)) ?? []].flat();
      if (value === undefined) known.all.clear();
      else known.all.delete(value);
      for (const annotation of loaded) known.all.set(annotation.indicator.value, annotation);
    }
    return [...known.all.values()];
  }
  return useLoaded(load, [], [changes]);
}

export function useHistoryRows() {
  const { origin } = useWorkspace();
  const entries = useLoaded(() => loadEntries(origin), [origin], [entryChanges]);
  const annotations = useAnnotations();
  const rows = useMemo(
    () => entries.value && annotations.value && historyRows(entries.value, annotations.value),
    [entries.value, annotations.value],
  );
  return { rows, failure: entries.failure ?? annotations.failure };
}
