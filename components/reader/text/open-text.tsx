import { wrap } from 'comlink';
import { Failed, throwIfCancelled } from '@/utils/base/attempt';
import { failure } from '@/utils/base/failure';
import { inSlices } from '@/utils/base/slices';
import { inBlocks } from '@/utils/reader/office/blocks';
import type { OpenFormat } from '../document/format';
import type { TextThread } from './text-thread';
import { TextView } from './text-view';

/** Closing the file stops the work at once. */
async function readInThread(file: File, signal: AbortSignal) {
  throwIfCancelled(signal);
  const worker = new Worker(new URL('./text-thread.ts', import.meta.url), { type: 'module' });
  const ended = new Promise<never>((_, reject) => {
    worker.onerror = ({ message = 'The reader did not start' }) => reject(new Error(message));
    signal.addEventListener('abort', () => reject(new Failed(failure('cancelled'))));
  });
  const outcome = await Promise.race([ended, wrap<TextThread>(worker)(file)]).finally(() => worker.terminate());
  if (outcome.failure) throw new Failed(outcome.failure);
  return outcome.value;
}

/** Word and Excel files, saved pages, CSV and any other text. */
export const openText: OpenFormat = async (file, { signal }) => {
  const { summary, blocks, gaps } = await inSlices(inBlocks(await readInThread(file, signal)), signal);
  return {
    summary,
    partCount: blocks.length,
    parts: blocks,
    View: ({ surface }) => <TextView surface={surface} blocks={blocks} />,
    gaps: () => gaps,
  };
};
