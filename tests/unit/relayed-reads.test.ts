import { expect, test } from 'vitest';
import { attempt } from '../../utils/base/attempt';
import { boundsOf } from '../../utils/platform/storage/relay';
import { Store } from '../../utils/platform/storage/store';
import { saveKey } from '../../utils/service/key';
import { answerRead } from '../../utils/worker/messages/relayed-reads';

const readAsView = (read) => attempt(() => answerRead(read));

test('a view reads one value, or a range', async () => {
  for (const key of ['a', 'b', 'c']) await new Store('state').put(key, key.toUpperCase());
  expect(await readAsView({ store: 'state', method: 'get', key: 'c' })).toEqual({ value: 'C' });
  const bounds = boundsOf(IDBKeyRange.bound('a', 'c', false, true));
  expect(await readAsView({ store: 'state', method: 'getAll', bounds })).toEqual({ value: ['A', 'B'] });
});

test('a view learns that there is a key, and never the key', async () => {
  const stored = { origin: 'https://service.example', key: 'secret', temporary: false };
  await saveKey(stored);
  expect(await readAsView({ store: 'user', method: 'get', key: 'key' })).toEqual({ value: { ...stored, key: '' } });
  for (const read of [
    { store: 'user', method: 'getAll' },
    { store: 'user', method: 'get', key: 'other' },
    { store: ['user'], method: 'get', key: 'key' },
  ]) {
    expect(await readAsView(read)).toEqual({ failure: expect.objectContaining({ kind: 'bad-input' }) });
  }
});
