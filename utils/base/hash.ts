// Hashes are stored, so changing one needs a new version of the database and of the generations.

export type Hash = readonly [high: number, low: number];

function avalanche(word: number) {
  let mixed = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

export function hashKey(key: string): Hash {
  let high = 0x811c9dc5;
  let low = 0x27d4eb2f;
  for (let at = 0; at < key.length; at++) {
    const code = key.charCodeAt(at);
    high = Math.imul(high ^ code, 0x9e3779b1);
    high ^= high >>> 15;
    low = Math.imul(low + code, 0x85ebca77);
    low ^= low >>> 13;
  }
  return [avalanche(high), avalanche(low)];
}

/** 53 bits of the hash, as a key for a `Map` that must not hold on to long strings. */
export function fingerprint(text: string): number {
  const [high, low] = hashKey(text);
  return high * 2 ** 21 + (low >>> 11);
}
