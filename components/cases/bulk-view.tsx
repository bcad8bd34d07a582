import { Briefcase, ChevronRight, ListChecks } from 'lucide-preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { attempt } from '@/utils/base/attempt';
import { counted } from '@/utils/base/wording';
import { addToCase, blankCase } from '@/utils/cases/add';
import { openHistory } from '@/utils/cases/evidence';
import type { Row } from '@/utils/cases/rows';
import { adoptRun } from '@/utils/cases/runs/failures';
import { loadChecklist } from '@/utils/cases/runs/plan';
import type { RunRequest } from '@/utils/cases/runs/queue';
import { nounFor, RUN_LIMITS, type Run, runOf, tasksByLookup, unnamedPlaceOf } from '@/utils/cases/runs/run';
import { entryChanges } from '@/utils/evidence/lookups/store';
import { referencesIn } from '@/utils/indicators/references';
import { LOST_CHARACTER, withoutDamagedNames } from '@/utils/indicators/text';
import type { Place } from '@/utils/platform/secrets/place';
import { ask } from '@/utils/worker/messages/to-worker';
import { lookupRoute } from '@/utils/worker/panel/route';
import { LookupBox } from '../lookup/lookup-box';
import { NothingToLookUp } from '../lookup/nothing-to-look-up';
import { Button, ConfirmButton } from '../ui/buttons';
import { Menu } from '../ui/menu';
import { FailureNotice, Notice } from '../ui/notice';
import { useAction, useLoaded } from '../ui/use-loaded';
import { CaseNameForm, nameCaseAfter } from '../values/add-to-case';
import { DecodedFrom } from '../values/decoded-texts';
import { GraphButton } from '../values/graph-button';
import { NoSourcesNotice } from '../values/notices';
import { ReferenceList } from '../values/reference-list';
import type { ChecklistTicks } from '../values/selection/ticks';
import { useGo } from '../workspace/navigation';
import { useMatching, useSettings, useWorkspace } from '../workspace/workspace';
import { Checklist } from './checklist';
import { SetView, useSet } from './set-view';

interface Props {
  text?: string;
  ticks?: ChecklistTicks;
  /** The page that the text is from. */
  place?: Place;
}

function Planner({ text = '', ticks, place, run }: Props & { run?: Run }) {
  const go = useGo();
  const { history, ready } = useWorkspace();
  const { neverSend } = useSettings();
  // A run changes the history with every host, which is too often to plan again.
  const isRunning = run?.state === 'running';
  const {
    value: rows,
    failure,
    isLoading,
  } = useMatching(
    (matcher) => loadChecklist(matcher, text, history, ticks?.given),
    [text, history, ready, neverSend, isRunning],
    isRunning ? [] : [entryChanges],
  );

  const references = useMemo(() => referencesIn(text), [text]);

  const hasDamagedNames = useMemo(() => withoutDamagedNames(text) !== text, [text]);

  const isMany = (rows?.length ?? 0) > 1;

  // A text that the user entered or pasted counts as looked up. A page's values and a half-typed name do not.
  const isLookedUp = useRef(!place && !ticks);
  function noteInHistory(ticked: Row[]) {
    if (!isLookedUp.current || isLoading) return;
    isLookedUp.current = false;
    const indicators = ticked.slice(0, RUN_LIMITS.lookups).map(({ indicator }) => indicator);
    void attempt(() => ask('noteLookups', { indicators, history: history.id }));
  }

  /** What is pasted in from elsewhere was not found on that page. */
  function edit(edited: string, isPasted: boolean) {
    isLookedUp.current = isPasted && !place;
    if (!edited) return go(lookupRoute(''), true);
    const before = new Set(text.split(/\s+/));
    const isFromPlace = edited.split(/\s+/).every((word) => !word || before.has(word));
    go({ view: 'bulk', text: edited, ticks, place: isFromPlace ? place : undefined }, true);
  }

  async function start(request: RunRequest) {
    await ask('startRun', { ...request, history: history.id });
    await (place ? unnamedPlaceOf(history).set(place) : unnamedPlaceOf(history).clear());
    go({ view: 'bulk' });
  }

  return (
    <>
      <LookupBox text={text} onEdit={edit} onLookUp={isMany ? undefined : (typed) => go(lookupRoute(typed, place))} />
      <NoSourcesNotice />
      <FailureNotice failure={failure} />
      {hasDamagedNames && (
        <Notice tone="warning">Names with a lost character, shown as {LOST_CHARACTER}, are not listed.</Notice>
      )}
      {rows && <ReferenceList references={references} />}
      {rows && <DecodedFrom text={text} />}
      {text.trim() &&
        rows &&
        (rows.length ? (
          <Checklist
            rows={rows}
            ticks={ticks}
            place={place}
            onTicks={(next) => go({ view: 'bulk', text, place, ticks: { ...ticks, ...next } }, true)}
            onShown={noteInHistory}
            onStart={start}
          />
        ) : (
          !isLoading && <NothingToLookUp />
        ))}
    </>
  );
}

