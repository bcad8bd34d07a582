// The graph as a picture for a report, which has to explain itself away from the page.

import { fail } from '@/utils/base/failure';
import type { Drawing } from './drawing';
import { type Mark, outlineOf, readPalette } from './marks';

interface About {
  title: string;
  /** What it holds, and what was left out. */
  summary: string;
  legend: Mark[];
  sample: boolean;
}

const SCALE = 2;

// In units that grow with the graph, so that the words around a large one can still be read.
const NARROWEST = 900;
const WIDEST = 1400;
const MARGIN = 28;
const HEAD = 84;
const LEGEND_CELL = { width: 150, height: 22 };

export async function pictureOf(drawing: Drawing, { title, summary, legend, sample }: About): Promise<Blob> {
  const image = await drawing.toImage(SCALE);
  const palette = readPalette();
  const unit = Math.max(SCALE, image.width / WIDEST, image.height / WIDEST);
  const width = Math.max(NARROWEST, image.width / unit + 2 * MARGIN);
  const columns = Math.floor((width - 2 * MARGIN) / LEGEND_CELL.width);
  const legendTop = HEAD + image.height / unit + 1.5 * MARGIN;
  const height = legendTop + Math.ceil(legend.length / columns) * LEGEND_CELL.height + MARGIN / 2;
  const canvas = new OffscreenCanvas(width * unit, height * unit);
  const pen = canvas.getContext('2d') ?? fail('bad-input', 'The browser could not make a picture this large.');

  function write(text: string, x: number, y: number, font: string, colour: string, room?: number) {
    Object.assign(pen, { font: `${font} system-ui, sans-serif`, fillStyle: colour, textBaseline: 'middle' });
    pen.fillText(text, x, y, room);
  }

  pen.scale(unit, unit);
  pen.fillStyle = palette.page;
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, (width - image.width / unit) / 2, HEAD, image.width / unit, image.height / unit);
  image.close();
  write(title, MARGIN, MARGIN + 4, '600 18px', palette.text, width - 2 * MARGIN - 120);
  write(summary, MARGIN, MARGIN + 27, '12px', palette.soft, width - 2 * MARGIN);
  for (const [at, mark] of legend.entries()) {
    const x = MARGIN + (at % columns) * LEGEND_CELL.width;
    const y = legendTop + Math.floor(at / columns) * LEGEND_CELL.height;
    const outline = new Path2D();
    outline.addPath(new Path2D(outlineOf(mark)), new DOMMatrix().translate(x + 7, y).scale(7));
    Object.assign(pen, { fillStyle: palette[mark.colour], strokeStyle: palette[mark.colour], lineWidth: 1.4 });
    if (mark.isHollow) pen.stroke(outline);
    else pen.fill(outline);
    write(mark.label, x + 20, y, '12px', palette.soft);
  }
  pen.textAlign = 'right';
  if (sample) write('Sample data', width - MARGIN, MARGIN + 4, '600 15px', palette.warning);
  return canvas.convertToBlob();
}
