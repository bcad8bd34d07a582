// What a document shows around each value: its section, its label or column, and its sentence. Pages, files and pasted
// text all come here as lines, with tabs between their cells.

import { entryOf } from '../base/maps';
import { wordsOf } from '../base/wording';
import type { Candidate } from '../indicators/find';
import { type Section, sectionHeadedBy } from './headings';
import { markOf, type Role, roleOf } from './labels';
import { isProse, runsOn, type Sentence, sentenceAround, wordsIn } from './sentences';

/** A candidate, and where it stands in a text. A link's target stands where the link's text does. */
export interface Placed extends Candidate {
  start: number;
  end: number;
  linkText?: string;
  isWrapDoubtful?: boolean;
}

/** `host` is a label under which only the name of a host would stand. */
export type Label = Role | 'host';

export interface Context {
  outline: Outline;
  section?: Section;
  label?: Label;
  /** It is an entry of a list or a table, and not a word of a sentence. */
  isEntry: boolean;
  /** It is an entry, and so is the line before or after it. */
  isInList: boolean;
  isDefanged: boolean;
  /** The value as the text has it, and the few characters that follow. */
  written: string;
  after: string;
  /** It is within, or runs over, the find before it. */
  overlaps: boolean;
  /** A line ends in it or at it, and the layout does not show whether it goes on. */
  isWrapDoubtful?: boolean;
  /** Worked out on request, since most places in a log are never asked. */
  sentence(): Sentence;
}

/** Not `name [at] host.example`, which is how authors keep their own address from spammers. */
const DEFANGED = /[[({]\s?(?:[.:@]|dot|:\/\/)\s?[\])}]|\S[[({]at[\])}]|\bh[x*_]{2}p|［．?\.?］/i;
const HOST_LABEL =
  /(?:^| )(?:domains?|domaines?|dominios?|hosts?|hostnames?|fqdns?|qname|query|queries|question|dns|sni|sites?|c2s?|c c|servers?)(?: names?| a+)?$/;
