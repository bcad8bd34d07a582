// One refresh of a subscription. Whatever fails, the stored list stays as it is.

import { attempt, Failed } from '../base/attempt';
import { fail } from '../base/failure';
import { inBatches, nextTask } from '../base/slices';
import { chosenListings, type Draft } from '../lists/draft';
import { STIX_FORMAT } from '../lists/formats/stix';
import { tickedByDefault } from '../lists/group-keys';
import { stricter } from '../lists/marking';
import { readListFile } from '../lists/read-list';
import type { Listing } from '../model/listing';
import type { Choices, Subscription } from '../model/subscription';
import { countAdded, hasSameRows } from '../sources/compare';
import type { List } from '../sources/source';
import { listStore, sourceChanges, writingGenerations } from '../sources/store';
import type { Turn } from '../sync/turns';
import { choicesOf, hasOtherShape, keysToTake } from './choices';
import { type Download, type Edition, loadEdition, saveEdition } from './edition';
import { downloadFile, downloadFileAgain, mayHaveExpired } from './file';
import type { Secret } from './secrets';
import { ListServer } from './server';
import { isAllWithdrawn, refuseMessage, refuseShrunk } from './soundness';
import { downloadCollection } from './taxii';

const NO_OBJECTS: Draft = { format: STIX_FORMAT, groups: [], skipped: {}, hasLostCharacters: false };

/** The reader's own messages quote the file, and an error page may quote a secret. */
async function draftOf({ file, edition }: Download, { turn, secrets }: ListServer): Promise<Draft> {
  await turn.step({ stage: 'Reading' });
  const { value, failure } = await attempt(() => readListFile(file, { signal: turn.signal, secrets }));
  if (value) return value;
  if (failure.kind === 'no-values' && edition.taxii) return NO_OBJECTS;
  const isEmpty = failure.kind === 'no-values' || failure.kind === 'service-error';
  throw new Failed(isEmpty ? { ...failure, message: 'The download holds no indicators.' } : failure);
}

/** Nobody has previewed a policy's list, so it takes what a preview would tick. */
function defaultChoices(list: List, draft: Draft): Choices {
  if (draft.isHarmless && list.harmless === undefined)
    fail('needs-attention', 'This is a warning list, but it is not marked as harmless. Ask your administrator.');
  return choicesOf(draft, tickedByDefault(draft.groups));
}

function refuseUnfit({ subscription }: List): never {
  const message = subscription?.choices
    ? 'The list has changed its shape, so your choices no longer fit it. Choose Edit to preview it again.'
    : 'The list does not say which of its values are the indicators. Choose Edit to tick them.';
  return fail('needs-attention', message);
}

/** Points the list to the new rows, unless it was deleted or replaced in the meantime. */
function replaceRows(
  list: List,
  listings: Listing[],
  more: Pick<List, 'sample'> & Pick<Subscription, 'choices'>,
  turn: Turn,
) {
  return writingGenerations(async (newWriter) => {
    const writer = newWriter();
    for await (const batch of inBatches(listings)) {
      await writer.add(batch);
      await turn.step({ stage: 'Indexing', records: writer.rows });
    }
    let added = 0;
    const generation = await writer.finish(async (shard) => {
      added += await countAdded(shard, list);
      await nextTask();
      await turn.step();
    });
    const removed = list.generation.indicators + added - generation.indicators;
    const lastChange = added || removed ? { at: Date.now(), added, removed } : list.lastChange;
    let isReplaced = false;
    await listStore.update(list.id, (current) => {
      if (!current?.subscription || current.generation.id !== list.generation.id) return;
      isReplaced = true;
      const subscription = { ...current.subscription, choices: more.choices };
      return { ...current, generation, lastChange, subscription, sample: more.sample };
    });
    if (!isReplaced) fail('cancelled');
    await sourceChanges.announce();
  });
}

/** A list that gains a marking becomes private. If the user then unticks that, it stays so. */
async function noteMarking({ id, subscription }: List, draft: Draft) {
  const marking = stricter(subscription?.marking, draft.marking);
  if (marking === subscription?.marking) return;
  await listStore.update(
    id,
    (list) => list?.subscription && { ...list, private: true, subscription: { ...list.subscription, marking } },
  );
  await sourceChanges.announce();
}

/** Gives the edition, with what reading it has shown. */
async function apply(list: List, download: Download, server: ListServer, acceptsSmaller: boolean): Promise<Edition> {
  const { file, sample, isUpdate, edition } = download;
  const draft = await draftOf(download, server);
  await noteMarking(list, draft);
  const choices = list.subscription?.choices ?? defaultChoices(list, draft);
  const { keys, leftOut } = keysToTake(draft.groups, choices);
  const listings = chosenListings(draft, keys);
  const read = { ...edition, leftOut, firstExpiry: draft.firstExpiry ?? null };
  const mayBeEmpty = edition.taxii || isAllWithdrawn(draft);
  if (!listings.length && !mayBeEmpty) refuseUnfit(list);
  if (await hasSameRows(list, listings)) return read;

  await refuseMessage(file, draft, listings);
  if (hasOtherShape(draft, choices)) refuseUnfit(list);
  if (!isUpdate && !acceptsSmaller) refuseShrunk(listings.length, list.generation.rows);
  await replaceRows(list, listings, { choices, sample }, server.turn);
  return read;
}

/** What was downloaded for a list is of no use once the list has been deleted, or imported anew. */
async function stopIfOutdated({ id, generation }: List) {
  if ((await listStore.get(id))?.generation.id !== generation.id) fail('cancelled');
}

function downloadLatest(server: ListServer, subscription: Subscription, stored?: Edition) {
  if (subscription.isTaxii) return downloadCollection(server, stored);
  return stored && mayHaveExpired(stored, subscription)
    ? downloadFileAgain(server, stored)
    : downloadFile(server, stored);
}

export async function refresh(list: List, secret: Secret | undefined, turn: Turn, acceptsSmaller = false) {
  const subscription = list.subscription as Subscription;
  const server = new ListServer(subscription, secret, turn);
  const stored = await loadEdition(list.id);
  const download = await downloadLatest(server, subscription, stored);
  await stopIfOutdated(list);
  const edition = download ? await apply(list, download, server, acceptsSmaller) : { ...stored, checkedAt: Date.now() };
  await saveEdition(list.id, edition);
}
