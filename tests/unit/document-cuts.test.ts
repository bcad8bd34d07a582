import fc from 'fast-check';
import { expect, it } from 'vitest';
import { inSlices } from '@/utils/base/slices';
import { findCandidates } from '@/utils/indicators/find';
import { LONGEST_PIECE, nextCut } from '@/utils/reader/cuts';
import { inBlocks } from '@/utils/reader/office/blocks';
import { readAsText } from '@/utils/reader/office/read-file';

function piecesOf(text) {
  const pieces = [];
  for (let from = 0; from < text.length; from += pieces.at(-1).length)
    pieces.push(text.slice(from, nextCut(text, from).at));
  return pieces;
}

const valuesIn = (text) => findCandidates(text).map((find) => find.text);
const [HALF, OTHER] = ['0123456789abcdef'.repeat(2), 'fedcba9876543210'.repeat(2)];
const BASE64 = Buffer.from('Write-Host something. '.repeat(40)).toString('base64');

const SNIPPETS = [
  'plain words here',
  'https://a.test/x,y?z=1',
  'b [.] test',
  'parcel-\nupdate[.]test',
  `SHA-256:\n${HALF}\n${OTHER}\n${OTHER}\n${HALF}\nend`,
  `hash ${HALF}01234567\n${OTHER.slice(8)} end`,
  BASE64,
  BASE64.replace(/.{76}/g, '$&\n'),
];

it.each([
  ['many lines', '\n', SNIPPETS],
  ['one line', ' then also ', SNIPPETS.filter((snippet) => !snippet.includes('\n'))],
  ['long lines with wraps', ' then also ', SNIPPETS],
  ['minified data', '","', SNIPPETS.filter((snippet) => !/\s/.test(snippet))],
])('cutting %s splits no value and no Base64', (_, between, snippets) => {
  const texts = fc.array(fc.constantFrom(...snippets), { minLength: 150, maxLength: 200 });
  const property = fc.property(texts, (chosen) => {
    const text = chosen.join(between);
    const pieces = piecesOf(text);
    expect(pieces.length).toBeGreaterThan(1);
    expect(pieces.flatMap(valuesIn)).toEqual(valuesIn(text));
    const runs = (within) => within.replaceAll('\n', '').split(BASE64).length - 1;
    expect(pieces.reduce((sum, piece) => sum + runs(piece), 0)).toBe(runs(text));
  });
  fc.assert(property, { numRuns: 40 });
});

it('an encoded command of the greatest length stays whole', () => {
  const command = 'QUJD'.repeat(8190);
  const pieces = piecesOf(`${'some words '.repeat(3000)}-enc ${command} ${'more words '.repeat(9000)}`);
  expect(pieces.filter((piece) => piece.includes(command))).toHaveLength(1);
});

it.each([
  ['a list of hashes', `${HALF}\n`, false],
  ['blank lines', '\n', false],
  ['one word', 'z', true],
  ['wrapped Base64', `${BASE64.slice(0, 76)}\n`, true],
])('%s comes in bounded parts, with a gap only if a run was cut', async (_, unit, hasGap) => {
  const text = unit.repeat(200_000 / unit.length);
  const { blocks, gaps } = await inSlices(inBlocks(await readAsText(new File([text], 'a.log'))));
  expect(blocks.map((block) => block.text).join('')).toBe(text);
  expect(Math.max(...blocks.map((block) => block.text.length))).toBeLessThanOrEqual(hasGap ? LONGEST_PIECE : 4100);
  expect(gaps).toHaveLength(Number(hasGap));
});
