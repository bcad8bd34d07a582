// What was stored while the clock was ahead.
import { afterEach, expect, test, vi } from 'vitest';
import { attempt } from '../../utils/base/attempt';
import { DAY, HOUR } from '../../utils/base/time';
import { failIfCooling, startCoolDown } from '../../utils/platform/http/request';
import { DEFAULT_SETTINGS } from '../../utils/platform/settings/schema';
import { isStale, nextSyncAt } from '../../utils/sources/feed/held';

afterEach(() => vi.useRealTimers());

test.each([undefined, { kind: 'server-error' }, { kind: 'rate-limited', retryAt: Date.now() + 30 * DAY }])(
  'a sync from the future that ended with %j is due again now',
  (failure) => {
    const lastSync = { at: Date.now() + 30 * DAY, query: '180 ', failure, failures: 1 };
    expect(nextSyncAt(DEFAULT_SETTINGS, lastSync, {})).toBeLessThanOrEqual(Date.now());
  },
);

test('a feed from the future is stale', () => {
  expect([-HOUR, HOUR].map((by) => isStale({ storedAt: Date.now() + by }, DEFAULT_SETTINGS))).toEqual([false, true]);
});

test('a cool-down that began in the future holds nothing back, nor lengthens the next', async () => {
  const origin = 'https://service.example';
  const now = Date.now();
  vi.setSystemTime(now + HOUR);
  await attempt(() => startCoolDown(origin, '60'));
  await expect(failIfCooling(origin)).rejects.toThrow('rate limiting');
  vi.setSystemTime(now);
  await expect(failIfCooling(origin)).resolves.toBeUndefined();
  expect((await attempt(() => startCoolDown(origin, '5'))).failure.retryAt).toBe(now + 5000);
});
