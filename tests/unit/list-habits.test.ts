// Lists as people and their tools write them by habit, with innocent values among the indicators.

import { describe } from 'vitest';
import { BLOG, check, lines } from './support/list-cases';
import { MD5, SHA1, SHA256 } from './support/lists';

describe('innocent values in a text', () =>
  check({
    'the link under a title': [lines('March indicators', BLOG, '', 'a.test', '192.0.2.1'), ['a.test', '192.0.2.1']],
    'but not a link that is an item of the list': [
      lines('Block these:', 'http://b.test/x', '', 'a.test'),
      ['a.test', 'http://b.test/x'],
    ],
    'links that say where the list is from': [
      lines(`From: ${BLOG}`, `Write-up: ${BLOG}/2`, `More info: ${BLOG}/3`, 'a.test'),
      ['a.test'],
    ],
    'but not the sender of a message': [lines('From: box@b.test', 'a.test'), ['a.test', 'box@b.test']],
    'a link after each value': [
      lines(`a.test ${BLOG}`, `192.0.2.1 - ${BLOG}/2`, 'b.test http://b.test/x'),
      ['a.test', '192.0.2.1', 'b.test', 'http://b.test/x'],
      { [BLOG]: 'cited' },
    ],
    'the name of the file beside its hash': [
      lines(`${SHA256}  invoice.zip`, `run.sh: ${MD5}`, `${SHA1} a.test`),
      [SHA256, MD5, SHA1, 'a.test'],
      { 'invoice.zip': 'file-name', 'run.sh': 'file-name' },
    ],
    "a message's signature": [
      lines('Please block these:', 'a.test', '', 'Best regards,', 'Jo', 'jo@ours.test', 'www.ours.test'),
      ['a.test'],
    ],
    'a signature that starts like a heading': [
      lines('a.test', '', 'Thanks,', '', 'Email Security Team', 'soc@ours.test'),
      ['a.test'],
    ],
    "a message's id": [
      lines('From: box@b.test', 'Message-ID: <1@b.test>', 'In-Reply-To: <2@ours.test>'),
      ['box@b.test'],
      { '1@b.test': 'other-kind', '2@ours.test': 'other-kind' },
    ],
    'a name in a sentence that may be a file': [
      'a.test then fetches setup.zip',
      ['a.test'],
      { 'setup.zip': 'file-name' },
    ],
    "a victim's address": [lines('Victim IP: 192.0.2.1', 'C2: 192.0.2.2'), ['192.0.2.2'], { '192.0.2.1': 'beside' }],
    'references under a subheading': [
      lines('## References', '### Vendors', `- ${BLOG}`, '- https://other.test/a', '## Servers', 'a.test'),
      ['a.test'],
    ],
    'Markdown tables under their headings': [
      lines(
        ...['## Servers', '| Domain | Note |', '|-|-|', '| a.test<br>b.test | x |'],
        ...['## Legitimate domains', '| Domain | Note |', '|-|-|', '| fine.test | x |'],
        ...['## References', '| Title | URL |', '|-|-|', `| Ours | ${BLOG} |`],
      ),
      ['a.test', 'b.test'],
      { 'fine.test': 'allowed', [BLOG]: 'cited' },
    ],
  }));

