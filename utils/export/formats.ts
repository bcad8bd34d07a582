import { toCsv } from './csv';
import type { Dossier } from './dossier';
import { toJson } from './json';
import { toMarkdown } from './markdown';
import { toMisp } from './misp';
import { toSiemList } from './siem';
import { toStix } from './stix';

export interface Format {
  label: string;
  extension: string;
  write(dossier: Dossier): string;
}

export const FORMATS: Format[] = [
  { label: 'Markdown', extension: 'md', write: toMarkdown },
  { label: 'SIEM list', extension: 'txt', write: toSiemList },
  { label: 'CSV', extension: 'csv', write: toCsv },
  { label: 'JSON', extension: 'json', write: toJson },
  { label: 'STIX 2.1', extension: 'stix.json', write: toStix },
  { label: 'MISP event', extension: 'misp.json', write: toMisp },
];
