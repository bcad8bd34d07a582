// One case as a file for a colleague: a case's record, with `format` and `version` before it.

import { fail } from '../../base/failure';
import { type Ladder, latestVersion } from '../../base/ladder';
import { CASE_FORMAT, fileChecks } from '../../formats/own-files';
import { caseOfVersion2 } from './migrations';

/** A step turns a whole file from one version into the next, before it is checked, and never changes once released. */
export const CASE_FILE_MIGRATIONS: Ladder<Record<string, unknown>> = [(file) => caseOfVersion2(file, refuseDamaged)];

export const CASE_FILE_VERSION = latestVersion(CASE_FILE_MIGRATIONS);

const LARGEST_FILE_MB = 500;

export function checkFileSize({ size }: Blob) {
  if (size > LARGEST_FILE_MB * 1e6) fail('too-large', 'This case file', LARGEST_FILE_MB, 'MB');
}

export const refuseDamaged = (path: PropertyKey[]) =>
  fail('bad-input', `This case file is damaged at ${path.join('.')}. Ask for it again. Nothing was changed.`);

export const { checkVersion, refuseOtherKind, refuseSyntax } = fileChecks(
  CASE_FORMAT,
  'case file',
  CASE_FILE_VERSION,
  refuseDamaged,
);
