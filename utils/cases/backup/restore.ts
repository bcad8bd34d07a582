// A backup is streamed, so that one of any size can be restored, and a restore is all or nothing. Lists are first written
// where nothing points to them, and one transaction does the rest.

import { entryOf } from '../../base/maps';
import { streamJson } from '../../formats/json-stream';
import { withoutWildcard } from '../../indicators/patterns';
import { withRestored } from '../../matching/records/merge';
import { isLive, restoreNotes } from '../../matching/records/statements';
import {
  loadAuthor,
  RECORD_STORES,
  type RecordEdit,
  recordChanges,
  standingIn,
  type ValueRecord,
  verdictChanges,
  writeRecords,
} from '../../matching/records/store';
import { addSeen, noteArrivals, type Seen, seenId } from '../../matching/seen';
import { originOf, type Settings } from '../../platform/settings/schema';
import { changeSettings, loadOwnSettings, loadSettings } from '../../platform/settings/store';
import { type Transaction, under } from '../../platform/storage/store';
import { secretIdOf } from '../../providers/keys';
import { ACCOUNTS } from '../../providers/table';
import { loadKey } from '../../service/key';
import type { GenerationWriter } from '../../sources/generations/generation-writer';
import type { Actor, Listing, Publication } from '../../sources/listing';
import type { List } from '../../sources/source';
import { listStore, sourceChanges, writingGenerations } from '../../sources/store';
import { makeSecretsTemporary } from '../../sources/subscriptions/secrets';
import { readCase } from '../files/read-case';
import { type Saved, succeed } from '../saved';
import { CASE_LIMITS, CASE_STORES, caseChanges, caseStore, caseValueStore } from '../store';
import { mergeCase, type WholeCase } from '../whole';
import { checkVersion, listingSchema, readOutline, refuseSyntax } from './format';
import { refuseDamaged } from './migrations';

/** Gives a function that reads the listings of one list, in order. */
function listingReader(listAt: number): (json: unknown) => Listing {
  const [publications, actors]: [Publication[], Actor[]] = [[], []];
  let count = 0;
  return (json) => {
    const place = ['lists', listAt, 'listings', count++];
    function resolve<T>(earlier: T[], item?: T | number): T | undefined {
      if (typeof item === 'number') return earlier[item] ?? refuseDamaged(place);
      if (item) earlier.push(item);
      return item;
    }
    const { data, error } = listingSchema.safeParse(json);
    if (!data) return refuseDamaged([...place, ...(error.issues[0]?.path ?? [])]);
    const { value, publication, actor, ...rest } = data;
    return { ...value, ...rest, publication: resolve(publications, publication), actor: resolve(actors, actor) };
  };
}

/** Hands over each list's listings in batches, and gives the rest. None of it is sound until this has returned. */
async function readBackup(file: Blob, onListings: (listAt: number, listings: Listing[]) => Promise<void>) {
  const lists = new Map<number, { read: (json: unknown) => Listing; batch: Listing[] }>();
  const json = await streamJson(file, {
    checkTop: checkVersion,
    onItem(items, [top, listAt, member, ...deeper]) {
      if (top === 'cases' || top === 'records' || top === 'seen') return !deeper.length;
      if (top !== 'lists' || member !== 'listings' || deeper.length) return false;
      const list = entryOf(lists, Number(listAt), () => ({
        read: listingReader(Number(listAt)),
        batch: [] as Listing[],
      }));
      list.batch.push(list.read(items.pop()));
      return true;
    },
    async afterChunk() {
      for (const [listAt, { batch }] of lists) if (batch.length) await onListings(listAt, batch.splice(0));
    },
    refuseSyntax,
  });
  const outline = readOutline(json);
  const cases: WholeCase[] = [];
  for (const [at, record] of outline.cases.entries())
    cases.push((await readCase(record, (path) => refuseDamaged(['cases', at, ...path]))).whole);
  return { ...outline, cases };
}

/** The backup's settings, with the lists among them added to the user's and not put in their place. */
function mergedSettings(current: Settings, restored: Partial<Settings>, hasOwnLinks: boolean): Partial<Settings> {
  const links = new Map([...current.links, ...(restored.links ?? [])].map((link) => [link.kind + link.template, link]));
  return {
    ...restored,
    ...(current.analystName && { analystName: current.analystName }),
    ...(hasOwnLinks && { links: [...links.values()] }),
    neverSend: [...new Set([...current.neverSend, ...(restored.neverSend ?? [])])],
    siteModes: { ...current.siteModes, ...restored.siteModes },
    // The backup has no keys, so it must not move an account that is set up away from its own.
    ...(restored.providers && { providers: { ...restored.providers, ...current.providers } }),
    ...(restored.trustedSites && { trustedSites: [...new Set([...current.trustedSites, ...restored.trustedSites])] }),
    ...(restored.queryFields && { queryFields: { ...current.queryFields, ...restored.queryFields } }),
  };
}

