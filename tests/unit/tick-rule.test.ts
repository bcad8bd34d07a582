import { expect, test } from 'vitest';
import { tickRule } from '../../components/values/selection/ticks';
import { indicatorOf } from './support/dossiers';

test.each([
  ['clerk@sender.example', 'unlisted', undefined],
  ['https://files.example/login', 'known', undefined],
  ['e'.repeat(64), 'unlisted', undefined],
  ['203.0.113.0/24', 'known', undefined],
  ['198.51.100.64/26', 'known', 'your own'],
  ['198.51.100.7', 'known', 'your own'],
  ['victim@acme.example', 'unlisted', 'your own'],
  ['mx.acme.example', 'unlisted', 'your own'],
  ['https://trap.example/a?to=victim%40acme.example', 'unlisted', 'it carries one of your names'],
  ['10.1.2.3', 'muted', 'benign or common'],
])('%s, which is %s, starts unticked as: %s', (value, status, reason) =>
  expect(tickRule(['acme.example', '198.51.100.0/24'])({ indicator: indicatorOf(value), status })).toBe(reason),
);
