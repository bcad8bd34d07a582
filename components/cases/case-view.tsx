import { Briefcase } from 'lucide-preact';
import { nextTask } from '@/utils/base/slices';
import { counted } from '@/utils/base/wording';
import { caseChanges, caseNoteChanges, caseStore } from '@/utils/cases/store';
import { overlapsWithin } from '@/utils/evidence/analysis/overlaps';
import type { Case } from '@/utils/evidence/lookups/case-evidence';
import { hasData } from '@/utils/evidence/lookups/entry';
import { useSearchOnRequest } from '../lookup/history/search-on-request';
import { Overlaps } from '../lookup/overlaps';
import { LinkButton } from '../ui/buttons';
import { Empty, FailureNotice, Loading } from '../ui/notice';
import { useLoaded } from '../ui/use-loaded';
import { GraphButton } from '../values/graph-button';
import { useGo } from '../workspace/navigation';
import { AddValues } from './add-values';
import { SaveCaseFile } from './case-file-save';
import { CaseHeader } from './case-header';
import { CaseValues } from './case-values';
import { InCase } from './in-case';
import { RunMenu } from './run-menu';
import { RunState } from './run-state';
import { type OpenCase, useCase } from './use-case';

function CaseOverlaps({ open: { rows, entries = [] } }: { open: OpenCase }) {
  // In a task of its own, after the rows have been drawn.
  const overlaps = useLoaded(() => nextTask().then(() => overlapsWithin(entries)), [entries]).value;
  if (!overlaps || entries.length === 0) return null;
  const compared = entries.filter(({ reply }) => hasData(reply)).length;
  const missing = new Set(rows.flatMap(({ host, entry }) => (host && !entry ? host.value : []))).size;
  return (
    <Overlaps
      overlaps={overlaps}
      otherwise={
        compared > 1
          ? `No two of the ${counted(compared, 'result')} have anything in common.`
          : 'There are fewer than two results, so there is nothing to compare.'
      }
      caveat={missing ? `Not compared: ${counted(missing, 'host')} with no result in the case.` : undefined}
    />
  );
}

function Contents({ of: stored }: { of: Case }) {
  const open = useCase(stored);
  const { rows, job, isLoaded, failure } = open;
  const search = useSearchOnRequest('Search this case', 'Search values and notes');
  return (
    <>
      <CaseHeader of={stored} />
      <div class="line wrap case-actions">
        <AddValues to={stored} />
        <RunMenu rows={rows} isRefresh disabled={rows.length === 0 || job?.state === 'running'} />
        <GraphButton caseId={stored.id} disabled={rows.length === 0} />
        <SaveCaseFile caseId={stored.id} />
        {search.button}
      </div>
      {search.box}
      {job && isLoaded && <RunState job={job} rows={rows} />}
      <FailureNotice failure={failure} />
      {!isLoaded && !failure && <Loading>Opening the case…</Loading>}
      {rows.length > 0 && <CaseValues caseId={stored.id} open={open} text={search.text} />}
      {rows.length > 0 && <CaseOverlaps open={open} />}
      {isLoaded && rows.length === 0 && (
        <Empty icon={Briefcase} title="No values yet">
          Paste some under "Add", choose "Add to case" in a lookup, or tick rows under Page, Bulk or Feed, or in the
          reader.
        </Empty>
      )}
    </>
  );
}

export function CaseView({ caseId }: { caseId: string }) {
  const go = useGo();
  const {
    value: stored,
    failure,
    isLoading,
  } = useLoaded(() => caseStore.get(caseId), [caseId], [caseChanges, caseNoteChanges]);
  if (failure || (isLoading && !stored)) return <FailureNotice failure={failure} />;
  if (!stored)
    return (
      <Empty icon={Briefcase} title="This case has been removed">
        <LinkButton onClick={() => go({ view: 'cases' })}>All cases</LinkButton>
      </Empty>
    );
  return (
    <InCase caseId={caseId}>
      <Contents of={stored} />
    </InCase>
  );
}
