// Decides, for each line of a page, whether its last word runs on into the next line. It goes by the target of a link
// over the text, by the spelling, by whether the line was full, and by a label such as "SHA-256".

import { refang } from '../../indicators/refang';
import { hashLabelIn, linesOfHash } from './hash-wraps';
import { characterWidth, type Line } from './lines';
import type { Stack } from './stacks';
import { type Break, oddsOfWrap, readsEitherWay } from './value-wraps';

/** `hyphenated`: the typesetter added a hyphen, which is no part of the value. */
export type Joint = 'joined' | 'hyphenated';

type Verdict = Joint | 'apart' | 'in doubt';

/** Each break looks only this far, which keeps the cost of a page in step with its text. */
const LOOK_AHEAD = 6;
const LONGEST_TAIL = 2000;
const LABELS_KEPT = 20;
/** A line ends at an edge if it is within about a letter of it: this share of the font's size, or so many points. */
const EDGE_REACH = { share: 0.55, points: 50 };
const CLEAN_BREAK = /[-/?]$/;
const PLAIN_WORD = /^\p{L}+[,.]?$/u;
const HALF_A_SHA256 = /^[\da-f]{32}$/i;
const FULL_LINE_OF_PROSE = /^(?=.{40})(?:\S+ ){5}/;

export const isOneWord = ({ text }: Line) => !text.includes(' ');
export const firstWord = ({ text }: Line) => text.split(' ', 1)[0] as string;
const lastWord = ({ text }: Line) => text.slice(text.lastIndexOf(' ') + 1);

/** Most breaks are in prose, and need no closer look. */
export const isBetweenWords = (line: Line, next: Line) =>
  !isOneWord(line) && !isOneWord(next) && PLAIN_WORD.test(lastWord(line)) && PLAIN_WORD.test(firstWord(next));

/** A compound such as `so-called` breaks at its own hyphen too, but nothing goes on as `-tion` or `-ing` does. */
const endsInBrokenWord = (line: Line, at: number, lines: Line[]) =>
  /(?:^| )\p{L}+\p{Ll}-$/u.test(line.text) &&
  /^(?:\p{Ll}{0,4}(?:tions?|ing|ments?|ly|ity|ous|ence|ance)|\p{Ll}{2,3})[ ,.]/u.test(lines[at + 1]?.text ?? '');

interface Surroundings {
  around?(line: Line): Line[];
  /** Of the links that cover some of the line. */
  targetsOver?(line: Line): string[] | undefined;
  /** What is already known of these lines, from the pages that they are on. */
  known?: Joints[];
}

export class Joints {
  /** Where lines are known to wrap, in whole points. */
  readonly #edges = new Set<number>();
  readonly #joints = new Map<Line, Joint>();
  readonly #hashStarts = new Set<Line>();
  readonly #hashEnds = new Set<Line>();
  readonly #doubts = new Set<Line>();
  readonly #isHyphenated: boolean;
  #labels: { line: Line; type: string }[] = [];

