import { Briefcase } from 'lucide-preact';
import { type Case, caseChanges, caseNoteChanges, caseStore } from '@/utils/cases/store';
import { useSearchOnRequest } from '../lookup/history/search-on-request';
import { LinkButton } from '../ui/buttons';
import { Empty, FailureNotice, Loading } from '../ui/notice';
import { useLoaded } from '../ui/use-loaded';
import { GraphButton } from '../values/graph-button';
import { useGo } from '../workspace/navigation';
import { AddValues } from './add-values';
import { SaveCaseFile } from './case-file-save';
import { CaseHeader } from './case-header';
import { InCase } from './in-case';
import { RunMenu } from './run-controls';
import { SetView, useSet } from './set-view';

function Contents({ of: stored }: { of: Case }) {
  const { set, failure } = useSet();
  const { rows = [], run } = set ?? {};
  const search = useSearchOnRequest('Search this case', 'Search values and notes');
  return (
    <>
      <CaseHeader of={stored} />
      <div class="line wrap case-actions">
        <AddValues to={stored} />
        <RunMenu rows={rows} isRefresh disabled={rows.length === 0 || run?.state === 'running'} />
        <GraphButton caseId={stored.id} disabled={rows.length === 0} />
        <SaveCaseFile caseId={stored.id} />
        {search.button}
      </div>
      {search.box}
      <FailureNotice failure={failure} />
      {!set && !failure && <Loading>Opening the case…</Loading>}
      {set && rows.length > 0 && <SetView set={set} text={search.text} />}
      {set && rows.length === 0 && (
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
