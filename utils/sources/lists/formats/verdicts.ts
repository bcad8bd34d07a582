// A file of a colleague's verdicts. Each is stored as a listing, with its kind in the label and its author as publisher.

import * as z from 'zod/mini';
import { fail } from '../../../base/failure';
import { parseTime } from '../../../base/time';
import { VERDICT_LABEL, VERDICTS_VERSION } from '../../../formats/own-files';
import {
  MOST_VERDICTS,
  tidyName,
  VERDICT_KINDS,
  VERDICT_LABELS,
  type Verdict,
  type VerdictKind,
} from '../../../formats/verdict';
import { readEntry } from '../../../indicators/patterns';
import type { Listing } from '../../listing';
import type { Sheet } from '../cells';
import { type Group, newGroup } from '../draft';

export type ListedVerdict = Pick<Verdict, 'kind' | 'value' | 'at' | 'name'> & { note?: string };

/** A value that a verdict can be given on. */
export const entrySchema = z.pipe(
  z.string(),
  z.transform((value, context) => {
    const entry = readEntry(value);
    if (!entry) context.issues.push({ code: 'custom', input: value });
    return entry ?? z.NEVER;
  }),
);

const name = z.nullish(z.pipe(z.string(), z.transform(tidyName)));

const time = z.pipe(z.pipe(z.union([z.string(), z.number()]), z.transform(parseTime)), z.number());

const fileSchema = z.object({
  savedBy: name,
  verdicts: z.array(
    z.object({
      value: entrySchema,
      verdict: z.enum(VERDICT_KINDS),
      author: name,
      at: z.nullish(time),
      note: z.nullish(z.string()),
    }),
  ),
});

export type VerdictFile = z.input<typeof fileSchema>;

export function sheetOfVerdicts(json: Record<string, unknown>): Sheet {
  if (Number(json.version) !== VERDICTS_VERSION)
    fail('bad-input', 'This file of verdicts is from another version of Spoor. Update Spoor and try again.');
  if (Array.isArray(json.verdicts) && json.verdicts.length > MOST_VERDICTS)
    fail('too-large', 'The file', MOST_VERDICTS, 'verdicts');
  const { data, error } = fileSchema.safeParse(json);
  if (!data) return fail('bad-input', `This file of verdicts is damaged at ${error.issues[0]?.path.join('.')}.`);
  const verdicts = data.verdicts.map(({ value, verdict, author, at, note }) => ({
    ...value,
    label: VERDICT_LABEL + verdict,
    note: note ?? undefined,
    publication: { publisher: author ?? undefined, date: at ?? undefined },
  }));
  return { format: 'Verdicts', title: `Verdicts from ${data.savedBy || 'a colleague'}`, rows: [], verdicts };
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
