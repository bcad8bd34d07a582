// What the user looked up, judged or keeps, and a source has listed since.

import { BellRing, X } from 'lucide-preact';
import { counted } from '@/utils/base/wording';
import { defang } from '@/utils/indicators/defang';
import { dismissNews, loadNews, type NewsItem, news } from '@/utils/matching/seen';
import { firstClickOnly, IconButton, LinkButton } from '../ui/buttons';
import { useUndoable } from '../ui/undo';
import { useLoaded } from '../ui/use-loaded';
import { Value } from '../values/value';
import { nameValues } from '../values/verdict-picker';
import { useGo } from '../workspace/navigation';
import { useWorkspace } from '../workspace/workspace';
import './news.css';

export const useNews = () => useLoaded(loadNews, [], [news]);

export const describeCount = ({ length }: NewsItem[]) => `${counted(length, 'value')} listed since you looked`;

/** Nothing in a private window, which stores nothing. */
export function useDismiss() {
  const perform = useUndoable();
  if (!useWorkspace().history.isOnDisk) return;
  return (items: NewsItem[]) => {
    const values = items.map(({ indicator }) => indicator.value);
    return perform(async () => ({ text: `Dismissed ${nameValues(values)}`, undo: await dismissNews(values) }));
  };
}

export function DismissButton({ item }: { item: NewsItem }) {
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
