import CRC32 from 'crc-32';
import { Gunzip } from 'fflate';
import { orRefuse } from '../base/attempt';
import { fail } from '../base/failure';

const TRAILER = 8;

/** An empty member's trailer is all zeros, so only its size shows that it is whole. */
const SMALLEST_MEMBER = 20;

/** Deflate can expand a thousandfold, so input is fed in pieces whose output still fits in memory. */
const PIECE = 16_384;

/** A member's trailer is checked once the next header has been read, and a header may carry 64 KB of extra fields. */
const PIECES_KEPT_BYTES = 128 * 1024;

const refuseCorrupt = () => fail('damaged', 'its gzip data is corrupt');

/** Inflates a gzip file of any number of members. fflate checks neither CRC nor length, so this does. */
async function* gunzip(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const recent: Uint8Array[] = [];
  const output: Uint8Array[] = [];
  let recentStart = 0;
  let received = 0;
  let memberStart = 0;
  let crc = 0;
  let length = 0;

  function verifyMemberEndingAt(end: number) {
    const trailer = new DataView(new ArrayBuffer(TRAILER));
    let position = recentStart;
    for (const piece of recent) {
      const from = Math.max(position, end - TRAILER);
      position += piece.length;
      for (let at = from; at < Math.min(position, end); at++) {
        trailer.setUint8(at - end + TRAILER, piece[at - position + piece.length] as number);
      }
    }
    const isSound = trailer.getInt32(0, true) === crc && trailer.getUint32(4, true) === length % 2 ** 32;
    if (!isSound || end - memberStart < SMALLEST_MEMBER)
      fail('damaged', 'its gzip checksum or length is wrong, so it is corrupt or truncated');
    memberStart = end;
    crc = 0;
    length = 0;
  }

  const stream = new Gunzip((inflated) => {
    crc = CRC32.buf(inflated, crc);
    length += inflated.length;
    output.push(inflated);
  });
  stream.onmember = verifyMemberEndingAt;

  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PIECE) {
      const piece = chunk.subarray(at, at + PIECE);
      while (recent[0] && received - recentStart - recent[0].length > PIECES_KEPT_BYTES) {
        recentStart += recent.shift()?.length ?? 0;
      }
      recent.push(piece);
      received += piece.length;
      orRefuse(() => stream.push(piece), refuseCorrupt);
      yield* output.splice(0);
    }
  }
  verifyMemberEndingAt(received);
}

/** The bytes, inflated if they are gzip. A transport may have inflated them already. */
export async function inflate(chunks: AsyncIterable<Uint8Array>) {
  const iterator = chunks[Symbol.asyncIterator]();
  let first = await iterator.next();
  while (!first.done && first.value.length === 0) first = await iterator.next();
  if (first.done) fail('no-bytes');
  const head: Uint8Array = first.value;
  async function* all() {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  // No text starts with this control character, so gzip's first byte is enough.
  return head[0] === 0x1f ? gunzip(all()) : all();
}
