import { fail } from '../../base/failure';

export const LIST_LIMITS = {
  /** This bounds both the file and all that it inflates to. */
  megabytes: 100,
  values: 1_000_000,
  /** A list of a million values may cite a link in each row, and more. */
  valuesAndCitations: 4_000_000,
  nesting: 64,
  archivedFiles: 1000,
};

export const refuseCount = () => fail('too-large', 'The list', LIST_LIMITS.values, 'values');

export function checkSize(what: string, bytes: number) {
  if (bytes > LIST_LIMITS.megabytes * 1e6) fail('too-large', what, LIST_LIMITS.megabytes, 'MB');
}

export function checkNesting(depth: number) {
  if (depth > LIST_LIMITS.nesting) fail('too-large', 'The nesting in this file', LIST_LIMITS.nesting, 'levels');
}
