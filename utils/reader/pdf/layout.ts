// A page as a reader sees it: cells and paragraphs, and which of their lines run on. It is a pure function of
// pdf.js's text items and the page's links.

import type { TextItem } from 'pdfjs-dist/types/src/display/api';
import { groupBy } from '../../base/maps';
import { Joints } from './joints';
import { groupIntoRows } from './lines';
import { type Cover, findCovers, type LinkBox } from './links';
import { groupIntoStacks, makeNeighbourFinder, type Stack } from './stacks';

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
