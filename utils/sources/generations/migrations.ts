// The history of the generation format. A step turns a block of one format into that of the next, and never changes
// once released. It is given the rows and the shared tables. The index and the repeats are rebuilt from those, so a
// change to the keys or the hash alone needs only a step that returns what it is given.
import type { Ladder } from '../../base/ladder';

export const BLOCK_MIGRATIONS: Ladder<{ table: string; block: unknown }> = [];
