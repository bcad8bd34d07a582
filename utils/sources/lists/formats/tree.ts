// JSON or XML of any shape. Each object is a row, and the path to a text is its label.

import { isObject } from '../../../base/json';
import { entryOf } from '../../../base/maps';
import { listsValues } from '../../../formats/cell-values';
import { type Cell, type Label, nameField, type Row, remarkRow, restLabel } from '../cells';
import { checkNesting } from '../limits';
import { rowsOfTable } from './table';

const NAMES_SHOWN = 3;

/** An object with more members is a table that is keyed by ids or by values. */
const MOST_FIELDS = 100;
const AN_ID = /^\d+$|\d{4}|^[\da-f-]{16,}$/i;

/** A place in the tree. Items of an array, and members that are keyed by ids, share one. */
class Path {
  readonly label: Label;
  private readonly inner = new Map<string, Path>();

  constructor(private readonly names: string[]) {
    const shown = names.slice(-NAMES_SHOWN).join('.');
    this.label = { title: shown ? `Field "${shown}"` : 'Values', names: names.toReversed(), kind: 'field' };
  }

  to(name: string): Path {
    return entryOf(this.inner, name, () => new Path([...this.names, name]));
  }
}

const isBranch = (value: unknown) => typeof value === 'object' && value !== null;

const isTable = (value: unknown): value is unknown[][] =>
  Array.isArray(value) && value.every((row) => Array.isArray(row) && !row.some(isBranch));

const isWords = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string' && !listsValues(item));

const toTexts = (row: unknown[]) => row.map((cell) => String(cell ?? ''));

const OWN_ADDRESS: Label = { title: "The list's own address", names: ['link'], kind: 'field' };

/** `{ "name": "Ours", "url": "…", "domains": […] }`. */
const describesList = (object: object) =>
  ['name', 'title', 'description'].some((key) => key in object) && Object.values(object).some(Array.isArray);

/** `{ "4411": {…}, "bad.example": {…} }`. A key that is a value joins the row that it leads to. */
function* readKeyed(key: string, value: unknown, path: Path, depth: number): Generator<Row> {
  const keyCell = { label: path.to('(indicator)').label, text: key };
  const keyCells = listsValues(key) ? [keyCell] : [];
  if (isObject(value)) return yield* readObject(value, path, depth + 1, keyCells);
  if (typeof value === 'string' && keyCells.length)
    return yield { cells: [keyCell, { label: path.to('(note)').label, text: value }] };
  if (keyCells.length) yield { cells: keyCells };
  yield* readBranch(value, path, depth + 1);
}

/** `firstCells` is given for a record, as against an object that only wraps or describes. */
function* readObject(object: object, path: Path, depth: number, firstCells?: Cell[]): Generator<Row> {
  checkNesting(depth);
  const members = Object.entries(object);
  const cells = firstCells ?? [];
  const inner: Iterable<Row>[] = [];
  const fields: Row['members'] = [];
  for (const member of members) {
    const [key, value] = member;
    if (members.length > MOST_FIELDS || AN_ID.test(key) || listsValues(key)) {
      inner.push(readKeyed(key, value, path, depth));
      continue;
    }
    fields.push(member);
    if (key === 'url' && typeof value === 'string' && !firstCells && describesList(object))
      cells.push({ label: OWN_ADDRESS, text: value });
    else if (typeof value === 'string' || value === true)
      cells.push({ label: path.to(key).label, text: String(value) });
    else if (key === 'tags' && isWords(value)) cells.push({ label: path.to(key).label, text: value.join() });
    else if (isBranch(value)) inner.push(readBranch(value, path.to(key), depth + 1));
  }
  yield { cells, skipAs: firstCells && !inner.length ? undefined : false, members: fields, isWrapper: depth === 0 };
  for (const rows of inner) yield* rows;
}

function* readBranch(value: unknown, path: Path, depth: number): Generator<Row> {
  if (typeof value === 'string') yield { cells: [{ label: path.label, text: value }], skipAs: skipOfItem(path) };
  else if (isObject(value)) yield* readObject(value, path, depth);
  else if (isTable(value)) yield* rowsOfTable(value.map(toTexts), path.label.names[0]);
  else if (Array.isArray(value)) {
    checkNesting(depth);
    for (const item of value)
      yield* isObject(item) ? readObject(item, path, depth + 1, []) : readBranch(item, path, depth + 1);
  }
}

/** Tags and the like are not rows of the list. The items of a bare array are. */
const skipOfItem = ({ label }: Path) => (label.names.length ? false : undefined);

export const rowsOfTree = (tree: unknown) => readBranch(tree, new Path([]), 0);

const REST = restLabel('Elsewhere in the file');

/** The rows that a standard's reader made, and then every other text in its file, so that no value vanishes. */
export function* withRest(rows: Iterable<Row>, tree: unknown): Generator<Row> {
  yield* rows;
  for (const { cells } of rowsOfTree(tree))
    for (const { label, text } of cells) yield remarkRow({ label: REST, text, field: nameField(label) });
}
