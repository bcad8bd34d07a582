import { useMemo } from 'preact/hooks';
import type { BulkJob } from '@/utils/cases/bulk/job';
import { type HostResult, loadResults } from '@/utils/cases/bulk/results';
import { entryChanges } from '@/utils/evidence/lookups/store';
import { useMatching } from '../../workspace/use-matching';
import { useWorkspace } from '../../workspace/workspace';

/** While the job runs, each result is read once. After that they are all read again whenever the history changes. */
export function useResults(job: BulkJob) {
  const { history, matchingInputs } = useWorkspace();
  const isRunning = job.state === 'running';
  const read = useMemo((): { results?: HostResult[] } => ({}), [history, matchingInputs, job.since, isRunning]);
  return useMatching(
    async (matcher) => {
      read.results = await loadResults(matcher, job, history, isRunning ? read.results : undefined);
      return read.results;
    },
    [job, history],
    isRunning ? [] : [entryChanges],
  );
}
