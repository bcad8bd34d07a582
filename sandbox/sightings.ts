// Dated sightings, each in the shape that the service gives it.
import { digest } from './random';

export const DAY = 86_400_000;

/** The first and the last time that something was seen. */
export type Span = [first: number, last: number];

export interface Sighting {
  member: 'certificates' | 'malware' | 'jarm' | 'protocol' | 'http' | 'ssh' | 'opendir' | 'honeypot' | 'phishing';
  ip: string;
  /** Absent if it was seen on the address, and so shows for every name that used that. */
  name?: string;
  span: Span;
  row: object;
  /** What the statistics count of an open directory. */
  listing?: { url: string; port: number; tags: string[]; techniques: string[]; repositories: string[] };
}

/** As the service writes it: UTC, with no zone. */
export const stamp = (time: number) => new Date(time).toISOString().slice(0, 19);

const upper = (text: string, algorithm?: string) => digest(text, algorithm).toUpperCase();

export function certificate(names: string[], issued: number, issuer = 'Sandbox CA 1') {
  const id = `${names} ${issuer}`;
  const isSelfSigned = issuer === names[0];
  const party = (role: string, name: string | undefined, organisation: string[]) => ({
    [`${role}CommonName`]: name,
    [`${role}Country`]: organisation.length ? ['ZZ'] : [],
    [`${role}Organization`]: organisation,
    ...Object.fromEntries(
      ['OrganizationalUnit', 'Locality', 'Province', 'StreetAddress', 'PostalCode'].map((field) => [role + field, []]),
    ),
    [`${role}SubjectSerialNumber`]: '',
  });
  return {
    HashHexedSha256: upper(id),
    HashHexedSha1: upper(id, 'sha1'),
    HashHexedMd5: upper(id, 'md5'),
    UUIDHexed: upper(`uuid ${id}`, 'md5'),
    JA4X: digest(issuer).replace(/^(.{12})(.{12})(.{12}).*/, '$1_$2_$3'),
    Serial: BigInt(`0x${digest(id).slice(0, 30)}`).toString(),
    NotBefore: stamp(issued),
    NotAfter: stamp(issued + 90 * DAY),
    ...party('Subject', names[0], []),
    ...party('Issuer', issuer, isSelfSigned ? [] : ['Sandbox Trust']),
    PolicyIdentifiers: ',2.23.140.1.2.1,',
    SignatureAlgorithm: 'SHA256-RSA',
    PrivateKey_BitLength: 2048,
    PrivateKey_Type: 'RSA',
    KeyUsage: 'DigitalSignature, KeyEncipherment',
    ExtKeyUsage: '["ServerAuth","ClientAuth"]',
    DNSNames: names,
    EmailAddresses: [],
    IPAddresses: [],
    URIs: [],
    IssuingCertificateURL: isSelfSigned ? [] : ['http://ca.example/ca.der'],
    OCSPServer: isSelfSigned ? [] : ['http://ocsp.ca.example'],
    IsCA: Number(isSelfSigned),
    MaxPathLen: -1,
    MaxPathLenZero: 0,
    Hostnames: `,${names},`,
  };
}

/** Gives the ways to record what was seen on an address during a span. */
export function observer(sightings: Sighting[], ip: string, span: Span) {
  const add = (member: Sighting['member'], row: object, more: Partial<Sighting> = {}) =>
    void sightings.push({ member, ip, span, row, ...more });
  const protocol = (Port: number, labels: string[]) =>
    add('protocol', { IP: ip, Port, Fingerprint: labels, AllFingerprints: [...labels, 'unknown'] });
  return {
    protocol,
    certificate: (row: object, name?: string) => add('certificates', row, { name }),
    malware: (family: string, port: number, name?: string) =>
      add('malware', { Name: family, Role: 'command and control', IP: ip, Port: port, Hostname: name }, { name }),
    honeypot: (Tags: string[], Ports: number[], Actor = '') => add('honeypot', { Ports, Tags, Actor }),
    tls(port: number, JARM: string) {
      add('jarm', { ScanIP: ip, ScanPort: port, JARM });
      protocol(port, ['tls', 'http']);
    },
    http(Port: number, body: string) {
      add('http', {
        IP: ip,
        Port,
        BodySHA256: upper(body),
        HeaderRaw: `HTTP/1.1 200 OK\r\nServer: nginx\r\nContent-Length: ${body.length}`,
      });
      protocol(Port, ['http']);
    },
    ssh(key: string) {
      add('ssh', { IP: ip, Port: 22, Keys: upper(key) });
      protocol(22, ['ssh']);
    },
    phishing: (host: string, path: string, Title: string, MatchedSignatures: string[], isOwn = true) =>
      add(
        'phishing',
        { URL: `https://${host}${path}`, Status: 200, Title, MatchedSignatures },
        { name: isOwn ? host : undefined },
      ),
    directory(host: string, listing: Omit<NonNullable<Sighting['listing']>, 'url'>) {
      const url = `http${listing.port % 1000 === 443 ? 's' : ''}://${host}:${listing.port}`;
      add('opendir', { IP: ip, Hostname: url }, { listing: { ...listing, url } });
    },
  };
}

interface Report {
  title: string;
  publisher: string;
  /** A path is on the sandbox itself. */
  url: string;
  at: number;
  description: string;
  actor?: object;
  malware?: string;
  values: string[];
}

export interface World {
  now: number;
  reports: Report[];
  sightings: Sighting[];
  /** The addresses that each name used. */
  names: Map<string, string[]>;
}
