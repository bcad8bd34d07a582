import { counted, formatBytes, joinParts } from '@/utils/base/wording';
import type { SyncProgress } from '@/utils/sources/sync/state';
import { ask } from '@/utils/worker/messages/to-worker';
import { Button } from '../ui/buttons';

export function SyncProgressBar({ progress: { name, stage, bytes, totalBytes, records } }: { progress: SyncProgress }) {
  const size = bytes && formatBytes(bytes) + (totalBytes ? ` of ${formatBytes(totalBytes)}` : '');
  return (
    <div class="line">
      <div class="stack tight grow">
        <span class="soft small">{joinParts(`${stage}…`, size, records && counted(records, 'record'))}</span>
        <progress aria-label="Progress" max={totalBytes} value={totalBytes ? bytes : undefined} />
      </div>
      <Button onClick={() => ask('cancelSync', { name })}>Cancel</Button>
    </div>
  );
}
