// The rows that say nothing that an earlier row does not.

import { inSlices } from '../../base/slices';
import { BLOCKS_PER_BATCH, type GenerationReader } from './generation-reader';
import { fingerprint } from './key-index';
import { PER_BLOCK, type RowBlock } from './layout';

async function eachRow(reader: GenerationReader, visit: (row: number, value: string, block: RowBlock) => void) {
  function* visitAll(blocks: RowBlock[], from: number) {
    for (const [offset, block] of blocks.entries()) {
      for (const [at, value] of block.values.split('\n').entries())
        visit((from + offset) * PER_BLOCK.rows + at, value, block);
      yield;
    }
  }
  for (let from = 0; from * PER_BLOCK.rows < reader.generation.rows; from += BLOCKS_PER_BATCH)
    await inSlices(visitAll(await reader.blocks('rows', from), from));
}

/** Those of the `suspects` that equal an earlier row in every respect. */
async function confirmed(reader: GenerationReader, suspects: Set<number>) {
  const values = new Set<string>();
  await eachRow(reader, (row, value) => suspects.has(row) && values.add(value));
  const [earlier, repeats] = [new Set<number>(), new Set<number>()];
  await eachRow(reader, (row, value, { port, publication, actor, malware, notes }) => {
    if (!values.has(value)) return;
    const at = row % PER_BLOCK.rows;
    const identity = fingerprint([value, port[at], publication[at], actor[at], malware[at], notes.get(at)].join('\n'));
    if (earlier.has(identity)) repeats.add(row);
    earlier.add(identity);
  });
  return repeats;
}

export async function repeatsIn(reader: GenerationReader): Promise<Set<number>> {
  const stored = new Set(await reader.block('repeats', 0));
  return reader.generation.hasExactRepeats || stored.size === 0 ? stored : confirmed(reader, stored);
}
