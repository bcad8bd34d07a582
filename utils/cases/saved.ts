// Who saved a case file or a backup, and when. It tells a colleague which of that person's files is the latest.

import * as z from 'zod/mini';
import { findAuthor } from '../matching/records/store';
import { Store, type Transaction } from '../platform/storage/store';
import { timeSchema } from '../sources/listing';

export const savedSchema = z.object({
  /** The profile. */
  by: z.string(),
  at: timeSchema,
  /** The profiles whose backups it has restored, and when each was made. It speaks for what they had said by then. */
  formerly: z.optional(z.record(z.string(), timeSchema)),
});

export type Saved = z.infer<typeof savedSchema>;

const formerProfiles = new Store<'formerly', Record<string, number>>('state');

export const savedNow = async (): Promise<Saved> => ({
  by: (await findAuthor()) ?? '',
  at: Date.now(),
  formerly: await formerProfiles.get('formerly'),
});

/** The transaction is on `RECORD_STORES`. */
export async function succeed({ by, at, formerly }: Saved, transaction: Transaction) {
  const profiles = new Map(Object.entries((await formerProfiles.get('formerly', transaction)) ?? {}));
  for (const [profile, until] of Object.entries({ ...formerly, [by]: at }))
    profiles.set(profile, Math.max(until, profiles.get(profile) ?? 0));
  await formerProfiles.put('formerly', Object.fromEntries(profiles), transaction);
}
