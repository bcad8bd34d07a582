// Choosing the statistics' range, and loading them.

import { RefreshCw } from 'lucide-preact';
import { useCallback, useState } from 'preact/hooks';
import { loadStats } from '@/utils/evidence/stats/cache';
import { freshSince } from '@/utils/providers/answer';
import { checkRange, type StatsRange } from '@/utils/service/stats';
import { ask } from '@/utils/worker/messages/to-worker';
import { Button, Chip, IconButton } from '../ui/buttons';
import { Form, Input } from '../ui/fields';
import { FailureNotice, Loading } from '../ui/notice';
import { Time } from '../ui/time';
import { useAction, useLoaded } from '../ui/use-loaded';
import { KeyHint, UnreadNotice } from '../values/notices';
import { SampleTag } from '../values/tags';
import { useWorkspace } from '../workspace/workspace';

export const DEFAULT_RANGE: StatsRange = { days: 30 };

/** What is stored for the range at once, and then what the service says now, unless the stored ones are fresh. */
export function useStats(range: StatsRange) {
  const { origin, history, hasKey } = useWorkspace();
  const [tries, setTries] = useState(0);
  const [refreshed, setRefreshed] = useState({ asked: '', at: 0 });
  const asked = JSON.stringify(range);
  const stored = useLoaded(() => loadStats(history, range), [origin, asked, refreshed]);
  const since = Math.max(freshSince(), refreshed.asked === asked ? refreshed.at : 0);
  const fresh = useLoaded(
    () => ask('stats', { range, history: history.id, since }),
    [origin, asked, hasKey, tries, refreshed],
  );
  return {
    shown: [fresh.value, stored.value].find((each) => JSON.stringify(each?.range) === asked),
    refresh: () => setRefreshed({ asked, at: Date.now() }),
    isLoading: fresh.isLoading,
    failure: fresh.failure,
    retry: useCallback(() => setTries((count) => count + 1), []),
  };
}

const PRESETS = [7, 30, 90];

interface RangeProps {
  range: StatsRange;
  onChange: (range: StatsRange) => void;
}

/** Days or two dates: typing in one clears the other, so they are never mixed. */
function CustomRange({ range, onChange }: RangeProps) {
  const [typed, setTyped] = useState({ start: '', end: '', ...range, days: 'days' in range ? String(range.days) : '' });
  const { days, start, end } = typed;
  const { run, failure } = useAction();
  const chosen = start || end ? { start, end } : { days: Number(days) };
  return (
    <Form noValidate onSubmit={() => run(() => onChange(checkRange(chosen)))}>
      <div class="fields">
        <Input
          label="Start date"
          type="date"
          value={start}
          onChange={(value) => setTyped({ days: '', start: value, end })}
        />
        <Input
          label="End date"
          type="date"
          value={end}
          onChange={(value) => setTyped({ days: '', start, end: value })}
        />
        <Input
          label="Or a number of days"
          type="number"
          value={days}
          onChange={(value) => setTyped({ days: value, start: '', end: '' })}
        />
        <div class="field end">
          <Button type="submit">Apply</Button>
        </div>
      </div>
      <FailureNotice failure={failure} />
    </Form>
  );
}

function RangePicker({ range, onChange }: RangeProps) {
  const preset = PRESETS.find((days) => 'days' in range && range.days === days);
  const [isCustom, setCustom] = useState(!preset);
  function choose(days: number) {
    setCustom(false);
    onChange({ days });
  }
  return (
    <>
      <div class="line wrap">
        {PRESETS.map((days) => (
          <Chip key={days} pressed={!isCustom && days === preset} onClick={() => choose(days)}>
            {days} days
          </Chip>
        ))}
        <Chip pressed={isCustom} onClick={() => setCustom(true)}>
          Custom
        </Chip>
      </div>
      {isCustom && <CustomRange range={range} onChange={onChange} />}
    </>
  );
}

type StatsProps = { stats: ReturnType<typeof useStats> };

export function StatsAge({ stats: { shown, isLoading, refresh } }: StatsProps) {
  const { hasSample } = useWorkspace();
  if (!shown) return isLoading ? <Loading>Loading…</Loading> : null;
  return (
    <div class="line">
      <SampleTag sample={shown.sample && !hasSample} />
      {isLoading ? (
        <Loading>Refreshing…</Loading>
      ) : (
        <span>
          Fetched <Time at={shown.at} />
        </span>
      )}
      <IconButton icon={RefreshCw} label="Refresh the statistics" onClick={refresh} />
    </div>
  );
}

/** What stands above the statistics: the choice of a range, and why they are missing or incomplete. */
export function StatsControls({ range, onChange, stats: { shown, failure, retry } }: RangeProps & StatsProps) {
  const { hasKey } = useWorkspace();
  return (
    <>
      {(hasKey || shown) && <RangePicker range={range} onChange={onChange} />}
      {hasKey ? (
        <FailureNotice failure={failure} onRetry={retry} />
      ) : (
        <KeyHint adds="the service's latest statistics on open directories" />
      )}
      <UnreadNotice unread={shown?.unread} />
    </>
  );
}
