// Version 1.0.0 took rows for repeats that differ in port, note or spelling. Later ones marked their generations as exact.

import type { Upgrade } from './schema';

const ROWS_IN_A_BLOCK = 1024;

/** Those of the `suspects` that equal an earlier row in every respect. */
async function confirmRepeats(id: string, suspects: number[], transaction: Upgrade) {
  const blocks = await transaction.objectStore('blocks').getAll(IDBKeyRange.bound([id, 'rows'], [id, 'rows', []]));
  const values = blocks.flatMap((block): string[] => block.values.split('\n'));
  const suspected = new Set(suspects.map((row) => values[row]));
  const [earlier, repeats] = [new Set<string>(), [] as number[]];
  for (const [row, value] of values.entries()) {
    if (!suspected.has(value)) continue;
    const { port, publication, actor, malware, notes } = blocks[Math.floor(row / ROWS_IN_A_BLOCK)];
    const at = row % ROWS_IN_A_BLOCK;
    const identity = [value, port[at], publication[at], actor[at], malware[at], notes.get(at)].join('\n');
    if (earlier.has(identity)) repeats.push(row);
    earlier.add(identity);
  }
  return Uint32Array.from(repeats);
}

export async function correctRepeats(transaction: Upgrade) {
  const blocks = transaction.objectStore('blocks');
  for (const { generation } of await transaction.objectStore('sources').getAll()) {
    const key = [generation.id, 'repeats', 0];
    const suspects = generation.hasExactRepeats ? [] : [...((await blocks.get(key)) ?? [])];
    if (suspects.length) await blocks.put(await confirmRepeats(generation.id, suspects, transaction), key);
  }
}
