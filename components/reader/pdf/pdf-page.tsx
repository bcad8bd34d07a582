import { signal } from '@preact/signals';
import type { PDFPageProxy } from 'pdfjs-dist/types/src/display/api';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Surface } from '../document/surface';
import { drawPicture, drawText } from './draw';
import { type PageBox, PIXELS_IN_A_POINT, type Viewing } from './viewing';

/** It changes with the browser's zoom, and when the window is moved to another screen. */
const pixelRatio = signal(devicePixelRatio);
(function followPixelRatio() {
  pixelRatio.value = devicePixelRatio;
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', followPixelRatio, { once: true });
})();

interface Props {
  index: number;
  box: PageBox;
  viewing: Viewing;
  surface: Surface;
}

export function PdfPage({ index, box, viewing, surface }: Props) {
  const picture = useRef<HTMLDivElement>(null);
  const text = useRef<HTMLDivElement>(null);
  const [page, setPage] = useState<PDFPageProxy>();
  const [outcome, setOutcome] = useState<'drawn' | 'failed'>();
  const state = outcome ?? (viewing.hasEnded.value && 'failed');
  const scale = box.zoom * PIXELS_IN_A_POINT;
  const density = scale * pixelRatio.value;

  /** Runs `work` until its inputs change or the page leaves the view. */
  function useDrawing(work: (signal: AbortSignal) => Promise<unknown>, inputs: unknown[]) {
    useEffect(() => {
      const leaving = new AbortController();
      work(leaving.signal).catch(() => leaving.signal.aborted || setOutcome('failed'));
      return () => leaving.abort();
    }, inputs);
  }

  useDrawing(async () => {
    const loaded = await viewing.pages.pdf.getPage(index + 1);
    viewing.measure(loaded);
    setPage(loaded);
  }, []);

  useDrawing(
    async (signal) => {
      if (!page || !picture.current) return;
      await drawPicture(page, density, picture.current, signal);
      setOutcome('drawn');
    },
    [page, density],
  );

  useDrawing(
    async (signal) => {
      if (!page || !text.current) return;
      const reading = await viewing.pages.textOf(index + 1);
      if (!reading || signal.aborted) return;
      const texts = await drawText(page, reading, text.current);
      signal.throwIfAborted();
      signal.addEventListener('abort', surface.draw(index, texts));
    },
    [page],
  );

  // pdf.js keeps a page's pictures and drawing steps until it is told not to.
  useEffect(() => () => void page?.cleanup(), [page]);

  const style = {
    top: `${box.top}px`,
    width: `${box.width}px`,
    height: `${box.height}px`,
    '--total-scale-factor': scale * (page?.userUnit ?? 1),
  };
  return (
    <article class="pdf-page" aria-label={`Page ${index + 1}`} aria-busy={!state} style={style}>
      <div ref={picture} />
      <div ref={text} class="pdf-text" />
      {state === 'failed' && <p>This page could not be drawn.</p>}
    </article>
  );
}
