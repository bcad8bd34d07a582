// The text of any page on request, for the search and for the view alike, so that the two agree on every offset.

import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist/types/src/display/api';
import { Failed } from '../../base/failure';
import { APART, type PageText, pageText } from './page-text';
import { type PageReading, readPage } from './read-page';

export type PageContents = PageReading & PageText;

/** Enough for the pages that are being searched and those in view, each with its neighbours. */
const PAGES_KEPT = 16;

/** pdf.js reads around most damage. What it cannot read costs only that page, or that fact. */
export function unlessDamaged(error: unknown): undefined {
  if (error instanceof Failed) throw error;
}

export class Pages {
  readonly #recent = new Map<number, Promise<PageReading | undefined>>();

  constructor(
    readonly pdf: PDFDocumentProxy,
    private readonly onLoad?: (page: PDFPageProxy) => void,
  ) {}

  /** Starts to read a page, whose number counts from 1. */
  prepare(number: number): Promise<PageReading | undefined> | undefined {
    if (number < 1 || number > this.pdf.numPages) return;
    const reading = this.#recent.get(number) ?? this.#read(number).catch(unlessDamaged);
    // A failure is for whoever asks for this page's text.
    reading.catch(() => {});
    this.#recent.delete(number);
    this.#recent.set(number, reading);
    if (this.#recent.size > PAGES_KEPT) this.#recent.delete(this.#recent.keys().next().value as number);
    return reading;
  }

  /** Undefined if the page is damaged. Comments come last, and have no place in the text layer. */
  async readText(number: number): Promise<PageContents | undefined> {
    const readLayout = async (other: number) => (await this.prepare(other)?.catch(() => undefined))?.layout;
    const [page, before, after] = await Promise.all([
      this.prepare(number),
      readLayout(number - 1),
      readLayout(number + 1),
    ]);
    if (!page) return;
    const own = pageText(page.layout, before, after);
    return { ...page, ...own, text: own.text + page.notes.join(APART) };
  }

  async #read(number: number) {
    const page = await this.pdf.getPage(number);
    this.onLoad?.(page);
    return readPage(page);
  }
}
