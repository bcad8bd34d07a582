// One page as pdf.js gives it: its text, its annotations, and how much of it is pictures.

import { OPS } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { PDFPageProxy, TextContent, TextItem } from 'pdfjs-dist/types/src/display/api';
import { fail } from '../../base/failure';
import { groupBy } from '../../base/maps';
import { DOCUMENT_LIMITS } from '../limits';
import { type Layout, layOut } from './layout';

// LaTeX sets code on a grid, with a little padding around each token, and pdf.js takes that padding for spaces. So
// `parcel-update.example` arrives as `parcel -update.example`. On a grid, a real space takes a cell of its own.

const FEWEST_WORDS = 8;
/** In cells. */
const WIDEST_PADDING = 0.5;
/** A longer word's letters may be this much narrower by rounding, and the longest's must be this much wider. */
const [ROUNDING, LEAST_GROWTH] = [0.995, 1.02];
const SPACE_BY_PUNCTUATION = / (?=\W)|(?<=\W) /g;

const fontKey = ({ fontName, height }: TextItem) => `${fontName} ${height.toFixed(1)}`;
const letterWidth = ({ width, str }: TextItem) => width / str.length;

/**
 * Undefined unless the words are on a grid. There a word's width leaves out its padding, so the longer it is, the
 * nearer its letters come to the width of a cell.
 */
function measureCellWidth(words: TextItem[]) {
  if (words.length < FEWEST_WORDS) return;
  const widths = words.toSorted((one, other) => one.str.length - other.str.length).map(letterWidth);
  const [narrowest, widest] = [widths[0], widths.at(-1)] as [number, number];
  const isGrowing = widths.every((width, at) => width > ROUNDING * (widths[at - 1] ?? 0));
  return isGrowing && widest > LEAST_GROWTH * narrowest ? widest : undefined;
}

export function withoutPadding(items: TextItem[]): TextItem[] {
  const words = items.filter(({ str }) => /^[a-z\d]+$/i.test(str));
  const cellWidths = new Map([...groupBy(words, fontKey)].map(([type, alike]) => [type, measureCellWidth(alike)]));
  return items.map((item) => {
    const cellWidth = cellWidths.get(fontKey(item));
    if (!cellWidth) return item;
    const str = item.str.replace(SPACE_BY_PUNCTUATION, '');
    const spareCells = item.width / cellWidth - str.length;
    return Math.abs(spareCells) < WIDEST_PADDING * (item.str.length - str.length) ? { ...item, str } : item;
  });
}

/** What is used of pdf.js's annotations, which it gives untyped. */
interface Annotation {
  rect: number[];
  url?: string;
  /** As it was written, where `url` is missing if pdf.js would not follow it. */
  unsafeUrl?: string;
  contentsObj?: { str: string };
  fieldValue?: unknown;
  file?: { filename: string };
  actions?: object;
}

export interface PageReading {
  layout: Layout;
  /** Comments, and what was typed into a form. */
  notes: string[];
  styles: TextContent['styles'];
  /** Why the page's own words could not be read. With `little-text`, it remains to be seen whether there are more. */
  lack?: 'no-text' | 'little-text' | 'garbled' | 'damaged';
  fileNames: string[];
  hasScripts: boolean;
}

/** What a font gives when it does not say which letters its shapes stand for. */
const NO_LETTER = /[\p{Cc}\p{Co}\ufffd]/gu;
/** A page is garbled if more than one character in so many is no letter. */
const GARBLED_ONE_IN = 5;
/** In characters. A scan may have a header, a footer or the scanner's name as real text. */
const LONGEST_STAMP = 200;

/**
 * The text is streamed, so that endless text is refused as soon as it passes the limit, and the text before any damage
 * is kept. Broken compression costs the whole page, and damage that leaves a page well-formed goes unnoticed.
 */
async function readContent(page: PDFPageProxy) {
  const items: TextItem[] = [];
  const styles: TextContent['styles'] = {};
  const reader = page.streamTextContent().getReader();
  for (let characters = 0; ; ) {
    const chunk = await reader.read().catch(() => undefined);
    if (!chunk || chunk.done) return { items, styles, isDamaged: !chunk };
    Object.assign(styles, chunk.value.styles);
    for (const item of chunk.value.items as TextItem[]) {
      items.push(item);
      characters += item.str.length;
    }
    if (characters > DOCUMENT_LIMITS.pdfPageCharacters) {
      void reader.cancel(new Error('The page has too much text.'));
      fail('too-large', `The text of page ${page.pageNumber}`, DOCUMENT_LIMITS.pdfPageCharacters, 'characters');
    }
  }
}

function judgeText(items: TextItem[]): PageReading['lack'] {
  const text = items.map(({ str }) => str.trim()).join('');
  if (!text) return 'no-text';
  if ((text.match(NO_LETTER)?.length ?? 0) > text.length / GARBLED_ONE_IN) return 'garbled';
  return text.length < LONGEST_STAMP ? 'little-text' : undefined;
}

export async function readPage(page: PDFPageProxy): Promise<PageReading> {
  const [{ items, styles, isDamaged }, annotations] = await Promise.all([
    readContent(page),
    page.getAnnotations({ intent: 'any' }) as Promise<Annotation[]>,
  ]);
  const boxes = annotations.flatMap(({ url, unsafeUrl, rect }) => {
    const target = url ?? unsafeUrl;
    return target ? { target, rect } : [];
  });
  const notes = annotations
    .flatMap(({ contentsObj, fieldValue, url }) => [url ? undefined : contentsObj?.str, fieldValue])
    .filter((note) => typeof note === 'string');
  return {
    layout: layOut(withoutPadding(items), boxes),
    notes: [...new Set(notes)].filter(Boolean),
    styles,
    lack: isDamaged ? 'damaged' : judgeText(items),
    fileNames: annotations.flatMap(({ file }) => file?.filename ?? []),
    hasScripts: annotations.some(({ actions }) => actions),
  };
}

/** Each paints a square of one unit, which the transforms before it stretch. */
const PICTURES = new Set([OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject]);
/** Of the page. A logo is smaller. */
const LEAST_SHARE = 0.25;

const measureArea = ([a = 1, b = 0, c = 0, d = 1]: number[]) => Math.abs(a * d - b * c);

/** This decodes the pictures, so it costs about as much as drawing the page. */
export async function isLargelyPicture(page: PDFPageProxy) {
  const { fnArray, argsArray } = await page.getOperatorList();
  page.cleanup();
  const saved: number[] = [];
  let [unit, covered] = [1, 0];
  for (const [at, step] of fnArray.entries()) {
    if (step === OPS.save || step === OPS.paintFormXObjectBegin) saved.push(unit);
    if (step === OPS.restore || step === OPS.paintFormXObjectEnd) unit = saved.pop() ?? 1;
    if (step === OPS.transform) unit *= measureArea(argsArray[at]);
    if (step === OPS.paintFormXObjectBegin) unit *= measureArea(argsArray[at][0] ?? []);
    if (PICTURES.has(step)) covered += unit;
  }
  const [left = 0, bottom = 0, right = 0, top = 0] = page.view;
  return covered >= LEAST_SHARE * (right - left) * (top - bottom);
}
