import type { Indicator } from '../indicators/indicator';
import { toCsv } from './csv';
import type { Contents, Dossier } from './dossier';
import { toJson } from './json';
import { toMarkdown } from './markdown';
import { toMisp } from './misp';
import { omitting } from './omissions';
import { toSiemList } from './siem';
import { toStix } from './stix';

export interface Format {
  label: string;
  extension: string;
  write(dossier: Dossier): string;
  /** What these contents have and the format does not, such as "2 notes". */
  leavesOut(contents: Contents): string[];
  /** What else the user should know of these contents in this format, in sentences. */
  remark?(contents: Contents): string;
  /** For a blocklist: the hosts of URLs that it could take. */
  hostsToAdd?(contents: Contents): Indicator[];
}

export const FORMATS: Format[] = [
  {
    label: 'Markdown',
    extension: 'md',
    write: toMarkdown,
    leavesOut: omitting('privateLists', 'olderRows', 'reportLinks', 'changes', 'raw', 'evidence'),
  },
  {
    label: 'SIEM list',
    extension: 'txt',
    write: toSiemList,
    leavesOut: omitting(
      'statuses',
      'verdicts',
      'failures',
      'unreached',
      'fetchTimes',
      'neighbours',
      'joined',
      'listings',
      'context',
      'notes',
      'findings',
      'overlaps',
      'page',
      'caseNote',
      'caseEntries',
      'links',
      'evidence',
      'details',
      'changes',
      'ownSections',
      'marking',
    ),
  },
  {
    label: 'CSV',
    extension: 'csv',
    write: toCsv,
    leavesOut: omitting(
      'privateLists',
      'findings',
      'furtherReportLinks',
      'caseNote',
      'links',
      'evidence',
      'details',
      'changes',
      'furtherFacts',
      'marking',
    ),
  },
  { label: 'JSON', extension: 'json', write: toJson, leavesOut: omitting('privateLists', 'evidence', 'changes') },
  {
    label: 'STIX 2.1',
    extension: 'stix.json',
    write: toStix,
    leavesOut: omitting('privateLists', 'evidence', 'details', 'changes'),
  },
  {
    label: 'MISP event',
    extension: 'misp.json',
    write: toMisp,
    leavesOut: omitting('privateLists', 'reportLinks', 'evidence', 'details', 'changes'),
  },
];
