import { ListChecks } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { type BulkJob, type BulkTarget, bulkJobOf, bulkPlaceOf } from '@/utils/cases/bulk/job';
import { planBulk } from '@/utils/cases/bulk/plan';
import { entryChanges } from '@/utils/evidence/lookups/store';
import { LOST_CHARACTER, withoutDamagedNames } from '@/utils/indicators/lost-characters';
import { referencesIn } from '@/utils/indicators/references';
import type { Place } from '@/utils/platform/secrets/place';
import { ask } from '@/utils/worker/messages/to-worker';
import { NothingToLookUp } from '../../lookup/nothing-to-look-up';
import { LinkButton } from '../../ui/buttons';
import { Empty, FailureNotice, Notice } from '../../ui/notice';
import { useLoaded } from '../../ui/use-loaded';
import { DecodedFrom } from '../../values/decoded-texts';
import { NoSourcesNotice } from '../../values/no-sources-notice';
import { ReferenceList } from '../../values/reference-list';
import type { ChecklistTicks } from '../../values/selection/selection';
import { useGo } from '../../workspace/navigation';
import { useMatching } from '../../workspace/use-matching';
import { useSettings, useWorkspace } from '../../workspace/workspace';
import { BulkRun } from './bulk-run';
import { Checklist } from './checklist';

interface Props {
  text?: string;
  ticks?: ChecklistTicks;
  /** The page that the text is from. */
  place?: Place;
}

function Planner({ text = '', ticks, place, job }: Props & { job?: BulkJob }) {
  const go = useGo();
  const { history } = useWorkspace();
  const { neverSend } = useSettings();
  // A run changes the history with every host, which is too often to plan again.
  const isRunning = job?.state === 'running';
  const {
    value: lines,
    failure,
    isLoading,
  } = useMatching(
    (matcher) => planBulk(matcher, text, history, ticks?.given),
    [text, history, neverSend, isRunning],
    isRunning ? [] : [entryChanges],
  );

  const references = useMemo(() => referencesIn(text), [text]);

  const hasDamagedNames = useMemo(() => withoutDamagedNames(text) !== text, [text]);

  /** What is pasted in from elsewhere was not found on that page. */
  function edit(edited: string) {
    const before = new Set(text.split(/\s+/));
    const isFromPlace = edited.split(/\s+/).every((word) => !word || before.has(word));
    go({ view: 'bulk', text: edited, ticks, place: isFromPlace ? place : undefined }, true);
  }

  async function start(targets: BulkTarget[]) {
    await ask('startBulk', { targets, history: history.id });
    await (place ? bulkPlaceOf(history).set(place) : bulkPlaceOf(history).clear());
    go({ view: 'bulk' });
  }

  return (
    <>
      <textarea
        class="mono"
        aria-label="Text with indicators"
        placeholder="Paste a report, a log or a list"
        rows={text ? 2 : 4}
        spellcheck={false}
        value={text}
        onInput={(event) => edit(event.currentTarget.value)}
      />
      {job && <LinkButton onClick={() => go({ view: 'bulk' })}>Show the last run</LinkButton>}
      <FailureNotice failure={failure} />
      {hasDamagedNames && (
        <Notice tone="warning">Names with a lost character, shown as {LOST_CHARACTER}, are not listed.</Notice>
      )}
      {lines && <ReferenceList references={references} />}
      {lines && <DecodedFrom text={text} />}
      {text &&
        lines &&
        (lines.length ? (
          <Checklist
            lines={lines}
            ticks={ticks}
            place={place}
            onTicks={(next) => go({ view: 'bulk', text, place, ticks: { ...ticks, ...next } }, true)}
            onStart={start}
          />
        ) : (
          !isLoading && <NothingToLookUp />
        ))}
      {!text && (
        <Empty icon={ListChecks} title="Check many at once">
          Matches show as you paste. Nothing is sent until you have seen the checklist and chosen Enrich.
        </Empty>
      )}
    </>
  );
}

/** With a text it plans a run, and without one it shows the latest. */
export function BulkView({ text, ticks, place }: Props) {
  const go = useGo();
  const { history, origin } = useWorkspace();
  const item = bulkJobOf(history);
  const { value, failure, isLoading } = useLoaded(item.get, [item.key], [item]);
  const job = value?.origin === origin ? value : undefined;
  if (isLoading) return null;
  return (
    <>
      <h1 class="unseen">Bulk</h1>
      <NoSourcesNotice />
      <FailureNotice failure={failure} />
      {job && text === undefined ? (
        <BulkRun job={job} onNew={() => go({ view: 'bulk', text: '' })} />
      ) : (
        <Planner text={text} ticks={ticks} place={place} job={job} />
      )}
    </>
  );
}
