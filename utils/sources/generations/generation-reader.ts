import { Failed, fail, failure } from '../../base/failure';
import type { Hash } from '../../base/hash';
import { climb } from '../../base/ladder';
import { loadOnce } from '../../base/maps';
import { INDICATOR_TYPES, type IndicatorType } from '../../indicators/indicator';
import type { Listing } from '../listing';
import { buildFilter, mayHave, pickShard, rowsIn, shardHas } from './key-index';
import { type Blocks, blockStore, FORMAT, type Generation, PER_BLOCK, type Shared } from './layout';
import { BLOCK_MIGRATIONS } from './migrations';

/** A sync replaced the generation, and it was swept while being read. */
export class GenerationGone extends Failed {
  constructor() {
    super(failure('replaced'));
  }
}

/** Blocks other than the index that are kept in memory, about 50 KB each. */
const BLOCKS_KEPT = 128;

export const BLOCKS_PER_BATCH = 16;

export class GenerationReader {
  private readonly shards = new Map<number, Promise<Uint32Array>>();
  /** By shard, for those that matching has loaded. */
  private readonly filtered: ({ shard: Uint32Array; filter: Uint32Array } | undefined)[] = [];
  private filteredCount = 0;
  private readonly recent = new Map<string, Promise<unknown>>();
  private readonly splitValues = new WeakMap<object, string[]>();

  constructor(readonly generation: Generation) {}

  private async load<Table extends keyof Blocks>(table: Table, index: number) {
    const block = await blockStore.get([this.generation.id, table, index]);
    if (!block) throw new GenerationGone();
    return this.inLatestFormat(table, block);
  }

  private inLatestFormat<Table extends keyof Blocks>(table: Table, block: unknown) {
    if (this.generation.format > FORMAT) fail('newer-data');
    return climb(BLOCK_MIGRATIONS, this.generation.format, { table, block }).block as Blocks[Table];
  }

  block<Table extends keyof Blocks>(table: Table, index: number) {
    if (this.recent.size > BLOCKS_KEPT) this.recent.delete(this.recent.keys().next().value as string);
    return loadOnce(this.recent, `${table} ${index}`, () => this.load(table, index)) as Promise<Blocks[Table]>;
  }

  /** A batch of a table's blocks. */
  async blocks<Table extends keyof Blocks>(table: Table, from: number) {
    const { id } = this.generation;
    const range = IDBKeyRange.bound([id, table, from], [id, table, from + BLOCKS_PER_BATCH], false, true);
    return (await blockStore.getAll(range)).map((block) => this.inLatestFormat(table, block));
  }

  /** Read in batches, since unpacking a large table at once would be a long task. */
  async table<Table extends keyof Shared>(table: Table): Promise<Shared[Table][]> {
    const items: Shared[Table][] = [];
    for (let from = 0; ; from += BLOCKS_PER_BATCH) {
      const blocks = (await this.blocks(table, from)) as Shared[Table][][];
      for (const block of blocks) items.push(...block);
      if (blocks.length < BLOCKS_PER_BATCH) return items;
    }
  }

  private shard(index: number) {
    return loadOnce(this.shards, index, () => this.load('index', index));
  }

  private async loadFiltered(highs: Uint32Array) {
    const isWanted = new Uint8Array(this.generation.shards);
    for (let at = 0; at < highs.length; at++) isWanted[pickShard(highs[at] as number, isWanted.length)] = 1;
    const indexes = [...isWanted.keys()].filter((index) => isWanted[index]);
    await Promise.all(
      indexes.map(async (index) => {
        const shard = await this.shard(index);
        if (this.filtered[index]) return;
        this.filtered[index] = { shard, filter: buildFilter(shard) };
        this.filteredCount++;
      }),
    );
  }

  /** Given the halves of many hashes, the places of those that are in the index. Each source runs this on each batch. */
  async placesHeld(highs: Uint32Array, lows: Uint32Array): Promise<number[]> {
    const { shards: count } = this.generation;
    if (this.filteredCount < count) await this.loadFiltered(highs);
    const places: number[] = [];
    for (let at = 0; at < highs.length; at++) {
      const high = highs[at] as number;
      const low = lows[at] as number;
      const loaded = this.filtered[pickShard(high, count)];
      if (loaded && mayHave(loaded.filter, low) && shardHas(loaded.shard, [high, low])) places.push(at);
    }
    return places;
  }

  /** Loads the shards that these hashes are in, and gives a function that picks a hash's shard at once. */
  async shardsFor(hashes: Iterable<Hash>): Promise<(hash: Hash) => Uint32Array> {
    const { shards: count } = this.generation;
    const wanted: Promise<Uint32Array>[] = [];
    for (const [high] of hashes) {
      const index = pickShard(high, count);
      wanted[index] = this.shard(index);
    }
    const loaded = await Promise.all(wanted);
    return ([high]) => loaded[pickShard(high, count)] as Uint32Array;
  }

  async rowsFor(hash: Hash): Promise<number[]> {
    return rowsIn((await this.shardsFor([hash]))(hash), hash);
  }

  private async shared<Table extends keyof Shared>(table: Table, id = 0) {
    if (id === 0) return;
    const block = await this.block(table, Math.floor((id - 1) / PER_BLOCK[table]));
    return block[(id - 1) % PER_BLOCK[table]] as Shared[Table];
  }

  async listing(row: number): Promise<Listing> {
    const block = await this.block('rows', Math.floor(row / PER_BLOCK.rows));
    const at = row % PER_BLOCK.rows;
    if (!this.splitValues.has(block)) this.splitValues.set(block, block.values.split('\n'));
    const [publication, actor, malware, label] = await Promise.all([
      this.shared('publications', block.publication[at]),
      this.shared('actors', block.actor[at]),
      this.shared('names', block.malware[at]),
      this.shared('names', block.label[at]),
    ]);
    const type = INDICATOR_TYPES[block.type[at] as number] as IndicatorType;
    const indicator = { type, value: this.splitValues.get(block)?.[at] as string };
    const port = block.port[at] || undefined;
    return { indicator, port, publication, actor, malware, label, note: block.notes.get(at) };
  }

  /** Every listing, in the order stored, a block at a time. */
  async *allListings(): AsyncGenerator<Listing[]> {
    const { rows } = this.generation;
    for (let from = 0; from < rows; from += PER_BLOCK.rows) {
      yield await this.listings(Array.from({ length: Math.min(PER_BLOCK.rows, rows - from) }, (_, at) => from + at));
    }
  }

  /** In the order asked for, though read in storage order so that each block is loaded once. */
  async listings(rows: number[]): Promise<Listing[]> {
    const byRow = new Map<number, Listing>();
    for (const row of rows.toSorted((a, b) => a - b)) byRow.set(row, await this.listing(row));
    return rows.map((row) => byRow.get(row) as Listing);
  }
}
