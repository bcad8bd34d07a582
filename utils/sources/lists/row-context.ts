// What the other cells of a row, or the rest of a line, say of its values.

import { joinParts } from '../../base/wording';
import type { CellValue } from '../../formats/cell-values';
import { type Mark, markOf, type Role } from '../../indicators/context/labels';
import { isHash } from '../../indicators/indicator';
import { looksLikeFileOrCode } from '../../indicators/lookalikes';
import type { Bucket } from './bucket';
import type { Cell, Context } from './cells';

export interface ReadCell {
  cell: Cell;
  bucket: Bucket;
  values: CellValue[];
  /** Names that are more likely files. They say nothing of their row. */
  doubts: CellValue[];
  listsValues: boolean;
  mark?: Mark;
}

function publicationIn(cells: ReadCell[]) {
  const citing = cells.find(
    ({ bucket: { role }, listsValues }) => listsValues && (role === 'reference' || role === 'link'),
  );
  const { indicator, host } = citing?.values[0]?.listed ?? {};
  return indicator?.value.startsWith('http') && indicator.type === 'url'
    ? { url: indicator.value, publisher: host?.value }
    : undefined;
}

const MOST_CELLS_IN_NOTE = 50;

export function readContext(cells: ReadCell[]): Context {
  const findText = (role: Role) => cells.find(({ bucket }) => bucket.role === role)?.cell.text.trim();
  const unnamed = cells.filter(({ bucket, listsValues, mark }) => !bucket.isNamed && !listsValues && !mark);
  const actor = findText('actor');
  const note =
    findText('note') ?? joinParts(...unnamed.slice(0, MOST_CELLS_IN_NOTE).map(({ cell }) => cell.text.trim()));
  const tags = findText('tags')
    ?.replace(/^none$/i, '')
    .replace(/\s*,\s*/g, ', ');
  return {
    note: joinParts(note, tags && `Tags: ${tags}`) || undefined,
    malware: findText('malware'),
    actor: actor ? { name: actor } : undefined,
    publication: publicationIn(cells),
    label: findText('type'),
  };
}

/** Of several marks in a row, the first of these counts. */
const PRECEDENCE: Mark[] = ['allowed', 'other-kind', 'typed', 'file-name', 'reference'];

/** A malware's name may be any word, so it marks no row. A note can only say that its row is allowed. */
const marksItsRow = ({ mark, bucket: { role } }: ReadCell) =>
  mark &&
  role !== 'malware' &&
  role !== 'actor' &&
  role !== 'tags' &&
  (role !== 'note' || mark === 'allowed' || mark === 'let-through');

/** As `TRUE` does in a column called `false_positive`. */
const isFlag = ({ cell }: ReadCell) => /^\s*(?:true|yes|y|1)\s*$/i.test(cell.text);

const saysMalicious = (read: ReadCell) =>
  read.mark === 'malicious' || (isFlag(read) && markOf(read.cell.label.names[0] ?? '') === 'malicious');

export function rowMark(cells: ReadCell[]): Mark | undefined {
  if (cells.some((read) => read.bucket.role === 'allowed' && isFlag(read))) return 'allowed';
  const marks = cells.filter(marksItsRow).map(({ mark }) => mark);
  if (marks.includes('let-through') && !cells.some(saysMalicious)) return 'allowed';
  return PRECEDENCE.find((mark) => marks.includes(mark));
}

/** `HASH  invoice.zip`, as `sha256sum` prints it. */
const isNameOfHashedFile = ({ listed: { indicator } }: CellValue, other: CellValue) =>
  indicator.type === 'domain' && isHash(other.listed.indicator) && looksLikeFileOrCode(indicator.value);

/** `a.example https://blog.example/post`. */
function isCitedFor({ listed, isDefanged, prefix }: CellValue, { listed: subject, prefix: subjectPrefix }: CellValue) {
  const isLiveLink = listed.indicator.type === 'url' && !isDefanged;
  const isElsewhere = subject.indicator.type !== 'url' && listed.host?.value !== subject.indicator.value;
  return isLiveLink && isElsewhere && prefix === subjectPrefix;
}

/** Only a pair says anything. More values on a line are a list. */
export function lineMark(value: CellValue, line: CellValue[]): Mark | undefined {
  const [first, second] = line;
  if (!first || !second || line.length > 2 || first.isMention || second.isMention) return;
  if (isNameOfHashedFile(value, value === first ? second : first)) return 'file-name';
  return value === second && isCitedFor(second, first) ? 'reference' : undefined;
}
