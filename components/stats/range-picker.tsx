import { RefreshCw } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { StatsRange } from '@/utils/service/stats';
import { checkRange } from '@/utils/service/stats';
import { Button, Chip, IconButton } from '../ui/buttons';
import { Input } from '../ui/fields';
import { FailureNotice, Loading } from '../ui/notice';
import { Time } from '../ui/time';
import { useAction } from '../ui/use-loaded';
import { SampleTag } from '../values/tags';
import { useWorkspace } from '../workspace/workspace';
import type { useStats } from './use-stats';

const PRESETS = [7, 30, 90];

interface Props {
  range: StatsRange;
  onChange: (range: StatsRange) => void;
}

/** Days or two dates: typing in one clears the other, so they are never mixed. */
function CustomRange({ range, onChange }: Props) {
  const [typed, setTyped] = useState({ start: '', end: '', ...range, days: 'days' in range ? String(range.days) : '' });
  const { days, start, end } = typed;
  const { run, failure } = useAction();
  function submit(event: Event) {
    event.preventDefault();
    const chosen = start || end ? { start, end } : { days: Number(days) };
    void run(() => onChange(checkRange(chosen)));
  }
  return (
    <form class="stack" noValidate onSubmit={submit}>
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
    </form>
  );
}

export function RangePicker({ range, onChange }: Props) {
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

export function StatsAge({ stats: { shown, isLoading, refresh } }: { stats: ReturnType<typeof useStats> }) {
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
