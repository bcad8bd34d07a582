// An open case.

import { Briefcase, ChevronLeft, Pencil, Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { removeCaseNotes, renameCase, setCaseClosed } from '@/utils/cases/edit';
import {
  type Case,
  caseChanges,
  caseNoteChanges,
  caseStore,
  caseValueStore,
  loadCaseValues,
} from '@/utils/cases/store';
import { removeCase } from '@/utils/cases/whole';
import { whoSaid } from '@/utils/formats/verdict';
import { ask } from '@/utils/worker/messages/to-worker';
import { evidenceRoute, type Route } from '@/utils/worker/panel/route';
import { Button, firstClickOnly, IconButton, LinkButton } from '../ui/buttons';
import { Menu } from '../ui/menu';
import { Time } from '../ui/time';
import { useUndoable } from '../ui/undo';
import { CaseNameForm } from '../values/add-to-case';
import { Notes } from '../values/notes';
import { SampleTag } from '../values/tags';
import { WithCaseHistory } from '../workspace/case-history';
import { Navigation, useGo } from '../workspace/navigation';
import { useWorkspace } from '../workspace/workspace';
import './cases.css';
import { useSearchOnRequest } from '../lookup/history/search-on-request';
import { Empty, FailureNotice, Loading } from '../ui/notice';
import { useLoaded } from '../ui/use-loaded';
import { GraphButton } from '../values/graph-button';
import { AddValues } from './add-values';
import { SaveCaseFile } from './case-file-save';
import { CaseMails } from './case-mails';
import { RunMenu } from './run-controls';
import { SetView, useSet } from './set-view';

function CaseHeader({ of: stored }: { of: Case }) {
  const { id, name, sample, state } = stored;
  const { history, hasSample } = useWorkspace();
  const go = useGo();
  const perform = useUndoable();

  const rename = (to: string) => perform(async () => ({ text: `Renamed ${name}`, undo: await renameCase(id, to) }));

  const setClosed = (isClosed: boolean) =>
    perform(async () => {
      await setCaseClosed(id, isClosed);
      return { text: `${isClosed ? 'Closed' : 'Reopened'} ${name}`, undo: () => setCaseClosed(id, !isClosed) };
    });

  async function remove() {
    await ask('forgetRun', { history: history.id });
    const undo = await removeCase(id);
    go({ view: 'cases' });
    return { text: `Removed ${name}`, undo };
  }

  const disabled = !history.isOnDisk;
  return (
    <>
      <div class="line case-title">
        <IconButton icon={ChevronLeft} label="All cases" onClick={() => go({ view: 'cases' })} />
        <h1 class="grow two-lines" title={name}>
          {name}
        </h1>
        <SampleTag sample={sample && !hasSample} />
        {!state?.isClosed && (
          <LinkButton class="link keep small" disabled={disabled} onClick={firstClickOnly(() => setClosed(true))}>
            Close case
          </LinkButton>
        )}
        <Menu
          label="Rename"
          opener={(opens) => <IconButton icon={Pencil} label="Rename the case" disabled={disabled} {...opens} />}
        >
          {(close) => (
            <CaseNameForm
              label="Case name"
              name={name}
              action="Rename"
              onName={(to) => {
                close();
                void rename(to);
              }}
            />
          )}
        </Menu>
        <Menu
          label="Remove"
          opener={(opens) => <IconButton icon={Trash2} label="Remove the case" disabled={disabled} {...opens} />}
        >
          {() => (
            <>
              <p>Its note and its evidence go with it. Your verdicts and your notes on its values stay.</p>
              <Button primary onClick={firstClickOnly(() => perform(remove))}>
                Remove it
              </Button>
            </>
          )}
        </Menu>
      </div>
      {state?.isClosed && (
        <p class="inset line small">
          <span class="grow">
            Closed by {whoSaid({ name: state.name, isColleagues: state.isOwn ? undefined : true })},{' '}
            <Time at={state.at} />
          </span>
          <LinkButton disabled={disabled} onClick={firstClickOnly(() => setClosed(false))}>
            Reopen
          </LinkButton>
        </p>
      )}
      <Notes
        class="note case-note"
        label="Case note"
        placeholder="Add a note on the case"
        notes={stored.notes}
        load={async () => (await caseStore.get(id))?.notes}
        onEdit={(before, after) => ask('editCaseNote', { caseId: id, before, after })}
        onRemove={(removed) => removeCaseNotes(id, removed)}
      />
    </>
  );
}

interface Props {
  caseId: string;
  asFirstKept?: boolean;
  children: ComponentChildren;
}

const isInCase = async (caseId: string, text: string) =>
  Boolean(await caseValueStore.get([caseId, text])) ||
  (await loadCaseValues(caseId)).some(({ subjects }) => subjects?.includes(text));

/** Within it the workspace's history is the case's, and a click on one of the case's values opens what it keeps. */
export function InCase({ caseId, asFirstKept, children }: Props) {
  const go = useGo();
  const goWithin = useMemo(
    () => async (route: Route, replace?: boolean) => {
      const isKept = route.view === 'lookup' && !route.caseId && (await isInCase(caseId, route.text));
      go(isKept ? evidenceRoute(route.text, caseId) : route, replace);
    },
    [go, caseId],
  );
  return (
    <WithCaseHistory caseId={caseId} asFirstKept={asFirstKept}>
      <Navigation.Provider value={goWithin}>{children}</Navigation.Provider>
    </WithCaseHistory>
  );
}

function Contents({ of: stored }: { of: Case }) {
  const { set, failure } = useSet();
  const { rows = [], run } = set ?? {};
  const isEmpty = rows.length === 0 && !stored.mails;
  const search = useSearchOnRequest('Search this case', 'Search values and notes');
  return (
    <>
      <CaseHeader of={stored} />
      <CaseMails of={stored} />
      <div class="line wrap actions">
        <AddValues to={stored} />
        <RunMenu rows={rows} isRefresh disabled={rows.length === 0 || run?.state === 'running'} />
        <GraphButton caseId={stored.id} disabled={rows.length === 0} />
        <SaveCaseFile caseId={stored.id} />
        {search.button}
      </div>
      {search.box}
      <FailureNotice failure={failure} />
      {!set && !failure && <Loading>Opening the case…</Loading>}
      {set && !isEmpty && <SetView set={set} text={search.text} />}
      {set && isEmpty && (
        <Empty icon={Briefcase} title="No values yet">
          Paste some under "Add", choose "Add to case" in a lookup, or tick rows in any list.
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
