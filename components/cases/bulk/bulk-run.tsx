import { useMemo } from 'preact/hooks';
import { counted, formatCount } from '@/utils/base/wording';
import { compareResults } from '@/utils/cases/bulk/comparison';
import type { BulkJob } from '@/utils/cases/bulk/job';
import { bulkJobOf } from '@/utils/cases/bulk/job';
import { progressOf } from '@/utils/cases/bulk/progress';
import { ask } from '@/utils/worker/messages/to-worker';
import { Overlaps } from '../../lookup/overlaps';
import { Button, ConfirmButton } from '../../ui/buttons';
import { FailureNotice } from '../../ui/notice';
import { GraphButton } from '../../values/graph-button';
import { SampleTag } from '../../values/tags';
import { useWorkerWatch } from '../../workspace/use-worker-watch';
import { useWorkspace } from '../../workspace/workspace';
import { BulkTable } from './bulk-table';
import { useResults } from './use-results';

const STATE_LABELS = {
  running: 'Enriching',
  finished: 'Enriched',
  cancelled: 'Cancelled after',
  stopped: 'Stopped after',
};

export function BulkRun({ job, onNew }: { job: BulkJob; onNew: () => void }) {
  const { history, hasSample, hasKey } = useWorkspace();
  const isRunning = job.state === 'running';
  useWorkerWatch(bulkJobOf(history).key, isRunning);
  const { value: results, failure } = useResults(job);
  const comparison = useMemo(() => results && compareResults(results), [results]);
  const { done, enriched, hasRest: isIncomplete } = progressOf(job, hasKey);
  const hasRest = isIncomplete || results?.some(({ outcome }) => outcome === 'not-stored');
  const sample = results?.some(({ entry, registration }) => entry?.reply?.sample || registration?.answer?.sample);
  const isKeyless = results?.every((result) => result.isKeyless);
  const isWaiting = isRunning && (job.failure?.retryAt ?? 0) > Date.now();

  return (
    <>
      <div class="line wrap">
        <h2 class="spread" aria-live="polite">
          {STATE_LABELS[job.state]} {formatCount(enriched)} of {counted(job.rows.length, 'host')}
        </h2>
        <SampleTag sample={sample && !hasSample} />
        <div class="line wrap">
          {isRunning ? (
            <Button onClick={() => ask('cancelBulk', { history: history.id })}>Cancel</Button>
          ) : (
            <Button onClick={onNew}>New set</Button>
          )}
          {!isRunning && hasRest && (
            <Button onClick={() => ask('continueBulk', { history: history.id })}>Enrich the rest</Button>
          )}
          {history.isOnDisk && <GraphButton disabled={!enriched} />}
        </div>
      </div>
      {isRunning && <progress aria-label="Progress" max={job.rows.length} value={done} />}
      {(isWaiting || job.state === 'stopped') && <FailureNotice failure={job.failure} />}
      <FailureNotice failure={failure} />
      {/* With no result to tell by, the statuses still come from the feed. */}
      {results && <BulkTable key={job.since} job={job} results={results} sample={sample || hasSample} />}
      {isKeyless && (
        <p class="soft small">Only the registries were asked. A key would add what the service has seen.</p>
      )}
      {comparison && !isKeyless && <Overlaps {...comparison} />}
      {!isRunning && (
        <ConfirmButton question="Forget its list of hosts" onConfirm={() => ask('forgetBulk', { history: history.id })}>
          Forget this run
        </ConfirmButton>
      )}
    </>
  );
}
