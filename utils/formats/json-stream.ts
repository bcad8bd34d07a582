// Reads and writes one of Spoor's own JSON files in pieces, so that its size costs neither a long task nor one huge string.

import { JSONParser } from '@streamparser/json';
import { orRefuse } from '../base/attempt';
import { fail } from '../base/failure';
import { isObject } from '../base/json';
import { LIMITS, readChunks } from './file';
import { nestingChange } from './splitters';

/** The most that is held at once, which is one item of a long array, or all that lies between two such arrays. */
const MOST_HELD_MB = 100;

type JsonPath = (string | number | undefined)[];

interface Reader {
  /** Called once `format` and `version` have been seen, so that another kind of file is refused before its body. */
  checkTop(top: Record<string, unknown>): unknown;
  /** Called when an array has gained an item, which it may take out. Says whether the array is one of the long ones. */
  onItem(items: unknown[], path: JsonPath): boolean;
  afterChunk?(): void | Promise<void>;
  refuseSyntax(): never;
}

export async function streamJson(file: Blob, { checkTop, onItem, afterChunk, refuseSyntax }: Reader): Promise<unknown> {
  const parser = new JSONParser();
  let rest: unknown;
  let held = 0;
  let depth = 0;
  parser.onToken = (token) => {
    depth += nestingChange(token);
    if (depth > LIMITS.nesting) refuseSyntax();
  };
  parser.onValue = ({ value, key, parent, stack }) => {
    if (stack.length === 0) rest = value;
    if (stack.length === 1 && key === 'version' && isObject(parent) && 'format' in parent)
      checkTop({ ...parent, version: value });
    if (!Array.isArray(parent)) return;
    const path = stack.slice(1).map((level) => level.key);
    if (onItem(parent, path)) held = 0;
  };
  const decoder = new TextDecoder('utf-8', { fatal: true });
  for await (const chunk of readChunks(file)) {
    held += chunk.length;
    if (held > MOST_HELD_MB * 1e6) fail('too-large', 'A part of this file', MOST_HELD_MB, 'MB');
    orRefuse(() => parser.write(decoder.decode(chunk, { stream: true })), refuseSyntax);
    await afterChunk?.();
  }
  return rest === undefined ? refuseSyntax() : rest;
}

/** An object's JSON, left open at the start of one more member, an array. */
export const openingOf = (object: object, member: string) => `${JSON.stringify(object).slice(0, -1)},"${member}":[`;

/** The items of an array, a line each, and its closing bracket. */
export async function* restOfArray(batches: AsyncIterable<unknown[]>): AsyncGenerator<string> {
  let separator = '\n';
  for await (const batch of batches) {
    if (batch.length === 0) continue;
    yield separator + batch.map((item) => JSON.stringify(item)).join(',\n');
    separator = ',\n';
  }
  yield ']';
}

/** In characters. The browser can move a blob out of memory, but making one is a call to another process. */
const BLOB_SIZE = 1_000_000;

export async function gatherInBlob(texts: AsyncIterable<string>): Promise<Blob> {
  const blobs: Blob[] = [];
  let pending = '';
  for await (const text of texts) {
    pending += text;
    if (pending.length < BLOB_SIZE) continue;
    blobs.push(new Blob([pending]));
    pending = '';
  }
  return new Blob([...blobs, pending]);
}
