import { counted } from '@/utils/base/wording';
import { emptyFilterOf } from '@/utils/matching/coverage';
import { loadHeldFeed } from '@/utils/sources/feed/held';
import { sourceChanges } from '@/utils/sources/store';
import { ask } from '@/utils/worker/messages/to-worker';
import { Button, firstClickOnly } from '../../ui/buttons';
import { Notice } from '../../ui/notice';
import { Time } from '../../ui/time';
import { useAction, useLoaded } from '../../ui/use-loaded';
import { UnreadNotice } from '../../values/unread-notice';
import { useWorkspace } from '../../workspace/workspace';

function HeldFeed() {
  const { origin } = useWorkspace();
  const held = useLoaded(() => loadHeldFeed(origin), [origin], [sourceChanges]).value;
  const { run, isBusy, failure } = useAction();
  if (!held) return null;
  const accept = () => run(() => ask('acceptFeed', { origin, generationId: held.generation.id }));
  return (
    <div class="line wrap small">
      <Button disabled={isBusy} onClick={firstClickOnly(accept)}>
        Accept the smaller feed
      </Button>
      <span class="soft">
        {counted(held.generation.rows, 'record')}, downloaded <Time at={held.storedAt} />
      </span>
      {failure && <Notice tone="warning">{failure.message}</Notice>}
    </div>
  );
}

/** What the last download leaves to decide or to know. */
export function FeedNotices() {
  const { feed } = useWorkspace();
  const emptyFilter = feed && emptyFilterOf(feed);
  return (
    <>
      <HeldFeed />
      {emptyFilter && <Notice tone="warning">The feed is empty: {emptyFilter}. Check it in Options.</Notice>}
      <UnreadNotice unread={feed?.unread} />
    </>
  );
}
