import { expect, test } from 'vitest';
import { appliedTogether, inRounds } from '../../utils/base/concurrency';

const started = () => Promise.resolve();

test('calls during a load share the next one, and see what was written before them', async () => {
  let [stored, loads] = ['old', 0];
  const load = inRounds(async () => {
    const value = stored;
    loads++;
    await new Promise((resolve) => setTimeout(resolve));
    if (value === 'bad') throw new Error('Unreadable');
    return value;
  });
  const first = [load(), load()];
  await started();
  stored = 'new';
  expect([await Promise.all([...first, load(), load()]), loads]).toEqual([['old', 'old', 'new', 'new'], 2]);
  stored = 'bad';
  const failed = load();
  await started();
  stored = 'mended';
  expect(await Promise.allSettled([failed, load()])).toMatchObject([{ status: 'rejected' }, { value: 'mended' }]);
});

test('items that come during a batch share the next, and each caller waits for its own', async () => {
  const applied = [];
  const apply = appliedTogether(async (items) => void applied.push(await items));
  const isApplied = (item) => apply([item]).then(() => applied.flat().includes(item));
  const first = isApplied(1);
  await started();
  expect(await Promise.all([first, isApplied(2), isApplied(3)])).toEqual([true, true, true]);
  expect(applied).toEqual([[1], [2, 3]]);
});
