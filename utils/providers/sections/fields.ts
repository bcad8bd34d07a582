// What the fields of a row are called, and which of them are times.

import type { Observation } from './enrichment';

export type FieldName = keyof Observation;

/** Other fields are labelled with their own name, in words. */
const LABELS: Partial<Record<FieldName, string>> = {
  first: 'First seen',
  last: 'Last seen',
  ip: 'Address',
  url: 'URL',
  sha256: 'SHA-256',
  sha1: 'SHA-1',
  md5: 'MD5',
  ja4x: 'JA4X',
  jarm: 'JARM',
  id: 'ID',
  names: 'DNS names',
  ipAddresses: 'IP addresses',
  uris: 'URIs',
  issuerUrls: 'Issuer URLs',
  ocspServers: 'OCSP servers',
  isAuthority: 'Is a CA',
  bodyHash: 'Body SHA-256',
};

const inWords = (name: string) =>
  name.replace(/^.|[A-Z]/g, (letter, at) => (at ? ` ${letter.toLowerCase()}` : letter.toUpperCase()));

export const fieldLabel = (name: FieldName) => LABELS[name] ?? inWords(name);

const TIMES: FieldName[] = ['first', 'last', 'validFrom', 'validUntil'];

export const isTimeField = (name: FieldName) => TIMES.includes(name);
