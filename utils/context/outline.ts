// What a document shows around each value: its section, its label and its sentence.

import type { Candidate } from '../indicators/find';
import { mayGoOnFromDash } from '../indicators/joins';
import { looksLikeMember } from '../indicators/lookalikes';
import { type Section, sectionHeadedBy } from './headings';
import { callsIndicator, type Label, Labeller } from './labeller';
import { holdsEntries, type Line, LONGEST_ROW, lineFrom, runsOn, startsWithValue } from './lines';
import { type Sentence, sentenceAround } from './sentences';

/** A candidate, and where it stands in a text. A link's target stands where the link's text does. */
export interface Placed extends Candidate {
  start: number;
  end: number;
  linkText?: string;
  isWrapDoubtful?: boolean;
}

export interface Context {
  outline: Outline;
  section?: Section;
  label?: Label;
  /** It is an entry of a list, a table or a log, and not a word of a sentence. */
  isEntry: boolean;
  /** It is an entry, and the line before or after it starts with a value too. */
  isInList: boolean;
  isDefanged: boolean;
  /** The value as the text has it, and the few characters that follow. */
  written: string;
  after: string;
  /** It is within, or runs over, the find before it. */
  overlaps: boolean;
  /** A line break or a dash may be within it, and nothing shows whether it is. Or we have cut it short ourselves. */
  doubt?: 'wrapped' | 'dashed' | 'cutShort';
  /** Worked out on request, since most places in a log are never asked. */
  sentence(): Sentence;
}

/** Not `name [at] host.example`, which is how authors keep their own address from spammers. */
const DEFANGED = /[[({]\s?(?:[.:@]|dot|:\/\/)\s?[\])}]|\S[[({]at[\])}]|\bh[x*_]{2}p|［[.．]］/i;

const FIELD =
  /^(?:id\.(?:orig|resp)|(?:dns|url|event|host|user|source|destination|file|process)\.(?:\w+\.)?(?:name|domain|ip|id|type|code|full|port))$/;

/** A table of contents names the sections too, so a section ends after this much prose with no entry. */
const MOST_PROSE_IN_SECTION = 2500;
const LONGEST_CELL = 40;
const BETWEEN_PAUSES = 200;

/** A line with those before and after it. */
interface Lines {
  before?: Line;
  line: Line;
  next?: Line;
  hasValues: boolean;
  isEntry: boolean;
}

const NO_LINE: Line = { start: 0, text: '', isProse: false };

const isInText = ({ linkText }: Placed) => linkText === undefined;

