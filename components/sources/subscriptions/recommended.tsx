import { Fragment } from 'preact';
import { counted, formatCount } from '@/utils/base/wording';
import type { List } from '@/utils/sources/source';
import { CATALOGUE, type PublicList } from '@/utils/sources/subscriptions/catalogue';
import { subscribeToPublic } from '@/utils/sources/subscriptions/store';
import { loadLastSync, syncChanges } from '@/utils/sources/sync/state';
import { ask } from '@/utils/worker/messages/to-worker';
import { Button, LinkButton, OutsideLink } from '../../ui/buttons';
import { FailureNotice, Loading, Notice } from '../../ui/notice';
import { useAction, useLoaded } from '../../ui/use-loaded';
import { useWorkspace } from '../../workspace/workspace';

const RECOMMENDED = CATALOGUE.filter(({ isRecommended }) => isRecommended);

const TermsLinks = ({ entries }: { entries: PublicList[] }) =>
  entries.map(({ name, termsAddress }, at) => (
    <Fragment key={name}>
      {at > 0 && ', '}
      <OutsideLink href={termsAddress}>{name}</OutsideLink>
    </Fragment>
  ));

const refreshAll = (lists: List[]) => Promise.allSettled(lists.map(({ id }) => ask('refreshList', { id })));

/** How far the first downloads have got. */
function Downloads({ lists }: { lists: List[] }) {
  const waiting = lists.filter(({ enabled, generation }) => enabled && generation.rows === 0);
  const syncs = useLoaded(
    () => Promise.all(waiting.map(({ id }) => loadLastSync(id))),
    [waiting.map(({ id }) => id).join()],
    [syncChanges],
  ).value;
  const failures = syncs?.flatMap((sync) => sync?.failure ?? []) ?? [];
  const values = lists.reduce((sum, { generation }) => sum + generation.indicators, 0);
  const ready = lists.filter(({ generation }) => generation.rows > 0).length;
  return (
    <div class="stack" aria-live="polite">
      {syncs?.some((sync) => !sync || sync.running) && (
        <Loading>
          Downloading… {formatCount(ready)} of {formatCount(lists.length)}
        </Loading>
      )}
      {ready > 0 && (
        <p>
          <b>{counted(values, 'value')}</b> from {counted(ready, 'list')}, which keep themselves current.
        </p>
      )}
      {failures.length > 0 && (
        <Notice tone="warning">
          <p>
            {counted(failures.length, 'list')} could not be downloaded. {failures[0]?.message}{' '}
            <LinkButton onClick={() => refreshAll(waiting)}>Try again</LinkButton>
          </p>
        </Notice>
      )}
    </div>
  );
}

/** The public lists that need no key and that a company may use, in one click. */
export function RecommendedLists() {
  const { run, isBusy, failure } = useAction();
  const addresses = RECOMMENDED.map(({ address }) => address);
  const added = useWorkspace().lists.filter(({ subscription }) => addresses.includes(subscription?.address ?? ''));
  return (
    <>
      <p class="soft">
        Spoor highlights what they list, and checks each page in your browser. They are free, and need no key:{' '}
        <TermsLinks entries={RECOMMENDED.filter(({ harmless }) => !harmless)} />. These keep false alarms down:{' '}
        <TermsLinks entries={RECOMMENDED.filter(({ harmless }) => harmless)} />.
      </p>
      {added.length < RECOMMENDED.length && (
        <div>
          <Button primary disabled={isBusy} onClick={() => run(() => subscribeToPublic(RECOMMENDED))}>
            Add the recommended lists
          </Button>
        </div>
      )}
      <FailureNotice failure={failure} />
      {added.length > 0 && <Downloads lists={added} />}
    </>
  );
}
