// An address on its way to being a subscription.

import { stricter } from '@/utils/lists/marking';
import type { ListChoices } from '@/utils/lists/store';
import { saveList } from '@/utils/lists/store';
import { ask } from '@/utils/messages/to-worker';
import type { Subscription } from '@/utils/model/subscription';
import type { List } from '@/utils/sources/source';
import { echoesOf, hasCredentials } from '@/utils/subscriptions/address';
import { choicesOf, keysToTake } from '@/utils/subscriptions/choices';
import type { Download } from '@/utils/subscriptions/edition';
import type { Found } from '@/utils/subscriptions/first-download';
import { type Secret, secretInMemory } from '@/utils/subscriptions/secrets';
import { subscribe } from '@/utils/subscriptions/store';
import type { Destination } from '../lists/destination';
import { unlessInterrupted } from './interruption';

export interface Wanted {
  subscription: Subscription;
  secret: Secret;
  suggestedName: string;
  about?: Destination['about'];
  /** The list that it is to replace. */
  list?: List;
}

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
function keptOf(replaced: List, changes: Partial<ListChoices>): Partial<List> {
  const { enabled, name, harmless, isManaged, storedAt, lastChange } = replaced;
  const own = isManaged ? {} : { ...changes, name: changes.name?.trim() || name };
  return { enabled, name, harmless, private: replaced.private, isManaged, storedAt, lastChange, ...own };
}

export function destinationOf(wanted: Wanted, { edition, sample }: Download): Destination {
  const { subscription, secret, suggestedName, list } = wanted;
  const { choices: earlier, marking: knownMarking } = list?.subscription ?? {};
  const hasNewCredentials = hasCredentials(subscription) && !(list?.subscription && hasCredentials(list.subscription));
  return {
    suggestedName,
    about: list ?? wanted.about,
    whyPrivate: hasNewCredentials ? 'it comes with credentials' : undefined,
    knownMarking,
    secrets: echoesOf(secret),
    tickedOf: earlier && ((groups) => keysToTake(groups, earlier, { takesNewFields: true }).keys),
    store({ about, changes, preview, ticked, listings, signal }) {
      const { id = `list:${crypto.randomUUID()}`, isManaged } = list ?? {};
      const chosen = { choices: choicesOf(preview, ticked), marking: stricter(knownMarking, preview.marking) };
      const whole = { ...about, id, sample, subscription: { ...subscription, ...chosen, isReviewed: true } };
      const first = {
        id,
        isManaged,
        address: subscription.address,
        secret,
        edition: { ...edition, surroundings: preview.surroundings },
      };
      return subscribe(first, () => saveList(whole, listings, signal, (replaced) => keptOf(replaced, changes)));
    },
  };
}
