import { X } from 'lucide-preact';
import { counted, formatCount, joinParts } from '@/utils/base/wording';
import { type BulkJob, bulkJobOf } from '@/utils/cases/bulk/job';
import { progressOf } from '@/utils/cases/bulk/progress';
import type { CaseRow } from '@/utils/cases/rows';
import { tallyRun } from '@/utils/cases/run';
import { ask } from '@/utils/worker/messages/to-worker';
import { IconButton, LinkButton } from '../ui/buttons';
import { FailureNotice } from '../ui/notice';
import { useAction } from '../ui/use-loaded';
import { useWorkerWatch } from '../workspace/use-worker-watch';
import { useWorkspace } from '../workspace/workspace';

function labelOf({ state, isRefresh }: BulkJob) {
  if (state === 'running') return isRefresh ? 'Refreshing' : 'Enriching';
  if (state === 'finished') return isRefresh ? 'Refreshed' : 'Enriched';
  return state === 'cancelled' ? 'Cancelled after' : 'Stopped after';
}

function outcomeOf(job: BulkJob, rows: CaseRow[]) {
  const { changed, unchanged, first, gone, failed } = tallyRun(job, rows);
  const some = (count: number, what: string) => count > 0 && `${formatCount(count)} ${what}`;
  return joinParts(
    job.isRefresh &&
      joinParts(some(changed, 'changed'), some(unchanged, 'unchanged'), some(first, 'enriched for the first time')),
    some(gone, 'no longer known to the service'),
    some(failed, 'failed'),
  );
}

/** How far the case's run has got, and then what came of it. */
export function RunState({ job, rows }: { job: BulkJob; rows: CaseRow[] }) {
  const { history, hasKey } = useWorkspace();
  const isRunning = job.state === 'running';
  useWorkerWatch(bulkJobOf(history).key, isRunning);
  const { run, failure } = useAction();
  const { done, enriched, hasRest } = progressOf(job, hasKey);
  const isWaiting = isRunning && (job.failure?.retryAt ?? 0) > Date.now();
  const outcome = !isRunning && outcomeOf(job, rows);
  const control = (name: 'cancelBulk' | 'continueBulk' | 'forgetBulk') => ({
    disabled: !history.isOnDisk,
    onClick: () => run(() => ask(name, { history: history.id })),
  });
  return (
    <div class="inset stack case-run">
      <div class="line">
        <p class="grow" role="status">
          {labelOf(job)} {formatCount(enriched)} of {counted(job.rows.length, 'host')}
          {outcome && <b>: {outcome}</b>}
        </p>
        {isRunning && <LinkButton {...control('cancelBulk')}>Cancel</LinkButton>}
        {!isRunning && <IconButton icon={X} label="Close this summary" {...control('forgetBulk')} />}
      </div>
      {isRunning && <progress aria-label="Progress" max={job.rows.length} value={done} />}
      {(isWaiting || job.state === 'stopped') && <FailureNotice failure={job.failure} />}
      {!isRunning && hasRest && <LinkButton {...control('continueBulk')}>Enrich the rest</LinkButton>}
      <FailureNotice failure={failure} />
    </div>
  );
}
