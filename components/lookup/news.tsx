// What the user looked up, judged or keeps, and a source has listed since.

import { BellRing, CircleCheck, X } from 'lucide-preact';
import { counted, someOf } from '@/utils/base/wording';
import { type Case, caseChanges, loadCases } from '@/utils/cases/store';
import { defang } from '@/utils/indicators/defang';
import { assessAll } from '@/utils/matching/candidates';
import { dismissNews, loadNews, type NewsItem, news } from '@/utils/matching/seen';
import { Button, firstClickOnly, IconButton, LinkButton } from '../ui/buttons';
import { Empty, FailureNotice } from '../ui/notice';
import { Time } from '../ui/time';
import { useUndoable } from '../ui/undo';
import { useLoaded } from '../ui/use-loaded';
import { VirtualList } from '../ui/virtual-list';
import { ListingLine } from '../values/listing-line';
import { StatusTag } from '../values/tags';
import { Value } from '../values/value';
import { nameValues } from '../values/verdict-picker';
import { useGo } from '../workspace/navigation';
import { useMatching, useWorkspace } from '../workspace/workspace';
import '../values/selection/selection.css';
import './news.css';

export const useNews = () => useLoaded(loadNews, [], [news]);

const describeCount = ({ length }: NewsItem[]) => `${counted(length, 'value')} listed since you looked`;

/** Nothing in a private window, which stores nothing. */
function useDismiss() {
  const perform = useUndoable();
  if (!useWorkspace().history.isOnDisk) return;
  return (items: NewsItem[]) => {
    const values = items.map(({ indicator }) => indicator.value);
    return perform(async () => ({ text: `Dismissed ${nameValues(values)}`, undo: await dismissNews(values) }));
  };
}

function DismissButton({ item }: { item: NewsItem }) {
  const dismiss = useDismiss();
  if (!dismiss) return null;
  return (
    <IconButton icon={X} label={`Dismiss ${defang(item.indicator)}`} onClick={firstClickOnly(() => dismiss([item]))} />
  );
}

const FEW = 3;

/** The count and the first few, or nothing if there is no news. */
export function NewsSummary() {
  const go = useGo();
  const items = useNews().value ?? [];
  if (items.length === 0) return null;
  return (
    <section class="news" aria-label="Newly listed">
      <p class="line">
        <BellRing size={14} />
        <b class="grow">{describeCount(items)}</b>
        <LinkButton class="link keep" onClick={() => go({ view: 'news' })}>
          Show all
        </LinkButton>
      </p>
      <ul>
        {items.slice(0, FEW).map((item) => (
          <li key={item.indicator.value} class="line">
            <div class="grow one-line">
              <Value text={item.indicator.value} pivotsOnHash isStoredOnly />
            </div>
            {item.isBenign && <span class="tag warning">Marked Benign</span>}
            <DismissButton item={item} />
          </li>
        ))}
      </ul>
    </section>
  );
}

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
