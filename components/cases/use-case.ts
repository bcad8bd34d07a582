import { useMemo } from 'preact/hooks';
import { bulkJobOf } from '@/utils/cases/bulk/job';
import { type CaseRow, findListedSince, loadCaseRows } from '@/utils/cases/rows';
import { caseChanges } from '@/utils/cases/store';
import type { Case } from '@/utils/evidence/lookups/case-evidence';
import { notesOn } from '@/utils/export/notes';
import { recordChanges } from '@/utils/matching/records/store';
import { paced } from '../ui/paced';
import { useLoaded } from '../ui/use-loaded';
import { useMatching } from '../workspace/use-matching';
import { useWorkspace } from '../workspace/workspace';

/** Reading a case takes time in proportion to its values, so during a run a larger one is read less often. */
const PAUSE_PER_VALUE = 2;

const NO_ROWS: CaseRow[] = [];

/** What a case's view shows, kept current. The workspace's history must be the case's. */
export function useCase({ id, size = 0 }: Case) {
  const { history, matchingInputs } = useWorkspace();
  const { value, failure } = useMatching(
    (matcher) => loadCaseRows(matcher, id),
    [id, size],
    [paced([caseChanges], () => size * PAUSE_PER_VALUE)],
  );
  const rows = value?.rows ?? NO_ROWS;
  // A new result changes no listing, so the sources are read again only if this does.
  const standing = useMemo(
    () => rows.map(({ indicator, status, hits }) => indicator.value + status + hits.length).join(),
    [rows],
  );
  const item = bulkJobOf(history);
  return {
    isLoaded: Boolean(value),
    failure,
    rows,
    entries: value?.entries,
    listedSince: useLoaded((signal) => findListedSince(rows, signal), [standing, matchingInputs]).value,
    notes: useLoaded(() => notesOn(rows), [standing], [recordChanges]).value,
    job: useLoaded(item.get, [history], [item]).value,
  };
}

export type OpenCase = ReturnType<typeof useCase>;
