import { expect, test } from 'vitest';
import { weigh } from '../../utils/providers/sections/traits';

// The first address of a published range, since no documentation address is a CDN's.
test.each([
  ['Fastly', '140.248.128.0'],
  ['Fastly', '2a04:4e40::'],
  ['Akamai', '95.100.0.0'],
  ['Akamai', '2a02:26f0::'],
  ['Cloudflare', '2c0f:f248::'],
])("sharing %s's %s is weak evidence", (_owner, address) => {
  expect(weigh('address', address)).toEqual({ strength: 'weak', caveat: "a CDN's address" });
});

test.each(['172.232.0.0', '2600:3c11::', '192.0.2.1'])('%s may be one rented server', (address) => {
  expect(weigh('address', address)).toEqual({ strength: 'moderate' });
});
