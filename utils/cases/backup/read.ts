// Streams a backup, so that one of any size can be restored.

import { fail } from '../../base/failure';
import { entryOf } from '../../base/maps';
import { streamJson } from '../../formats/json-stream';
import type { Actor, Listing, Publication } from '../../sources/listing';
import { readCase } from '../files/read-case';
import type { WholeCase } from '../whole';
import { checkVersion, listingSchema, readOutline } from './format';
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

const refuseSyntax = () =>
  fail('bad-input', 'This file is not valid JSON in UTF-8, so it is not a whole Spoor backup.');

/** Hands over each list's listings in batches, and gives the rest. None of it is sound until this has returned. */
export async function readBackup(file: Blob, onListings: (listAt: number, listings: Listing[]) => Promise<void>) {
  const lists = new Map<number, { read: (json: unknown) => Listing; batch: Listing[] }>();
  const json = await streamJson(file, {
    checkTop: checkVersion,
    onItem(items, [top, listAt, member, ...deeper]) {
      if (top === 'cases' || top === 'records') return !deeper.length;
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
