// Text of any other kind: a value on each line, a researcher's notes, Markdown, or lines of rules.

import { valuesIn } from '../../../formats/cell-values';
import { COMMENT, matchRuleLine, YARA_END, YARA_RULE } from '../../../formats/rule-syntax';
import { roleOf } from '../../../indicators/context/labels';
import { commentRow, HEADING, type Label, type Row, type Sheet } from '../cells';
import { Headings } from './headings';
import { readRuleLine } from './rule-lines';
import { Table } from './table';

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
