// A page's text, in which each value that wraps is whole again.

import type { TextItem } from 'pdfjs-dist/types/src/display/api';
import type { PartLink } from '../part';
import { firstWord, isBetweenWords, isOneWord, type Joint, Joints } from './joints';
import type { Layout } from './layout';
import type { Line } from './lines';
import { columnKey } from './stacks';
import { startingValue } from './value-wraps';

/**
 * A value that runs over the end of a page. A footer and a header lie between the halves, so each column's last line
 * is tried against the first line of the next page that has the same place and type.
 */
interface Seam {
  /** The earlier page's last lines in one column, and the last of them. */
  tails: Line[];
  line: Line;
  /** The lines of the later page whose first words are the rest of the value. */
  heads: Line[];
  joints: Joints;
}

/** In points: how far from a page's first or last text a header or a footer may push the rest. */
const MARGIN = 100;
const MOST_LINES = 12;
const HEADING = /^\p{Lu}[^.]*$/u;

const keyOf = (line: Line) => `${columnKey(line)} ${line.font}`;

/** For each column, the lines of the stack that is nearest the page's top, or with `sign` -1 its bottom. */
function outermost(stacks: Line[][], sign: 1 | -1) {
  const endOf = (lines: Line[]) => lines.at(sign > 0 ? 0 : -1) as Line;
  const depthOf = (lines: Line[]) => sign * endOf(lines).baseline;
  const sorted = stacks
    .filter((lines) => endOf(lines).degrees === stacks[stacks.length >> 1]?.[0]?.degrees)
    .sort((one, other) => depthOf(one) - depthOf(other));
  const near = sorted.filter((lines) => depthOf(lines) - depthOf(sorted[0] as Line[]) <= MARGIN);
  return new Map(near.reverse().map((lines) => [keyOf(endOf(lines)), lines]));
}

/** A table's headings stand again on each page, between the halves of a cell. */
function withoutRepeatedHeadings(later: Layout, earlier: Layout) {
  const headingOf = (line: Line) => `${keyOf(line)} ${line.text}`;
  const seen = new Set(
    earlier.stacks.flatMap(({ lines }) => lines.filter(({ text }) => HEADING.test(text)).map(headingOf)),
  );
  return later.stacks
    .map(({ lines }) => (seen.has(headingOf(lines[0] as Line)) ? lines.slice(1) : lines))
    .filter(({ length }) => length > 0);
}

/** The first of these lines, and those into which its first word runs on. */
function firstRun(lines: Line[], joints: Joints) {
  const last = lines.findIndex((line) => !isOneWord(line) || !joints.after(line));
  return lines.slice(0, last + 1 || undefined);
}

const middleOf = ({ left, right }: Line) => (left + right) / 2;

/** The lines of a centred cell start at different places, and have one middle. */
function centredUnder(above: Line[], tops: Map<string, Line[]>) {
  const last = above.at(-1) as Line;
  const isUnder = (line: Line) =>
    line.font === last.font && Math.abs(line.size - last.size) < 0.5 && Math.abs(middleOf(line) - middleOf(last)) < 1.5;
  return isOneWord(last)
    ? [...tops.values()].find(([first]) => first && isOneWord(first) && isUnder(first))
    : undefined;
}

function seamsBetween(earlier?: Layout, later?: Layout): Seam[] {
  if (!earlier || !later) return [];
  const tops = outermost(withoutRepeatedHeadings(later, earlier), 1);
  const earlierStacks = earlier.stacks.map(({ lines }) => lines);
  return [...outermost(earlierStacks, -1)].flatMap(([key, above]) => {
    const line = above.at(-1) as Line;
    const below = (tops.get(key) ?? centredUnder(above, tops))?.slice(0, MOST_LINES);
    if (!below || isBetweenWords(line, below[0] as Line)) return [];
    const tails = above.slice(-MOST_LINES);
    const lines = [...tails, ...below];
    const startsValue = startingValue(firstRun(below, later.joints).map(firstWord).join(''));
    // If the later page starts with a value of its own, that is probably a new row, so it takes more to join them.
    const stack = { lines, interrupted: new Set(startsValue ? lines : []), isCell: false };
    const joints = new Joints([stack], { known: [earlier.joints, later.joints] });
    if (!joints.after(line)) return [];
    return { tails, line, heads: firstRun(below, joints), joints };
  });
}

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
