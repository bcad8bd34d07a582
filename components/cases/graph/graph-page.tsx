import { FolderX, Waypoints } from 'lucide-preact';
import { Empty, FailureNotice, Loading } from '../../ui/notice';
import { KeyHint } from '../../values/key-hint';
import { useWorkspace } from '../../workspace/workspace';
import { GraphView } from './graph-view';
import { useGraph } from './use-graph';
import '../../lookup/lookup.css';
import './graph.css';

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
    <Empty icon={Waypoints} title={isCase ? 'This case has no values yet' : 'There is no bulk run to draw'}>
      <p>
        {isCase ? 'Add some from a page, a lookup or a bulk run' : 'Enrich some hosts under Bulk in the panel'}, and
        they will appear here.
      </p>
      {!hasKey && <KeyHint adds="what hosts have in common" />}
    </Empty>
  );
}

export function GraphPage() {
  const caseId = new URLSearchParams(location.search).get('case') ?? undefined;
  const { value: loaded, failure, isLoading } = useGraph(caseId);
  const isReading = isLoading && !loaded;
  if (loaded?.graph.nodes.length) return <GraphView loaded={loaded} caseId={caseId} />;
  return (
    <main class="graph-blank">
      <h1 class="unseen">Graph</h1>
      <FailureNotice failure={failure} onRetry={() => location.reload()} />
      {isReading && <Loading>Reading what is stored…</Loading>}
      {!isReading && !failure && <NothingToDraw isCase={caseId !== undefined} exists={Boolean(loaded)} />}
    </main>
  );
}
