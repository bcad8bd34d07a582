import { setFlagsFromString } from 'node:v8';
import { afterAll, expect, test } from 'vitest';
import { findWithDecoded } from '../../utils/indicators/decoded';

// V8 may compile a pattern without optimising it, and a greedy loop then takes stack for each character.
setFlagsFromString('--no-regexp-optimization');
afterAll(() => setFlagsFromString('--regexp-optimization'));

test.each(['AAAA', 'QUJD'])('14 MB of %s on one line hides no value after it', (digits) => {
  expect(findWithDecoded(`${digits.repeat(3_500_000)} kit.example`).map(({ text }) => text)).toEqual(['kit.example']);
});
