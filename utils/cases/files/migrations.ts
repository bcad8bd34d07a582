// From a case as version 1.1 wrote it, in a case file or a backup. What is not converted is checked only afterwards.
import * as z from 'zod/mini';
import { fail } from '../../base/failure';
import { isAlarming, VERDICT_KINDS } from '../../formats/verdict';
import { hostStoodFor } from '../../indicators/record-key';
import { convertNote, convertVerdict } from '../../platform/storage/old-records';
import { timeSchema } from '../../sources/listing';
import { CASE_LIMITS } from '../store';
import type { RefuseAt } from './read-case';
import { checked } from './read-case';

const optionalText = z.optional(z.string());
const oldCase = z.looseObject({
  note: z.string(),
  changedAt: timeSchema,
  values: z.array(z.unknown()),
});
const oldValue = z.looseObject({
  value: z.string(),
  note: optionalText,
  /** `note` is of the wider value that it was given on. */
  verdict: z.optional(
    z
      .object({ kind: z.enum(VERDICT_KINDS), at: z.optional(timeSchema), note: optionalText })
      .check(z.refine(({ kind, at }) => kind === 'benign' || at !== undefined)),
  ),
});

/** Each value's verdict and note become its record. `own` marks the notes on a case in a backup. */
export function caseOfVersion2(json: unknown, refuseAt: RefuseAt, own: { isOwn?: true } = {}): Record<string, unknown> {
  const { note, ...about } = checked(oldCase, json, refuseAt);
  if (about.values.length > CASE_LIMITS.values) fail('too-large', 'The case', CASE_LIMITS.values, 'values');
  const values = about.values.map((each, at) => checked(oldValue, each, (path) => refuseAt(['values', at, ...path])));
  const records = values
    .filter(({ note, verdict }) => note || verdict)
    .map(({ value, note, verdict }) => ({
      value: (isAlarming(verdict?.kind) && hostStoodFor(value)) || value,
      verdicts: verdict ? [convertVerdict(verdict, {})] : [],
      notes: convertNote([note, verdict?.note].filter(Boolean).join('\n\n'), about.changedAt, {}),
    }));
  return { ...about, notes: convertNote(note, about.changedAt, own), records };
}
