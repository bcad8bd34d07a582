import { expect, test } from 'vitest';
import { tickRule } from '../../components/selection/use-tick-rule';
import { indicatorOf } from './support/dossiers';

test.each([
  ['clerk@sender.example', 'unlisted', undefined],
  ['https://files.example/login', 'known', undefined],
  ['e'.repeat(64), 'unlisted', undefined],
  ['198.51.100.0/24', 'known', undefined],
  ['198.51.100.7', 'known', 'never sent'],
  ['victim@acme.example', 'unlisted', 'never sent'],
  ['mx.acme.example', 'unlisted', 'never sent'],
  ['https://trap.example/a?to=victim%40acme.example', 'unlisted', 'never sent'],
  ['10.1.2.3', 'muted', 'muted'],
])('%s, which is %s, starts unticked as: %s', (value, status, reason) =>
  expect(tickRule(['acme.example', '198.51.100.0/24'])({ indicator: indicatorOf(value), status })).toBe(reason),
);
