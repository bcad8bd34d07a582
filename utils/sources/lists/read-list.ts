// From a file to a draft: unpack it, turn each part into labelled cells, read the cells, and decide.

import { fail } from '../../base/failure';
import { inSlices } from '../../base/slices';
import { noteSkipped } from '../../formats/unread';
import { LOST_CHARACTER } from '../../indicators/text';
import { HEADING, type Sheet } from './cells';
import { type Draft, sortIntoGroups } from './draft';
import { sheetOfText } from './formats/detect';
import { groupsOfVerdicts } from './formats/verdicts';
import { checkSize } from './limits';
import { markingIn, stricter } from './marking';
import { Tally } from './tally';
import { unpackFile } from './unpack';

export interface Progress {
  done: number;
  /** Absent while it is not known. */
  total?: number;
}

interface ReadingOptions {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
  /** Otherwise a file with no value is refused. */
  mayBeEmpty?: boolean;
}

const ROWS_PER_STEP = 200;
const ROWS_PER_REPORT = 20_000;

function* readSheets(sheets: Sheet[], { onProgress }: ReadingOptions): Generator<void, Draft> {
  const tally = new Tally();
  const total = sheets.every(({ size }) => size) ? sheets.reduce((sum, { size = 0 }) => sum + size, 0) : undefined;
  let done = 0;
  let hasLostCharacters = false;
  for (const sheet of sheets) {
    for (const row of sheet.rows) {
      tally.add(row, sheet);
      hasLostCharacters ||= row.cells.some(({ text }) => text.includes(LOST_CHARACTER));
      if (++done % ROWS_PER_REPORT === 0) onProgress?.({ done, total });
      if (done % ROWS_PER_STEP === 0) yield;
    }
    for (const [reason, { count, example }] of Object.entries(sheet.skipped ?? {}))
      noteSkipped(tally.skipped, reason, example, count);
  }
  const expiries = sheets.flatMap(({ firstExpiry }) => firstExpiry ?? []);
  const groups = sortIntoGroups(tally.buckets.all);
  const hasVerdicts = sheets.some(({ verdicts }) => verdicts);
  if (hasVerdicts && groups.length > 0)
    fail('bad-input', 'This archive has a file of verdicts among other lists. Import that file by itself.');
  return {
    format: [...new Set(sheets.map(({ format }) => format))].join(', '),
    groups: hasVerdicts ? groupsOfVerdicts(sheets.flatMap(({ verdicts = [] }) => verdicts)) : groups,
    ...(hasVerdicts && { hasVerdicts, savedAt: sheets[0]?.savedAt }),
    skipped: tally.skipped,
    hasLostCharacters,
    surroundings: tally.surroundings.finish(),
    isHarmless: sheets.every(({ isHarmless }) => isHarmless) || undefined,
    title: sheets.length === 1 ? sheets[0]?.title : undefined,
    marking: sheets.map(({ name = '' }) => markingIn(name.replace(/[./]/g, ' '))).reduce(stricter, tally.marking),
    firstExpiry: expiries.length ? Math.min(...expiries) : undefined,
  };
}

async function makeDraft(sheets: Sheet[], options: ReadingOptions): Promise<Draft> {
  const draft = await inSlices(readSheets(sheets, options), options.signal);
  if (draft.groups.length || options.mayBeEmpty) return draft;
  const [reason, first] = Object.entries(draft.skipped).find(([reason]) => reason !== HEADING) ?? [];
  const cause = first?.example ? ` For example, "${first.example}" is ${reason}.` : '';
  return fail('no-values', cause);
}

export async function readListText(text: string, options: ReadingOptions = {}): Promise<Draft> {
  checkSize('The text', text.length);
  return makeDraft([await sheetOfText(text)], options);
}

export const readListFile = async (file: Blob, options: ReadingOptions = {}) =>
  makeDraft(await unpackFile(file), options);
