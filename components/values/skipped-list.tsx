import { formatCount } from '@/utils/base/wording';
import { countSkipped, type Skipped } from '@/utils/formats/unread';
import { defangText } from '@/utils/indicators/defang';

export function SkippedList({ skipped }: { skipped: Skipped }) {
  if (!countSkipped(skipped)) return null;
  return (
    <ul class="soft small">
      {Object.entries(skipped).map(([reason, { count, example }]) => (
        <li key={reason}>
          {formatCount(count)} skipped: {reason}
          {example && <span class="mono"> ({defangText(example)})</span>}
        </li>
      ))}
    </ul>
  );
}