describe('indicators in a text', () =>
  check({
    "under a feed's version": [lines('# Title: Ours', '# Version: 20260304', 'a.test'), ['a.test']],
    'under a version with no colon': [lines('# Version 2', 'a.test', '192.0.2.1'), ['a.test', '192.0.2.1']],
    'after the file names, with no heading of their own': [
      lines('File names:', 'b.zip', '', 'a.test', 'http://c.test/x'),
      ['a.test', 'http://c.test/x'],
      { 'b.zip': 'file-name' },
    ],
    "a hash that follows a quoted message's signature": [
      lines('Best regards,', 'Accounts', 'E-mail:', 'jo@ours.test', '', 'FILE HASHES', MD5),
      [MD5],
    ],
    'in a line of a script': ['$domain="b[.]test"', ['b.test']],
    'after a time': [
      lines('2026-03-04 http://a.test/x', '[2026-03-04 10:15:00] b.test', '2026-03-04T10:15:00Z - c.test'),
      ['http://a.test/x', 'b.test', 'c.test'],
    ],
    'links that are all there is': [
      lines('Loader http://a.test/x', 'Stealer http://b.test/y'),
      ['http://a.test/x', 'http://b.test/y'],
    ],
    'a live link to an address among defanged names': [
      lines('a[.]test', 'b[.]test', 'http://192.0.2.1/x'),
      ['a.test', 'b.test', 'http://192.0.2.1/x'],
    ],
    'several prefixes on a line': [
      lines('ip=192.0.2.1 domain=a.test', 'b.test', 'C2 URL   http://c.test/x'),
      ['192.0.2.1', 'a.test', 'b.test', 'http://c.test/x'],
    ],
    "a program's list": ["['http://a.test/x', 'b.test', 'c.test']", ['http://a.test/x', 'b.test', 'c.test']],
    'ranges with a netmask': [
      lines('192.0.2.0 255.255.255.0', '198.51.100.128/255.255.255.128', '203.0.113.7 255.255.255.255'),
      ['192.0.2.0/24', '198.51.100.128/25', '203.0.113.7'],
    ],
    'a Markdown table after another': [
      lines('| File name | Size |', '|-|-|', '| b.zip | 1 |', '', '| Server | Port |', '|-|-|', '| a.test | 80 |'),
      ['a.test'],
    ],
  }));

describe("servers' settings", () =>
  check({
    'a zone with its own name servers': [
      lines('@ SOA ns.ours.test. admin.ours.test. 1 2 3 4 5', '  IN NS ns.ours.test.', 'a.test CNAME .'),
      ['a.test'],
    ],
    "BIND's zones": ['zone "a.test" { type master; file "blocked.zone"; };', ['a.test']],
    'dnsmasq with a comment': ['address=/a.test/0.0.0.0 # Loader', ['a.test']],
    'Adblock rules that hold on some sites only': [
      lines(
        ...['||a.test^', "$csp=worker-src 'none',domain=fine.test|good.test", '/ad.js$script,domain=news.test'],
        "||shop.test^$csp=script-src 'self' *",
      ),
      ['a.test'],
      { 'fine.test': 'cosmetic', 'good.test': 'cosmetic', 'news.test': 'cosmetic', 'shop.test': 'cosmetic' },
    ],
    'allow and deny': [
      lines('deny 192.0.2.0/24;', 'Deny from a.test', 'allow 198.51.100.1;'),
      ['192.0.2.0/24', 'a.test'],
      { '198.51.100.1': 'exception' },
    ],
  }));

describe('records', () =>
  check({
    'a column that flags false positives': [
      lines('indicator,false_positive', 'a.test,false', 'fine.test,TRUE'),
      ['a.test'],
      { 'fine.test': 'allowed' },
    ],
    'a field that flags allowed values': [
      [
        { ioc: 'a.test', whitelisted: false },
        { ioc: 'fine.test', whitelisted: true },
      ],
      ['a.test'],
    ],
    'harmless verdicts': [lines('ioc,verdict', 'a.test,bad', 'fine.test,Clean', 'good.test,Known good'), ['a.test']],
    'an allowlist further out': [{ block: ['a.test'], allowlist: { entries: [{ domain: 'fine.test' }] } }, ['a.test']],
    'those who are attacked, or only involved': [
      lines(
        'Sender,Recipient,Domain,Impersonated domain,Victim IP,Registrar URL,VirusTotal URL',
        `box@b.test,jo@ours.test,a.test,bank.test,192.0.2.1,http://registrar.test/,${BLOG}`,
      ),
      ['box@b.test', 'a.test'],
    ],
    "the feed's name in each row": [
      lines('192.0.2.1,bot,feed.test', '192.0.2.2,bot,feed.test', '192.0.2.3,bot,feed.test'),
      ['192.0.2.1', '192.0.2.2', '192.0.2.3'],
    ],
    'links that are called malicious': [{ phishing_links: [{ url: 'http://a.test/x' }] }, ['http://a.test/x']],
    'ids that look like hashes': [[{ id: MD5, domain: 'a.test' }], ['a.test']],
    'but not an id that is the indicator': [[{ id: SHA256, size: 'large' }], [SHA256]],
    'a note beside an array of indicators': [
      [{ ip: ['192.0.2.1'], description: lines('Hosted by:', '- hoster.test') }],
      ['192.0.2.1'],
      { 'hoster.test': 'mentioned' },
    ],
    'but not a hash in it': [{ ips: ['192.0.2.1'], notes: [SHA256] }, ['192.0.2.1', SHA256]],
    'but not a note that is all there is': [[{ description: 'a.test' }], ['a.test']],
    'detection rules in cells': [
      lines(
        ...['type,value', 'domain,a.test', `yara,"import ""pe""\nrule r : tag {\n meta:\n file = ""${MD5}""\n}"`],
        'snort,alert tcp any any -> 192.0.2.1 80 (sid:1; reference:url;  content:b[.]test;)',
      ),
      ['a.test'],
      { [MD5]: 'rule', '192.0.2.1': 'rule', 'b.test': 'rule' },
    ],
    "the list's own address": [{ name: 'Ours', url: BLOG, domains: ['a.test'] }, ['a.test'], { [BLOG]: 'cited' }],
    'a table as arrays': [
      {
        values: [
          ['Indicator', 'Reference'],
          ['a.test', BLOG],
        ],
      },
      ['a.test'],
      { [BLOG]: 'cited' },
    ],
  }));

