import { useSignalEffect } from '@preact/signals';
import { useLayoutEffect, useState } from 'preact/hooks';
import { formatCount } from '@/utils/base/wording';
import type { Block } from '@/utils/reader/office/blocks';
import { LinkButton } from '../../ui/buttons';
import { useVirtualizer } from '../../ui/use-virtualizer';
import type { Surface } from '../document/surface';
import { TextBlock } from './text-block';
import './text.css';

/** A browser cannot lay out millions of lines in one element, so a very long text is shown a stretch at a time. */
const BLOCKS_IN_A_STRETCH = 2000;
const LINE = { pixels: 19, characters: 110 };

const estimateHeight = ({ text, lineCount }: Block) =>
  Math.max(lineCount, text.length / LINE.characters, 1) * LINE.pixels;

interface Props {
  surface: Surface;
  blocks: Block[];
}

function Stretch({ surface, blocks, first, wanted }: Props & { first: number; wanted?: { part: number } }) {
  const count = Math.min(BLOCKS_IN_A_STRETCH, blocks.length - first);
  const { scroller, virtualizer } = useVirtualizer({
    count,
    estimateSize: (at) => estimateHeight(blocks[first + at] as Block),
  });
  useLayoutEffect(() => {
    const at = (wanted?.part ?? -1) - first;
    // Scrolling to an index would go on correcting itself, against the surface's own scrolling to the words.
    const start = virtualizer.measurementsCache[at]?.start;
    if (start !== undefined) scroller.current?.scrollTo({ top: start });
  }, [wanted]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, so the keyboard has to reach it.
    <section ref={scroller} class="text-view" aria-label="Text" tabIndex={0}>
      <div style={{ height: `${virtualizer.getTotalSize()}px` }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            class="text-place"
            ref={virtualizer.measureElement}
            data-index={index}
            style={{ top: `${start}px` }}
          >
            <TextBlock surface={surface} index={first + index} block={blocks[first + index] as Block} />
          </div>
        ))}
      </div>
    </section>
  );
}

/** Holds only the text that is in sight. */
export function TextView({ surface, blocks }: Props) {
  const [{ stretch, wanted }, setShown] = useState<{ stretch: number; wanted?: { part: number } }>({ stretch: 0 });
  useSignalEffect(() => {
    const wanted = surface.wanted.value;
    if (wanted) setShown({ stretch: Math.floor(wanted.part / BLOCKS_IN_A_STRETCH), wanted });
  });
  const stretches = Math.ceil(blocks.length / BLOCKS_IN_A_STRETCH);
  const first = stretch * BLOCKS_IN_A_STRETCH;
  if (!blocks.length) return <p class="text-none soft">This file has no text.</p>;
  return (
    <>
      <Stretch key={stretch} surface={surface} blocks={blocks} first={first} wanted={wanted} />
      {stretches > 1 && (
        <nav class="text-stretches" aria-label="Stretches of the text">
          <span class="soft">
            Stretch {formatCount(stretch + 1)} of {formatCount(stretches)}. The list and Find cover them all.
          </span>
          <LinkButton
            disabled={stretch === 0}
            onClick={() => setShown({ stretch: stretch - 1, wanted: { part: first - 1 } })}
          >
            Earlier
          </LinkButton>
          <LinkButton disabled={stretch === stretches - 1} onClick={() => setShown({ stretch: stretch + 1 })}>
            Later
          </LinkButton>
        </nav>
      )}
    </>
  );
}
