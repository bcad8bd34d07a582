// What the world is made of. Every actor, malware family, publisher and repository is invented.
import { uuid } from './random';

function actor(id: number, name: string, synonyms: string[], sectors: string[], motive: string) {
  return {
    id,
    uuid: uuid(name),
    name,
    origin: 'Sandbox',
    // The service has been seen to send both forms.
    synonyms: id % 2 ? synonyms.join(', ') : synonyms,
    description: `${name} is an invented group. In the sandbox's reports it targets ${sectors.join(' and ').toLowerCase()}, for ${motive.toLowerCase()}.`,
    meta: { sponsor: 'None known', victims: ['Northland', 'Southland'], category: sectors, incident: [motive] },
    ransomware_group: motive === 'Extortion',
    country_code: 'ZZ',
    country: 'Nowhere',
  };
}

export const ACTORS = [
  actor(1, 'Paper Heron', ['SBX-101', 'Origami Wader'], ['Logistics', 'Finance'], 'Credential theft'),
  actor(2, 'Velvet Abacus', ['SBX-102', 'Soft Counter'], ['Retail'], 'Fraud'),
  actor(3, 'Tin Meridian', ['SBX-103'], ['Energy', 'Government'], 'Espionage'),
  actor(4, 'Drowsy Kettle', ['SBX-104', 'Slow Boil'], ['Health care'], 'Extortion'),
  actor(5, 'Chalk Lantern', ['SBX-105'], ['Education'], 'Espionage'),
] as const;

export const MALWARE = ['ReedLoader', 'MarshKey', 'PebbleDoor', 'ThimbleRAT', 'SootLocker', 'QuillStealer'] as const;
export const PUBLISHERS = ['research.example', 'threatnotes.example', 'cert.test', 'labs.example'] as const;
export const THEMES = [
  'fake invoices',
  'a poisoned update',
  'edge devices',
  'parcel lures',
  'job offers',
  'help-desk calls',
];
export const WORDS =
  'account cloud secure portal update sync mail files static pay track office cache relay login verify'.split(' ');
export const SUFFIXES = ['example', 'test', 'example.net', 'example.org'];
export const NETWORKS = ['192.0.2', '198.51.100', '203.0.113'];
export const PORTS = [80, 443, 8080, 8000, 8888, 8443, 81, 9000, 5000, 3000];
export const FILE_TAGS = ['script', 'archive', 'executable', 'webshell', 'credentials', 'exploit', 'config', 'scanner'];
export const REPOSITORIES = [
  'tunnel-kit',
  'port-sweeper',
  'shell-pack',
  'hash-dumper',
  'proxy-chain',
  'lure-builder',
].map((name) => `example/${name}`);
export const SIGNATURES = ['credential-form', 'brand-logo-clone', 'obfuscated-script', 'fake-captcha'];

/** From MITRE ATT&CK. */
export const TECHNIQUES: Record<string, string> = {
  't1059.001': 'PowerShell',
  t1105: 'Ingress Tool Transfer',
  't1505.003': 'Web Shell',
  t1046: 'Network Service Discovery',
  t1003: 'OS Credential Dumping',
  t1090: 'Proxy',
  t1190: 'Exploit Public-Facing Application',
};
