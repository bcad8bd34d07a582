import { FolderX, Waypoints } from 'lucide-preact';
import { useMemo, useRef } from 'preact/hooks';
import { openHistory } from '@/utils/cases/evidence';
import { loadGraph } from '@/utils/cases/graph';
import { changesToSet } from '@/utils/cases/rows';
import { Empty, FailureNotice, Loading } from '../../ui/notice';
import { UndoBar } from '../../ui/undo';
import { paced } from '../../ui/use-loaded';
import { KeyHint } from '../../values/notices';
import { useMatching, useWorkspace } from '../../workspace/workspace';
import { GraphView } from './graph-view';
import '../../lookup/lookup.css';
import './graph.css';

/** A run changes what is stored with every host. A graph costs more the larger it is, so it is then read less often. */
const pauseAfter = (nodes: number) => 300 + 5 * nodes;

/** The graph of a case, or with no case that of the latest run, kept current. */
function useGraph(caseId?: string) {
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

function NothingToDraw({ isCase, exists }: { isCase: boolean; exists: boolean }) {
  const { hasKey } = useWorkspace();
  if (isCase && !exists) {
    return (
      <Empty icon={FolderX} title="This case is not here">
        It was removed, or it belongs to another profile. Choose a case under Cases in the panel.
      </Empty>
    );
  }
  return (
    <Empty icon={Waypoints} title={isCase ? 'This case has no values yet' : 'There is no run to draw'}>
      <p>
        {isCase ? 'Add some from a page or a lookup' : 'Enrich several hosts under Lookup in the panel'}, and they will
        appear here.
      </p>
      {!hasKey && <KeyHint adds="what hosts have in common" />}
    </Empty>
  );
}

export function GraphPage() {
  const caseId = new URLSearchParams(location.search).get('case') ?? undefined;
  const { value: loaded, failure, isLoading } = useGraph(caseId);
  const isReading = isLoading && !loaded;
  if (loaded?.graph.nodes.length)
    return (
      <>
        <GraphView loaded={loaded} caseId={caseId} />
        <UndoBar />
      </>
    );
  return (
    <main class="graph-blank">
      <h1 class="unseen">Graph</h1>
      <FailureNotice failure={failure} onRetry={() => location.reload()} />
      {isReading && <Loading>Reading what is stored…</Loading>}
      {!isReading && !failure && <NothingToDraw isCase={caseId !== undefined} exists={Boolean(loaded)} />}
    </main>
  );
}
