// The limits of a list, and the reasons why a value is left out of one.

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

/** Why values are not ticked, as the preview says it. */
export const REASONS = {
  cited: 'These look like references, not indicators.',
  mentioned: 'These are only mentioned in other text.',
  beside: 'These stand beside the indicators, and may only describe them.',
  unclear: 'The file does not say whether these are the indicators.',
  'file-name': 'These look like file names.',
  'other-kind': 'These have the shape of indicators, but the file says that they are something else.',
  allowed: 'The file says that these are allowed or benign.',
  comment: 'These are in comments.',
  rule: 'These are parts of detection rules. A rule has conditions that Spoor does not apply.',
  exception: 'These are exceptions to the rules.',
  cosmetic: 'These are sites on which a rule only hides or changes something.',
  sinkhole: 'The listed names are sent to these addresses.',
  revoked: 'Their publisher has revoked or deleted these.',
  expired: 'These have expired.',
  unflagged: 'Their publisher did not mark these for detection.',
  'not-known': 'These were not listed when they were exported.',
};

export type Reason = keyof typeof REASONS;
