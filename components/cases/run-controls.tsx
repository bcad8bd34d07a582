import { RefreshCw, X } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { counted, formatCount, joinParts, someOf } from '@/utils/base/wording';
import type { Row } from '@/utils/cases/rows';
import { type Aim, planRun, tallyRun } from '@/utils/cases/runs/plan';
import { isReadOnlyCase, nounFor, type Run, runOf } from '@/utils/cases/runs/run';
import { isOutside } from '@/utils/providers/wording';
import { ask } from '@/utils/worker/messages/to-worker';
import { Button, firstClickOnly, IconButton, LinkButton } from '../ui/buttons';
import { Checkbox } from '../ui/fields';
import { Menu } from '../ui/menu';
import { FailureNotice } from '../ui/notice';
import { useAction } from '../ui/use-loaded';
import { useRemembered } from '../ui/view-memory';
import { KeyHint } from '../values/notices';
import { useWorkerWatch } from '../workspace/use-sync';
import { useSettings, useWorkspace } from '../workspace/workspace';
import { describeOwnCosts, Holds, OutsideCosts } from './run-costs';

export const NOBODY_TO_ASK = 'Enriching needs a key, or a provider that is turned on in the options.';

/** With the box that adds the muted hosts of these rows, if they have any. */
export function usePlan(rows: Row[], aim: Aim) {
  const { ready } = useWorkspace();
  const [hasMutedHosts, setMutedHosts] = useRemembered('enrich muted hosts', false);
  const plan = planRun(rows, useSettings(), { aim, ready, hasMutedHosts });
  const mutedChoice = plan.muted > 0 && (
    <Checkbox value={hasMutedHosts} onChange={setMutedHosts}>
      <span class="small">Also enrich {counted(plan.muted, 'benign or common host')}</span>
    </Checkbox>
  );
  return { ...plan, mutedChoice };
}

interface Props {
  rows: Row[];
  isRefresh?: boolean;
  disabled?: boolean;
}

function Cost({ rows, isRefresh = false, onDone }: Props & { onDone: () => void }) {
  const { history, hasKey, ready } = useWorkspace();
  const { run, failure, isBusy } = useAction();
  const { tasks, lookups, costs, withheld, complete, mutedChoice } = usePlan(rows, isRefresh ? 'refresh' : 'lacking');
  const cost = describeOwnCosts(costs);
  const leftOut = someOf([
    withheld ? `${formatCount(withheld)} never sent` : '',
    complete ? `${formatCount(complete)} enriched already` : '',
  ]);

  async function start() {
    await ask('startRun', { history: history.id, tasks, isRefresh });
    onDone();
  }

  const whyNone = ready.length > 0 ? 'There is nothing to ask about.' : NOBODY_TO_ASK;
  return (
    <>
      <p>{cost ? `This costs ${cost}.` : whyNone}</p>
      <OutsideCosts costs={costs} />
      {leftOut && <p class="soft small">Left out: {leftOut}.</p>}
      {mutedChoice}
      {cost && isRefresh && <p class="soft small">The evidence as it was first kept stays in the case.</p>}
      {!hasKey && !costs.some(isOutside) && <KeyHint adds="what the service has seen of these hosts" />}
      {lookups > 0 && (
        <Button primary disabled={isBusy} onClick={firstClickOnly(() => run(start))}>
          {isRefresh ? 'Refresh' : 'Enrich'} {counted(lookups, nounFor(tasks))}
        </Button>
      )}
      <FailureNotice failure={failure} />
    </>
  );
}

/** Says what enriching or refreshing these rows would cost, and spends nothing until it is told to. */
export function RunMenu(props: Props) {
  const isReadOnly = isReadOnlyCase(useWorkspace().history);
  return (
    <Menu
      label="Cost"
      opener={(opens) => (
        <Button icon={props.isRefresh ? RefreshCw : undefined} disabled={props.disabled || isReadOnly} {...opens}>
          {props.isRefresh ? 'Refresh all' : 'Enrich'}
        </Button>
      )}
    >
      {(close) => <Cost {...props} onDone={close} />}
    </Menu>
  );
}

function labelOf({ state, isRefresh }: Run) {
  if (state === 'running') return isRefresh ? 'Refreshing' : 'Enriching';
  if (state === 'finished') return isRefresh ? 'Refreshed' : 'Enriched';
  return state === 'cancelled' ? 'Cancelled after' : 'Stopped after';
}

/** How far the run has got, and then what came of it. */
export function RunState({ run, rows }: { run: Run; rows: Row[] }) {
  const { history } = useWorkspace();
  const isRunning = run.state === 'running';
  useWorkerWatch(runOf(history).key, isRunning);
  const action = useAction();
  const { lookups, noun, progress, enriched, hasRest, changed, unchanged, first, partial, gone, failed } = useMemo(
    () => tallyRun(run, rows),
    [run, rows],
  );
  const some = (count: number, what: string) => count > 0 && `${formatCount(count)} ${what}`;
  const [inPart, hasOutside] = [some(partial, 'in part'), run.tasks.some(isOutside)];
  const outcome = joinParts(
    run.isRefresh &&
      joinParts(some(changed, 'changed'), some(unchanged, 'unchanged'), some(first, 'enriched for the first time')),
    inPart,
    some(gone, 'no longer known'),
    some(failed, 'failed'),
  );
  const control = (name: 'cancelRun' | 'continueRun' | 'forgetRun') => ({
    disabled: isReadOnlyCase(history),
    onClick: () => action.run(() => ask(name, { history: history.id })),
  });
  return (
    <div class="inset stack case-run">
      <div class="line">
        <div class="line wrap grow">
          <p class="spread" role="status">
            {labelOf(run)} {formatCount(enriched)} of {counted(lookups, noun)}
            {(isRunning ? hasOutside && inPart : outcome) && <b>: {isRunning ? inPart : outcome}</b>}
          </p>
          {!isRunning && hasRest && <LinkButton {...control('continueRun')}>Enrich the rest</LinkButton>}
        </div>
        {isRunning && <LinkButton {...control('cancelRun')}>Cancel</LinkButton>}
        {!isRunning && run.caseId && <IconButton icon={X} label="Close this summary" {...control('forgetRun')} />}
      </div>
      {isRunning && <progress aria-label="Progress" value={progress} />}
      {run.failure ? run.state === 'stopped' && <FailureNotice failure={run.failure} /> : <Holds run={run} />}
      <FailureNotice failure={action.failure} />
    </div>
  );
}
