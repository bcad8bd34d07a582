import { bytesToHex } from '@noble/hashes/utils.js';
import { type Indicator, isAddress, isHash } from '../../indicators/indicator';

export const LINK_KINDS = ['domain', 'ip', 'url', 'email', 'hash'] as const;

interface LinkTemplate {
  name: string;
  kind: (typeof LINK_KINDS)[number];
  template: string;
}

const VIRUSTOTAL_SEARCH = 'https://www.virustotal.com/gui/search?query={value}';
const VIRUSTOTAL_URL_REPORT = 'https://www.virustotal.com/gui/url/{sha256}';
const URLSCAN_SEARCH = 'https://urlscan.io/search/#page.url:%22{value}%22%20OR%20task.url:%22{value}%22';

export const DEFAULT_LINKS: LinkTemplate[] = [
  { name: 'Hunt.io', kind: 'domain', template: 'https://portal.hunt.io/domain/{value}' },
  { name: 'Hunt.io', kind: 'ip', template: 'https://portal.hunt.io/ip/{value}' },
  { name: 'VirusTotal', kind: 'domain', template: 'https://www.virustotal.com/gui/domain/{value}' },
  { name: 'VirusTotal', kind: 'ip', template: 'https://www.virustotal.com/gui/ip-address/{value}' },
  { name: 'VirusTotal', kind: 'url', template: VIRUSTOTAL_URL_REPORT },
  { name: 'VirusTotal', kind: 'hash', template: VIRUSTOTAL_SEARCH },
  { name: 'urlscan', kind: 'domain', template: 'https://urlscan.io/domain/{value}' },
  { name: 'urlscan', kind: 'ip', template: 'https://urlscan.io/ip/{value}' },
  { name: 'urlscan', kind: 'url', template: URLSCAN_SEARCH },
  { name: 'Shodan', kind: 'domain', template: 'https://www.shodan.io/domain/{value}' },
  { name: 'Shodan', kind: 'ip', template: 'https://www.shodan.io/host/{value}' },
  { name: 'Censys', kind: 'domain', template: 'https://platform.censys.io/search?q=%22{value}%22' },
  { name: 'Censys', kind: 'ip', template: 'https://platform.censys.io/hosts/{value}' },
  { name: 'crt.sh', kind: 'domain', template: 'https://crt.sh/?q={value}' },
  { name: 'AbuseIPDB', kind: 'ip', template: 'https://www.abuseipdb.com/check/{value}' },
  { name: 'OTX', kind: 'hash', template: 'https://otx.alienvault.com/indicator/file/{value}' },
];

/** The value may not be part of the host, or the link would lead to the indicator itself. */
export const isLinkTemplate = (template: string) =>
  /^https?:\/\/[^\s/\\{}?#]+[/?#]\S*\{(?:value|sha256)\}\S*$/i.test(template);

/** Searching VirusTotal for a URL that it has not seen may submit it, whoever wrote the link. */
const safeTemplate = ({ kind, template }: LinkTemplate) =>
  kind === 'url' && template === VIRUSTOTAL_SEARCH ? VIRUSTOTAL_URL_REPORT : template;

export async function linksFor(indicator: Indicator, templates: LinkTemplate[]) {
  const kind = (isAddress(indicator) && 'ip') || (isHash(indicator) && 'hash') || indicator.type;
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(indicator.value));
  const hash = bytesToHex(new Uint8Array(digest));
  return templates
    .filter((link) => link.kind === kind)
    .map((link) => ({
      name: link.name,
      href: safeTemplate(link).replaceAll('{sha256}', hash).replaceAll('{value}', encodeURIComponent(indicator.value)),
    }));
}
