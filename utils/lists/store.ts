import { csvOf } from '../export/csv';
import { type List, readerOf, storeSource, sweep } from '../feed/sources';
import type { Listing } from '../service/feed-record';
import { mapInBatches } from '../slices';
import { remove, update } from '../storage/database';
import { changes } from '../storage/session';

type Choices = Pick<List, 'name' | 'enabled' | 'private'>;

export function saveList(about: Choices & Partial<Pick<List, 'id' | 'storedAt'>>, listings: Listing[]): Promise<List> {
  return storeSource<List>(async (writer) => {
    await mapInBatches(listings, (batch) => writer.add(batch).then(() => []));
    return {
      kind: 'list',
      id: `list:${crypto.randomUUID()}`,
      storedAt: Date.now(),
      ...about,
      generation: await writer.finish(),
    };
  });
}

export async function changeList(id: string, change: Partial<Choices>) {
  await update<List>('sources', id, (list) => list && { ...list, ...change });
  await changes.sources.announce();
}

export async function deleteList(id: string) {
  await remove('sources', id);
  await changes.sources.announce();
  await sweep();
}

export const listingsIn = (list: List) =>
  mapInBatches([...Array(list.generation.rows).keys()], (rows) => readerOf(list).listings(rows));

/** In columns that an import reads back. */
export async function listToCsv(list: List): Promise<string> {
  const rows = (await listingsIn(list)).map(
    ({ indicator: { type, value }, port, malware, actor, note, publication }) => {
      const host = type === 'ipv6' ? `[${value}]` : value;
      return [port ? `${host}:${port}` : value, type, malware, actor?.name, note, publication?.url];
    },
  );
  return csvOf(['value', 'type', 'malware', 'actor', 'note', 'reference'], rows);
}
