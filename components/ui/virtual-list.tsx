import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  type VirtualItem,
  Virtualizer,
  type VirtualizerOptions,
} from '@tanstack/virtual-core';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { formatCount } from '@/utils/base/wording';
import { LinkButton } from './buttons';
import { MemoryScope, useMemorySlot, useRemembered } from './view-memory';

type Options = VirtualizerOptions<HTMLDivElement, HTMLElement>;

/** Tells which rows are in sight within `scroller`, and renders again when that changes. */
export function useVirtualizer(own: Pick<Options, 'count' | 'estimateSize'> & Partial<Options>) {
  const scroller = useRef<HTMLDivElement>(null);
  const [, setVersion] = useState(0);
  const options = {
    ...own,
    getScrollElement: () => scroller.current,
    observeElementRect,
    observeElementOffset,
    scrollToFn: elementScroll,
    onChange: () => setVersion((version) => version + 1),
  };
  const [virtualizer] = useState(() => new Virtualizer(options));
  virtualizer.setOptions(options);
  useLayoutEffect(() => virtualizer._didMount(), [virtualizer]);
  useLayoutEffect(() => virtualizer._willUpdate());
  return { scroller, virtualizer };
}

/** Firefox cannot lay out an element that is taller than this. */
const TALLEST = 15_000_000;

interface Props {
  label: string;
  count: number;
  /** About how tall a row is. Rows are measured once they show. */
  rowHeight: number;
  /** Takes the height that is left in the view. */
  fill?: boolean;
  /** Starts where the user left it. That is right only if the view also remembers what the rows are filtered by. */
  keepsPlace?: boolean;
  /** Each new object brings that row into sight. */
  wanted?: { index: number };
  /** Follows the last row. */
  footer?: ComponentChildren;
  children: (index: number) => ComponentChildren;
}

/** A scrolling list that holds only the rows in sight. */
export function VirtualList({ label, count, rowHeight, fill, keepsPlace, wanted, footer, children }: Props) {
  const place = useMemorySlot<{ offset: number; rows: VirtualItem[] }>(`place in ${label}`);
  const [left] = useState(place.get);
  const reachable = Math.min(count, Math.floor(TALLEST / rowHeight / 10_000) * 10_000);
  const { scroller, virtualizer } = useVirtualizer({
    count: reachable,
    overscan: 6,
    initialOffset: left?.offset ?? 0,
    initialMeasurementsCache: left?.rows ?? [],
    estimateSize: () => rowHeight,
  });
  useLayoutEffect(
    () => () => {
      if (keepsPlace) place.set({ offset: virtualizer.scrollOffset ?? 0, rows: virtualizer.takeSnapshot() });
    },
    [],
  );
  useLayoutEffect(() => {
    if (wanted && wanted.index >= 0) virtualizer.scrollToIndex(wanted.index);
  }, [wanted]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, so the keyboard has to reach it.
    <div ref={scroller} class={fill ? 'virtual fill' : 'virtual'} tabIndex={0}>
      <ul aria-label={label} style={{ height: `${virtualizer.getTotalSize()}px` }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          <li
            key={index}
            ref={virtualizer.measureElement}
            data-index={index}
            aria-posinset={index + 1}
            aria-setsize={count}
            style={{ top: `${start}px` }}
          >
            {children(index)}
          </li>
        ))}
      </ul>
      {footer}
      {reachable < count && (
        <p class="soft">Only the first {formatCount(reachable)} are listed. Narrow the search to reach the rest.</p>
      )}
    </div>
  );
}

interface ShortListProps<T> {
  label: string;
  items: readonly T[];
  few?: number;
  rowHeight?: number;
  children: (item: T) => ComponentChildren;
}

/** Up to this many rows are simply all shown when asked for. */
const SHORT = 30;

/** The first few rows, and the rest on request. */
export function ShortList<T>({ label, items, few = 5, rowHeight = 48, children }: ShortListProps<T>) {
  const [isOpen, setOpen] = useRemembered(`all of ${label}`, false);
  const row = (index: number) => <MemoryScope name={`${label} ${index}`}>{children(items[index] as T)}</MemoryScope>;
  return (
    <div>
      {isOpen && items.length > SHORT ? (
        <VirtualList label={label} count={items.length} rowHeight={rowHeight} keepsPlace>
          {row}
        </VirtualList>
      ) : (
        <ul class="rows">
          {items.slice(0, isOpen ? SHORT : few).map((_, index) => (
            <li key={index}>{row(index)}</li>
          ))}
        </ul>
      )}
      {items.length > few && (
        <LinkButton aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Show fewer' : `Show all ${formatCount(items.length)}`}
        </LinkButton>
      )}
    </div>
  );
}
