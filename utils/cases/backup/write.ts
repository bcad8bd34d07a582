import { openingOf } from '../../formats/json-stream';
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

async function* listParts(list: List): AsyncGenerator<string> {
  const { id, name, enabled, harmless, storedAt } = list;
  const subscription = await subscriptionOf(list);
  yield openingOf({ id, name, enabled, private: list.private, harmless, subscription, storedAt }, 'listings');
  // A subscription's content is its publisher's, and is downloaded again.
  if (subscription) return yield ']}';
  const [publicationOf, actorOf] = [numbering<Publication>(), numbering<Actor>()];
  let separator = '\n';
  for await (const listings of readerOf(list).allListings()) {
    const lines = listings.map(({ indicator, publication, actor, ...rest }) =>
      JSON.stringify({
        value: indicator.value,
        ...rest,
        publication: publicationOf(publication),
        actor: actorOf(actor),
      }),
    );
    yield separator + lines.join(',\n');
    separator = ',\n';
  }
  yield ']}';
}

/** One JSON document, made in parts so that it is never one string. */
export async function writeBackup(): Promise<Blob> {
  const outline = {
    format: BACKUP_FORMAT,
    version: BACKUP_VERSION,
    saved: await savedNow(),
    settings: await loadOwnSettings(),
    temporaryKeys: (await areKeysTemporary()) || undefined,
    records: await loadAllRecords(),
    seen: await loadAllSeen(),
  };
  const parts: BlobPart[] = [openingOf(outline, 'lists')];
  const lists = (await loadLists()).filter(({ isManaged }) => !isManaged);
  for (const [at, list] of lists.entries()) {
    parts.push(at ? ',\n' : '\n');
    // The browser can move a blob out of memory.
    for await (const part of listParts(list)) parts.push(new Blob([part]));
  }
  parts.push('],"cases":[');
  for (const [at, each] of (await loadCases()).entries())
    parts.push(at ? ',\n' : '\n', await writeCase(each, (await loadCaseValues(each.id)).map(writtenValue)));
  return new Blob([...parts, ']}\n']);
}
