import { type Indicator, isAddress, isHash } from '../indicators/indicator';

export const LINK_KINDS = ['domain', 'ip', 'url', 'email', 'hash'] as const;

export interface LinkTemplate {
  name: string;
  kind: (typeof LINK_KINDS)[number];
  template: string;
}

export const DEFAULT_LINKS: LinkTemplate[] = [
  { name: 'Hunt.io', kind: 'domain', template: 'https://portal.hunt.io/domain/{value}' },
  { name: 'Hunt.io', kind: 'ip', template: 'https://portal.hunt.io/ip/{value}' },
  { name: 'VirusTotal', kind: 'domain', template: 'https://www.virustotal.com/gui/domain/{value}' },
  { name: 'VirusTotal', kind: 'ip', template: 'https://www.virustotal.com/gui/ip-address/{value}' },
  { name: 'VirusTotal', kind: 'url', template: 'https://www.virustotal.com/gui/search?query={value}' },
  { name: 'VirusTotal', kind: 'hash', template: 'https://www.virustotal.com/gui/search?query={value}' },
  { name: 'urlscan', kind: 'domain', template: 'https://urlscan.io/domain/{value}' },
  { name: 'urlscan', kind: 'ip', template: 'https://urlscan.io/ip/{value}' },
  { name: 'urlscan', kind: 'url', template: 'https://urlscan.io/search/#page.url:%22{value}%22' },
  { name: 'Shodan', kind: 'domain', template: 'https://www.shodan.io/domain/{value}' },
  { name: 'Shodan', kind: 'ip', template: 'https://www.shodan.io/host/{value}' },
  { name: 'Censys', kind: 'domain', template: 'https://platform.censys.io/search?q=%22{value}%22' },
  { name: 'Censys', kind: 'ip', template: 'https://platform.censys.io/hosts/{value}' },
  { name: 'crt.sh', kind: 'domain', template: 'https://crt.sh/?q={value}' },
  { name: 'AbuseIPDB', kind: 'ip', template: 'https://www.abuseipdb.com/check/{value}' },
  { name: 'OTX', kind: 'hash', template: 'https://otx.alienvault.com/indicator/file/{value}' },
];

/** The value may not be part of the host, or the link would lead to the indicator itself. */
export const isLinkTemplate = (template: string) => /^https?:\/\/[^\s/\\{}?#]+[/?#]\S*\{value\}\S*$/i.test(template);

export function linksFor(indicator: Indicator, templates: LinkTemplate[]): { name: string; href: string }[] {
  const kind = (isAddress(indicator) && 'ip') || (isHash(indicator) && 'hash') || indicator.type;
  return templates
    .filter((link) => link.kind === kind)
    .map(({ name, template }) => ({ name, href: template.replaceAll('{value}', encodeURIComponent(indicator.value)) }));
}
