import { countUnread, describeUnread, type Unread, unreadLines } from '@/utils/formats/unread';
import { Notice } from '../ui/notice';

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
