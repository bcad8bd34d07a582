import { useComputed, useSignalEffect } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Surface } from '../document/surface';
import { PdfPage } from './pdf-page';
import { MARGIN, type Viewing } from './viewing';

/** Pages are drawn this far above and below the view, in heights of the view. */
const REACH = 0.75;

export function PdfView({ viewing, surface }: { viewing: Viewing; surface: Surface }) {
  const scroller = useRef<HTMLDivElement>(null);
  const boxes = viewing.boxes.value;
  const laidOut = useRef(boxes);

  function follow() {
    if (!scroller.current) return;
    const { scrollTop: top, clientWidth: width, clientHeight: height } = scroller.current;
    viewing.view.value = { top, width, height };
  }

  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, [viewing]);

  // After a zoom, or when a page turns out to have another size, the same words stay at the top of the view.
  useLayoutEffect(() => {
    const { top } = viewing.view.peek();
    const index = laidOut.current.findLastIndex((box) => box.top - MARGIN <= top + 1);
    const [before, after] = [laidOut.current[index], boxes[index]];
    laidOut.current = boxes;
    if (!before || !after || (before.top === after.top && before.height === after.height)) return;
    const within = top - before.top;
    scroller.current?.scrollTo({ top: after.top + (within > 0 ? (within * after.height) / before.height : within) });
    follow();
  }, [boxes]);

  function goTo(wanted?: { part: number }) {
    const box = wanted && laidOut.current[wanted.part];
    if (!box) return;
    scroller.current?.scrollTo({ top: box.top - MARGIN });
    follow();
  }
  useSignalEffect(() => goTo(surface.wanted.value));
  useSignalEffect(() => goTo(viewing.wanted.value));

  const pageAtView = (heights: number) => viewing.pageAt(viewing.view.value.top + heights * viewing.view.value.height);
  const first = useComputed(() => pageAtView(-REACH)).value;
  const last = useComputed(() => (viewing.view.value.width ? pageAtView(1 + REACH) : -1)).value;
  const end = boxes.at(-1);
  const size = {
    height: `${end ? end.top + end.height + MARGIN : 0}px`,
    minWidth: `${Math.max(...boxes.map(({ width }) => width)) + 2 * MARGIN}px`,
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, so the keyboard has to reach it.
    <section ref={scroller} class="pdf" aria-label="Pages" tabIndex={0} onScroll={follow}>
      <div style={size}>
        {boxes.slice(first, last + 1).map((box, at) => (
          <PdfPage key={first + at} index={first + at} box={box} viewing={viewing} surface={surface} />
        ))}
      </div>
    </section>
  );
}
