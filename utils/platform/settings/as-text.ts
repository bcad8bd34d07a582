// The settings that are edited as lines of text. Each is stored while it is typed, without undoing what another window
// does to it meanwhile.

import { attempt } from '../../base/attempt';
import type { Failure } from '../../base/failure';
import { mergeLines } from '../../base/merge-edits';
import type { Settings } from './schema';
import { changeSettings, checkSettings } from './store';

const uncommentedLines = (text: string) =>
  text
    .split(/\r?\n/)
    .map((line) => line.replace(/(?:^|\s)#.*/, '').trim())
    .filter(Boolean);

const patterns = {
  // A URL's own final comma would be read back as a separator. So it gets a real one after it.
  write: (entries: string[]) => entries.map((entry) => entry.replace(/[,;]$/, '$&,')).join('\n'),
  // A URL may hold a comma, and a defanged name spaces, so a line is split only at a separator before a space or the end.
  read: (text: string) =>
    uncommentedLines(text).flatMap((line) =>
      line.split(line.includes('://') ? /[,;]?\s+|[,;]$/ : /\s*[,;]\s*|(?<![\])])\s+(?![[(])/).filter(Boolean),
    ),
};

export const readPatterns = patterns.read;

export const AS_TEXT = {
  neverSend: patterns,
  trustedSites: patterns,
  siteModes: {
    write: (modes: Settings['siteModes']) =>
      Object.entries(modes)
        .map((entry) => entry.join(' '))
        .join('\n'),
    read: (text: string) =>
      Object.fromEntries(uncommentedLines(text).map((line) => line.toLowerCase().split(/:?[\s=,]+/, 2))),
  },
  queryFields: {
    write: (lines: Settings['queryFields']) =>
      Object.entries(lines)
        .map(([name, fields]) => `${name}: ${fields.join(', ')}`.trim())
        .join('\n'),
    read: (text: string) =>
      Object.fromEntries(
        uncommentedLines(text).map((line) => {
          const [name = '', ...fields] = line.split(/[\s:=,;]+/).filter(Boolean);
          return [name.toLowerCase(), fields];
        }),
      ),
  },
  links: {
    write: (links: Settings['links']) =>
      links.map(({ name, kind, template }) => `${name} | ${kind} | ${template}`).join('\n'),
    read: (text: string) =>
      uncommentedLines(text).map((line) => {
        const [name, kind = '', ...template] = line.split('|').map((part) => part.trim());
        return { name, kind: kind.toLowerCase(), template: template.join('|') };
      }),
  },
};

export type TextSettingName = keyof typeof AS_TEXT;

const linesIn = (text: string) => text.split('\n').filter(Boolean);

export const textOfSetting = (name: TextSettingName, settings: Partial<Settings>) =>
  AS_TEXT[name].write(settings[name] as never);

/** The text as it would be stored, or why it cannot be. */
const tidy = (name: TextSettingName, text: string) =>
  attempt(() => linesIn(textOfSetting(name, checkSettings({ [name]: AS_TEXT[name].read(text) }))));

export interface TextEdit {
  name: TextSettingName;
  /** What was stored when the typing began. */
  original: string;
  /** The text before and after one keystroke. */
  before: string;
  after: string;
}

/** With a mistake in the text, its sound lines are added to the original and nothing is removed. */
async function linesMeant({ name, original }: TextEdit, text: string) {
  const { value, failure: mistake } = await tidy(name, text);
  if (value) return { lines: value };
  const outcomes = await Promise.all(linesIn(text).map((line) => tidy(name, line)));
  return { lines: [...linesIn(original), ...outcomes.flatMap((outcome) => outcome.value ?? [])], mistake };
}

/** Gives the first mistake in the text, if it has one. Edits are stored in the order in which they were made. */
export const storeTextEdit = (edit: TextEdit): Promise<Failure | undefined> =>
  navigator.locks.request('text-edit', async () => {
    const { name } = edit;
    const [before, after] = [await linesMeant(edit, edit.before), await linesMeant(edit, edit.after)];
    await changeSettings((current) => {
      const merged = mergeLines(before.lines, after.lines, linesIn(textOfSetting(name, current)));
      return { [name]: AS_TEXT[name].read(merged.join('\n')) };
    });
    return after.mistake;
  });