/** `Domain: `, `"query":"` or `qname=`. */
const PREFIX = /(?:^|[^\p{L}\d_ -]|\s\s)\s*(\p{L}[\p{L}\d_ &()-]{0,40}?)["']?\s*[:=：]\s*["'[]{0,2}$/u;
const AFTER_HOST_WORD = /\b(?:domains?|fqdn|hostname|resolves?|nslookup) ["'“]?$/i;
/** A DNS log has the class or the type of the record beside the name. */
const DNS_RECORD = /^\.?\s+(?:\d+\s+)?(?:IN\s+[A-Z]{1,5}|[A-Z]{1,5}\s+IN)\b/;
/** As tcpdump and dnsmasq write it. */
const DNS_QUESTION = /(?:\b(?:A|AAAA|TXT|MX|CNAME)\?|\bquery\[\w+\]|\]: (?:forwarded|reply|cached)) $/;
const STARTS_WITH_VALUE = /^\W{0,4}(?!www\.|http)(?:[\w-]{1,63}\[?\.\]?\w[^\s@]*|[\da-f]{32,128})(?:\t|\s*$)/i;
const DELIMITERS = ['\t', '|', ',', ';'];

/** An entry may have a short remark beside it. */
const MOST_WORDS_IN_ENTRY = 4;
const LONGEST_LABEL = 40;
/** A longer line is minified data or a paragraph, and has no columns. */
const LONGEST_ROW = 2000;
const MOST_LABELS_KEPT = 5000;
/** A table of contents names the sections too, so a section ends after this much prose with no entry. */
const MOST_PROSE_IN_SECTION = 2500;

interface Line {
  start: number;
  text: string;
}

/** Reads one document, a stretch after another. */
export class Outline {
  /** The characters in lines of prose. */
  prose = 0;
  #section?: Section;
  #proseSinceEntry = 0;
  /** The label over the list that is being read. */
  #listLabel?: Label;
  #header?: { delimiter: string; labels: (Label | undefined)[] };
  readonly #labels = new Map<string, Label | undefined>();

  /** `finds` are in the order of the text. Each gets its context, and a name that its label settles is no longer in doubt. */
  *read<Find extends Placed>(text: string, finds: Find[]): Generator<void, (Find & { context: Context })[]> {
    const read: (Find & { context: Context })[] = [];
    let [before, line] = [undefined as Line | undefined, lineFrom(text, 0)];
    let followsCell = false;
    for (let count = 1; line; count++) {
      const next = lineFrom(text, line.start + line.text.length);
      let to = read.length;
      while (to < finds.length && (!next || (finds[to] as Find).start < next.start)) to++;
      const own = finds.slice(read.length, to);
      const inText = own.filter(({ linkText }) => linkText === undefined);
      if (!inText.length) this.#readWords(line.text.trimEnd(), followsCell);
      followsCell = !inText.length && line.text.length < LONGEST_LABEL && !sectionHeadedBy(line.text);
      if (own.length) {
        const contextOf = this.#readValues(text, [before, line, next], inText);
        for (const find of withCommasSettled(own, text)) {
          read.push(contextOf(find));
          if (read.length % 500 === 0) yield;
        }
      }
      [before, line] = [line, next];
      if (count % 500 === 0) yield;
    }
    // Links that cover no text.
    const contextOf = this.#readValues(text, [undefined, { start: 0, text: '' }, undefined], []);
    return [...read, ...finds.slice(read.length).map(contextOf)];
  }

  /** A sheet, or the footnotes of a file, goes on with nothing that came before it. */
  startSection(heading: string) {
    [this.#section, this.#listLabel, this.#header] = [undefined, undefined, undefined];
    this.#readWords(heading);
  }

  #labelOf(name: string): Label | undefined {
    if (name.length > LONGEST_LABEL) return;
    if (this.#labels.size > MOST_LABELS_KEPT) this.#labels.clear();
    return entryOf(this.#labels, name, () => {
      const role = roleOf(name);
      const mayBeHost = !role || role === 'typed' || role === 'flow';
      return mayBeHost && HOST_LABEL.test(wordsOf(name)) ? 'host' : role;
    });
  }

  #noteProse(length: number) {
    this.prose += length;
    this.#proseSinceEntry += length;
    this.#listLabel = undefined;
    if (this.#proseSinceEntry > MOST_PROSE_IN_SECTION) this.#section = undefined;
  }

  /** A line with no value is a heading, a table's header, the label of a list, or prose. */
  #readWords(line: string, followsCell = false) {
    const section = sectionHeadedBy(line.trimStart());
    if (section) [this.#section, this.#proseSinceEntry, this.#header] = [section, 0, undefined];
    const delimiter = line.length < LONGEST_ROW ? DELIMITERS.find((each) => line.includes(each)) : undefined;
    if (isProse(line.slice(0, LONGEST_ROW))) return this.#noteProse(line.length);
    // A PDF's table comes as a line for each cell, so a line after another short one may head only one column.
    const label = delimiter ? undefined : this.#labelOf(line);
    const isHeading = !followsCell || line.endsWith(':');
    this.#listLabel = isHeading || label === 'host' || label === 'typed' || label === 'main' ? label : undefined;
    if (!delimiter) return;
    const labels = cellsOf(line, delimiter).map((cell) => this.#labelOf(cell));
    // A row whose value is a file's name or a mutex has a label in it too, but fewer than its header.
    const known = (some: unknown[] = []) => some.filter(Boolean).length;
    const isSameTable = this.#header?.labels.length === labels.length;
    if (
      known(labels) > (isSameTable ? known(this.#header?.labels) - 1 : 0) &&
      !/[\\/]|\.\w{2,4}\b/.test(line.replace(/id\.\w+/g, ''))
    )
      this.#header = { delimiter, labels };
  }

  /** What the value's own row says of it, or else its column. */
  #labelInTable(line: string, offset: number): Label | undefined {
    const delimiter = line.includes('\t') ? '\t' : this.#header?.delimiter;
    if (!delimiter || line.length > LONGEST_ROW) return;
    const cells = cellsOf(line.trimEnd(), delimiter);
    const column = cellsOf(line.slice(0, offset), delimiter).length - 1;
    const { labels = [] } = this.#header?.delimiter === delimiter ? this.#header : {};
    if (delimiter !== '\t' && cells.length !== labels.length) return;
    const ofColumn = cells.length <= labels.length ? labels[column] : undefined;
    if (cells.some((cell) => markOf(cell) === 'allowed')) return 'allowed';
    if (ofColumn && ofColumn !== 'main') return ofColumn;
    const type = cells[labels.indexOf('type')] ?? cells[column - 1];
    return (type === undefined ? undefined : this.#labelOf(type)) ?? ofColumn;
  }

  /** Gives the function that adds the context to each find of this line. */
  #readValues(text: string, [before, line, next]: [Line | undefined, Line, Line | undefined], inText: Placed[]) {
    const isCarried = Boolean(before && before.text.length < LONGEST_ROW && runsOn(before.text));
    const isSentence = line.text.length < LONGEST_ROW ? isProse(line.text) : isProse(line.text.slice(0, LONGEST_ROW));
    const startsWithValue = inText[0] && !/\p{L}{2}/u.test(text.slice(line.start, inText[0].start));
    const isEntry =
      line.text.includes('\t') ||
      (isSentence || isCarried
        ? Boolean(startsWithValue && /^\S+\s+[-–(]/.test(line.text))
        : wordsIn(line.text) <= MOST_WORDS_IN_ENTRY);
    if (inText.length && isEntry) this.#proseSinceEntry = 0;
    else if (inText.length && isSentence) this.#noteProse(line.text.length);
    const from = before && isCarried ? before.start : line.start;
    const last = next && (isSentence ? runsOn(line.text.slice(-LONGEST_ROW)) : false) ? next : line;
    const passage = text.slice(from, last.start + last.text.length);
    const isInList = isEntry && [before, next].some((other) => other && STARTS_WITH_VALUE.test(other.text));
    const section = this.#section;
    let reached = 0;
    return <Find extends Placed>(find: Find) => {
      const { start, end, spelling, linkText } = find;
      const written = text.slice(start, end);
      const label =
        linkText === undefined ? this.#labelAt(line, start - line.start, end - line.start, isEntry) : undefined;
      const context: Context = {
        outline: this,
        section,
        label,
        isEntry,
        isInList,
        isDefanged: spelling !== 'encoded' && !find.isDecoded && DEFANGED.test(written),
        written,
        after: text.slice(end, end + 48),
        isWrapDoubtful: find.isWrapDoubtful,
        overlaps: linkText === undefined && start < reached,
        sentence: () => sentenceAround(passage, start - from, end - from),
      };
      if (linkText === undefined) reached = Math.max(reached, end);
      const isSettled = label === 'host' && spelling === 'plain';
      return { ...find, spelling: isSettled ? 'marked' : spelling, context };
    };
  }

  #labelAt({ text }: Line, start: number, end: number, isEntry: boolean): Label | undefined {
    const before = text.slice(Math.max(0, start - LONGEST_LABEL - 8), start);
    if (DNS_RECORD.test(text.slice(end, end + 24)) || DNS_QUESTION.test(before)) return 'host';
    const prefix = PREFIX.exec(before)?.[1];
    const ofPrefix = prefix ? this.#labelOf(prefix) : undefined;
    if (ofPrefix) return ofPrefix;
    if (AFTER_HOST_WORD.test(before)) return 'host';
    return this.#labelInTable(text, start) ?? (isEntry && !prefix ? this.#listLabel : undefined);
  }
}

/** A comma ends a URL, but not a defanged one whose path goes on after it: `hxxp://a[.]example/1,2/b.js`. */
function withCommasSettled<Find extends Placed>(finds: Find[], text: string): Find[] {
  const settled = [...finds];
  for (const [at, long] of finds.entries()) {
    const short = finds[at - 1];
    if (long.spelling !== 'fragment' || short?.start !== long.start || /\.\w{2,4}$/.test(short.text)) continue;
    const goesOn = /^(?:[,;][\w=-]+)+(?:\/\D|\.(?:php|aspx?|html?|js|exe)\b)/.test(text.slice(short.end, long.end));
    if (goesOn && DEFANGED.test(text.slice(short.start, short.end)))
      settled.splice(at - 1, 2, { ...long, spelling: 'marked' }, { ...short, spelling: 'fragment' });
  }
  return settled;
}

/** The first line from `offset` on that is not blank. */
function lineFrom(text: string, offset: number): Line | undefined {
  for (let start = offset; start < text.length; ) {
    const found = text.indexOf('\n', start);
    const end = found < 0 ? text.length : found;
    const line = text.slice(start, end);
    if (/\S/.test(line)) return { start, text: line };
    start = end + 1;
  }
}

/** A delimiter within quotes parts no cells. */
const cellsOf = (line: string, delimiter: string) =>
  (delimiter === '\t' ? line : line.replace(/"[^"]*"/g, (cell) => cell.slice(1, -1).replaceAll(delimiter, ' ')))
    .split(delimiter)
    .map((cell) => cell.trim());
