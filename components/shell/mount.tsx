import { type ComponentType, render } from 'preact';
import { isMigrationDue } from '@/utils/platform/storage/database';
import { keepErrorsOf } from '@/utils/worker/diagnostics/errors';
import { ask } from '@/utils/worker/messages/to-worker';
import { CopyDiagnostics } from '../settings/diagnostics';
import { FailureNotice, Loading } from '../ui/notice';
import { UndoProvider } from '../ui/undo';
import { useLoaded } from '../ui/use-loaded';
import { openWorkspace, WorkspaceContext } from '../workspace/workspace';
import '../ui/tokens.css';
import '../ui/base.css';
import '../ui/controls.css';
import '../ui/status.css';
import '../ui/containers.css';

/** A view does not wait for the worker, unless it would change the database under one that may be of another build. */
async function start() {
  if (await isMigrationDue()) await ask('wake');
  return openWorkspace();
}

function Root({ View }: { View: ComponentType }) {
  const { value, failure: openFailure } = useLoaded(start, []);
  const { failure: workerFailure } = useLoaded(() => ask('wake'), []);
  const otherBuild = workerFailure?.kind === 'other-build' ? workerFailure : undefined;
  const failure = otherBuild ?? openFailure ?? value?.reloadFailure.value;
  if (value && !failure) {
    return (
      <WorkspaceContext.Provider value={value}>
        <UndoProvider>
          <View />
        </UndoProvider>
      </WorkspaceContext.Provider>
    );
  }
  if (!failure)
    return (
      <main class="starting">
        <Loading>Starting…</Loading>
      </main>
    );
  return (
    <main class="starting stack">
      <FailureNotice failure={failure} onRetry={() => location.reload()} />
      {failure.kind !== 'other-build' && <CopyDiagnostics />}
    </main>
  );
}

export function mount(View: ComponentType) {
  keepErrorsOf('view');
  render(<Root View={View} />, document.body);
}
