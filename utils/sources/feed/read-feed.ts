import { fail } from '../../base/failure';
import { isObject } from '../../base/json';
import { LIMITS } from '../../formats/file';
import { inflate } from '../../formats/gunzip';
import { NO_RECORD, refuseDeepRecord, ValueSplitter } from '../../formats/splitters';
import { countSkipped, noteSkipped, type Skipped, type Unread } from '../../formats/unread';
import { hiddenIn } from '../../platform/secrets/hide';
import { refuseErrorObject } from '../../service/reply';
import type { Listing } from '../listing';
import { recordReader, recordsIn, WRAPPER } from './feed-record';

function isNestedPast(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((item) => isNestedPast(item, levels - 1));
  for (const key in value) if (isNestedPast((value as Record<string, unknown>)[key], levels - 1)) return true;
  return false;
}

async function* inflateToText(chunks: AsyncIterable<Uint8Array>) {
  const decoder = new TextDecoder();
  let inflated = 0;
  for await (const chunk of await inflate(chunks)) {
    inflated += chunk.length;
    if (inflated > LIMITS.inflatedMegabytes * 1e6)
      fail('too-large', 'The inflated feed', LIMITS.inflatedMegabytes, 'MB');
    yield decoder.decode(chunk, { stream: true });
  }
}

interface FeedOptions {
  /** Where the fields that cannot be read are noted. */
  unread?: Unread;
  /** They are taken out of the file. */
  secrets?: string[];
  /** It is given what each record holds besides its listed value. */
  onRest?: (rest: unknown) => void;
  /** The file ends in something that is no record, which may be a summary or an error. */
  onOtherEnding?: () => void;
}

/**
 * Streams a feed file as batches of listings, and notes the records that it cannot use in `skipped`. A damaged file may
 * fail only at its end, so nothing read from it can be trusted until this is done.
 */
export async function* readFeed(
  chunks: AsyncIterable<Uint8Array>,
  skipped: Skipped,
  { unread = {}, secrets, onRest, onOtherEnding }: FeedOptions = {},
): AsyncGenerator<Listing[]> {
  const readRecord = recordReader(unread);
  const batch: Listing[] = [];
  let records = 0;
  let last: unknown;
  let endsInRecord = true;
  const splitter = new ValueSplitter(WRAPPER, (value) => {
    if (isNestedPast(value, LIMITS.nesting)) refuseDeepRecord();
    last = Array.isArray(value) ? value.at(-1) : value;
    for (const wire of recordsIn(value)) {
      const read = readRecord(wire);
      endsInRecord = isObject(wire) && 'value' in wire;
      // Each block of a range takes a row, so each counts towards the limit.
      records += 'reason' in read ? 1 : read.length;
      if (records > LIMITS.records) fail('too-large', 'The feed', LIMITS.records, 'records');
      if ('reason' in read) noteSkipped(skipped, read.reason, read.example);
      else batch.push(...read);
      onRest?.('reason' in read ? wire : { ...(wire as object), value: undefined });
    }
  });

  for await (const text of hiddenIn(inflateToText(chunks), secrets)) {
    splitter.write(text);
    yield batch.splice(0);
  }
  const badEnding = splitter.end();
  // A service that fails after it has sent its status can say so only at the end of the file.
  if (isObject(last) && last.value == null) refuseErrorObject(last);
  if (records > 0 && countSkipped(skipped) === records) fail('unreadable', records, Object.keys(skipped).join(', '));
  if (badEnding) fail('damaged', badEnding);
  if (last != null && !isObject(last)) fail('damaged', NO_RECORD);
  if (!endsInRecord) onOtherEnding?.();
  yield batch;
}
