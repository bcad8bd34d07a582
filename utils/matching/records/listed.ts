// What the lists of verdicts say, by the keys of the values' records.

import { hashKey } from '../../base/hash';
import { type KeptTable, keptTable } from '../../base/kept-table';
import { entryOf, groupBy } from '../../base/maps';
import { VERDICT_LABEL } from '../../formats/own-files';
import { VERDICT_KINDS } from '../../formats/verdict';
import { hostStoodFor, recordKey } from '../../indicators/record-key';
import type { GenerationReader } from '../../sources/generations/generation-reader';
import { rowsIn } from '../../sources/generations/key-index';
import type { Listing } from '../../sources/listing';
import { type ListedVerdict, verdictOfListing } from '../../sources/lists/formats/verdicts';
import { listingsIn } from '../../sources/lists/store';
import { holdersOf } from '../../sources/load';
import type { List } from '../../sources/source';
import { readerOf } from '../../sources/store';

export type ListedRow = ListedVerdict & { list: string };

/** A URL with no path has a record of its own, but a list files it under its host. */
const keyInList = (key: string) => (/^\w+:\/\//.test(key) && hostStoodFor(key)) || key;

const byRecord = (listings: Listing[]) => groupBy(listings.map(verdictOfListing), ({ value }) => recordKey(value));

const tables = new WeakMap<GenerationReader, KeptTable<ListedVerdict[]>>();

function tableOf(list: List) {
  const reader = readerOf(list);
  async function readSome(keys: string[]) {
    const hashes = keys.map((key) => hashKey(keyInList(key)));
    const shardFor = await reader.shardsFor(hashes);
    const rows = [...new Set(hashes.flatMap((hash) => rowsIn(shardFor(hash), hash)))].sort((a, b) => a - b);
    const found = byRecord(await reader.listings(rows));
    return keys.map((key) => found.get(key));
  }
  return entryOf(tables, reader, () =>
    keptTable(list.generation.rows, readSome, async () => byRecord(await listingsIn(list))),
  );
}

type Found = [key: string, row: ListedRow];

const foundIn = (list: List, key: string, verdicts: ListedVerdict[] = []) =>
  verdicts.map((verdict): Found => [key, { ...verdict, list: list.name }]);

function gravestFirst(found: Found[]): Map<string, ListedRow[]> {
  const rows = new Map<string, ListedRow[]>();
  for (const [key, row] of found.sort(([, a], [, b]) => VERDICT_KINDS.indexOf(a.kind) - VERDICT_KINDS.indexOf(b.kind)))
    entryOf(rows, key, () => []).push(row);
  return rows;
}

/** For those of the keys that have any, the gravest first. */
export async function listedAt(keys: string[], lists: List[]) {
  if (lists.length === 0) return gravestFirst([]);
  const holders = await holdersOf(keys.map(keyInList), lists);
  const found = await Promise.all(
    lists.map(async (list) => {
      const held = [...new Set(keys.filter((_, at) => holders[at]?.includes(list)))];
      const table = await tableOf(list).some(held);
      return held.flatMap((key) => foundIn(list, key, table.get(key)));
    }),
  );
  return gravestFirst(found.flat());
}

/** As `listedAt`, for every key. */
export async function allListed(lists: List[]) {
  const found = await Promise.all(
    lists.map(async (list) => [...(await tableOf(list).all())].flatMap((entry) => foundIn(list, ...entry))),
  );
  return gravestFirst(found.flat());
}

/** Whether any of its verdicts is Malicious or Suspicious. Its only names are the labels of its kinds. */
export const hasAlarms = async (list: List) =>
  (await readerOf(list).block('names', 0)).some((label) => label !== `${VERDICT_LABEL}benign`);
