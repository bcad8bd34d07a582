import { gatherInBlob, openingOf, restOfArray } from '../../formats/json-stream';
import { BACKUP_FORMAT } from '../../formats/own-files';
import { loadAllRecords } from '../../matching/records/store';
import { loadAllSeen } from '../../matching/seen';
import { loadOwnSettings } from '../../platform/settings/store';
import { areKeysTemporary } from '../../service/key';
import type { Actor, Publication } from '../../sources/listing';
import { loadLists } from '../../sources/load';
import type { List } from '../../sources/source';
import { readerOf } from '../../sources/store';
import { maskAddress } from '../../sources/subscriptions/mask';
import { loadSecret } from '../../sources/subscriptions/secrets';
import { writeCase, writtenValue } from '../files/save';
import { savedNow } from '../saved';
import { loadCases, loadCaseValues } from '../store';
import { BACKUP_VERSION } from './format';

/** Gives a function that passes an item on the first time, and gives its number after that. */
function numbering<T>(): (item?: T) => T | number | undefined {
  const numbers = new Map<string, number>();
  return (item) => {
    if (!item) return;
    const text = JSON.stringify(item);
    if (numbers.has(text)) return numbers.get(text);
    numbers.set(text, numbers.size);
    return item;
  };
}

/** Unless the user has seen which parts of the address count as secret, each part that may be one is masked. */
async function subscriptionOf({ id, subscription }: List) {
  if (!subscription || subscription.isReviewed) return subscription;
  return { ...subscription, address: maskAddress((await loadSecret(id))?.address ?? subscription.address) };
}

async function* writtenListings(list: List) {
  // A subscription's content is its publisher's, and is downloaded again.
  if (list.subscription) return;
  const [publicationOf, actorOf] = [numbering<Publication>(), numbering<Actor>()];
  for await (const listings of readerOf(list).allListings()) {
    yield listings.map(({ indicator, publication, actor, ...rest }) => ({
      value: indicator.value,
      ...rest,
      publication: publicationOf(publication),
      actor: actorOf(actor),
    }));
  }
}

async function* writeList(list: List): AsyncGenerator<string> {
  const { id, name, enabled, harmless, storedAt } = list;
  const subscription = await subscriptionOf(list);
  yield openingOf({ id, name, enabled, private: list.private, harmless, subscription, storedAt }, 'listings');
  yield* restOfArray(writtenListings(list));
  yield '}';
}

async function* writeAll(): AsyncGenerator<string> {
  const outline = {
    format: BACKUP_FORMAT,
    version: BACKUP_VERSION,
    saved: await savedNow(),
    settings: await loadOwnSettings(),
    temporaryKeys: (await areKeysTemporary()) || undefined,
    records: await loadAllRecords(),
    seen: await loadAllSeen(),
  };
  yield openingOf(outline, 'lists');
  for (const [at, list] of (await loadLists()).filter(({ isManaged }) => !isManaged).entries()) {
    yield at ? ',\n' : '\n';
    yield* writeList(list);
  }
  yield '],"cases":[';
  for (const [at, each] of (await loadCases()).entries()) {
    yield at ? ',\n' : '\n';
    yield* writeCase(each, (await loadCaseValues(each.id)).map(writtenValue));
  }
  yield ']}\n';
}

/** One JSON document, made in pieces so that it is never one string. */
export const writeBackup = () => gatherInBlob(writeAll());
