import { Briefcase, Plus } from 'lucide-preact';
import { addToCount } from '@/utils/base/maps';
import { counted, formatCount, joinParts } from '@/utils/base/wording';
import { blankCase } from '@/utils/cases/add';
import { createCase } from '@/utils/cases/edit';
import { type Case, caseChanges, caseNoteChanges, loadCases } from '@/utils/cases/store';
import { filterText } from '@/utils/indicators/refang';
import { useNews } from '../lookup/news';
import { Button } from '../ui/buttons';
import { FilterBox } from '../ui/fields';
import { Menu } from '../ui/menu';
import { Empty, FailureNotice, Notice } from '../ui/notice';
import { Time } from '../ui/time';
import { useAction, useLoaded } from '../ui/use-loaded';
import { useRemembered } from '../ui/view-memory';
import { VirtualList } from '../ui/virtual-list';
import { CaseNameForm } from '../values/add-to-case';
import { SampleTag } from '../values/tags';
import { useGo } from '../workspace/navigation';
import { useWorkspace } from '../workspace/workspace';
import { OpenCaseFile } from './case-file-open';
import './cases.css';
import { textOfNotes } from '@/utils/matching/records/statements';

/** Up to this many need no search. */
const FEW = 8;

function CaseLine({
  of: { id, name, notes, size = 0, sample, changedAt },
  newlyListed,
}: {
  of: Case;
  newlyListed?: number;
}) {
  const go = useGo();
  const { hasSample } = useWorkspace();
  return (
    <button type="button" class="row case-line" onClick={() => go({ view: 'cases', caseId: id })}>
      <span class="line">
        <b class="grow clip">{name}</b>
        {newlyListed && <span class="tag known">{formatCount(newlyListed)} newly listed</span>}
        <SampleTag sample={sample && !hasSample} />
      </span>
      <span class="line soft small">
        <span class="grow clip">{joinParts(counted(size, 'value'), textOfNotes(notes).slice(0, 200))}</span>
        <Time at={changedAt} />
      </span>
    </button>
  );
}

export function CaseList() {
  const go = useGo();
  const { isOnDisk } = useWorkspace().history;
  const [text, setText] = useRemembered('case filter', '');
  const { value: all, failure } = useLoaded(loadCases, [], [caseChanges, caseNoteChanges]);
  const creating = useAction();
  const newlyListed = new Map<string, number>();
  for (const id of useNews().value?.flatMap(({ caseIds }) => caseIds) ?? []) addToCount(newlyListed, id, 1);
  if (!all) return <FailureNotice failure={failure} />;
  const found = all.filter(({ name, notes }) =>
    filterText(`${name}\n${textOfNotes(notes)}`).includes(filterText(text)),
  );
  const closed = found.filter(({ state }) => state?.isClosed);
  const cases = [...found.filter(({ state }) => !state?.isClosed), ...closed];

  async function create(name: string) {
    const blank = blankCase(name);
    await createCase(blank);
    go({ view: 'cases', caseId: blank.id });
  }

  return (
    <>
      <h1 class="unseen">Cases</h1>
      <div class="line wrap actions">
        <Menu
          label="Name the case"
          opener={(opens) => (
            <Button icon={Plus} disabled={!isOnDisk} {...opens}>
              New case
            </Button>
          )}
        >
          {() => (
            <>
              <CaseNameForm label="Case name" action="Create" onName={(name) => creating.run(() => create(name))} />
              <FailureNotice failure={creating.failure} />
            </>
          )}
        </Menu>
        <OpenCaseFile onOpened={(caseId) => go({ view: 'cases', caseId })} />
      </div>
      {!isOnDisk && <Notice>A private window can read your cases, but not change them.</Notice>}
      {(all.length > FEW || text) && <FilterBox label="Search cases" value={text} onChange={setText} />}
      {cases.length > 0 && (
        <VirtualList label="Cases" count={cases.length} rowHeight={50} fill>
          {(index) => {
            const each = cases[index] as Case;
            return (
              <>
                {each === closed[0] && (
                  <h2 class="group-heading">
                    Closed <span class="soft">{formatCount(closed.length)}</span>
                  </h2>
                )}
                <CaseLine of={each} newlyListed={newlyListed.get(each.id)} />
              </>
            );
          }}
        </VirtualList>
      )}
      {cases.length === 0 && (
        <Empty icon={Briefcase} title={all.length ? 'Nothing matches' : 'No cases yet'}>
          {all.length === 0 && (
            <p>
              Choose "Add to case" in a lookup, or tick rows in any list. A case keeps the values, where you found them
              and their evidence for as long as you like.
            </p>
          )}
        </Empty>
      )}
    </>
  );
}
