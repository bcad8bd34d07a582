// How a feed or a list lies in the `blocks` store. docs/storage.md describes it for readers of the data.

import { latestVersion } from '../../base/ladder';
import type { Family } from '../../indicators/cidr';
import { Store } from '../../platform/storage/store';
import type { Actor, Publication } from '../listing';
import { BLOCK_MIGRATIONS } from './migrations';

export const FORMAT = latestVersion(BLOCK_MIGRATIONS);

type Column = Uint8Array | Uint16Array | Uint32Array;

export const COLUMNS = ['type', 'port', 'publication', 'actor', 'malware', 'label'] as const;

/** Rows in the order they arrived. A column holds ids that count from 1, and 0 for none. */
export type RowBlock = Record<(typeof COLUMNS)[number], Column> & {
  /** Joined by line feeds, since one long string is stored and searched much faster than many short ones. */
  values: string;
  notes: Map<number, string>;
};

/** What a row points to, each stored once. `names` serves both `malware` and `label`. */
export interface Shared {
  publications: Publication;
  actors: Actor;
  names: string;
}

export type Blocks = { [Table in keyof Shared]: Shared[Table][] } & {
  rows: RowBlock;
  index: Uint32Array;
  /** Rows that say nothing that an earlier row does not, which browsing leaves out. */
  repeats: Uint32Array;
};

export const PER_BLOCK = { rows: 1024, publications: 256, actors: 32, names: 1024 };

/** One complete, unchanging set of blocks. */
export interface Generation {
  id: string;
  format: number;
  rows: number;
  shards: number;
  /** The number of distinct indicators. */
  indicators: number;
  /** The prefix lengths that its ranges have. Absent if it has no ranges. */
  prefixes?: Record<Family, number[]>;
  /** Its rows are colleagues' verdicts. */
  hasVerdicts?: true;
}

export const blockStore = new Store<[generation: string, table: keyof Blocks, index: number], Blocks[keyof Blocks]>(
  'blocks',
);

export function narrowest(numbers: number[]): Column {
  const largest = Math.max(...numbers);
  if (largest < 2 ** 8) return Uint8Array.from(numbers);
  return largest < 2 ** 16 ? Uint16Array.from(numbers) : Uint32Array.from(numbers);
}