  constructor(
    stacks: Stack[],
    private readonly page: Surroundings,
  ) {
    this.#isHyphenated = stacks.some(({ lines }) => lines.some(endsInBrokenWord));
    for (const known of page.known ?? []) {
      for (const edge of known.#edges) this.#edges.add(edge);
      for (const line of known.#hashStarts) this.#hashStarts.add(line);
      for (const line of known.#hashEnds) this.#hashEnds.add(line);
      for (const line of stacks.flatMap(({ lines }) => lines)) {
        const joint = known.after(line);
        if (joint) this.#joints.set(line, joint);
      }
    }
    for (const stack of stacks) this.#joinHashes(stack);
    const doubtful = stacks.filter((stack) => this.#joinValues(stack));
    if (!this.#edges.size) return;
    // What has been joined shows where the columns end, which settles the doubtful breaks.
    this.#labels = [];
    for (const stack of stacks) this.#joinHashes(stack);
    for (const stack of doubtful) this.#joinValues(stack);
  }

  after(line: Line) {
    return this.#joints.get(line);
  }

  /** Whether the break after this line could as well be read the other way. */
  isDoubtful(line: Line) {
    return this.#doubts.has(line);
  }

  #noteDoubt(line: Line, isDoubtful: boolean) {
    if (isDoubtful) this.#doubts.add(line);
    else this.#doubts.delete(line);
  }

  #joinHashes(stack: Stack) {
    for (const [at, line] of stack.lines.entries()) {
      const type = hashLabelIn(line.text);
      if (type && this.#labels.unshift({ line, type }) > LABELS_KEPT) this.#labels.pop();
      const next = stack.lines[at + 1];
      const isTaken = this.#joints.has(line) || (isOneWord(line) && this.#hashEnds.has(line));
      // A hash is measured again from its start, since more of it may have come into view.
      if (!next || (isTaken && !this.#hashStarts.has(line))) continue;
      const count = linesOfHash(stack, at, () => ({ label: this.#findLabel(line), isAtEdge: this.#endsAtEdge(line) }));
      const rest = stack.lines.slice(at + 1, at + 1 + count);
      if (!isTaken) this.#noteHalves(stack, line, next, count > 0);
      if (count === 0 || (isTaken && rest.some((piece) => this.#hashStarts.has(piece)))) continue;
      for (const piece of stack.lines.slice(at, at + count)) {
        this.#joints.set(piece, piece.text.endsWith('-') ? 'hyphenated' : 'joined');
        this.#edges.add(Math.round(piece.right));
      }
      this.#hashStarts.add(line);
      this.#hashEnds.add(stack.lines[at + count] as Line);
    }
  }

  /** Two full lines of 32 digits, with no label and no cell around them, are two MD5s or one SHA-256. */
  #noteHalves({ isCell }: Stack, line: Line, next: Line, isJoined: boolean) {
    if (isCell || !HALF_A_SHA256.test(line.text) || !HALF_A_SHA256.test(next.text) || this.#findLabel(line)) return;
    const near = this.page.around?.(line) ?? [];
    const proseToEdge = near.filter((each) => !isOneWord(each) && Math.abs(each.right - line.right) < 2 * line.size);
    const isFull = isJoined || (proseToEdge.length > 1 && near.every(({ right }) => right < line.right + line.size));
    for (const each of [line, next]) this.#noteDoubt(each, isFull);
  }

  /** The label in the line or just before it, or else the heading of its column, or else the last one. */
  #findLabel(line: Line) {
    const [last] = this.#labels;
    if (last && Math.abs(last.line.baseline - line.baseline) < line.size) return last.type;
    const heading = this.#labels.find((label) => label.line.left < line.right && line.left < label.line.right);
    return (heading ?? last)?.type;
  }

  /** Returns whether a break was left in doubt. */
  #joinValues(stack: Stack): boolean {
    const { lines, interrupted } = stack;
    const isValueCell = stack.isCell && lines.every(isOneWord);
    let isInDoubt = false;
    let carried = '';
    for (const [at, line] of lines.slice(0, -1).entries()) {
      const tail = isOneWord(line) ? carried + line.text : lastWord(line);
      const next = lines[at + 1] as Line;
      if (isBetweenWords(line, next)) {
        // Two full lines of prose that end together show the margin.
        const isAtMargin = Math.abs(line.right - next.right) < 1 && FULL_LINE_OF_PROSE.test(line.text);
        if (isAtMargin) this.#edges.add(Math.round(line.right));
      } else if (!this.#joints.has(line) && tail.length < LONGEST_TAIL) {
        const wrap = this.#breakAfter(lines, at, tail, isValueCell);
        const byLink = this.#byLink(line, wrap);
        const verdict = byLink ?? this.#bySpelling(line, next, wrap, interrupted.has(line));
        if (!byLink && !HALF_A_SHA256.test(line.text))
          this.#noteDoubt(line, readsEitherWay(wrap, verdict === 'joined', this.#isHyphenated));
        if (verdict === 'in doubt') isInDoubt = true;
        else if (verdict !== 'apart') this.#joints.set(line, verdict);
        // A line that breaks at a hyphen or a slash stops short of the edge.
        if (this.#joints.has(line) && !CLEAN_BREAK.test(line.text)) this.#edges.add(Math.round(line.right));
      }
      const joint = this.#joints.get(line);
      carried = joint ? tail.slice(0, joint === 'hyphenated' ? -1 : undefined) : '';
    }
    return isInDoubt;
  }

  #bySpelling(line: Line, next: Line, wrap: Break, isInterrupted: boolean): Verdict {
    const odds = oddsOfWrap(wrap);
    if (odds === 'certain') return 'joined';
    if (!odds) return 'apart';
    if (odds === 'likely' && !isInterrupted) return 'joined';
    if (odds === 'possible' && (isInterrupted || this.#hashStarts.has(next))) return 'apart';
    return this.#endsAtEdge(line) ? 'joined' : 'in doubt';
  }

  #breakAfter(lines: Line[], at: number, tail: string, isValueCell: boolean): Break {
    const [line, next] = [lines[at], lines[at + 1]] as [Line, Line];
    const following = lines.slice(at + 1, at + 1 + LOOK_AHEAD);
    const wordCount = following.findIndex((each) => !isOneWord(each)) + 1 || following.length;
    const width = characterWidth(line);
    return {
      tail,
      head: firstWord(next),
      more: following.slice(1, wordCount).map(firstWord),
      isAlone: (isOneWord(line) ? line.left : line.right - lastWord(line).length * width) < next.left + 2 * width,
      isCarried: tail.length > line.text.length,
      isValueCell,
      leadsProse: !isOneWord(next),
      hasRoomFor: (characters) => {
        const others = this.#endsAtEdge(line) ? [] : (this.page.around?.(line) ?? []).filter(isOneWord);
        const near = [...lines.slice(Math.max(0, at - LOOK_AHEAD), at), ...following, ...others];
        const edge = Math.max(...near.map(({ right }) => right));
        // The next character may be the font's widest.
        return line.right + (characters - 1) * characterWidth(next) + line.size < edge;
      },
    };
  }

  #endsAtEdge(line: Line) {
    const reach = Math.min(Math.round(EDGE_REACH.share * line.size), EDGE_REACH.points);
    for (let by = -reach; by <= reach; by++) if (this.#edges.has(Math.round(line.right) + by)) return true;
    return false;
  }

  /** A link over a value spells it out, which is better than any guess. */
  #byLink(line: Line, { tail, head }: Break): Verdict | undefined {
    const targets = this.page.targetsOver?.(line);
    if (!targets || !/\w[.:/[]/.test(tail)) return;
    const start = refang(tail).text.replace(/^[(["'<]+/, '');
    const rest = refang(head).text.replace(/[.,;:)\]"'>]+$/, '');
    if (rest && targets.some((target) => target.includes(start + rest))) return 'joined';
    if (start.endsWith('-') && targets.some((target) => target.includes(start.slice(0, -1) + rest)))
      return 'hyphenated';
    const whole = start.replace(/[.,;:)/]+$/, '');
    return targets.some((target) => target.replace(/\/$/, '').endsWith(whole)) ? 'apart' : undefined;
  }
}
