import { OPS } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { PDFPageProxy } from 'pdfjs-dist/types/src/display/api';

/** Each paints a square of one unit, which the transforms before it stretch. */
const PICTURES = new Set([OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject]);
/** Of the page. A logo is smaller. */
const LEAST_SHARE = 0.25;

const areaOf = ([a = 1, b = 0, c = 0, d = 1]: number[]) => Math.abs(a * d - b * c);

/** This decodes the pictures, so it costs about as much as drawing the page. */
export async function isLargelyPicture(page: PDFPageProxy) {
  const { fnArray, argsArray } = await page.getOperatorList();
  page.cleanup();
  const saved: number[] = [];
  let [unit, covered] = [1, 0];
  for (const [at, step] of fnArray.entries()) {
    if (step === OPS.save || step === OPS.paintFormXObjectBegin) saved.push(unit);
    if (step === OPS.restore || step === OPS.paintFormXObjectEnd) unit = saved.pop() ?? 1;
    if (step === OPS.transform) unit *= areaOf(argsArray[at]);
    if (step === OPS.paintFormXObjectBegin) unit *= areaOf(argsArray[at][0] ?? []);
    if (PICTURES.has(step)) covered += unit;
  }
  const [left = 0, bottom = 0, right = 0, top = 0] = page.view;
  return covered >= LEAST_SHARE * (right - left) * (top - bottom);
}
