// What the files that Spoor writes have in common with those that it reads.
import { fail } from '../base/failure';
import type { IndicatorType } from '../indicators/indicator';

/** The `format` of our own JSON export. */
export const JSON_FORMAT = 'spoor-export';

/** Of our own CSV export. Scripts read it by position, so a new column goes at the end. */
export const CSV_COLUMNS = [
  'value',
  'type',
  'status',
  'malware',
  'actor',
  'report',
  'reference',
  'published',
  'context',
  'first_seen',
  'last_seen',
  'sample_data',
  'lookup',
  'fetched_at',
  'failure',
  'note',
  'ports',
  'description',
  'overlaps',
  'hash_of',
  'page_title',
  'page_url',
  'page_read',
  'unread_fields',
  'registration',
  'registration_of',
  'registration_relation',
  'registration_fetched_at',
  'registration_failure',
  'registered_at',
  'registrar',
  'name_servers',
  'registration_status',
  'abuse_contact',
  'network',
  'network_range',
  'country',
  'verdict',
  'verdict_at',
  'verdict_on',
  'verdict_note',
  'coverage',
  'case',
  'added_at',
  'found_in',
  'when_added',
  'changes',
  'answers',
  'verdict_by',
] as const;

/** The `format` of a backup and of a case file. */
export const BACKUP_FORMAT = 'spoor-backup';
export const CASE_FORMAT = 'spoor-case';

/** Of a file of verdicts. */
export const VERDICTS_FORMAT = 'spoor-verdicts';
export const VERDICTS_VERSION = 1;

/** Of the CSV export of a list of verdicts. */
export const VERDICT_COLUMNS = ['value', 'type', 'verdict', 'verdict_by', 'verdict_at', 'verdict_note'];

/** The label of a listing that is a colleague's verdict starts so, and ends with its kind. */
export const VERDICT_LABEL = 'spoor:verdict=';

const PLACES = new Map<unknown, string>([
  [BACKUP_FORMAT, 'This is a Spoor backup. Choose it under "Restore a backup" in Options.'],
  [CASE_FORMAT, 'This is a Spoor case file. Choose "Open a case file" under Cases in the panel.'],
  [JSON_FORMAT, 'This is an export from Spoor. Choose it under "Import a list" in Options.'],
  [VERDICTS_FORMAT, 'This is a file of verdicts. Choose "Open a file" under Verdicts in the panel.'],
]);

/** For one of our files that was given to the reader of another. */
export const whereItOpens = (format: unknown) => PLACES.get(format);

/** How a backup or a case file is refused before its contents are looked at. `noun` is what the user calls it. */
export function fileChecks(format: string, noun: string, latest: number, refuseDamaged: (path: string[]) => never) {
  const refuseOtherKind = (other?: unknown) =>
    fail('bad-input', whereItOpens(other) ?? `This file is not a Spoor ${noun}.`);
  return {
    refuseOtherKind,
    refuseSyntax: () => fail('bad-input', `This file is not valid JSON in UTF-8, so it is not a whole Spoor ${noun}.`),
    /** Gives the version of a file that we can read, from as much of its top as has been seen. */
    checkVersion({ format: given, version }: Record<string, unknown>): number {
      if (given !== format) refuseOtherKind(given);
      if (typeof version !== 'number' || !Number.isSafeInteger(version) || version < 1)
        return refuseDamaged(['version']);
      if (version > latest)
        fail('bad-input', `This ${noun} is from another version of Spoor. Update Spoor and try again.`);
      return version;
    },
  };
}

/** The tag that marks a MISP event as ours. */
export const PRODUCER_TAG = 'spoor:export';

export const STIX_TYPES: Record<IndicatorType, [type: string, algorithm?: string]> = {
  domain: ['domain-name'],
  ipv4: ['ipv4-addr'],
  ipv6: ['ipv6-addr'],
  url: ['url'],
  email: ['email-addr'],
  md5: ['file', 'MD5'],
  sha1: ['file', 'SHA-1'],
  sha256: ['file', 'SHA-256'],
  sha512: ['file', 'SHA-512'],
  'ipv4-range': ['ipv4-addr'],
  'ipv6-range': ['ipv6-addr'],
};

/** The STIX type of a certificate's hash, and the label of a listing that is one. */
export const STIX_CERTIFICATE = 'x509-certificate';

/** The label of a listing from a MISP warning list of strings, where a name does not stand for its subdomains. */
export const MISP_STRING = 'MISP string';

/** The name of the identity that marks a STIX bundle as ours. */
export const PRODUCER = 'Spoor';