/** The latest run: a case that has no name yet. */
function UnnamedSet() {
  const go = useGo();
  const { history } = useWorkspace();
  const { set, failure } = useSet();
  const placeItem = unnamedPlaceOf(history);
  const { value: place } = useLoaded(placeItem.get, [placeItem.key], [placeItem]);
  const naming = useAction();
  if (!set?.run) return <FailureNotice failure={failure} />;
  const { rows, run } = set;
  const isRunning = run.state === 'running';
  const forget = () => ask('forgetRun', { history: history.id });

  async function keepAsCase(name: string) {
    const blank = blankCase(name);
    await addToCase(
      blank,
      rows.map(({ indicator }) => indicator),
      place,
    );
    await adoptRun(openHistory({ ...history.id, caseId: blank.id }), run);
    go({ view: 'cases', caseId: blank.id });
    await forget();
  }

  return (
    <>
      <LookupBox text="" leavesFocus onLookUp={(typed) => go(lookupRoute(typed))} />
      <NoSourcesNotice />
      <div class="line wrap actions">
        <Menu
          label="Name the case"
          opener={(opens) => (
            <Button icon={Briefcase} disabled={isRunning || !history.isOnDisk} {...opens}>
              Keep as a case
            </Button>
          )}
        >
          {() => (
            <>
              <CaseNameForm
                label="Case name"
                action="Keep"
                name={nameCaseAfter(place)}
                onName={(name) => naming.isBusy || naming.run(() => keepAsCase(name))}
              />
              <FailureNotice failure={naming.failure} />
            </>
          )}
        </Menu>
        {history.isOnDisk && <GraphButton />}
      </div>
      <SetView set={set} place={place} />
      {!isRunning && (
        <ConfirmButton question="Forget its list of values" onConfirm={forget}>
          Forget this run
        </ConfirmButton>
      )}
    </>
  );
}

/** The window's latest run with this service. */
function useLastRun() {
  const { history, origin } = useWorkspace();
  const item = runOf(history);
  const { value, ...state } = useLoaded(item.get, [item.key], [item]);
  return { ...state, run: value?.origin === origin ? value : undefined };
}

/** Leads to the latest run, if there is one. */
export function LastRun() {
  const go = useGo();
  const { run } = useLastRun();
  if (!run) return null;
  return (
    <button type="button" class="inset line last-run" onClick={() => go({ view: 'bulk' })}>
      <ListChecks size={14} />
      <span class="grow">
        <b>{run.state === 'running' ? 'Running' : 'Last run'}:</b>{' '}
        {counted(tasksByLookup(run.tasks).length, nounFor(run.tasks))}
      </span>
      <ChevronRight size={14} />
    </button>
  );
}

/** A lookup of many values. With a text it plans a run, and without one it shows the latest. */
export function BulkView({ text, ticks, place }: Props) {
  const go = useGo();
  const { run, failure, isLoading } = useLastRun();
  const isGone = !isLoading && !failure && !run && text === undefined;
  useEffect(() => {
    if (isGone) go(lookupRoute(''), true);
  }, [isGone]);
  if (isLoading || isGone) return null;
  return (
    <>
      <h1 class="unseen">Lookup</h1>
      <FailureNotice failure={failure} />
      {text === undefined ? <UnnamedSet /> : <Planner text={text} ticks={ticks} place={place} run={run} />}
    </>
  );
}
