import { useMemo, useRef } from 'preact/hooks';
import { openHistory } from '@/utils/cases/evidence';
import { loadGraph } from '@/utils/cases/graph';
import { changesToSet } from '@/utils/cases/rows';
import { paced } from '../../ui/use-loaded';
import { useMatching } from '../../workspace/use-matching';
import { useWorkspace } from '../../workspace/workspace';

/** A run changes what is stored with every host. A graph costs more the larger it is, so it is then read less often. */
const pauseAfter = (nodes: number) => 300 + 5 * nodes;

/** The graph of a case, or with no case that of the latest bulk run, kept current. */
export function useGraph(caseId?: string) {
  const { id } = useWorkspace().history;
  const history = useMemo(() => openHistory({ ...id, caseId }), [id, caseId]);
  const size = useRef(0);
  const loaded = useMatching(
    (matcher) => loadGraph(matcher, history),
    [history],
    [paced(changesToSet(history), () => pauseAfter(size.current))],
  );
  size.current = loaded.value?.graph.nodes.length ?? 0;
  return loaded;
}
