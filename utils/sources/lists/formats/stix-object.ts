// The members of a STIX object that Spoor reads, whatever its type.

import * as z from 'zod/mini';
import { flag, rows, text, texts, time } from '../../../formats/fields';

export const stixObject = z.object({
  type: text,
  id: text,
  modified: time,
  name: text,
  description: text,
  pattern: text,
  pattern_type: text,
  indicator_types: texts,
  labels: texts,
  revoked: flag,
  object_marking_refs: texts,
  valid_until: time,
  value: text,
  hashes: z.catch(z.record(z.string(), text), {}),
  // These say whose an indicator is.
  aliases: texts,
  published: time,
  created_by_ref: text,
  object_refs: texts,
  external_references: rows(z.object({ url: text })),
  relationship_type: text,
  source_ref: text,
  target_ref: text,
});

export type StixObject = z.infer<typeof stixObject>;
