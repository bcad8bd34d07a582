import { useRef } from 'preact/hooks';
import { bulkJobOf } from '@/utils/cases/bulk/job';
import { loadCaseGraph, loadRunGraph } from '@/utils/cases/graph';
import { caseChanges } from '@/utils/cases/store';
import { entryChanges } from '@/utils/evidence/lookups/store';
import { paced } from '../../ui/paced';
import { useMatching } from '../../workspace/use-matching';
import { useWorkspace } from '../../workspace/workspace';

/** A run changes what is stored with every host. A graph costs more the larger it is, so it is then read less often. */
const pauseAfter = (nodes: number) => 300 + 5 * nodes;

/** The graph of a case, or with no case that of the latest bulk run, kept current. */
export function useGraph(caseId?: string) {
  const { history } = useWorkspace();
  const size = useRef(0);
  const loaded = useMatching(
    (matcher) => (caseId === undefined ? loadRunGraph(matcher, history) : loadCaseGraph(matcher, caseId)),
    [caseId, history],
    [paced(caseId === undefined ? [bulkJobOf(history), entryChanges] : [caseChanges], () => pauseAfter(size.current))],
  );
  size.current = loaded.value?.graph.nodes.length ?? 0;
  return loaded;
}
