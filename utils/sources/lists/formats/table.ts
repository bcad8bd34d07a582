// The rows of any table, labelled by the header above them. A table may have no header, or several.

import { listsValues } from '../../../formats/cell-values';
import { namesIndicators, roleOf } from '../../../indicators/context/labels';
import { isRange } from '../../../indicators/indicator';
import { parseListedAll } from '../../../indicators/listed';
import { looksLikeFileOrCode } from '../../../indicators/lookalikes';
import { commentRow, HEADING, type Label, labelWithin, type Row } from '../cells';

/** `#4411` and `#N/A` are data. `# old.example`, `#old.example` and `#Made by hand` are comments. */
function isComment([first = '', ...others]: string[]) {
  const [, mark, rest = ''] = /^\s*(#|\/\/(?![\w-]+\.)|;|!)(.*)/s.exec(first) ?? [];
  if (mark !== '#') return mark !== undefined;
  return !/^[^\s#]+$/.test(rest) || !others.length || listsValues(rest);
}

/** A header may be written as a comment. Zeek's also has a first cell that names no column. */
function namesIn(cells: string[]) {
  const names = cells[0] === '#fields' ? cells.slice(1) : cells;
  return names.map((name) =>
    name
      .replace(/^[\s#;"*]+/, '')
      .replace(/["*]/g, '')
      .trim(),
  );
}

const KNOWN_NAME = 1000;
/** The share of a header's cells that must look like names. */
const LEAST_NAMES = 0.8;
const MOST_WORDS_IN_NAME = 4;
const LIKE_A_NAME = /^[\p{L}][\p{L}\d _()./:&'’-]{0,60}$/u;

/** A field's name, such as `host.name`, may have the shape of a domain. */
const isValue = (name: string) => listsValues(name) && !looksLikeFileOrCode(name);

const isShort = (name: string) => name.split(' ').length <= MOST_WORDS_IN_NAME;

/** How much a row is like a header: 0 if it cannot be one. A name that we know counts far more than another. */
function likeness(names: string[]) {
  const filled = names.filter(Boolean);
  const plausible = filled.filter((name) => LIKE_A_NAME.test(name));
  if (plausible.length < filled.length * LEAST_NAMES || filled.some(isValue)) return 0;
  const roles = plausible.filter(isShort).map(roleOf).filter(Boolean);
  if (filled.length < 2 && !namesIndicators(roles[0])) return 0;
  return roles.length * KNOWN_NAME + filled.length;
}

/** A quick way to pass over most rows. */
const isPlainlyData = (cell: string) => /^\W?\d|:\/\/|[\da-f]{32}/.test(cell);

const FIRST = /^(?:start|first|from|begin)|(?:start|first|from)$/i;
const LAST = /^(?:end|last|to)|(?:end|last|to)$/i;
const QUAD_OR_IPV6 = /^\s*(?:\d+\.\d+\.\d+\.\d+|[\da-f]*:[\da-f]*:[\da-f:]*)\s*$/i;

const columnLabel = (column: number, name?: string): Label => ({
  title: name ? `Column "${name}"` : `Column ${column + 1}`,
  names: name ? [name] : [],
  kind: 'field',
});

export class Table {
  private names: string[] = [];
  private labels: Label[] = [];
  private headerLikeness = 0;
  private hasData = false;

  /** `outer` is the heading or the field that holds the table. `columns` says which they are, if some were left out. */
  constructor(
    private readonly outer?: string,
    private readonly columns?: number[],
  ) {}

  /** The next row may be the header of another table. If it is none, the columns keep their names. */
  expectHeader() {
    this.hasData = false;
    this.headerLikeness = 0;
  }

  readRow(cells: string[]): Row {
    if (this.tookAsHeader(cells) || isComment(cells))
      return { ...commentRow(cells.join(' ')), isHeader: !isComment(cells) };
    this.hasData ||= cells.some(listsValues);
    const isTitle = !this.hasData && !this.names.length && cells.filter(Boolean).length === 1;
    return {
      cells: this.withRanges(cells).map((text, column) => ({ label: this.labelColumn(column), text })),
      skipAs: isTitle ? HEADING : undefined,
    };
  }

  /** Above the data, the likeliest row is the header. Further down it takes more, since a row may only be a bad one. */
  private tookAsHeader(cells: string[]) {
    if (this.hasData && cells.some(isPlainlyData)) return false;
    const names = namesIn(cells);
    const own = likeness(names);
    if (own < KNOWN_NAME && isComment(cells)) return false;
    const isFirstOfKnownNames = this.headerLikeness < KNOWN_NAME && names.some((name) => roleOf(name) === 'main');
    const isHeader = this.hasData
      ? own >= 2 * KNOWN_NAME || (own > 0 && isFirstOfKnownNames)
      : own > this.headerLikeness;
    if (!isHeader) return false;
    this.names = names;
    this.labels = [];
    this.headerLikeness = own;
    return true;
  }

  private labelColumn(column: number): Label {
    this.labels[column] ??= labelWithin(columnLabel(this.columns?.[column] ?? column, this.names[column]), this.outer);
    return this.labels[column];
  }

  /** Two addresses side by side are one range if their columns say so, or if they span exactly one block. */
  private withRanges(cells: string[]): string[] {
    const at = cells.findIndex((cell, at) => QUAD_OR_IPV6.test(cell) && QUAD_OR_IPV6.test(cells[at + 1] ?? ''));
    if (at < 0) return cells;
    const range = `${cells[at]?.trim()}-${cells[at + 1]?.trim()}`;
    const blocks = parseListedAll(range).map(({ indicator }) => indicator);
    const isNamedSo = FIRST.test(this.names[at] ?? '') && LAST.test(this.names[at + 1] ?? '');
    const isOneBlock = blocks.length === 1 && blocks.every(isRange) && /[.:]0*-.*(?:255|ff)$/i.test(range);
    return (isNamedSo && blocks.length) || isOneBlock ? cells.toSpliced(at, 2, range, '') : cells;
  }
}

export function* rowsOfTable(rows: Iterable<string[]>, outer?: string, columns?: number[]): Generator<Row> {
  const table = new Table(outer, columns);
  for (const cells of rows) yield table.readRow(cells);
}
