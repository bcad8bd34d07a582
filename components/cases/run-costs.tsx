// What a run costs at each outside provider before it starts, and where each stands while it runs.

import { MINUTE } from '@/utils/base/time';
import { counted, formatCount, someOf } from '@/utils/base/wording';
import type { planRun } from '@/utils/cases/runs/plan';
import type { Run } from '@/utils/cases/runs/run';
import { entryChanges } from '@/utils/evidence/lookups/store';
import { describeLimit, isPace, loadAllowance } from '@/utils/providers/allowance';
import { providerById } from '@/utils/providers/table';
import { isOutside } from '@/utils/providers/wording';
import { FailureNotice } from '../ui/notice';
import { Time } from '../ui/time';
import { useLoaded } from '../ui/use-loaded';
import { useSettings } from '../workspace/workspace';

type Costs = ReturnType<typeof planRun>['costs'];

/** The service's and the registries' share, for a sentence. `saysNone` keeps a cost of nothing in it. */
export function describeOwnCosts(costs: Costs, saysNone = false) {
  const own = costs.filter((cost) => !isOutside(cost) && (cost.size > 0 || (saysNone && !costs.some(isOutside))));
  const outside = costs.filter(isOutside).reduce((sum, { size }) => sum + size, 0);
  const ofOutside = outside > 0 || (saysNone && own.length === 0) ? `${counted(outside, 'call')} to providers` : '';
  return someOf([...own.map(({ text }) => text), ofOutside], costs.length + 1);
}

function OutsideCost({ provider: id, size }: Costs[number]) {
  const settings = useSettings();
  const { name, account } = providerById(id);
  const limits =
    useLoaded(() => account && loadAllowance(account, settings), [settings.providers], [entryChanges]).value ?? [];
  const [quota] = limits.filter((limit) => !isPace(limit)).sort((a, b) => a.left - b.left);
  const made = Math.min(size, quota?.left ?? size);
  const wait = Math.max(
    0,
    ...limits.filter(isPace).map(({ calls, per, left }) => Math.ceil((made - left) / calls) * per),
  );
  const isShort = quota && quota.left < size;
  const remarks = [
    wait >= MINUTE && `takes ${counted(Math.round(wait / MINUTE), 'minute')}`,
    isShort && `only ${formatCount(quota.left)} left of ${describeLimit(quota)}`,
  ].filter(Boolean);
  return (
    <li
      class={isShort ? 'tag warning' : 'tag'}
      title={quota && `${formatCount(quota.left)} left of ${describeLimit(quota)}`}
    >
      {name}: {[formatCount(size), ...remarks].join(', ')}
    </li>
  );
}

export function OutsideCosts({ costs }: { costs: Costs }) {
  const some = costs.filter((cost) => isOutside(cost) && cost.size > 0);
  if (some.length === 0) return null;
  return (
    <ul class="line wrap costs" aria-label="Calls to each provider">
      {some.map((cost) => (
        <OutsideCost key={cost.provider} {...cost} />
      ))}
    </ul>
  );
}

/** Why a provider is waited for, or was given up on. */
export function Holds({ run: { holds = {}, tasks, state } }: { run: Run }) {
  return Object.entries(holds).map(([id, failure]) => {
    const own = tasks.filter(({ provider }) => provider === id);
    const done = own.filter(({ isDone }) => isDone).length;
    const { kind, message, retryAt } = failure;
    const isOver = state === 'running' && kind !== 'paced' && retryAt !== undefined && retryAt <= Date.now();
    if (done === own.length || isOver) return null;
    // A run that has ended tries nothing again, so it shows no countdown.
    if (!isOutside({ provider: id }))
      return <FailureNotice key={id} failure={state === 'running' ? failure : { kind, message }} />;
    return (
      <p key={id} class="small" role={kind === 'paced' ? undefined : 'alert'}>
        <b>{providerById(id).name}:</b> {formatCount(done)} of {formatCount(own.length)} asked.{' '}
        <span class={kind === 'paced' ? 'soft' : 'warning-text'}>
          {message}
          {retryAt && kind !== 'paced' && (
            <>
              {' '}
              It can be asked again <Time at={retryAt} />.
            </>
          )}
        </span>
      </p>
    );
  });
}
