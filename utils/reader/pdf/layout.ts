// A page as a reader sees it: cells and paragraphs, and which of their lines run on. It is a pure function of
// pdf.js's text items and the page's links.

import type { TextItem } from 'pdfjs-dist/types/src/display/api';
import { groupBy } from '../../base/maps';
import type { Span } from '../part';
import { Joints } from './joints';
import { groupIntoRows, type Line, type Piece, turned } from './lines';
import { groupIntoStacks, makeNeighbourFinder, type Stack } from './stacks';

/** A PDF's link is a box on the page, and says nothing of the text under it. */
interface LinkBox {
  target: string;
  /** Two opposite corners, as `[x, y, x, y]`. */
  rect: number[];
}

/** A link's place in the text of one line. */
interface Cover extends Span {
  line: Line;
}

/** Lines are filed in bands of this many points, so that a link is compared only with those near it. */
const BAND = 16;
/** A box over a whole page or picture is not the link of the text that happens to lie in it. */
const TALLEST_BOX = 6 * BAND;
const MOST_COMPARED = 200;

const bandOf = ({ baseline }: Line) => Math.floor(baseline / BAND);

function offsetAt({ pieces }: Line, along: number) {
  const { left, right, start, item } = pieces.findLast((piece) => piece.left <= along) ?? (pieces[0] as Piece);
  const share = Math.min(1, Math.max(0, (along - left) / (right - left) || 0));
  return start + Math.round(share * item.str.length);
}

/** An offset is only an estimate, since letters differ in width. A link nearly always covers whole words. */
function wordsBetween({ text }: Line, from: number, to: number): Span {
  const inset = Math.min(3, (to - from - 1) >> 1);
  const end = text.indexOf(' ', to - inset);
  return { start: text.lastIndexOf(' ', from + inset) + 1, end: end < 0 ? text.length : end };
}

/** For each link, the first line that it covers. */
function findCovers(links: LinkBox[], lines: Line[]): (Cover | undefined)[] {
  if (links.length === 0) return [];
  const bands = new Map<number, Map<number, Line[]>>();
  for (const [degrees, alike] of groupBy(lines, (line) => line.degrees)) {
    if (degrees % 90 === 0) bands.set(degrees, groupBy(alike, bandOf));
  }
  return links.map(({ rect: [x1 = 0, y1 = 0, x2 = 0, y2 = 0] }) => {
    for (const [degrees, linesIn] of bands) {
      const [one, other] = [turned(x1, y1, degrees), turned(x2, y2, degrees)];
      const [left, right] = [Math.min(one.along, other.along), Math.max(one.along, other.along)];
      const [top, bottom] = [Math.min(one.across, other.across), Math.max(one.across, other.across)];
      if (!(bottom - top <= TALLEST_BOX)) continue;
      for (let step = 0; step <= TALLEST_BOX / BAND + 2; step++) {
        for (const line of linesIn.get(Math.floor(top / BAND) + step)?.slice(0, MOST_COMPARED) ?? []) {
          const middle = line.baseline - 0.3 * line.size;
          if (middle < top || middle > bottom || line.right <= left || line.left >= right) continue;
          const [from, to] = [offsetAt(line, left), offsetAt(line, right)];
          if (to > from) return { line, ...wordsBetween(line, from, to) };
        }
      }
    }
    return undefined;
  });
}

export interface Layout {
  stacks: Stack[];
  joints: Joints;
  links: { target: string; cover?: Cover }[];
}

export function layOut(items: TextItem[], boxes: LinkBox[] = []): Layout {
  const rows = groupIntoRows(items);
  const lines = rows.flat();
  const around = makeNeighbourFinder(lines);
  const stacks = groupIntoStacks(rows, around);
  const covers = findCovers(boxes, lines);
  const links = boxes.map(({ target }, at) => ({ target, cover: covers[at] }));
  const linksOver = groupBy(links, ({ cover }) => cover?.line);
  const joints = new Joints(stacks, {
    around,
    targetsOver: (line) => linksOver.get(line)?.map(({ target }) => target),
  });
  return { stacks, joints, links };
}