interface Restored {
  lists: List[];
  records: ValueRecord[];
  cases: WholeCase[];
  settings: Partial<Settings>;
  saved?: Saved;
  seen?: Seen[];
}

/** Pins are one set, so a backup's join the user's, if they fit. None is mixed with sample data. */
async function joiningPins(restored: WholeCase, transaction: Transaction): Promise<WholeCase> {
  if (!restored.hasPins || (await caseStore.get(restored.id, transaction))) return restored;
  for (const { id, name, sample, hasPins } of await caseStore.getAll(undefined, transaction)) {
    if (!hasPins || name !== restored.name || Boolean(sample) !== Boolean(restored.sample)) continue;
    const both = [...(await caseValueStore.getAll(under(id), transaction)), ...restored.values];
    if (new Set(both.map(({ indicator }) => indicator.value)).size <= CASE_LIMITS.values) return { ...restored, id };
  }
  return restored;
}

async function restoreCase(whole: WholeCase, transaction: Transaction) {
  const restored = await joiningPins(whole, transaction);
  const present = await caseStore.get(restored.id, transaction);
  if (present) {
    const notes = restoreNotes(present.notes, restored.notes, await loadAuthor(transaction));
    await caseStore.put(present.id, { ...present, notes }, transaction);
  }
  await mergeCase(restored, transaction);
}

/** An older backup does not say what was seen. Its feed may come only later, with the reports that the user had then. */
async function assumeSeen(records: ValueRecord[], cases: WholeCase[], transaction: Transaction) {
  const times = new Map([
    ...cases.flatMap(({ values }) => values.map(({ indicator, addedAt }) => [indicator.value, addedAt] as const)),
    ...records.map((record) => [withoutWildcard(record.value), standingIn(record)?.at || Date.now()] as const),
  ]);
  await noteArrivals([...times.keys()], transaction);
  await addSeen(
    [...times].map(([value, until]) => [seenId(value), [], until]),
    transaction,
  );
}

/** Gives on how many values a verdict that was here stays, though the backup has another. */
async function commit({ lists, records, cases, settings, saved, seen }: Restored) {
  // The backup has no key, so it must not move a working connection away from its own.
  if (await loadKey(originOf(await loadSettings()))) delete settings.serviceAddress;
  const hasOwnLinks = Boolean((await loadOwnSettings()).links);
  const overruled = new Set<string>();
  const restoring = (record: ValueRecord): RecordEdit => [
    record.value,
    (present, author) => {
      const merged = withRestored(present, record, author);
      const kind = standingIn(record)?.kind;
      if (kind && standingIn(merged)?.kind !== kind) overruled.add(record.value);
      return merged;
    },
  ];
  await changeSettings((current) => mergedSettings(current, settings, hasOwnLinks), {
    stores: [listStore, ...CASE_STORES, ...RECORD_STORES],
    async write(transaction) {
      // A list's contents never change, and one that is here may have been made private since.
      for (const list of lists)
        if (!(await listStore.get(list.id, transaction))) await listStore.put(list.id, list, transaction);
      await writeRecords(records.map(restoring), transaction);
      if (saved) await succeed(saved, transaction);
      await (seen ? addSeen(seen, transaction) : assumeSeen(records, cases, transaction));
      for (const each of cases) await restoreCase(each, transaction);
    },
  });
  await Promise.all([sourceChanges, verdictChanges, recordChanges, caseChanges].map((each) => each.announce()));
  return overruled.size;
}

/** Adds to what is there: no list, entry, note, verdict or case is dropped. */
export const restoreBackup = (file: Blob) =>
  writingGenerations(async (newWriter) => {
    const writers = new Map<number, GenerationWriter>();
    const writerFor = (listAt: number) => entryOf(writers, listAt, newWriter);
    const backup = await readBackup(file, (listAt, listings) => writerFor(listAt).add(listings));
    const lists: List[] = [];
    for (const [at, { listings, ...about }] of backup.lists.entries())
      lists.push({ kind: 'list', ...about, generation: await writerFor(at).finish() });
    const { records, cases } = backup;
    const overruled = await commit({ ...backup, lists });
    // A restore never puts a key on disk that was to stay off it.
    if (backup.temporaryKeys) await makeSecretsTemporary(true, ACCOUNTS.map(secretIdOf));
    return {
      lists: lists.length,
      notes: records.filter(({ notes }) => notes.some(isLive)).length,
      verdicts: records.filter(standingIn).length,
      overruled,
      cases: cases.length,
    };
  });
