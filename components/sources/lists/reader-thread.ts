// Reads a list in a thread of its own, so that the options stay responsive whatever the file.

import { expose } from 'comlink';
import { attempt } from '@/utils/base/attempt';
import { HeldDraft, previewOf } from '@/utils/sources/lists/preview';
import { type Progress, readListFile, readListText } from '@/utils/sources/lists/read-list';

let held: HeldDraft | undefined;

const thread = {
  read: (input: Blob | string, onProgress: (progress: Progress) => void) =>
    attempt(async () => {
      const draft = await (typeof input === 'string'
        ? readListText(input, { onProgress })
        : readListFile(input, { onProgress }));
      held = new HeldDraft(draft);
      return previewOf(draft);
    }),
  choose: (keys: string[]) => attempt(() => (held as HeldDraft).choose(keys)),
  slice: (start: number, end: number) => (held as HeldDraft).slice(start, end),
};

export type ReaderThread = typeof thread;

expose(thread);
