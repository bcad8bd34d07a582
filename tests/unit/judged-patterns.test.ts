import { expect, test } from 'vitest';
import { freshProfile } from './support/profiles';

const standing = async (spoor) => (await spoor.loadAllVerdicts()).map(({ value, kind }) => `${value} ${kind}`);

test.each([
  ['*.bad.example', 'bad.example'],
  ['192.0.2.1/32', '192.0.2.1'],
  ['2001:db8::1/128', '2001:db8::1'],
])('Malicious on %s goes to %s, in place of the Benign', async (pattern, value) => {
  const spoor = await freshProfile();
  await spoor.mark(pattern, 'benign');
  const undo = await spoor.mark(pattern, 'malicious');
  expect(await spoor.kindsOf(value)).toEqual(['malicious']);
  expect(await standing(spoor)).toEqual([`${value} malicious`]);
  await undo();
  expect(await standing(spoor)).toEqual([`${pattern} benign`]);
});

test.each([
  ['192.0.2.1/32', '192.0.2.1'],
  ['2001:db8::1/128', '2001:db8::1'],
])('Benign on %s is taken back on %s, unless that has a verdict of its own', async (pattern, value) => {
  const spoor = await freshProfile();
  await spoor.mark(pattern, 'benign');
  await spoor.mark(value, 'suspicious');
  await spoor.mark(value, undefined);
  expect(await standing(spoor)).toEqual([`${pattern} benign`]);
  await spoor.mark(value, undefined);
  expect(await standing(spoor)).toEqual([]);
});

test.each(['0.0.0.0/0', '::/0'])('%s cannot be Malicious, which would reach nothing', async (range) => {
  const spoor = await freshProfile();
  await expect(spoor.judge(['a.example', range], 'malicious')).rejects.toThrow(/too wide/);
  expect(await standing(spoor)).toEqual([]);
});
