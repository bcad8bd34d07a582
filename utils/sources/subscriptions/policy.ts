// The subscriptions that an administrator's policy names.

import * as z from 'zod/mini';
import { attempt } from '../../base/attempt';
import { fail } from '../../base/failure';
import { fingerprint } from '../../base/hash';
import { MASK } from '../../platform/secrets/hide';
import { policySubscriptions } from '../../platform/settings/policy';
import type { List } from '../source';
import { hasCredentials, partSecrets } from './address';
import { withoutKeys } from './mask';
import { loadSecret, type Secret } from './secrets';
import { DEFAULT_HOURS, refreshHours, type Subscription } from './subscription';

const entrySchema = z.object({
  name: z.string().check(z.minLength(1)),
  address: z.string(),
  header: z.optional(z.string()),
  secret: z.optional(z.string()),
  taxii: z.optional(z.boolean()),
  hours: z.optional(refreshHours),
  private: z.optional(z.boolean()),
  harmless: z.optional(z.boolean()),
});

export interface Pushed extends Pick<List, 'id' | 'name' | 'harmless'> {
  /** Absent if the policy leaves it to the list's marking. */
  private?: boolean;
  subscription: Subscription;
  secret: Secret;
}

function readEntry(json: unknown): Pushed {
  const { data, error } = entrySchema.safeParse(json);
  if (!data) return fail('bad-input', `Its "${error.issues[0]?.path.join('.') || 'name'}" is missing or not valid.`);
  const credentials = data.header || data.secret ? { header: data.header ?? '', value: data.secret ?? '' } : undefined;
  const { secret, ...shown } = partSecrets(data.address, credentials);
  const keyless = withoutKeys(secret.address ?? shown.address);
  return {
    // A new key in the address is still the same list.
    id: `list:policy-${fingerprint(`${data.name}\n${keyless}`)}`,
    name: data.name,
    private: data.private ?? (hasCredentials({ ...shown, address: keyless }) || undefined),
    harmless: data.harmless,
    subscription: { ...shown, isTaxii: data.taxii, hours: data.hours ?? DEFAULT_HOURS },
    secret,
  };
}

/** Nothing until the browser has given the policy. A bad entry costs only itself. */
export async function loadPushed(): Promise<{ pushed: Pushed[]; problems: string[] } | undefined> {
  const entries = await policySubscriptions.get();
  if (!entries) return;
  const outcomes = await Promise.all(entries.map((entry) => attempt(() => readEntry(entry))));
  return {
    pushed: outcomes.flatMap(({ value }) => value ?? []),
    problems: outcomes.flatMap(({ failure }, at) => (failure ? `Subscription ${at + 1}: ${failure.message}` : [])),
  };
}

export const hasSecretInPolicy = ({ isManaged, subscription }: List) =>
  Boolean(isManaged && (subscription?.header || subscription?.address.includes(MASK)));

/** A policy's secrets stay in the policy, and are never copied to the database. */
export async function findSecret(list: List) {
  if (!hasSecretInPolicy(list)) return loadSecret(list.id);
  const { pushed } = (await loadPushed()) ?? fail('policy-late');
  return pushed.find(({ id }) => id === list.id)?.secret;
}
