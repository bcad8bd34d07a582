// What is known of a host, in ten sections. Times are epoch milliseconds.

import type { Unread } from '../../formats/unread';
import type { Indicator } from '../../indicators/indicator';

interface Seen {
  first?: number;
  last?: number;
}

interface Endpoint extends Seen {
  ip?: string;
  port?: number;
}

/** The parts of a certificate's subject and of its issuer, as in `subjectCountry`. */
type NameParts = Record<
  `${'subject' | 'issuer'}${'Organisation' | 'Unit' | 'Street' | 'Locality' | 'Province' | 'PostalCode' | 'Country' | 'Serial'}`,
  string[]
>;

export interface Certificate extends Seen, NameParts {
  subject?: string;
  issuer?: string;
  names: string[];
  hostnames: string[];
  validFrom?: number;
  validUntil?: number;
  sha256?: string;
  sha1?: string;
  md5?: string;
  ja4x?: string;
  serial?: string;
  id?: string;
  signatureAlgorithm?: string;
  keyType?: string;
  keyBits?: number;
  policies: string[];
  keyUsage: string[];
  extendedKeyUsage: string[];
  emailAddresses: string[];
  ipAddresses: string[];
  uris: string[];
  issuerUrls: string[];
  ocspServers: string[];
  isAuthority?: boolean;
  maxPathLength?: number;
  maxPathLengthIsZero?: boolean;
}

interface Sections {
  addresses: { ip: string }[];
  certificates: Certificate[];
  malware: (Endpoint & { name?: string; details: [name: string, value: string][] })[];
  jarm: (Endpoint & { jarm?: string })[];
  protocols: (Endpoint & { protocols: string[]; allProtocols: string[] })[];
  http: (Endpoint & { bodyHash?: string; headers?: string })[];
  ssh: (Endpoint & { keys: string[] })[];
  directories: (Seen & { url?: string; ip?: string })[];
  honeypot: (Seen & { tags: string[]; ports: number[]; actor?: string })[];
  phishing: (Seen & { url?: string; title?: string; status?: number; signatures: string[] })[];
}

export interface Enrichment extends Sections {
  /** Absent if all of the reply was read. */
  unread?: Unread;
  /** The sections of which whole rows could not be read. */
  unreadSections?: SectionName[];
}

export type SectionName = keyof Sections;

type Merged<Union> = (Union extends unknown ? (each: Union) => void : never) extends (each: infer All) => void
  ? All
  : never;

/** A row of any section. */
export type Observation = Partial<Merged<Enrichment[SectionName][number]>>;

export const SECTION_LABELS: Record<SectionName, string> = {
  addresses: 'Addresses',
  certificates: 'Certificates',
  malware: 'Malware',
  jarm: 'JARM',
  protocols: 'Protocols',
  http: 'HTTP',
  ssh: 'SSH',
  directories: 'Open directories',
  honeypot: 'Honeypot',
  phishing: 'Phishing',
};

export const SECTIONS = Object.keys(SECTION_LABELS) as SectionName[];

export const lastSeen = ({ first, last }: Observation) => last ?? first;

/** Several providers' rows as one, with what was seen last at the top of each section. */
export function joinEnrichments(all: Enrichment[]): Enrichment | undefined {
  if (all.length <= 1) return all[0];
  const rowsIn = (section: SectionName) =>
    all.flatMap((each): Observation[] => each[section]).sort((a, b) => (lastSeen(b) ?? 0) - (lastSeen(a) ?? 0));
  return { ...all[0], ...Object.fromEntries(SECTIONS.map((section) => [section, rowsIn(section)])) } as Enrichment;
}

// Whether a reply has nothing in it, and why. Every screen and every file asks here.

/** A reply that only repeats the address that was asked about has none. */
export const hasEvidence = (subject: Indicator, enrichment?: Enrichment) =>
  enrichment !== undefined &&
  (enrichment.addresses.some(({ ip }) => ip !== subject.value) ||
    SECTIONS.some((section) => section !== 'addresses' && enrichment[section].length > 0));

/** The service sent something for this section, and no row of it could be read. */
export const isUnreadable = (enrichment: Enrichment | undefined, section: SectionName) =>
  enrichment?.unreadSections?.includes(section) && enrichment[section].length === 0;

/** What to say of a section that has no rows. */
export const whyEmpty = (enrichment: Enrichment, section: SectionName) =>
  isUnreadable(enrichment, section) ? 'Could not be read' : 'None seen';
