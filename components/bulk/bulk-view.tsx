import { ListChecks } from 'lucide-preact';
import { matching } from '@/utils/feed/matcher';
import { type BulkTarget, bulkJob } from '@/utils/lookups/bulk-job';
import { planBulk } from '@/utils/lookups/bulk-plan';
import { ask } from '@/utils/messages';
import { NoSourcesNotice } from '../feed/feed-status';
import { NothingToLookUp } from '../lookup/lookup-view';
import { LinkButton } from '../ui/buttons';
import { Empty, FailureNotice } from '../ui/notice';
import { useLoaded } from '../ui/use-loaded';
import { useGo, useWorkspace } from '../ui/workspace';
import { BulkRun } from './bulk-run';
import { Checklist } from './checklist';

function Planner({ text, hasJob }: { text: string; hasJob: boolean }) {
  const go = useGo();
  const workspace = useWorkspace();
  const { isPrivate } = workspace;
  const {
    value: lines,
    failure,
    isLoading,
  } = useLoaded(() => matching((matcher) => planBulk(matcher, text, isPrivate)), [text, workspace]);

  async function start(targets: BulkTarget[]) {
    await ask('startBulk', { targets, isPrivate });
    go({ view: 'bulk' });
  }

  return (
    <>
      <textarea
        class="mono"
        aria-label="Text with indicators"
        placeholder="Paste a report, a log or a list"
        rows={4}
        spellcheck={false}
        value={text}
        onInput={(event) => go({ view: 'bulk', text: event.currentTarget.value }, true)}
      />
      {hasJob && <LinkButton onClick={() => go({ view: 'bulk' })}>Show the last run</LinkButton>}
      <FailureNotice failure={failure} />
      {text &&
        lines &&
        (lines.length ? <Checklist lines={lines} onStart={start} /> : !isLoading && <NothingToLookUp />)}
      {!text && (
        <Empty icon={ListChecks} title="Check many at once">
          Feed matches show as you paste. Nothing is sent until you have seen the checklist and chosen Enrich.
        </Empty>
      )}
    </>
  );
}

/** With a text it plans a run, and without one it shows the latest. */
export function BulkView({ text }: { text?: string }) {
  const go = useGo();
  const { isPrivate, origin } = useWorkspace();
  const { value, isLoading } = useLoaded(bulkJob(isPrivate).get, [isPrivate], [bulkJob(isPrivate)]);
  const job = value?.origin === origin ? value : undefined;
  if (isLoading) return null;
  return (
    <>
      <h1 class="unseen">Bulk</h1>
      <NoSourcesNotice />
      {job && text === undefined ? (
        <BulkRun job={job} onNew={() => go({ view: 'bulk', text: '' })} />
      ) : (
        <Planner text={text ?? ''} hasJob={Boolean(job)} />
      )}
    </>
  );
}
