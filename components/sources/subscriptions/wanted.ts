// An address on its way to being a subscription.

import { Failed, fail } from '@/utils/base/failure';
import type { Listing } from '@/utils/sources/listing';
import { type ListChoices, saveList } from '@/utils/sources/lists/store';
import { recordLikeness } from '@/utils/sources/lists/surroundings';
import type { List } from '@/utils/sources/source';
import { hasCredentials, mergeMarking } from '@/utils/sources/subscriptions/address';
import { publicListAt } from '@/utils/sources/subscriptions/catalogue';
import { keysToTake, recordChoices } from '@/utils/sources/subscriptions/choices';
import type { Download } from '@/utils/sources/subscriptions/edition';
import type { Found } from '@/utils/sources/subscriptions/file';
import { echoRemover, type Secret, secretInMemory } from '@/utils/sources/subscriptions/secrets';
import { subscribe } from '@/utils/sources/subscriptions/store';
import type { Subscription } from '@/utils/sources/subscriptions/subscription';
import { ask } from '@/utils/worker/messages/to-worker';
import type { Destination } from '../lists/destination';

export interface Wanted {
  subscription: Subscription;
  secret: Secret;
  suggestedName: string;
  about?: Destination['about'];
  /** The list that it is to replace. */
  list?: List;
}

/** The worker answers every request, if only with a failure. If the browser rejects one instead, it stopped the worker. */
export const unlessInterrupted = <T>(answer: Promise<T>): Promise<T> =>
  answer.catch((error) => (error instanceof Failed ? Promise.reject(error) : fail('interrupted')));

/** Has the worker download it under `name`, by which its progress is shown. */
export async function fetchWanted(name: string, { subscription, secret }: Wanted, signal: AbortSignal): Promise<Found> {
  const channel = new BroadcastChannel(name);
  const posted = new Promise<Found>((resolve) => channel.addEventListener('message', ({ data }) => resolve(data)));
  signal.addEventListener('abort', () => ask('cancelSync', { name }));
  try {
    await secretInMemory(name).set(secret);
    await unlessInterrupted(ask('downloadForPreview', { name, subscription }));
    return await posted;
  } finally {
    channel.close();
    await secretInMemory(name).clear();
  }
}

/** What the user set on the list's row while the preview was open stays, unless the preview has set it too. */
function keepRowChoices(replaced: List, changes: Partial<ListChoices>): Partial<List> {
  const { enabled, name, harmless, isManaged, storedAt, lastChange } = replaced;
  const own = isManaged ? {} : { ...changes, name: changes.name?.trim() || name };
  return { enabled, name, harmless, private: replaced.private, isManaged, storedAt, lastChange, ...own };
}

export function makeDestination(wanted: Wanted, { edition, sample }: Download): Destination {
  const { subscription, secret, suggestedName, list } = wanted;
  const { choices: earlier, marking: knownMarking } = list?.subscription ?? {};
  const hasNewCredentials = hasCredentials(subscription) && !(list?.subscription && hasCredentials(list.subscription));
  async function* withoutEchoes(batches: AsyncIterable<Listing[]>) {
    const remove = echoRemover(subscription, secret);
    for await (const batch of batches) yield remove(batch);
  }
  return {
    suggestedName,
    about: list ?? wanted.about,
    whyPrivate: hasNewCredentials ? 'it comes with credentials' : undefined,
    knownMarking,
    isPublic: Boolean(publicListAt(subscription.address)),
    pickTicked: earlier && ((groups) => keysToTake(groups, earlier, { takesNewFields: true }).keys),
    async store({ about, changes, preview, ticked, listings, signal }) {
      const { id = `list:${crypto.randomUUID()}`, isManaged } = list ?? {};
      const chosen = {
        choices: recordChoices(preview, ticked),
        marking: mergeMarking({ ...subscription, marking: knownMarking }, preview),
      };
      const whole = { ...about, id, sample, subscription: { ...subscription, ...chosen, isReviewed: true } };
      const first = {
        id,
        isManaged,
        address: subscription.address,
        secret,
        edition: { ...edition, likeness: recordLikeness(preview.surroundings) },
      };
      await subscribe(first, () =>
        saveList(whole, withoutEchoes(listings), signal, (replaced) => keepRowChoices(replaced, changes)),
      );
      return undefined;
    },
  };
}
