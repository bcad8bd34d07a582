// Public lists that a user can pick. No address was tried live. Those of abuse.ch and CERT Polska come from public
// clients of 2026, OpenPhish's from MISP's default feeds, and the others from their projects' repositories.

export interface PublicList {
  name: string;
  holds: string;
  owner: string;
  address: string;
  /** In a few words. `termsAddress` has the owner's own. */
  terms: string;
  termsAddress: string;
  /** Where to get the free key that takes the place of `***` in the address. */
  keyAddress?: string;
  hours: number;
  harmless?: boolean;
  /** It needs no key, and its terms allow a company to use it. */
  isRecommended?: boolean;
}

const ABUSE_CH = {
  owner: 'abuse.ch',
  terms: 'Free for fair use. Commercial use may need a paid plan.',
  termsAddress: 'https://abuse.ch/terms-of-use/',
  keyAddress: 'https://auth.abuse.ch/',
  hours: 6,
};

const warningList = (folder: string, name: string, holds: string): PublicList => ({
  name,
  holds,
  owner: 'The MISP project',
  address: `https://raw.githubusercontent.com/MISP/misp-warninglists/main/lists/${folder}/list.json`,
  terms: 'Public domain (CC0).',
  termsAddress: 'https://github.com/MISP/misp-warninglists#license',
  hours: 168,
  harmless: true,
  isRecommended: true,
});

const URLHAUS: PublicList = {
  name: 'URLhaus',
  holds: 'Malware URLs of the last 30 days',
  ...ABUSE_CH,
  address: 'https://urlhaus-api.abuse.ch/v2/files/exports/***/recent.csv',
};

const THREATFOX: PublicList = {
  name: 'ThreatFox',
  holds: 'Recent command servers and payloads',
  ...ABUSE_CH,
  address: 'https://threatfox-api.abuse.ch/v2/files/exports/***/recent.csv',
};

const FIREHOL: PublicList = {
  name: 'FireHOL level 1',
  holds: "Bad ranges, among them Spamhaus's DROP and DShield's",
  owner: 'FireHOL',
  address: 'https://raw.githubusercontent.com/firehol/blocklist-ipsets/master/firehol_level1.netset',
  terms: 'Free. Each list that it joins keeps its own terms.',
  termsAddress: 'https://github.com/firehol/blocklist-ipsets#license',
  hours: 24,
  isRecommended: true,
};

export const CATALOGUE: PublicList[] = [
  URLHAUS,
  THREATFOX,
  {
    name: 'OpenPhish',
    holds: 'Phishing URLs',
    owner: 'OpenPhish',
    address: 'https://raw.githubusercontent.com/openphish/public_feed/refs/heads/main/feed.txt',
    terms: 'Free for non-commercial use only.',
    termsAddress: 'https://openphish.com/terms.html',
    hours: 12,
  },
  {
    name: 'CERT Polska',
    holds: 'Phishing and fraud domains',
    owner: 'CERT Polska',
    address: 'https://hole.cert.pl/domains/v2/domains.txt',
    terms: 'Published for anyone to use.',
    termsAddress: 'https://cert.pl/en/warning-list/',
    hours: 12,
    isRecommended: true,
  },
  {
    name: 'IPsum level 3',
    holds: 'Addresses that three or more public blocklists have',
    owner: 'The IPsum project',
    address: 'https://raw.githubusercontent.com/stamparm/ipsum/master/levels/3.txt',
    terms: 'Public domain (Unlicense).',
    termsAddress: 'https://github.com/stamparm/ipsum/blob/master/LICENSE',
    hours: 24,
    isRecommended: true,
  },
  FIREHOL,
  warningList('common-ioc-false-positive', 'Common false positives', 'Hashes that reports often list by mistake'),
  warningList('cloudflare', 'Cloudflare ranges', 'Addresses that millions of sites share'),
  warningList('microsoft-office365', 'Microsoft 365', "The names of Microsoft's office services"),
  warningList('url-shortener', 'URL shorteners', 'Their names. A listed short link stays listed.'),
];

export const publicListAt = (address: string) => CATALOGUE.find((entry) => entry.address === address);

/** Addresses that the catalogue once had, and that users may still subscribe to. */
const RETIRED: Record<string, { advice: string; successor?: PublicList }> = {
  'https://urlhaus-api.abuse.ch/files/exports/recent.csv?auth-key=***': {
    advice: 'abuse.ch has moved URLhaus, and this address may stop working.',
    successor: URLHAUS,
  },
  'https://threatfox.abuse.ch/export/csv/recent/': {
    advice: 'abuse.ch has moved ThreatFox, and this address no longer works.',
    successor: THREATFOX,
  },
  'https://raw.githubusercontent.com/ktsaou/blocklist-ipsets/master/firehol_level1.netset': {
    advice: 'FireHOL has moved this list, and this address may stop working.',
    successor: FIREHOL,
  },
  'https://feodotracker.abuse.ch/downloads/ipblocklist.csv': {
    advice:
      'Feodo Tracker has had no new address since March 2026. ThreatFox, under Public lists, has the command servers of today.',
  },
};

export const retiredListAt = (address: string) => RETIRED[address];
