// How a PDF is being looked at, which the pages and the controls share. All places follow from the pages' sizes and
// the zoom, so only the pages near the view need an element.

import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { PDFPageProxy } from 'pdfjs-dist/types/src/display/api';
import type { Pages } from '@/utils/reader/pdf/pages';

interface Size {
  width: number;
  height: number;
}

export interface PageBox extends Size {
  top: number;
  /** 1 is the size on paper. */
  zoom: number;
}

export const PIXELS_IN_A_POINT = 96 / 72;
export const ZOOMS = [0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4];
/** Around each page, in pixels. */
export const MARGIN = 12;

const A4: Size = { width: 794, height: 1123 };
/** As `width`, but a wide screen does not make the text huge. */
const LARGEST_AUTOMATIC = 1.25;
/** 2,000 pages of this height can still be laid out in Firefox. */
const LONGEST_SIDE = 8000;

export class Viewing {
  readonly zoom = signal<number | 'width' | 'automatic'>('automatic');
  readonly view = signal({ top: 0, width: 0, height: 0 });
  /** A page that has not been loaded is taken to be as large as the first. */
  readonly #sizes = signal(new Map<number, Size>());
  readonly #width = computed(() => this.view.value.width);

  readonly boxes = computed(() => {
    const sizes = this.#sizes.value;
    let top = MARGIN;
    return Array.from({ length: this.pages.pdf.numPages }, (_, index): PageBox => {
      const size = sizes.get(index) ?? sizes.get(0) ?? A4;
      const zoom = Math.min(this.#chooseZoom(size), LONGEST_SIDE / Math.max(size.width, size.height));
      const box = { top, zoom, width: Math.floor(size.width * zoom), height: Math.floor(size.height * zoom) };
      top += box.height + MARGIN;
      return box;
    });
  });

  /** The page a third of the way down the view, or the last one once the end is reached. */
  readonly current = computed(() => {
    const { top, height } = this.view.value;
    const last = this.boxes.value.at(-1);
    const isAtEnd = last && top > 0 && top + height >= last.top + last.height;
    const first = this.boxes.value[this.pageAt(top + MARGIN)];
    return this.pageAt(top + (isAtEnd ? height : MARGIN + Math.min(height, first?.height ?? 0) / 3));
  });

  constructor(
    readonly pages: Pages,
    /** Once pdf.js's thread has been ended, no further page is drawn. */
    readonly hasEnded: ReadonlySignal<boolean>,
  ) {}

  pageAt(y: number) {
    const index = this.boxes.value.findLastIndex(({ top }) => top <= y);
    return Math.max(0, index);
  }

  measure(page: PDFPageProxy) {
    const { width, height } = page.getViewport({ scale: PIXELS_IN_A_POINT });
    const sizes = this.#sizes.peek();
    const index = page.pageNumber - 1;
    const assumed = sizes.get(index) ?? sizes.get(0);
    if (assumed?.width === width && assumed.height === height) return;
    this.#sizes.value = new Map(sizes).set(index, { width, height });
  }

  #chooseZoom({ width }: Size) {
    const zoom = this.zoom.value;
    if (typeof zoom === 'number') return zoom;
    const fitting = Math.max(100, this.#width.value - 2 * MARGIN) / width;
    return zoom === 'width' ? fitting : Math.min(fitting, LARGEST_AUTOMATIC);
  }
}
