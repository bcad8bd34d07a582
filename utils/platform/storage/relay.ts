// A view that has no database reads through the worker. Only Firefox has such views, and its messages carry typed arrays.
import { callWorker } from '../browser/messaging';
import type { StoreName } from './schema';

/** A key range cannot travel in a message, but its bounds can. */
type Bounds = Parameters<typeof IDBKeyRange.bound>;

export type Read = { store: StoreName } & (
  | { method: 'get'; key: IDBValidKey }
  | { method: 'getAfter'; key: IDBValidKey; count: number }
  | { method: 'getMany'; keys: IDBValidKey[] }
  | { method: 'getAll'; bounds?: Bounds }
  | { method: 'getAllIn'; index: string; last?: number }
);

/** `range` must have both its ends. */
export const boundsOf = (range?: IDBKeyRange): Bounds | undefined =>
  range && [range.lower, range.upper, range.lowerOpen, range.upperOpen];

export const readThroughWorker = <Value>(request: Read) => callWorker<Value>('read', request);
