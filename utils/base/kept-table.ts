import { onceDone } from './maps';

/** Reading a row by its key costs about this many times what it costs among all the others. */
export const COST_OF_ONE_ALONE = 10;

export interface KeptTable<Row> {
  /** Has the rows of those keys that have one, and may have others. */
  some(keys: string[]): Promise<Pick<Map<string, Row | undefined>, 'get'>>;
  all(): Promise<Map<string, Row>>;
}

/** Keeps what was read of `size` rows that do not change. It reads them by key, until reading all would cost less. */
export function keptTable<Row>(
  size: number,
  readSome: (keys: string[]) => Promise<(Row | undefined)[]>,
  readAll: () => Promise<Map<string, Row>>,
): KeptTable<Row> {
  const kept = new Map<string, Row | undefined>();
  let isReadWhole = false;
  const all = onceDone(() => {
    isReadWhole = true;
    return readAll();
  });
  async function some(keys: string[]) {
    if (isReadWhole) return all();
    const unread = [...new Set(keys)].filter((key) => !kept.has(key));
    if (unread.length === 0) return kept;
    if ((kept.size + unread.length) * COST_OF_ONE_ALONE > size) return all();
    const rows = await readSome(unread);
    for (const [at, key] of unread.entries()) kept.set(key, rows[at]);
    return kept;
  }
  return { some, all };
}
