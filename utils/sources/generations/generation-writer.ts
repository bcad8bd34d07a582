import { fingerprint } from '../../base/hash';
import { MISP_STRING, VERDICT_LABEL } from '../../formats/own-files';
import { INDICATOR_TYPES, type Indicator, isRange } from '../../indicators/indicator';
import { transact } from '../../platform/storage/store';
import { type Actor, type Listing, type Publication, publicationKey } from '../listing';
import { eachIndicator, IndexBuilder } from './key-index';
import { keyOf, nameOnlyKey, relatedKeyOf } from './keys';
import {
  type Blocks,
  blockStore,
  COLUMNS,
  FORMAT,
  type Generation,
  narrowest,
  PER_BLOCK,
  type RowBlock,
  type Shared,
} from './layout';

const BLOCKS_PER_TRANSACTION = 16;

type AddBlock = <Table extends keyof Blocks>(table: Table, index: number, block: Blocks[Table]) => void;

/** Gives each distinct item an id, and holds on to no more items than fill a block. */
class SharedTable<Table extends keyof Shared> {
  private readonly ids = new Map<unknown, number>();
  private open: Shared[Table][] = [];

  constructor(
    private readonly table: Table,
    private readonly store: AddBlock,
  ) {}

  assignId(identity: unknown, item: Shared[Table] | undefined): number {
    if (item === undefined) return 0;
    const known = this.ids.get(identity);
    if (known) return known;
    this.ids.set(identity, this.ids.size + 1);
    if (this.open.push(item) === PER_BLOCK[this.table]) this.flush();
    return this.ids.size;
  }

  flush() {
    const index = Math.floor((this.ids.size - 1) / PER_BLOCK[this.table]);
    if (this.open.length) this.store(this.table, index, this.open as Blocks[Table]);
    this.open = [];
  }
}

/**
 * A row's publication, actor and malware as one number, since a million strings would not fit in memory. The last two
 * get 15 bits each: publication 1, actor 2 and malware 3 give 0x4001_0003.
 */
const packAttribution = (publicationId: number, actorId: number, malwareId: number) =>
  publicationId * 2 ** 30 + (actorId % 2 ** 15) * 2 ** 15 + (malwareId % 2 ** 15);

/** Writes listings to storage as they come. Nothing reads a generation until a source points to it. */
export class GenerationWriter {
  private readonly index = new IndexBuilder();
  private readonly unwritten: Parameters<AddBlock>[] = [];
  private readonly store: AddBlock = (...block) => this.unwritten.push(block);
  private readonly publications = new SharedTable('publications', this.store);
  private readonly actors = new SharedTable('actors', this.store);
  private readonly names = new SharedTable('names', this.store);
  private readonly actorIds = new WeakMap<Actor, number>();
  /** By publication id, a fingerprint of its stored description. A record that has another keeps it as a note. */
  private readonly descriptions: number[] = [0];
  /** By row. A row repeats an earlier one that has the same key and the same attribution, with any details. */
  private readonly attributions: number[] = [];
  private prefixes: Generation['prefixes'];
  private verdictRows = 0;
  private latest: { publication?: Publication; id: number; note?: string } = { id: 0 };
  private open = { values: [] as string[], notes: new Map<number, string>(), cells: COLUMNS.map((): number[] => []) };
  private writing: Promise<unknown> = Promise.resolve();

  constructor(private readonly id: string) {}

  get rows() {
    return this.attributions.length;
  }

  async add(listings: Listing[]) {
    for (const listing of listings) this.addRow(listing);
    await this.writeIfDue();
  }

  /** `onShard` sees each shard of the index on its way to storage. */
  async finish(onShard?: (shard: Uint32Array) => Promise<void>): Promise<Generation> {
    this.flushRows();
    for (const table of [this.publications, this.actors, this.names]) table.flush();
    const repeats: number[] = [];
    let indicators = 0;
    let shards = 0;
    for (const shard of this.index.shards()) {
      eachIndicator(shard, (_hash, rows) => {
        indicators++;
        if (rows.length === 1) return;
        const earlier = new Set<number | undefined>();
        for (const row of rows) {
          if (earlier.has(this.attributions[row])) repeats.push(row);
          earlier.add(this.attributions[row]);
        }
      });
      await onShard?.(shard);
      this.store('index', shards++, shard);
      await this.writeIfDue();
    }
    this.store('repeats', 0, Uint32Array.from(repeats));
    await this.write();
    await this.writing;
    const { id, rows, prefixes } = this;
    const hasVerdicts = rows > 0 && this.verdictRows === rows;
    return {
      id,
      format: FORMAT,
      rows,
      shards,
      indicators,
      ...(prefixes && { prefixes }),
      ...(hasVerdicts && { hasVerdicts }),
    };
  }

