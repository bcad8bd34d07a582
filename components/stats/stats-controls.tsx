import type { StatsRange } from '@/utils/service/stats';
import { FailureNotice } from '../ui/notice';
import { KeyHint } from '../values/key-hint';
import { UnreadNotice } from '../values/unread-notice';
import { useWorkspace } from '../workspace/workspace';
import { RangePicker } from './range-picker';
import type { useStats } from './use-stats';

interface Props {
  range: StatsRange;
  onRange: (range: StatsRange) => void;
  stats: ReturnType<typeof useStats>;
}

/** What stands above the statistics: the choice of a range, and why they are missing or incomplete. */
export function StatsControls({ range, onRange, stats: { shown, failure, retry } }: Props) {
  const { hasKey } = useWorkspace();
  return (
    <>
      {(hasKey || shown) && <RangePicker range={range} onChange={onRange} />}
      {hasKey ? (
        <FailureNotice failure={failure} onRetry={retry} />
      ) : (
        <KeyHint adds="the service's latest statistics on open directories" />
      )}
      <UnreadNotice unread={shown?.unread} />
    </>
  );
}
