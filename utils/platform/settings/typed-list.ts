// Entries as people type them, one to a line. The never-send list is stored while it is typed, without undoing what
// another window does to it meanwhile.

import { attempt } from '../../base/attempt';
import type { Failure } from '../../base/failure';
import { mergeLines } from '../../base/merge-edits';
import { changeSettings, checkSettings } from './store';

/** A sentence stays whole, to be refused as one, since each of its words would pass for an internal name. */
function splitAtSpaces(part: string) {
  const words = part.split(/(?<![\])])\s+(?![[(])/);
  return words.every((word) => /[.:[(]|^[\da-f]{32,}$/i.test(word)) ? words : part;
}

/** A URL may hold a comma, so a line with one is split only at a separator before a space or the end. */
export const readEntries = (text: string) =>
  text
    .split(/\r?\n/)
    .map((line) => line.replace(/(?:^|\s)#.*/, '').trim())
    .flatMap((line) => line.split(line.includes('://') ? /[,;](?:\s+|$)/ : /\s*[,;]\s*/))
    .flatMap(splitAtSpaces)
    .filter(Boolean);

const linesIn = (text: string) => text.split('\n').filter(Boolean);

/** The entries as they would be stored, or why they cannot be. */
const tidy = (text: string) => attempt(() => checkSettings({ neverSend: readEntries(text) }).neverSend ?? []);

export interface TextEdit {
  /** What was stored when the typing began. */
  original: string;
  /** The text before and after one keystroke. */
  before: string;
  after: string;
}

/** With a mistake in the text, its sound lines are added to the original and nothing is removed. */
async function linesMeant(original: string, text: string) {
  const { value, failure: mistake } = await tidy(text);
  if (value) return { lines: value };
  const outcomes = await Promise.all(linesIn(text).map(tidy));
  return { lines: [...linesIn(original), ...outcomes.flatMap((outcome) => outcome.value ?? [])], mistake };
}

/** Gives the first mistake in the text, if it has one. Edits are stored in the order in which they were made. */
export const storeTextEdit = ({ original, ...edit }: TextEdit): Promise<Failure | undefined> =>
  navigator.locks.request('text-edit', async () => {
    const [before, after] = [await linesMeant(original, edit.before), await linesMeant(original, edit.after)];
    await changeSettings(({ neverSend }) => ({ neverSend: mergeLines(before.lines, after.lines, neverSend) }));
    return after.mistake;
  });
