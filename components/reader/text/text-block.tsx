import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { type Block, type Row, splitIntoRows } from '@/utils/reader/office/blocks';
import { WIDEST_COLUMN } from '@/utils/reader/office/table';
import type { Surface } from '../document/surface';

function Cells({ row, widths }: { row: Row; widths: number[] }) {
  let next = row.start;
  return row.text.split('\t').map((cell, column) => {
    const start = next;
    next += cell.length + 1;
    // A column that only other sheets fill takes no room.
    if (!cell && !widths[column]) return null;
    return (
      <span
        key={start}
        data-start={start}
        style={{ width: `${Math.max(widths[column] ?? 0, Math.min(cell.length, WIDEST_COLUMN))}ch` }}
      >
        {cell}
      </span>
    );
  });
}

/** Some lines or rows, with the heading of their section if they are its first. */
export function TextBlock({ surface, index, block }: { surface: Surface; index: number; block: Block }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const texts = [...(box.current?.querySelectorAll<HTMLElement>('[data-start]') ?? [])].flatMap(
      ({ firstChild: node, dataset }) => (node instanceof Text ? { node, start: Number(dataset.start) } : []),
    );
    return surface.draw(index, texts);
  }, [surface, index, block]);

  // Scrolling renders the view again, and these rows need not follow.
  return useMemo(() => {
    const { look, label } = block.section;
    const isTable = typeof look !== 'string';
    return (
      <div ref={box} class={`text-block text-${isTable ? 'table' : look}`}>
        {label && block.start === 0 && <h2>{label}</h2>}
        {splitIntoRows(block).map((row) => (
          <div key={row.start} data-number={isTable || look === 'lines' ? row.number : undefined}>
            {isTable ? <Cells row={row} widths={look.widths} /> : <span data-start={row.start}>{row.text}</span>}
          </div>
        ))}
      </div>
    );
  }, [block]);
}
