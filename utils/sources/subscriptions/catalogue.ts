// Public lists that a user can pick. No address was tried live. Those of abuse.ch were checked against public clients of
// 2026, OpenPhish's against MISP's default feeds, and the others against their projects' repositories.

import { percentDecode } from '../../indicators/encodings';
import { MASK } from '../../platform/secrets/hide';
import { loadLists } from '../load';
import { loadSecret, type Secret, saveSecret } from './secrets';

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
  FIREHOL,
  warningList('common-ioc-false-positive', 'Common false positives', 'Hashes that reports often list by mistake'),
  warningList('cloudflare', 'Cloudflare ranges', 'Addresses that millions of sites share'),
  warningList('microsoft-office365', 'Microsoft 365', "The names of Microsoft's office services"),
  warningList('url-shortener', 'URL shorteners', 'Their names. A listed short link stays known.'),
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

// An owner gives one key for all of its lists, so the user enters it once.

/** The whole address of a public list. */
export const withKey = ({ address }: Pick<PublicList, 'address'>, key: string) =>
  address.replace(MASK, () => encodeURIComponent(key.trim()));

function keyIn(masked: string, whole: string) {
  const [before = '', after = ''] = masked.split(MASK);
  return percentDecode(whole.slice(before.length, whole.length - after.length));
}

/** The lists that are subscribed to with the key from `keyAddress`. */
async function listsWithKeyFrom(keyAddress: string) {
  return (await loadLists()).flatMap(({ id, isManaged, subscription: { address = '' } = {} }) => {
    const entry = publicListAt(address) ?? retiredListAt(address)?.successor;
    return !isManaged && address.includes(MASK) && entry?.keyAddress === keyAddress ? { id, address } : [];
  });
}

/** The key that another list of the same owner has, if any. */
export async function storedKeyFor({ keyAddress }: PublicList): Promise<string | undefined> {
  for (const { id, address } of keyAddress ? await listsWithKeyFrom(keyAddress) : []) {
    const whole = (await loadSecret(id))?.address;
    if (whole) return keyIn(address, whole);
  }
}

/** If this is a public list with a key, its owner's other lists get that key too. */
export async function shareKey(masked: string, { address: whole }: Secret) {
  const keyAddress = publicListAt(masked)?.keyAddress;
  if (!keyAddress || !whole) return;
  for (const list of await listsWithKeyFrom(keyAddress)) {
    const address = withKey(list, keyIn(masked, whole));
    await saveSecret(list.id, { ...(await loadSecret(list.id)), origin: new URL(address).origin, address });
  }
}
