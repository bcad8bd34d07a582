import { attempt, throwIfCancelled } from '../base/attempt';
import type { Failure } from '../base/failure';
import { atOnce, nextTask, SLICE_MILLISECONDS } from '../base/slices';
import { formatCount } from '../base/wording';
import { Outline } from '../indicators/context/outline';
import type { Decoding } from '../indicators/decoded';
import { findReferenceIds } from '../indicators/reference-ids';
import { DOCUMENT_LIMITS } from './limits';
import { findsIn, type Part, type PartFind } from './part';

export interface Reading {
  parts: Part[];
  finds: PartFind[];
  /** What may be a CVE or an ATT&CK id, each once. */
  ids: string[];
  decodings: Decoding[];
  isDone?: boolean;
  /** What was not listed, and why. */
  gap?: string;
  /** What ended it early. The parts before that count. */
  failure?: Failure;
}

interface Listeners {
  signal: AbortSignal;
  /** Called each time that the parts read have doubled, for as long as the finds are few. */
  onMore(soFar: Reading): void;
  onProgress(partsRead: number): void;
}

/** Whatever is shown early is matched again with the rest, so many finds would only delay the whole list. */
const MOST_SHOWN_EARLY = 10_000;

const tooMany = ({ label }: Part) =>
  `Only the first ${formatCount(DOCUMENT_LIMITS.finds)} places of indicators are listed and highlighted${label ? `, up to ${label}` : ''}. Split the file to list the rest.`;

/** Takes a document's parts, and finds what is in them, in slices. Past the limit they are still taken, for Find. */
export async function readParts(source: Iterable<Part> | AsyncIterable<Part>, listeners: Listeners): Promise<Reading> {
  const parts: Part[] = [];
  const finds: PartFind[] = [];
  const ids = new Set<string>();
  const decodings: Decoding[] = [];
  const outline = new Outline();
  let gap: string | undefined;
  let pausedAt = performance.now();
  const { failure } = await attempt(async () => {
    for await (const part of source) {
      throwIfCancelled(listeners.signal);
      if (part.heading !== undefined) outline.startSection(part.heading);
      for (const find of gap ? [] : atOnce(outline.read(part.text, findsIn(part, parts.length, decodings)))) {
        if (finds.length < DOCUMENT_LIMITS.finds) finds.push(find);
        else gap ??= tooMany(part);
      }
      for (const { id } of gap ? [] : findReferenceIds(part.text)) ids.add(id);
      parts.push(part);
      if (finds.length <= MOST_SHOWN_EARLY && Number.isInteger(Math.log2(parts.length)))
        listeners.onMore({ parts: [...parts], finds: [...finds], ids: [...ids], decodings: [...decodings] });
      if (performance.now() - pausedAt < SLICE_MILLISECONDS) continue;
      listeners.onProgress(parts.length);
      await nextTask();
      pausedAt = performance.now();
    }
  });
  return { parts, finds, ids: [...ids], decodings, isDone: true, gap, failure };
}