/** A log's header, such as `id.orig_h` and `dns.question.name`, has the shape of names. */
const namesFields = ({ text }: Line, finds: Placed[]) =>
  finds.every((find) => FIELD.test(find.text)) && /^[#\w.@" ]+(?:[,\t][\w.@" ]*)+$/.test(text);

/** A comma ends a URL, but not a defanged one whose path goes on after it: `hxxp://a[.]example/1,2/b.js`. */
function withCommasSettled<Find extends Placed>(finds: Find[], text: string): Find[] {
  for (const [at, long] of finds.entries()) {
    const short = finds[at - 1];
    if (long.spelling !== 'fragment' || short?.start !== long.start || /\.\w{2,4}$/.test(short.text)) continue;
    const goesOn = /^(?:[,;][\w=-]+)+(?:\/\D|\.(?:php|aspx?|html?|js|exe|dll|png|jpg|gif|txt|bin)\b)/.test(
      text.slice(short.end, long.end),
    );
    if (goesOn && DEFANGED.test(text.slice(short.start, short.end)))
      finds.splice(at - 1, 2, { ...long, spelling: 'marked' }, { ...short, spelling: 'fragment' });
  }
  return finds;
}

/** A column that is copied from a sheet has lost its cells, so two lines under "SHA256" are one hash or two. */
function withHalves<Find extends Placed>(find: Find, text: string): Find | Find[] {
  const { start, end } = find;
  const isTwoLines =
    find.text.length === 64 && end - start > 64 && /^[\da-f]{32}\s+[\da-f]{32}$/i.test(text.slice(start, end));
  if (!isTwoLines || text[start - 1] !== '\n') return find;
  const halves = [start, end - 32].map((from) => ({ text: text.slice(from, from + 32), start: from, end: from + 32 }));
  return [{}, ...halves].map((half) => ({ ...find, ...half, isWrapDoubtful: true }));
}

function doubtAt(find: Placed, text: string): Context['doubt'] {
  if (find.isWrapDoubtful) return 'wrapped';
  return isInText(find) && mayGoOnFromDash(text, find.start) ? 'dashed' : undefined;
}

/** A country's suffix that is also a script's extension or a field's name. */
const COUNTRY = /\.(?:pl|rs|id|is|am|ac|pm)$/i;

/** Whether what stands around a name shows that it is one, though it is spelled as a file or as code is. */
function isSettled(name: string, { label, section, isEntry, after }: Context, line: Line) {
  if (label === 'host') return !looksLikeMember(name);
  if (!isEntry || !COUNTRY.test(name)) return false;
  // Before a description or beside a hash, it is as likely a file.
  if (/^ +[^\s|]/.test(after) || (line.text.length < LONGEST_ROW && /[\da-f]{32}/i.test(line.text))) return false;
  return label ? callsIndicator(label) : section === 'indicators';
}

/** Reads one document, a stretch after another. */
export class Outline {
  /** The characters in lines of prose. */
  prose = 0;
  #section?: Section;
  #proseSinceEntry = 0;
  /** The last line was short, had no value, and was no heading. */
  #followsCell = false;
  readonly #labeller = new Labeller();

  /** A sheet, or the footnotes of a file, goes on with nothing that came before it. */
  startSection(heading: string) {
    this.#section = sectionHeadedBy(heading);
    this.#labeller.endTable();
    this.#labeller.read(heading, false);
  }

  /**
   * Gives each of `finds`, which are in the order of the text, its context. A name that its label settles is no longer
   * in doubt. Each `yield` is a place to pause.
   */
  *read<Find extends Placed>(text: string, finds: Find[]): Generator<void, (Find & { context: Context })[]> {
    const read: (Find & { context: Context })[] = [];
    let before: Line | undefined;
    let line: Line | undefined = lineFrom(text, 0) ?? NO_LINE;
    let to = 0;
    for (let steps = 1; line; steps++) {
      const next = lineFrom(text, line.start + line.text.length);
      const from = to;
      while (to < finds.length && (!next || (finds[to] as Find).start < next.start)) to++;
      const own = withCommasSettled(finds.slice(from, to), text).flatMap((find) => withHalves(find, text));
      const hasValues = own.some(isInText) && !namesFields(line, own);
      const isEntry = hasValues && holdsEntries(line, before);
      this.#follow(line, hasValues, isEntry);
      for (const find of own.length ? this.#inContext(own, text, { before, line, next, hasValues, isEntry }) : []) {
        read.push(find);
        if (read.length % BETWEEN_PAUSES === 0) yield;
      }
      [before, line] = [line, next];
      if (steps % BETWEEN_PAUSES === 0) yield;
    }
    return read;
  }

  /** Keeps track of the section and the labels. */
  #follow({ text, isProse }: Line, hasValues: boolean, isEntry: boolean) {
    const section = hasValues ? undefined : sectionHeadedBy(text.trim());
    if (section) {
      this.#section = section;
      this.#labeller.endTable();
    }
    if (section || isEntry) this.#proseSinceEntry = 0;
    if (isProse && !isEntry) {
      this.prose += text.length;
      this.#proseSinceEntry += text.length;
      this.#labeller.endList();
      if (this.#proseSinceEntry > MOST_PROSE_IN_SECTION) this.#section = undefined;
    } else if (!hasValues) this.#labeller.read(text, this.#followsCell);
    this.#followsCell = !hasValues && !section && text.length < LONGEST_CELL;
  }

  *#inContext<Find extends Placed>(finds: Find[], text: string, { before, line, next, hasValues, isEntry }: Lines) {
    const from = before && runsOn(before) ? before.start : line.start;
    const last = next && runsOn(line) ? next : line;
    const passage = text.slice(from, last.start + last.text.length);
    const isInList = isEntry && [before, next].some((other) => other && startsWithValue(other));
    let reached = 0;
    for (const find of finds) {
      const { start, end, spelling } = find;
      const written = text.slice(start, end);
      const label =
        hasValues && isInText(find)
          ? this.#labeller.labelAt(line, start - line.start, end - line.start, isEntry)
          : undefined;
      const context: Context = {
        outline: this,
        section: this.#section,
        label,
        isEntry,
        isInList,
        isDefanged: DEFANGED.test(written),
        written,
        after: text.slice(end, end + 48),
        overlaps: isInText(find) && !find.isDecoded && start < reached,
        doubt: doubtAt(find, text),
        sentence: () => sentenceAround(passage, Math.max(0, start - from), Math.max(0, end - from)),
      };
      if (isInText(find) && spelling !== 'encoded' && !find.isDecoded) reached = Math.max(reached, end);
      if (spelling === 'plain' && isSettled(find.text, context, line)) find.spelling = 'marked';
      yield Object.assign(find, { context });
    }
  }
}
