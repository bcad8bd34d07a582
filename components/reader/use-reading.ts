import { useSignal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { type Reading, readParts } from '@/utils/reader/reading';
import type { OpenDocument } from './document/format';

/** What has been read so far. `progress` is in percent, and is a signal so that only its bar is drawn again. */
export function useReading(opened: OpenDocument) {
  const [reading, setReading] = useState<Reading>({ parts: [], finds: [], ids: [], decodings: [] });
  const progress = useSignal(0);
  useEffect(() => {
    const closing = new AbortController();
    function onProgress(partsRead: number) {
      progress.value = Math.floor((100 * partsRead) / opened.partCount);
    }
    void readParts(opened.parts, { signal: closing.signal, onMore: setReading, onProgress }).then(setReading);
    return () => closing.abort();
  }, [opened]);
  return { reading, progress };
}
