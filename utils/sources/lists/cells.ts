// What every format turns a file into. A format says where each text stands, and leaves the judging to `decide.ts`.

import type { Skipped } from '../../formats/unread';
import { roleOfPlace } from '../../indicators/context/labels';
import type { Listing } from '../listing';
import type { Reason } from './limits';

/** Where a text stands: a column, a JSON path, an XML element or a heading. */
export interface Label {
  /** As the preview shows it. Labels with the same title are one. */
  title: string;
  /** What the file calls it, and then what it calls the places that hold it, the nearest first. */
  names: string[];
  /**
   * `text` is lines that a person wrote, and `field` a place in a record. `stated` is where a standard puts its
   * indicators, and `rest` is the remainder of such a file or of a workbook.
   */
  kind: 'text' | 'field' | 'stated' | 'rest';
}

export interface Cell {
  label: Label;
  text: string;
  /** What the file calls its place, if the label does not say. */
  field?: string;
  /** Set if the format itself says that this is no indicator. */
  aside?: Reason;
}

export type Context = Omit<Listing, 'indicator' | 'host'>;

export interface Row {
  cells: Cell[];
  /** Without it, the context is taken from the row's other cells. */
  context?: Context;
  /** How the row is counted if it holds no value, or `false` if it is only structure. */
  skipAs?: string | false;
  isHeader?: boolean;
  /** Of a row that is an object: all of its members, but for those of a table that is keyed by ids or values. */
  members?: [name: string, value: unknown][];
  /** It is an object that only wraps or describes the records. */
  isWrapper?: boolean;
  /** What is shown of it then, in place of its cells. */
  example?: string;
}

/** A file, or a sheet of a workbook. */
export interface Sheet {
  format: string;
  /** Set if the file has several. */
  name?: string;
  rows: Iterable<Row>;
  /** About how many rows there are, if that is known before they are read. */
  size?: number;
  /** What the format could not turn into rows. */
  skipped?: Skipped;
  /** The file says that its values are harmless. */
  isHarmless?: boolean;
  /** What a file of verdicts has in place of rows. */
  verdicts?: Listing[];
  savedAt?: number;
  /** The name that the file gives itself. */
  title?: string;
  /** When the first of its current indicators expires. */
  firstExpiry?: number;
}

export const HEADING = 'a heading or a comment';
export const REVOKED = 'a revoked indicator with no value';
export const UNMATCHED_TYPE = 'a type that Spoor does not match';

export const stated = (title: string): Label => ({ title, names: [], kind: 'stated' });

export const restLabel = (title: string): Label => ({ title, names: [], kind: 'rest' });

/** A text that stands outside a file's rows, so that one with no value is not counted as skipped. */
export const remarkRow = (cell: Cell): Row => ({ cells: [cell], skipAs: false });

const COMMENTS: Label = { title: 'Comments', names: [], kind: 'text' };

export const commentRow = (text: string): Row => ({
  cells: [{ label: COMMENTS, text, aside: 'comment' }],
  skipAs: HEADING,
});

function* chain(...parts: Iterable<Row>[]) {
  for (const part of parts) yield* part;
}

export const withRows = (sheet: Sheet, more: Iterable<Row>): Sheet => ({ ...sheet, rows: chain(sheet.rows, more) });

/** What the file calls a place, with the name around that. */
export const nameField = ({ names }: Label) => (names[1] ? `${names[0]} ${names[1]}` : names[0]);

/** Whether a name such as `References` or `Allowlist` speaks for all that is under it. */
export const speaksForAll = (name: string) => roleOfPlace(['', name]) !== undefined;

/** `Column "URL"` under such a name is another label than `Column "URL"` elsewhere in the file. */
export function labelWithin(label: Label, outer = ''): Label {
  if (!speaksForAll(outer)) return label;
  return { ...label, title: `${label.title} in "${outer}"`, names: [label.names[0] ?? '', outer] };
}
