// Text of any other kind: a value on each line, a researcher's notes, Markdown, or lines of rules.

import { valuesIn } from '../../../formats/cell-values';
import { COMMENT, matchRuleLine, YARA_END, YARA_RULE } from '../../../formats/rule-syntax';
import { roleOf } from '../../../indicators/context/labels';
import { commentRow, HEADING, type Label, labelWithin, type Row, type Sheet, speaksForAll } from '../cells';
import { readRuleLine } from './rule-lines';
import { Table } from './table';

const NO_HEADING: Label = { title: 'Indicators', names: [], kind: 'text' };
const SIGNATURE: Label = { title: 'Signature', names: ['signatory'], kind: 'text' };

const LONGEST_HEADING = 80;
const MOST_WORDS_IN_COMMENT_HEADING = 4;
const LINES_IN_SIGNATURE = 6;
const FAREWELL = /^(?:(?:many )?thanks|thank you|cheers|sincerely|(?:best |kind )?regards),$/i;

const nameIn = (line: string) => line.replace(/^[\s#=*_[]+/, '').replace(/[\s:=*_\]#]{0,20}$/, '');

function isPlainHeading(line: string, isAfterBreak: boolean) {
  if (line.length > LONGEST_HEADING || !/^(?:[\p{L}[]|=+ |\*\*)/u.test(line)) return false;
  const isMarked = /:\**$|^=+ /.test(line) || /^[\p{Lu}\d &/()-]+$/u.test(line);
  const standsOut = isMarked || (isAfterBreak && !/[.,\\]|: /.test(line));
  return standsOut && !valuesIn(line).length;
}

/** A feed's comments change with each edition, so one is a heading only if it is Markdown's or has a known name. */
function isCommentHeading(line: string) {
  if (line.length > LONGEST_HEADING || valuesIn(line).length) return false;
  if (/^#{2,6} /.test(line)) return true;
  const name = nameIn(line);
  const isField = name.includes(': ');
  return !isField && name.split(' ').length <= MOST_WORDS_IN_COMMENT_HEADING && roleOf(name) !== undefined;
}

/** Keeps track of the heading that a line is under. */
class Headings {
  label = NO_HEADING;
  /** The open Markdown heading, such as `## References`, that speaks for its subheadings and tables too. */
  section?: { name: string; level: number };
  private signatureLinesLeft = 0;

  /** Whether the line is a heading, which then labels the lines after it. */
  took(line: string, isAfterBreak: boolean) {
    if (FAREWELL.test(line)) {
      this.label = SIGNATURE;
      this.signatureLinesLeft = LINES_IN_SIGNATURE;
      return true;
    }
    if (this.label === SIGNATURE) {
      if (this.signatureLinesLeft-- > 0) return false;
      this.open('');
    }
    const isHeading = isPlainHeading(line, isAfterBreak);
    if (isHeading) this.open(nameIn(line));
    return isHeading;
  }

  /** A line that starts with `#` ends the heading above it, and may be one itself, unless it only goes on a comment. */
  takeComment(line: string, isAfterComment: boolean) {
    const level = line.search(/[^#]|$/);
    const name = (level > 1 || !isAfterComment) && isCommentHeading(line) ? nameIn(line) : '';
    if (this.section && level <= this.section.level) this.section = undefined;
    this.open(name);
    if (level > 1 && speaksForAll(name)) this.section ??= { name, level };
  }

  private open(name: string) {
    const label: Label = name ? { title: `Under "${name}"`, names: [name], kind: 'text' } : NO_HEADING;
    this.label = labelWithin(label, this.section?.name);
  }
}

const TITLE_LINK: Label = { title: 'Link under the title', names: ['link'], kind: 'text' };
const RULES: Label = { title: 'YARA rules', names: [], kind: 'text' };

const RULING = /^[-=*_~+|:.\s]{3,}$/;

/** Reads line after line, and keeps track of the heading, the table or the block that it is in. */
class Lines {
  private readonly headings = new Headings();
  private table?: Table;
  private isAfterBreak = true;
  private isAfterComment = false;
  /** What ends the comment or the YARA rule that is open. */
  private block?: { end: RegExp; readRow: (line: string) => Row };

  readRow(written: string): Row | undefined {
    const line = written.trim();
    if (!line) this.table?.expectHeader();
    const isBreak = !line || RULING.test(line);
    const row = isBreak ? undefined : (this.rowInBlock(written, line) ?? this.rowOfLine(line));
    this.isAfterBreak = isBreak;
    this.isAfterComment = line.startsWith('#');
    return row;
  }

  private rowInBlock(written: string, line: string) {
    if (!this.block && /^\/\*(?:\s|\*|$)/.test(line)) this.block = { end: /\*\//, readRow: commentRow };
    if (!this.block && YARA_RULE.test(line)) this.block = { end: YARA_END, readRow: yaraRow };
    const { block } = this;
    if (block?.end.test(written)) this.block = undefined;
    return block?.readRow(line);
  }

  private rowOfLine(line: string): Row {
    const rule = readRuleLine(line);
    if (rule) return rule;
    if (line.startsWith('|')) {
      this.table ??= new Table(this.headings.section?.name);
      return this.table.readRow(cellsOfMarkdown(line));
    }
    this.table = undefined;
    if (line.startsWith('#')) this.headings.takeComment(line, this.isAfterComment);
    if (line.startsWith('#') || COMMENT.test(line)) return commentRow(line.replace(/^\W+/, ''));
    if (this.headings.took(line, this.isAfterBreak)) return { cells: [], skipAs: HEADING, example: line };
    return { cells: [{ label: this.headings.label, text: line }] };
  }
}

const cellsOfMarkdown = (line: string) => line.replace(/^\||\|$/g, '').split(/(?<!\\)\|/);

const yaraRow = (text: string): Row => ({ cells: [{ label: RULES, text, aside: 'rule' }], skipAs: 'a line of a rule' });

/** Whether the first paragraph is only a title and a link, as where notes name their report. `URLs:` is no title. */
function opensWithLink([title = '', link = '', after]: string[]) {
  const isTitle = /^\p{L}.*[^:\s]\s*$/u.test(title) && !valuesIn(title).length && roleOf(title) !== 'typed';
  return isTitle && /^https?:\/\/\S+\s*$/.test(link) && after?.trim() === '';
}

function* readLines(lines: string[]): Generator<Row> {
  const reader = new Lines();
  const titleLinkAt = opensWithLink(lines) ? 1 : undefined;
  for (const [at, line] of lines.entries()) {
    const row = at === titleLinkAt ? { cells: [{ label: TITLE_LINK, text: line }] } : reader.readRow(line);
    if (row) yield row;
  }
}

export const PLAIN_TEXT = 'Plain text';

const LINES_SAMPLED = 500;

function detectFormat(lines: string[]) {
  for (const line of lines.slice(0, LINES_SAMPLED)) {
    const format = YARA_RULE.test(line) ? 'Detection rules' : matchRuleLine(line.trim())?.format;
    if (format) return format;
  }
  return PLAIN_TEXT;
}

export function sheetOfLines(text: string): Sheet {
  const lines = text.split('\n');
  return { format: detectFormat(lines), rows: readLines(lines), size: lines.length };
}
