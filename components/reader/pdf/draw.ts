// A page is a picture, under invisible text that can be selected and highlighted.

import { TextLayer } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { PDFPageProxy } from 'pdfjs-dist/types/src/display/api';
import type { PageContents } from '@/utils/reader/pdf/pages';
import type { DrawnText } from '../document/surface';
import { PIXELS_IN_A_POINT } from './viewing';

/** 64 MB. Beyond it a page gets softer, and not dearer. */
const MOST_PIXELS = 2 ** 24;
const LONGEST_SIDE = 2 ** 14;

/** Without this, a canvas keeps its memory until it is collected. */
function release(canvas: HTMLCanvasElement) {
  canvas.width = 0;
  canvas.height = 0;
}

/** `density` is in the screen's own pixels to a point. The earlier picture stays until this one is complete. */
export async function drawPicture(page: PDFPageProxy, density: number, holder: HTMLElement, signal: AbortSignal) {
  const { width, height } = page.getViewport({ scale: 1 });
  const scale = Math.min(density, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
  const viewport = page.getViewport({ scale });
  const canvas = document.createElement('canvas');
  canvas.width = viewport.width;
  canvas.height = viewport.height;
  const task = page.render({ canvas, viewport });
  signal.addEventListener('abort', () => {
    task.cancel();
    // By then the page has left the document, unless it is only being drawn again.
    setTimeout(() => canvas.isConnected || release(canvas));
  });
  await task.promise;
  const earlier = holder.querySelector('canvas');
  holder.replaceChildren(canvas);
  if (earlier) release(earlier);
}

/** The nodes are in the order of the page's text and break where it does, so a wrapped value is also copied whole. */
export async function drawText(
  page: PDFPageProxy,
  reading: PageContents,
  container: HTMLElement,
): Promise<DrawnText[]> {
  const { text, placed, styles } = reading;
  const items = placed.map(({ item, start }) => {
    const after = text.charAt(start + item.str.length);
    return { ...item, hasEOL: after === '\n', isSpaced: after === ' ' };
  });
  const viewport = page.getViewport({ scale: PIXELS_IN_A_POINT });
  const layer = new TextLayer({ textContentSource: { items, styles, lang: null }, container, viewport });
  await layer.render();
  return layer.textDivs.map((span, at) => {
    if (items[at]?.isSpaced) span.append(' ');
    return { node: span.firstChild as Text, start: placed[at]?.start ?? 0 };
  });
}
