// One refresh of a subscription. Whatever fails, the stored list stays as it is.

import { attempt } from '../../base/attempt';
import { Failed, fail } from '../../base/failure';
import { inBatches, nextTask } from '../../base/slices';
import type { Listing } from '../listing';
import { chosenListings, type Draft, tickedByDefault } from '../lists/draft';
import { readListFile } from '../lists/read-list';
import { recordLikeness } from '../lists/surroundings';
import type { List, Source } from '../source';
import { countAdded, listStore, readerOf, sourceChanges, writingGenerations } from '../store';
import type { Turn } from '../sync/turns';
import { mergeMarking } from './address';
import { keysToTake, recordChoices } from './choices';
import { type Download, loadEdition, saveEdition } from './edition';
import { downloadLatest } from './file';
import { echoRemover, type Secret } from './secrets';
import { ListServer } from './server';
import { checkEdition } from './soundness';
import type { Choices, Subscription } from './subscription';

/** The reader's own messages quote the file, and an error page may quote a secret. */
async function readDraft({ file }: Download, turn: Turn): Promise<Draft> {
  await turn.step({ stage: 'Reading' });
  const { value, failure } = await attempt(() => readListFile(file, { signal: turn.signal, mayBeEmpty: true }));
  if (value) return value;
  const quotesFile = failure.kind === 'service-error';
  throw new Failed(quotesFile ? { ...failure, message: 'The download holds no indicators.' } : failure);
}

/** Nobody has previewed a policy's list, so it takes what a preview would tick. */
function defaultChoices(list: List, draft: Draft): Choices {
  if (draft.isHarmless && list.harmless === undefined)
    fail(
      'needs-attention',
      'This is a warning list, but the policy does not mark it as benign. Ask your administrator.',
    );
  return recordChoices(draft, tickedByDefault(draft.groups));
}

const summariseRow = ({ indicator, port, malware, note, label, actor, publication }: Listing) =>
  [
    indicator.value,
    port,
    malware,
    note,
    label,
    actor?.name,
    publication?.url,
    publication?.publisher,
    publication?.date,
    publication?.title,
  ].join('\n');

/** Whether storing `listings` would give the rows that are there. */
async function hasSameRows(source: Source, listings: Listing[]): Promise<boolean> {
  if (source.generation.rows !== listings.length) return false;
  let row = 0;
  for await (const stored of readerOf(source).allListings()) {
    if (stored.some((listing) => summariseRow(listing) !== summariseRow(listings[row++] as Listing))) return false;
  }
  return true;
}

type Taken = { choices: Choices; sample: boolean };

/** Points the list to the new rows, unless it was deleted or replaced in the meantime. */
function replaceRows(list: List, listings: Listing[], { choices, sample }: Taken, turn: Turn) {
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
      return { ...current, generation, lastChange, sample, subscription: { ...current.subscription, choices } };
    });
    if (!isReplaced) fail('cancelled');
    await sourceChanges.announce();
  });
}

/** A list that gains a marking becomes private. If the user then unticks that, it stays so. */
async function noteMarking({ id, subscription }: List, draft: Draft) {
  const marking = subscription && mergeMarking(subscription, draft);
  if (!marking || marking === subscription?.marking) return;
  await listStore.update(
    id,
    (list) => list?.subscription && { ...list, private: true, subscription: { ...list.subscription, marking } },
  );
  await sourceChanges.announce();
}

/** What was downloaded for a list is of no use once the list has been deleted, or imported anew. */
async function stopIfOutdated({ id, generation }: List) {
  if ((await listStore.get(id))?.generation.id !== generation.id) fail('cancelled');
}

export async function refresh(list: List, secret: Secret | undefined, turn: Turn, acceptsSmaller: boolean) {
  const subscription = list.subscription as Subscription;
  const server = new ListServer(subscription, secret, turn);
  const stored = await loadEdition(list.id);
  // What version 1.1.0 read lacks the actors, the tags and the marking, so it is asked for whole.
  const download = await downloadLatest(server, subscription, stored?.likeness && stored);
  await stopIfOutdated(list);
  if (!download) return saveEdition(list.id, { ...stored, checkedAt: Date.now() });

  const { sample, isUpdate, edition } = download;
  const draft = await readDraft(download, turn);
  const choices = subscription.choices ?? defaultChoices(list, draft);
  const { keys, leftOut } = keysToTake(draft.groups, choices);
  const listings = echoRemover(subscription, secret)(chosenListings(draft, keys));
  const isSame = await hasSameRows(list, listings);
  const offered = {
    draft,
    listings,
    isVouchedFor: Boolean(edition.taxii || draft.hasVerdicts),
    mayShrink: isUpdate || acceptsSmaller,
  };
  if (!isSame || !listings.length) await checkEdition(list, offered, stored?.likeness);

  await noteMarking(list, draft);
  if (!isSame) await replaceRows(list, listings, { choices, sample }, turn);
  // An empty edition does not show what the list's records are like.
  const likeness = (!listings.length && stored?.likeness) || recordLikeness(draft.surroundings);
  await saveEdition(list.id, { ...edition, leftOut, firstExpiry: draft.firstExpiry ?? null, likeness });
}
