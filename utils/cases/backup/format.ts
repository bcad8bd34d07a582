// The user's own data as one file: settings, lists, notes, verdicts and cases. Never a secret.

import * as z from 'zod/mini';
import { isObject } from '../../base/json';
import { climb, latestVersion } from '../../base/ladder';
import { BACKUP_FORMAT, fileChecks } from '../../formats/own-files';
import { readEntry } from '../../indicators/patterns';
import { checkSettings } from '../../platform/settings/store';
import { actorSchema, publicationSchema, timeSchema } from '../../sources/listing';
import { subscriptionSchema } from '../../sources/subscriptions/subscription';
import { listingShape, readWith, recordSchema } from '../files/record';
import { savedSchema } from '../saved';
import { BACKUP_MIGRATIONS, refuseDamaged } from './migrations';

export const BACKUP_VERSION = latestVersion(BACKUP_MIGRATIONS);

/** In a list, a publication or an actor is written out once. After that it is a number: 0 for the list's first. */
export const listingSchema = z.object({
  ...listingShape,
  // A list of verdicts may also have a pattern.
  value: readWith(readEntry),
  publication: z.optional(z.union([z.int(), publicationSchema])),
  actor: z.optional(z.union([z.int(), actorSchema])),
});

/** All but the lists' listings, which are checked one by one as they stream by. `readCase` checks each case. */
const outlineSchema = z.object({
  saved: z.optional(savedSchema),
  settings: z.record(z.string(), z.unknown()),
  temporaryKeys: z.optional(z.boolean()),
  lists: z.array(
    z.object({
      id: z.string().check(z.startsWith('list:')),
      name: z.string(),
      enabled: z.boolean(),
      private: z.boolean(),
      harmless: z.optional(z.boolean()),
      subscription: z.optional(subscriptionSchema),
      storedAt: timeSchema,
      listings: z.array(z.never()),
    }),
  ),
  records: z.array(recordSchema),
  seen: z.optional(z.array(z.tuple([z.number(), z.array(z.number()), z.optional(z.number())]))),
  cases: z.array(z.unknown()),
});

export const { checkVersion, refuseSyntax } = fileChecks(BACKUP_FORMAT, 'backup', BACKUP_VERSION, refuseDamaged);

/** The outline of a backup of any released version, in the shape of the latest and checked whole. */
export function readOutline(json: unknown) {
  const top = isObject(json) ? json : {};
  const { data, error } = outlineSchema.safeParse(climb(BACKUP_MIGRATIONS, checkVersion(top), top));
  return data ? { ...data, settings: checkSettings(data.settings) } : refuseDamaged(error.issues[0]?.path);
}
