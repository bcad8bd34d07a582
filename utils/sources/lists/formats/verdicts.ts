// A file of a colleague's verdicts. Each is stored as a listing, with its kind in the label and its author as publisher.

import * as z from 'zod/mini';
import { fail } from '../../../base/failure';
import { parseTime } from '../../../base/time';
import { VERDICT_LABEL, VERDICTS_VERSION } from '../../../formats/own-files';
import {
  isAlarming,
  MOST_VERDICTS,
  tidyName,
  VERDICT_KINDS,
  VERDICT_LABELS,
  type Verdict,
  type VerdictKind,
} from '../../../formats/verdict';
import { parsePattern, readEntry, withoutWildcard } from '../../../indicators/patterns';
import { hostStoodFor } from '../../../indicators/record-key';
import type { Listing } from '../../listing';
import type { Sheet } from '../cells';
import { type Group, newGroup } from '../draft';

export type ListedVerdict = Pick<Verdict, 'kind' | 'value' | 'at' | 'name'> & { note?: string };

const name = z.nullish(z.pipe(z.string(), z.transform(tidyName)));

const time = z.pipe(z.pipe(z.union([z.string(), z.number()]), z.transform(parseTime)), z.number());

const fileSchema = z.object({
  /** The id of the profile that saved it. */
  profile: z.nullish(z.string()),
  savedBy: name,
  savedAt: z.nullish(time),
  verdicts: z.array(
    z.object({
      value: z.pipe(z.pipe(z.string(), z.transform(parsePattern)), z.string()),
      verdict: z.enum(VERDICT_KINDS),
      author: name,
      at: z.nullish(time),
      note: z.nullish(z.string()),
    }),
  ),
});

export type VerdictFile = z.input<typeof fileSchema>;

const refuseDamaged = (path: PropertyKey[] = []) =>
  fail('bad-input', `This file of verdicts is damaged at ${path.join('.')}.`);

export function sheetOfVerdicts(json: Record<string, unknown>): Sheet {
  if (Number(json.version) !== VERDICTS_VERSION)
    fail('bad-input', 'This file of verdicts is from another version of Spoor. Update Spoor and try again.');
  if (Array.isArray(json.verdicts) && json.verdicts.length > MOST_VERDICTS)
    fail('too-large', 'The file', MOST_VERDICTS, 'verdicts');
  const { data, error } = fileSchema.safeParse(json);
  if (!data) return refuseDamaged(error.issues[0]?.path);
  const verdicts = data.verdicts.map(({ value, verdict, author, at, note }, place) => ({
    ...(readEntry(isAlarming(verdict) ? (hostStoodFor(value) ?? withoutWildcard(value)) : value) ??
      refuseDamaged(['verdicts', place, 'value'])),
    label: VERDICT_LABEL + verdict,
    note: note ?? undefined,
    publication: { publisher: author ?? undefined, date: at ?? undefined },
  }));
  // An import replaces the list of the same name, so two people must not share one.
  const sender = data.savedBy || (data.profile && `a colleague (${tidyName(data.profile).slice(0, 4)})`);
  return {
    format: 'Verdicts',
    title: sender ? `Verdicts from ${sender}` : undefined,
    rows: [],
    verdicts,
    savedAt: data.savedAt ?? undefined,
  };
}

export const verdictOfListing = ({ indicator, label = '', publication, note }: Listing): ListedVerdict => ({
  value: indicator.value,
  kind: label.slice(VERDICT_LABEL.length) as VerdictKind,
  at: publication?.date,
  name: publication?.publisher,
  note,
});

/** One for each kind, so that a user can take a team's Malicious without its Benign. */
export const groupsOfVerdicts = (listings: Listing[]): Group[] =>
  VERDICT_KINDS.map((kind) => ({
    ...newGroup(VERDICT_LABELS[kind]),
    listings: listings.filter(({ label }) => label === VERDICT_LABEL + kind),
  })).filter((group) => group.listings.length > 0);
