// Notices that say what a view lacks, and why.

import { counted, formatBytes, formatCount, joinParts } from '@/utils/base/wording';
import {
  countSkipped,
  countUnread,
  describeUnread,
  type Skipped,
  type Unread,
  unreadLines,
} from '@/utils/formats/unread';
import { defangText } from '@/utils/indicators/defang';
import { coverageOf } from '@/utils/matching/coverage';
import { openOptions } from '@/utils/platform/browser/options';
import { isOutside } from '@/utils/providers/wording';
import type { SyncProgress } from '@/utils/sources/sync/state';
import { ask } from '@/utils/worker/messages/to-worker';
import { Button, LinkButton } from '../ui/buttons';
import { Notice, OptionsButton } from '../ui/notice';
import { useSettings, useWorkspace } from '../workspace/workspace';

/** Spoor works with no key, so the lack of one is no failure. `adds` ends the sentence "A key would add". */
export const KeyHint = ({ adds }: { adds: string }) => (
  <p class="soft small">
    No API key is saved. A key would add {adds}.{' '}
    <LinkButton onClick={() => openOptions('service')}>Add a key</LinkButton>
  </p>
);

/** Before something is handed to a colleague. */
export function UnsignedHint() {
  if (useSettings().analystName) return null;
  return (
    <p class="soft small">
      Your verdicts and notes are not signed. <LinkButton onClick={() => openOptions('you')}>Add your name</LinkButton>
    </p>
  );
}

export const WAYS_TO_START = 'Add public lists in one click, a file of your own, or a key.';

export function NoSourcesNotice() {
  const { hasSources, sources, lists, ready } = useWorkspace();
  const unusable = lists.find(({ enabled, failure }) => enabled && failure);
  if (unusable)
    return (
      <Notice tone="warning">
        Your list "{unusable.name}" is not checked. {unusable.failure?.message}
      </Notice>
    );
  if (sources.length) return null;
  if (ready.some((provider) => isOutside({ provider })))
    return (
      <p class="soft small">
        No feed or list is checked. <LinkButton onClick={() => openOptions('start')}>Add one</LinkButton>
      </p>
    );
  return (
    <Notice>
      <p>
        {hasSources ? 'Only your verdicts are checked so far.' : 'There is nothing to check against yet.'}{' '}
        {WAYS_TO_START}
      </p>
      <OptionsButton section="start" />
    </Notice>
  );
}

/** Says that the service sent more than is shown. */
export function UnreadNotice({ unread }: { unread?: Unread }) {
  const count = countUnread(unread);
  if (!count) return null;
  return (
    <Notice>
      <details class="small">
        <summary>{describeUnread(count)}</summary>
        <ul class="mono">
          {unreadLines(unread).map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
        <p class="soft">The rest was read. For a bug report, the diagnostics in Options have these names.</p>
      </details>
    </Notice>
  );
}

/** What a miss means. */
export function useCoverage() {
  const { feed, usesFeed, sources } = useWorkspace();
  if (usesFeed) return coverageOf(feed);
  return sources.length ? 'Not on any of your lists.' : 'Not checked against a feed or a list, as there is none yet.';
}

/** For a value that is not in the feed. */
export function Coverage({ isOnList }: { isOnList?: boolean }) {
  const { usesFeed, sources } = useWorkspace();
  const coverage = useCoverage();
  if (isOnList && !usesFeed) return null;
  return sources.length > 0 ? <p class="soft small">{coverage}</p> : <NoSourcesNotice />;
}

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
