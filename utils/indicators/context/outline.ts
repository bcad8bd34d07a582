import { looksLikeField, looksLikeMember } from '../lookalikes';
import { Context, hasDefanging, isInText, type Placed, type Setting } from './context';
import { headsValues, type Section, sectionHeadedBy } from './headings';
import { Labeller } from './labeller';
import { callsIndicator } from './labels';
import { holdsEntries, type Line, LONGEST_ROW, lineFrom, startsWithValue } from './lines';

/** A table of contents names the sections too, so a section ends after this much prose with no entry. */
const MOST_PROSE_IN_SECTION = 2500;
const LONGEST_CELL = 40;
const BETWEEN_PAUSES = 200;

const NO_LINE: Line = { start: 0, text: '', isProse: false };

/** A log's header, such as `id.orig_h` and `dns.question.name`, has the shape of names. */
const namesFields = ({ text }: Line, finds: Placed[]) =>
  finds.every((find) => looksLikeField(find.text)) && /^[#\w.@" ]+(?:[,\t][\w.@" ]*)+$/.test(text);

const REST_OF_PATH = /^(?:[,;][\w=-]+)+(?:\/\D|\.(?:php|aspx?|html?|js|exe|dll|png|jpg|gif|txt|bin)\b)/;

/** A comma ends a URL, but not a defanged one whose path goes on after it: `hxxp://a[.]example/1,2/b.js`. */
function withCommasSettled<Find extends Placed>(finds: Find[], text: string): Find[] {
  for (const [at, long] of finds.entries()) {
    const short = finds[at - 1];
    if (long.spelling !== 'fragment' || short?.start !== long.start || /\.\w{2,4}$/.test(short.text)) continue;
    const goesOn = REST_OF_PATH.test(text.slice(short.end, long.end));
    if (goesOn && hasDefanging(text.slice(short.start, short.end)))
      finds.splice(at - 1, 2, { ...long, spelling: 'marked' }, { ...short, spelling: 'fragment' });
  }
  return finds;
}

/** A column that is copied from a sheet has lost its cells, so two lines under "SHA256" are one hash or two. */
function withHalves<Find extends Placed>(find: Find, text: string): Find | Find[] {
  const { start, end } = find;
  const isTwoLines =
    find.text.length === 64 && end - start > 64 && /^[\da-f]{32}\s+[\da-f]{32}$/i.test(text.slice(start, end));
  if (!isTwoLines || text[start - 1] !== '\n' || /^\t+sha/i.test(text.slice(end, end + 8))) return find;
  const halves = [start, end - 32].map((from) => ({ text: text.slice(from, from + 32), start: from, end: from + 32 }));
  return [{}, ...halves].map((half) => ({ ...find, ...half, isWrapDoubtful: true }));
}

/** A country's suffix that is also a script's extension or a field's name. */
const COUNTRY = /\.(?:pl|rs|id|is|am|ac|pm)$/i;

/** Whether what stands around a name shows that it is one, though it is spelled as a file or as code is. */
function isSettled(name: string, context: Context) {
  const { label, section, isEntry } = context;
  if (label === 'host') return !looksLikeMember(name) && !looksLikeField(name);
  if (!isEntry || !COUNTRY.test(name)) return false;
  const { before, after, line } = context;
  // In a path, before a description or beside a hash, it is as likely a file.
  const isBesideHash = line.length < LONGEST_ROW && /[\da-f]{32}/i.test(line);
  if (/[\\/][nrt]?$/.test(before) || /^ +[^\s|]/.test(after) || isBesideHash) return false;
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

  /** A new sheet, or a file's footnotes, takes no section or label from what came before it. */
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
      const isInList = isEntry && [before, next].some((other) => other && startsWithValue(other));
      const setting = { outline: this, text, before, line, next, section: this.#section, isEntry, isInList };
      for (const find of own.length ? this.#inContext(own, setting, hasValues) : []) {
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
    // A list with a label of its own is no longer the references.
    if (!hasValues && this.#section === 'references' && headsValues(text)) this.#section = undefined;
    if (section || isEntry) this.#proseSinceEntry = 0;
    if (isProse && !isEntry) {
      this.prose += text.length;
      this.#proseSinceEntry += text.length;
      this.#labeller.readLeadIn(text);
      if (!text.startsWith('\t')) this.#labeller.leaveRow();
      if (this.#proseSinceEntry > MOST_PROSE_IN_SECTION) this.#section = undefined;
    } else if (!hasValues) this.#labeller.read(text, this.#followsCell);
    this.#followsCell = !hasValues && !section && text.length < LONGEST_CELL;
  }

  *#inContext<Find extends Placed>(finds: Find[], setting: Setting, hasValues: boolean) {
    const { line, isEntry } = setting;
    let reached = 0;
    for (const find of finds) {
      const { start, end, spelling } = find;
      const label =
        hasValues && isInText(find)
          ? this.#labeller.labelAt(line, start - line.start, end - line.start, isEntry)
          : undefined;
      const overlaps = isInText(find) && !find.isDecoded && start < reached;
      const context = new Context(setting, find, label, overlaps);
      if (isInText(find) && spelling !== 'encoded' && !find.isDecoded) reached = Math.max(reached, end);
      if (spelling === 'plain' && isSettled(find.text, context)) find.spelling = 'marked';
      yield Object.assign(find, { context });
    }
  }
}
