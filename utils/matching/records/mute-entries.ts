// Benign is the mute list. These are the edits that a verdict makes to it, and the way back.
import { fail } from '../../base/failure';
import { withHost } from '../../indicators/canonical';
import { parseCidr } from '../../indicators/cidr';
import type { Indicator } from '../../indicators/indicator';
import { parsePattern } from '../../indicators/patterns';
import { ownProbes } from '../../sources/generations/keys';

export const muteEntryOf = ({ value }: Indicator) => parsePattern(value) ?? value;

export const newMuteEntryOf = ({ value }: Indicator) =>
  parsePattern(value) ?? fail('bad-input', 'This value cannot be muted.');

/** The same for all entries that mute the same values, such as a URL with `http` and with `https`. */
export function meaningOf(entry: string): string {
  if (entry.includes('://')) return ownProbes(withHost({ type: 'url', value: entry }))[0]?.key ?? entry;
  const range = entry.includes('/') && parseCidr(entry);
  return range ? `#${range.value}` : entry;
}

export interface MuteEdit {
  added: string[];
  /** Each with the place that it had, in rising order. */
  removed: { entry: string; place: number }[];
}

export const NO_EDIT: MuteEdit = { added: [], removed: [] };

export function adding(entries: string[], list: string[]): MuteEdit {
  const present = new Set(list);
  return { added: [...new Set(entries)].filter((entry) => !present.has(entry)), removed: [] };
}

/** Takes the entries off in any spelling. */
export function removing(entries: string[], list: string[]): MuteEdit {
  const meanings = new Set(entries.map(meaningOf));
  const removed = list.flatMap((entry, place) => (meanings.has(meaningOf(entry)) ? [{ entry, place }] : []));
  return { added: [], removed };
}

const without = (list: string[], entries: string[]) => {
  const unwanted = new Set(entries);
  return list.filter((entry) => !unwanted.has(entry));
};

const entriesIn = ({ removed }: MuteEdit) => removed.map(({ entry }) => entry);

const isEmpty = ({ added, removed }: MuteEdit) => added.length + removed.length === 0;

/** As a change of settings. An edit that does nothing spares a long list from being checked again. */
export const applied = (edit: MuteEdit, list: string[]) =>
  isEmpty(edit) ? {} : { allowlist: [...without(list, entriesIn(edit)), ...edit.added] };

/** Keeps what else has changed since. */
export function reverted(edit: MuteEdit, list: string[]) {
  if (isEmpty(edit)) return {};
  const allowlist = without(list, [...edit.added, ...entriesIn(edit)]);
  for (const { entry, place } of edit.removed) allowlist.splice(place, 0, entry);
  return { allowlist };
}
