import type { IDBPDatabase, IDBPTransaction } from 'idb';

export type StoreName =
  | 'user'
  | 'state'
  | 'sources'
  | 'blocks'
  | 'lookups'
  | 'answers'
  | 'replies'
  | 'first-replies'
  | 'records'
  | 'cases'
  | 'case-values';

export type Upgrade = IDBPTransaction<unknown, string[], 'versionchange'>;

/** It may await requests of the transaction and nothing else, or the browser would commit half of it. */
export type Migration = (database: IDBPDatabase, transaction: Upgrade) => void | Promise<void>;