describe('what a row or a heading says', () =>
  check({
    'a STIX pattern in a cell': [
      lines('IOC,Seen', 'a.test,May', "[url:value = 'http://b.test/x' OR ipv4-addr:value = '192.0.2.1'],May"),
      ['a.test', 'http://b.test/x', '192.0.2.1'],
    ],
    'rows that start as a line of a hosts file does': [
      lines('Step,IOC,Source', `0 Start,a.test,${BLOG}`, `0 Start,192.0.2.1,${BLOG}`),
      ['a.test', '192.0.2.1'],
    ],
    'but not such a line itself': [lines('0 a.test b.test # Two', '0 c.test'), ['a.test', 'b.test', 'c.test']],
    "a malware's version in a heading": [
      lines(
        '## Servers (Linux version)',
        '192.0.2.1',
        '## Relays of the old version',
        '192.0.2.2',
        '## Versions',
        '1.2.3.4',
      ),
      ['192.0.2.1', '192.0.2.2'],
      { '1.2.3.4': 'other-kind' },
    ],
    "an app's package": [
      lines('type,value', 'android_package_name,tools.torch.app', 'ios_bundle_id,tools.photo.app', 'c2_domain,a.test'),
      ['a.test'],
      { 'tools.torch.app': 'other-kind', 'tools.photo.app': 'other-kind' },
    ],
    'a note that calls it a file': [
      lines(
        'IOC,Note',
        'bill.zip,Mail attachment',
        'drop.zip,Domain that serves the archive',
        'a.test,Serves the file',
      ),
      ['drop.zip', 'a.test'],
      { 'bill.zip': 'file-name' },
    ],
    'URLs on one site, in a field of their own': [
      [
        { ioc: { url: { original: 'http://a.test/x' } } },
        { ioc: { url: { original: 'http://a.test/y' } } },
        { ioc: { ip: '192.0.2.1' } },
      ],
      ['http://a.test/x', 'http://a.test/y', '192.0.2.1'],
    ],
    'what a log calls a threat, and let through': [
      [
        { host: 'a.test', category: 'Phishing', action: 'allowed' },
        { host: 'b.test', malicious: true, action: 'allow' },
      ],
      ['a.test', 'b.test'],
    ],
    'what is malicious and was let through': [
      lines(
        'Value,Verdict,Action',
        'a.test,Malicious,Allowed',
        'ours.test,Unknown,Allowed',
        'b.test,Malicious,False positive',
      ),
      ['a.test'],
      { 'ours.test': 'allowed', 'b.test': 'allowed' },
    ],
  }));

const ODD_URLS = ['http://a.test/r?u=1,http://fine.test/', 'http://a.test/a**b'];

describe('values that a format states', () =>
  check({
    "a list's own export comes back whole, whatever its notes say": [
      lines(
        'value,type,malware,actor,note,reference',
        `a.test,domain,,,benign,${BLOG}`,
        '2001:db8::/32,ipv6-range,,,,',
        ...ODD_URLS.map((url) => `"${url}",url,,,,`),
      ),
      ['a.test', '2001:db8::/32', ...ODD_URLS],
      { [BLOG]: 'cited' },
    ],
    'a URL in MISP is not cut up': [
      { Event: { Attribute: ODD_URLS.map((value) => ({ type: 'url', value, to_ids: true })) } },
      ODD_URLS,
    ],
  }));
