import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { mergeEdits } from '../../utils/base/merge-edits';
import { changeSettings, loadSettings } from '../../utils/platform/settings/store';
import { storeTextEdit } from '../../utils/platform/settings/typed-list';

test.each([
  ['a', 'a b', 'c a', 'c a b'],
  ['one', 'one!', 'one two', 'one two!'],
  ['one two', 'two', 'one two three', 'two three'],
  ['one two', '', 'one new two', 'new '],
])('from %j, the edits %j and %j give %j', (base, mine, theirs, merged) =>
  expect(mergeEdits(base, mine, theirs)).toBe(merged),
);

test('what either side typed is kept', () => {
  const edit = (letter) =>
    fc.tuple(
      fc.nat(8),
      fc.nat(3),
      fc.integer({ min: 1, max: 3 }).map((count) => letter.repeat(count)),
    );
  fc.assert(
    fc.property(fc.stringMatching(/^[ab]{0,8}$/), edit('M'), edit('T'), (base, ...edits) => {
      const [mine, theirs] = edits.map(([at, removed, text]) => base.slice(0, at) + text + base.slice(at + removed));
      for (const [, , typed] of edits) expect(mergeEdits(base, mine, theirs)).toContain(typed);
    }),
  );
});

beforeEach(() => changeSettings(() => ({ neverSend: ['old.example'] })));

const newWindow = () => ({ original: 'old.example', before: 'old.example' });

async function type(edit, start, typed) {
  for (let length = 1; length <= typed.length; length++) {
    const after = start + typed.slice(0, length);
    await storeTextEdit({ ...edit, after });
    edit.before = after;
  }
  return (await loadSettings()).neverSend;
}

test('two windows that type into one list keep both entries, and none that was half typed', async () => {
  const [one, other] = [1, 2].map(() => newWindow());
  await type(one, 'old.example\n', 'a.example');
  await type(other, '', 'b.example');
  expect(await type(one, 'old.example\na.example\n', 'c.example')).toEqual(['a.example', 'c.example', 'b.example']);
});

test('beside a mistake the sound entries are stored, and what led up to it is not', async () => {
  const edit = newWindow();
  expect(await type(edit, 'new.example\n', '10.0.0.0/99')).toEqual(['old.example', 'new.example']);
});
