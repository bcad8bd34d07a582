// All the values that have been listed since the user looked.

import { CircleCheck } from 'lucide-preact';
import { someOf } from '@/utils/base/wording';
import { type Case, caseChanges, loadCases } from '@/utils/cases/store';
import { assessAll } from '@/utils/matching/candidates';
import type { NewsItem } from '@/utils/matching/seen';
import { Button, firstClickOnly, LinkButton } from '../ui/buttons';
import { Empty, FailureNotice } from '../ui/notice';
import { Time } from '../ui/time';
import { useLoaded } from '../ui/use-loaded';
import { VirtualList } from '../ui/virtual-list';
import { ListingLine } from '../values/listing-line';
import { StatusTag } from '../values/tags';
import { Value } from '../values/value';
import { useGo } from '../workspace/navigation';
import { useMatching } from '../workspace/workspace';
import { DismissButton, describeCount, useDismiss, useNews } from './news';
import '../values/selection/selection.css';

function NewsRow({ item, cases }: { item: NewsItem; cases: Case[] }) {
  const go = useGo();
  const { indicator, sources, foundAt, isLookedUp, caseIds } = item;
  const [assessed] = useMatching((matcher) => assessAll(matcher, [indicator]), [indicator.value]).value ?? [];
  return (
    <div class="row stack tight">
      <div class="line row-head">
        <div class="grow few-lines">
          <Value text={indicator.value} pivotsOnHash isStoredOnly />
        </div>
        <DismissButton item={item} />
      </div>
      {assessed && (
        <p class="soft small standing">
          <StatusTag of={assessed} />
          <ListingLine assessment={assessed} omitsLists />
        </p>
      )}
      <p class="soft small">
        New in {someOf(sources)}, <Time at={foundAt} />
        {isLookedUp && ' · You looked it up'}
      </p>
      {cases
        .filter(({ id }) => caseIds.includes(id))
        .map(({ id, name }) => (
          <p key={id} class="line soft small">
            <span class="keep">In the case</span>
            <LinkButton class="link clip" onClick={() => go({ view: 'cases', caseId: id })}>
              {name}
            </LinkButton>
          </p>
        ))}
    </div>
  );
}

export function NewsView() {
  const { value: items, failure } = useNews();
  const cases = useLoaded(loadCases, [], [caseChanges]).value ?? [];
  const dismiss = useDismiss();
  if (!items) return <FailureNotice failure={failure} />;
  if (items.length === 0)
    return (
      <Empty icon={CircleCheck} title="Nothing new is listed">
        After each sync, whatever you looked up, judged or keep in a case shows here if it has been listed since.
      </Empty>
    );
  return (
    <>
      <div class="line actions">
        <h1 class="grow">{describeCount(items)}</h1>
        {dismiss && <Button onClick={firstClickOnly(() => dismiss(items))}>Dismiss all</Button>}
      </div>
      <VirtualList label="Newly listed" count={items.length} rowHeight={80} fill>
        {(index) => {
          const item = items[index] as NewsItem;
          return <NewsRow key={item.indicator.value} item={item} cases={cases} />;
        }}
      </VirtualList>
    </>
  );
}
