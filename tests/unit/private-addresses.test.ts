import { expect, test } from 'vitest';
import { parseListed } from '../../utils/indicators/listed';
import { muter } from '../../utils/matching/muting';
import { withholder } from '../../utils/platform/settings/never-send';

const indicatorOf = (text) => parseListed(text).indicator;
const whyWithheld = (text, neverSend = []) => withholder({ neverSend })(indicatorOf(text));
const whyMuted = (text) => muter([])(indicatorOf(text))?.why;

test.each([
  '10.0.0.5',
  '100.64.0.1',
  'fd00::1',
  '::ffff:10.0.0.5',
  '240.0.0.1',
  '255.255.255.0',
  '64:ff9b::a00:5',
  '64:ff9b::c0a8:101',
  '2002:a05:6a10:1:b0:5:2:3',
  '2002:c0a8:101::1',
])('%s is private, so it is muted and never sent', (address) => {
  expect(whyMuted(address)).toBe('Private address');
  expect(whyWithheld(address)).toMatch(/private address/);
});

test.each(['192.0.2.1', '198.18.0.1', '2001:db8::a00:5', '64:ff9b::c000:201', '2002:c000:201::a00:5'])(
  '%s is not private',
  (address) => {
    expect([whyMuted(address), whyWithheld(address)]).toEqual([undefined, undefined]);
  },
);

test.each([
  ['240.0.0.0/4', 'Private addresses'],
  ['2002:a00::/24', 'Private addresses'],
  ['64:ff9b::a00:0/104', 'Private addresses'],
  ['2002::/16', undefined],
  ['64:ff9b::/96', undefined],
])('the range %s is muted as: %s', (range, why) => {
  expect(whyMuted(range)).toBe(why);
});

test.each(['64:ff9b::cb00:7105', '2002:cb00:7105::1'])('%s spells out an address on the never-send list', (address) => {
  expect(whyWithheld(address, ['203.0.113.0/24'])).toMatch(/^203.0.113.0\/24 is on your never-send list/);
  expect(whyWithheld(address, ['198.51.100.0/24'])).toBeUndefined();
});
