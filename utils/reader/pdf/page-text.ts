// A page's text, in which each value that wraps is whole again.

import type { TextItem } from 'pdfjs-dist/types/src/display/api';
import type { PartLink } from '../part';
import { firstWord, isOneWord, type Joint } from './joints';
import type { Layout } from './layout';
import type { Line } from './lines';
import { seamsBetween } from './seams';

export interface PageText {
  text: string;
  links: PartLink[];
  doubtfulBreaks: number[];
  /** The items that have text, in the text's order. */
  placed: { item: TextItem; start: number }[];
}

/** With a single line break, the search for indicators would guess at wraps again, knowing nothing of the layout. */
export const APART = '\n\n';
/** The search passes over it, and it keeps the text in step with what is drawn. */
const SOFT_HYPHEN = '\u00ad';

const withJoint = (text: string, joint?: Joint) => (joint === 'hyphenated' ? text.slice(0, -1) + SOFT_HYPHEN : text);

/** A value that runs over the end of a page belongs to that page, and is blanked out of the next. */
export function pageText(page: Layout, before?: Layout, after?: Layout): PageText {
  const taken = new Set(seamsBetween(before, page).flatMap(({ heads }) => heads));
  const seams = new Map(seamsBetween(page, after).flatMap((seam) => seam.tails.map((line) => [line, seam])));
  let text = '';
  const starts = new Map<Line, number>();
  const doubtfulBreaks: number[] = [];
  const placed: PageText['placed'] = [];
  for (const line of page.stacks.flatMap((stack) => stack.lines)) {
    starts.set(line, text.length);
    for (const { item, start } of line.pieces) placed.push({ item, start: text.length + start });
    const seam = seams.get(line);
    const joint = (seam?.joints ?? page.joints).after(line);
    const own = taken.has(line) ? line.text.slice(firstWord(line).length).padStart(line.text.length) : line.text;
    text += withJoint(own, joint);
    if (page.joints.isDoubtful(line) || (seam?.line === line && seam.joints.isDoubtful(line)))
      doubtfulBreaks.push(text.length);
    const heads = seam?.line === line ? seam.heads : [];
    for (const head of heads)
      text += withJoint(firstWord(head), isOneWord(head) ? seam?.joints.after(head) : undefined);
    if (!joint || heads.length) text += APART;
  }
  return { text, placed, doubtfulBreaks, links: placeLinks(page, starts) };
}

function placeLinks(page: Layout, starts: Map<Line, number>) {
  const links: PartLink[] = [];
  for (const { target, cover } of page.links) {
    const lineStart = (cover && starts.get(cover.line)) ?? 0;
    const [start, end] = [lineStart + (cover?.start ?? 0), lineStart + (cover?.end ?? 0)];
    const last = links.at(-1);
    // A link that wraps has a box on each line.
    const continues = last?.target === target && start >= last.start && start <= last.end + APART.length;
    if (continues) last.end = Math.max(last.end, end);
    else links.push({ target, start, end });
  }
  return links;
}