  private notePrefix({ type, value }: Indicator) {
    this.prefixes ??= { ipv4: [], ipv6: [] };
    const known = type === 'ipv4-range' ? this.prefixes.ipv4 : this.prefixes.ipv6;
    const prefix = Number(value.slice(value.indexOf('/') + 1));
    if (!known.includes(prefix)) known.push(prefix);
  }

  private storePublication(publication: Publication | undefined) {
    if (publication === this.latest.publication) return this.latest;
    const id = this.publications.assignId(publication && fingerprint(publicationKey(publication)), publication);
    const description = fingerprint(publication?.description ?? '');
    this.descriptions[id] ??= description;
    const note = this.descriptions[id] === description ? undefined : publication?.description;
    this.latest = { publication, id, note };
    return this.latest;
  }

  /** A feed's reader hands over the same object for the same actor, which saves comparing it field by field. */
  private storeActor(actor: Actor | undefined) {
    if (!actor) return 0;
    if (!this.actorIds.has(actor))
      this.actorIds.set(actor, this.actors.assignId(fingerprint(JSON.stringify(actor)), actor));
    return this.actorIds.get(actor) as number;
  }

  private addRow(listing: Listing) {
    const { indicator, port = 0, malware, label } = listing;
    const key = keyOf(listing);
    const relatedKey = relatedKeyOf(listing, key);
    this.index.add(key, this.rows, false);
    if (relatedKey) this.index.add(relatedKey, this.rows, true);
    if (label === MISP_STRING) this.index.add(nameOnlyKey(key), this.rows, true);
    if (isRange(indicator)) this.notePrefix(indicator);
    if (label?.startsWith(VERDICT_LABEL)) this.verdictRows++;

    const stored = this.storePublication(listing.publication);
    const actorId = this.storeActor(listing.actor);
    const malwareId = this.names.assignId(malware, malware);
    const type = INDICATOR_TYPES.indexOf(indicator.type);
    const cells = [type, port, stored.id, actorId, malwareId, this.names.assignId(label, label)];
    for (let column = 0; column < cells.length; column++) this.open.cells[column]?.push(cells[column] as number);
    const note = listing.note ?? stored.note;
    if (note) this.open.notes.set(this.open.values.length, note);
    const attribution = packAttribution(stored.id, actorId, malwareId);
    // A URL's key leaves out its scheme, and may leave out its port.
    const hasDetails = port || note || indicator.value !== key;
    this.attributions.push(
      hasDetails ? fingerprint([attribution, indicator.value, port, note].join('\n')) : attribution,
    );
    if (this.open.values.push(indicator.value) === PER_BLOCK.rows) this.flushRows();
  }

  private flushRows() {
    const { values, notes, cells } = this.open;
    if (!values.length) return;
    const columns = Object.fromEntries(COLUMNS.map((name, at) => [name, narrowest(cells[at] as number[])]));
    const block = { ...columns, values: values.join('\n'), notes } as RowBlock;
    this.store('rows', Math.floor((this.rows - 1) / PER_BLOCK.rows), block);
    this.open = { values: [], notes: new Map(), cells: COLUMNS.map(() => []) };
  }

  private async writeIfDue() {
    if (this.unwritten.length >= BLOCKS_PER_TRANSACTION) await this.write();
  }

  /** Starts a transaction once the one before it is done, so that parsing and writing overlap but cannot drift apart. */
  private async write() {
    await this.writing;
    const blocks = this.unwritten.splice(0);
    this.writing = transact([blockStore], (transaction) => {
      const puts = blocks.map(([table, at, block]) => blockStore.put([this.id, table, at], block, transaction));
      // Otherwise it would commit only once this busy thread has taken note of every put.
      transaction.commit();
      return Promise.all(puts);
    });
    // A failure is thrown by the next `await`.
    this.writing.catch(() => {});
  }
}
