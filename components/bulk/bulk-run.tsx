import { useMemo } from 'preact/hooks';
import { bulkItems } from '@/utils/export/contents';
import { matching, STATUSES } from '@/utils/feed/matcher';
import { withHost } from '@/utils/indicators/canonical';
import { type BulkJob, bulkLock } from '@/utils/lookups/bulk-job';
import { loadEntry } from '@/utils/lookups/history';
import { overlapsWithin } from '@/utils/lookups/overlaps';
import { ask } from '@/utils/messages';
import { counted, formatCount } from '@/utils/wording';
import { Overlaps } from '../lookup/overlaps';
import { Button } from '../ui/buttons';
import { ExportMenu } from '../ui/export-menu';
import { FailureNotice } from '../ui/notice';
import { SampleTag } from '../ui/tags';
import { useLoaded } from '../ui/use-loaded';
import { useWorkerWatch } from '../ui/use-worker-watch';
import { useWorkspace } from '../ui/workspace';
import { type BulkRow, BulkTable } from './bulk-table';

const STATE_LABELS = {
  running: 'Enriching',
  finished: 'Enriched',
  cancelled: 'Cancelled after',
  stopped: 'Stopped after',
};

const loadRows = ({ origin, rows }: BulkJob, isPrivate: boolean) =>
  matching((matcher) =>
    Promise.all(
      rows.map(async (row): Promise<BulkRow> => {
        const assessments = await matcher.assess([row.host, ...row.values].map(withHost));
        const status = STATUSES.find((best) => assessments.some((each) => each.status === best)) ?? 'unlisted';
        return { ...row, status, entry: row.isDone ? await loadEntry(origin, row.host.value, isPrivate) : undefined };
      }),
    ),
  );

export function BulkRun({ job, onNew }: { job: BulkJob; onNew: () => void }) {
  const workspace = useWorkspace();
  const { isPrivate, feed } = workspace;
  const isRunning = job.state === 'running';
  useWorkerWatch(bulkLock(isPrivate), isRunning);
  const rows = useLoaded(() => loadRows(job, isPrivate), [job, workspace]).value;
  const overlaps = useMemo(() => overlapsWithin(rows?.flatMap(({ entry }) => entry ?? []) ?? []), [rows]);
  const done = job.rows.filter(({ isDone }) => isDone).length;
  const failed = job.rows.filter(({ failure }) => failure).length;
  const sample = rows?.some(({ entry }) => entry?.reply?.sample);
  const isWaiting = isRunning && (job.failure?.retryAt ?? 0) > Date.now();

  return (
    <>
      <div class="line wrap">
        <h2 class="spread" aria-live="polite">
          {STATE_LABELS[job.state]} {formatCount(done - failed)} of {counted(job.rows.length, 'host')}
        </h2>
        <SampleTag sample={sample && !feed?.sample} />
        {isRunning ? (
          <Button onClick={() => ask('cancelBulk', { isPrivate })}>Cancel</Button>
        ) : (
          <Button onClick={onNew}>New set</Button>
        )}
        {!isRunning && done - failed < job.rows.length && (
          <Button onClick={() => ask('continueBulk', { isPrivate })}>Enrich the rest</Button>
        )}
        <ExportMenu
          disabled={!rows}
          gather={async () => ({ title: 'Bulk lookup', items: await bulkItems(rows ?? []), overlaps, sample })}
        />
      </div>
      {isRunning && <progress aria-label="Progress" max={job.rows.length} value={done} />}
      {(isWaiting || job.state === 'stopped') && <FailureNotice failure={job.failure} />}
      {rows && <BulkTable rows={rows} />}
      <Overlaps overlaps={overlaps} otherwise="No two of these have anything in common so far." />
    </>
  );
}
