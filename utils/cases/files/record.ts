// A case as a case file and a backup spell it. It has only what cannot be worked out again.

import * as z from 'zod/mini';
import { isWebAddress } from '../../base/uri';
import { mailFactsSchema } from '../../formats/mail-facts';
import type { Canonical } from '../../indicators/canonical';
import { canonicalOrRange } from '../../indicators/cidr';
import { parsePattern } from '../../indicators/patterns';
import { givenVerdictSchema, noteSchema } from '../../matching/records/statements';
import { SECTIONS } from '../../providers/sections/enrichment';
import { actorSchema, publicationSchema, timeSchema } from '../../sources/listing';
import { savedSchema } from '../saved';
import { CASE_LIMITS, KEPT_FAILURE_KINDS } from '../store';

const text = z.optional(z.string());
const count = z.int().check(z.gte(0));

/** A text that `read` makes a value of. */
export const readWith = (read: (text: string) => Canonical | undefined) =>
  z.pipe(
    z.string(),
    z.transform((value, context) => {
      const parsed = read(value);
      if (!parsed) context.issues.push({ code: 'custom', input: value });
      return parsed ?? z.NEVER;
    }),
  );

const indicatorSchema = readWith(canonicalOrRange);

/** No indicator, but it can be looked up and given a note. */
const internalName = z.pipe(
  z.string().check(z.regex(/^[\w.-]+$/)),
  z.transform((value) => ({ indicator: { type: 'domain' as const, value } })),
);

export const valueSchema = z.union([indicatorSchema, internalName]);

export const listingShape = {
  value: indicatorSchema,
  port: z.optional(z.int().check(z.gte(0), z.lte(65_535))),
  malware: text,
  label: text,
  note: text,
};

const keptListing = z.object({
  ...listingShape,
  publication: z.optional(publicationSchema),
  actor: z.optional(actorSchema),
  reason: z.enum(['exact', 'query', 'host', 'parent', 'range', 'related']),
  source: z.object({
    kind: z.enum(['feed', 'list']),
    name: z.string(),
    private: z.optional(z.boolean()),
    sample: z.optional(z.boolean()),
  }),
});

const placeText = z.optional(z.string().check(z.maxLength(CASE_LIMITS.place)));

export const caseValueSchema = z.object({
  value: valueSchema,
  addedAt: timeSchema,
  foundIn: z.array(z.object({ title: placeText, url: placeText })).check(z.maxLength(CASE_LIMITS.places)),
  listings: z.array(keptListing).check(z.maxLength(CASE_LIMITS.listings)),
  unkeptListings: z.optional(count),
  isUnchecked: z.optional(z.boolean()),
  failures: z.optional(
    z.array(
      z.object({
        provider: z.string(),
        isExact: z.optional(z.boolean()),
        at: timeSchema,
        kind: z.enum(KEPT_FAILURE_KINDS),
        message: z.string(),
      }),
    ),
  ),
});

export const recordSchema = z.object({
  value: z.string().check(z.refine((value) => parsePattern(value) === value || valueSchema.safeParse(value).success)),
  verdicts: z.array(givenVerdictSchema),
  notes: z.array(noteSchema),
});

const some = <Example extends z.ZodMiniType>(example: Example) => z.object({ count, examples: z.array(example) });

const changedFields = z.array(z.object({ name: z.string(), before: z.string(), after: z.string() }));

const changedRow = z.object({ title: z.string(), fields: changedFields });

/** They are against the reply before, which a case may not have kept. */
export const differencesSchema = z.object({
  since: timeSchema,
  until: timeSchema,
  sections: z.array(
    z.object({
      section: z.enum(SECTIONS),
      added: some(z.string()),
      removed: some(z.string()),
      changed: some(changedRow),
    }),
  ),
  facts: z.optional(changedFields),
  uncompared: z.optional(z.array(z.enum(SECTIONS))),
});

const address = z.string().check(z.refine((written) => isWebAddress(written) && URL.canParse(written)));

const reply = z.object({
  at: timeSchema,
  /** The origin that was asked. */
  address: z.optional(address),
  server: text,
  sample: z.boolean(),
  raw: text,
  differences: z.optional(differencesSchema),
  changes: z.optional(count),
});

export const evidenceSchema = z.object({
  provider: z.string(),
  question: valueSchema,
  latest: reply,
  first: z.optional(reply),
});

/** Its values and answers are checked one by one, so that a large case is no long task. */
export const caseOutlineSchema = z.object({
  id: z.guid(),
  name: z.string().check(z.trim(), z.minLength(1), z.maxLength(CASE_LIMITS.name)),
  notes: z.array(noteSchema),
  createdAt: timeSchema,
  changedAt: timeSchema,
  sample: z.optional(z.boolean()),
  state: z.optional(z.extend(z.pick(noteSchema, { at: true, name: true, isOwn: true }), { isClosed: z.boolean() })),
  mails: z.optional(z.array(mailFactsSchema).check(z.maxLength(CASE_LIMITS.mails))),
  values: z.array(z.unknown()),
  answers: z.array(z.unknown()),
  /** A backup has all records in a member of its own. */
  records: z.optional(z.array(z.unknown())),
  /** Only a case file has this. */
  saved: z.optional(savedSchema),
  /** Only a backup has these two. */
  opened: z.optional(z.array(savedSchema)),
  hasPins: z.optional(z.boolean()),
});

export type WrittenValue = z.input<typeof caseValueSchema>;
export type WrittenEvidence = z.input<typeof evidenceSchema>;
