import { useState } from 'preact/hooks';
import { counted, formatCount } from '@/utils/base/wording';
import type { List } from '@/utils/sources/source';
import { loadEdition } from '@/utils/sources/subscriptions/edition';
import { findSecret } from '@/utils/sources/subscriptions/policy';
import type { Subscription } from '@/utils/sources/subscriptions/subscription';
import { isOverdue, nextRefreshAt, syncChanges } from '@/utils/sources/sync/state';
import { ask } from '@/utils/worker/messages/to-worker';
import { Button } from '../../ui/buttons';
import { FailureNotice, Notice } from '../../ui/notice';
import { Time } from '../../ui/time';
import { useAction, useLoaded } from '../../ui/use-loaded';
import { SyncProgressBar } from '../../values/notices';
import { useSyncOf } from '../../workspace/use-sync';
import { ListRow } from '../lists/list-row';
import { RetiredNotice } from './catalogue';
import { SubscribeForm } from './subscribe-form';
import { useSubscribing } from './subscribing';
import { unlessInterrupted } from './wanted';

interface Props {
  list: List;
  subscription: Subscription;
}

function LastChange({ list: { lastChange } }: { list: List }) {
  if (!lastChange) return 'No change since you subscribed.';
  const { at, added, removed } = lastChange;
  return (
    <>
      Last change <Time at={at} />: {formatCount(added)} added, {formatCount(removed)} removed.
    </>
  );
}

function SubscriptionState({ list, subscription, onAcceptSmaller }: Props & { onAcceptSmaller: () => void }) {
  const { id, generation } = list;
  const { lastSync, progress, failure } = useSyncOf(id, id);
  const { value: edition, isLoading } = useLoaded(() => loadEdition(id), [list], [syncChanges]);
  const next = lastSync && !lastSync.running && nextRefreshAt(list, lastSync);
  return (
    <>
      <p class="mono soft small clip">{subscription.address}</p>
      <p class="soft small">
        {edition || generation.rows ? counted(generation.indicators, 'value') : !isLoading && 'Not downloaded yet.'}
        {edition && (
          <>
            , checked <Time at={edition.checkedAt} />. <LastChange list={list} />{' '}
            {list.enabled && isOverdue(edition.checkedAt, subscription.hours) && <span class="tag warning">Stale</span>}
          </>
        )}
      </p>
      {progress && <SyncProgressBar progress={progress} />}
      {Boolean(edition?.leftOut) && (
        <Notice>
          Left out so far: {counted(edition?.leftOut ?? 0, 'value')} in new columns or parts of the list. Choose Edit to
          decide.
        </Notice>
      )}
      {failure && (
        <Notice tone="warning">
          <p>
            The last refresh failed, and replaced nothing. {failure.message}{' '}
            {next ? (
              <>
                The next try is <Time at={next} />.
              </>
            ) : null}
          </p>
          {failure.kind === 'list-shrunk' && (
            <div>
              <Button onClick={onAcceptSmaller}>Accept the smaller list</Button>
            </div>
          )}
        </Notice>
      )}
    </>
  );
}

export function SubscriptionRow({ list, subscription }: Props) {
  const [isEdited, setEdited] = useState(false);
  const { run, isBusy, failure } = useAction();
  const { start, shown } = useSubscribing();
  const refresh = (acceptsSmaller: boolean) =>
    run(() => unlessInterrupted(ask('refreshList', { id: list.id, acceptsSmaller })));

  /** Of a policy's subscription, only the groups are the user's to choose. */
  async function edit() {
    if (!list.isManaged) return setEdited(!isEdited);
    const secret = (await findSecret(list)) ?? { origin: new URL(subscription.address).origin };
    start({ subscription, secret, suggestedName: list.name, list });
  }

  const state = (
    <>
      <SubscriptionState list={list} subscription={subscription} onAcceptSmaller={() => refresh(true)} />
      <RetiredNotice list={list} address={subscription.address} />
      {failure?.kind !== 'interrupted' && <FailureNotice failure={failure} />}
      {isEdited && <SubscribeForm list={list} onDone={() => setEdited(false)} />}
      {shown}
    </>
  );
  return (
    <ListRow list={list} state={state}>
      <Button disabled={isBusy} onClick={() => refresh(false)}>
        Refresh
      </Button>
      <Button aria-expanded={isEdited} onClick={() => run(edit)}>
        Edit
      </Button>
    </ListRow>
  );
}
