// From a case as version 1.1 wrote it, in a case file or a backup. What is not converted is checked only afterwards.

import * as z from 'zod/mini';
import { fail } from '../../base/failure';
import { isAlarming, VERDICT_KINDS } from '../../formats/verdict';
import { hostStoodFor } from '../../indicators/record-key';
import { refang } from '../../indicators/refang';
import {
  askedOfRegistry,
  convertNote,
  convertRegistration,
  convertVerdict,
  countOldChanges,
} from '../../platform/storage/old-shapes';
import { timeSchema } from '../../sources/listing';
import { CASE_LIMITS } from '../store';
import { checked, type RefuseAt } from './read-case';
import { differencesSchema, valueSchema } from './record';

const optionalText = z.optional(z.string());
const oldCase = z.looseObject({
  note: z.string(),
  changedAt: timeSchema,
  values: z.array(z.unknown()),
  hosts: z.array(z.unknown()),
});

const oldReply = z.looseObject({
  at: timeSchema,
  serviceAddress: optionalText,
  differences: z.optional(differencesSchema),
});
const oldRegistration = z.looseObject({ at: timeSchema, record: z.optional(z.looseObject({})) });
const oldHost = z.object({
  host: valueSchema,
  result: z.optional(z.object({ origin: z.string(), latest: oldReply, first: z.optional(oldReply) })),
  answer: z.optional(oldRegistration),
  firstAnswer: z.optional(oldRegistration),
  hasAnswerChanged: z.optional(z.boolean()),
});

function answersOfHost({ host, result, answer, firstAnswer, hasAnswerChanged }: z.infer<typeof oldHost>) {
  const convert = (reply: z.infer<typeof oldReply>) => ({ ...reply, address: reply.serviceAddress ?? result?.origin });
  const ofService = result && {
    provider: 'service',
    question: host.indicator.value,
    latest: { ...convert(result.latest), changes: countOldChanges(result.latest) },
    first: result.first && convert(result.first),
  };
  const ofRegistry = answer && {
    provider: 'rdap',
    question: askedOfRegistry(host.indicator).value,
    latest: { ...convertRegistration(answer), changes: Number(Boolean(hasAnswerChanged)) },
    first: firstAnswer && convertRegistration(firstAnswer),
  };
  return [ofService, ofRegistry].filter(Boolean);
}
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

/** The note on a wider value starts with that value's name, defanged. */
const WIDER_NOTE = /^On (\S+): (.*)$/s;

/** Malicious or Suspicious on a URL with no path is on its host, but the note is not. */
function recordsOfValue({ value, note = '', verdict }: z.infer<typeof oldValue>, at: number) {
  const noted = { value, verdicts: [], notes: convertNote(note, at, {}) };
  if (!verdict) return note ? [noted] : [];
  const [, wider, reason = verdict.note ?? ''] = WIDER_NOTE.exec(verdict.note ?? '') ?? [];
  const given = wider ? { givenOn: refang(wider).text } : {};
  const judged = {
    value: (isAlarming(verdict.kind) && hostStoodFor(value)) || value,
    verdicts: [{ ...convertVerdict(verdict, {}), ...given }],
    notes: convertNote(reason, at, {}).map((each) => ({ ...each, ...given })),
  };
  return [noted, judged];
}

/** Each value's verdict and note become its record, and each host's evidence its answers. `own` marks the notes on a case in a backup. */
export function caseOfVersion2(json: unknown, refuseAt: RefuseAt, own: { isOwn?: true } = {}): Record<string, unknown> {
  const { note, hosts, ...about } = checked(oldCase, json, refuseAt);
  if (Math.max(about.values.length, hosts.length) > CASE_LIMITS.values)
    fail('too-large', 'The case', CASE_LIMITS.values, 'values');
  const values = about.values.map((each, at) => checked(oldValue, each, (path) => refuseAt(['values', at, ...path])));
  const records = values.flatMap((each) => recordsOfValue(each, about.changedAt));
  const answers = hosts.flatMap((each, at) =>
    answersOfHost(checked(oldHost, each, (path) => refuseAt(['hosts', at, ...path]))),
  );
  return { ...about, notes: convertNote(note, about.changedAt, own), records, answers };
}
