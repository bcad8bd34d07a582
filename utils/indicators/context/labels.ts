// What a name says of the values under it, and what a cell such as `file_path` says of its row.

import { entryOf } from '../../base/maps';
import { wordsOf } from '../../base/wording';
import { raw } from '../text';

const LINK = 'urls?|uris?|links?';
const FILE = 'file ?(?:names?|paths?)(?: names?)?|file name extension|paths?|process(?: names?)?|pdb(?: paths?)?';
const REFERENCE =
  'references?|refs?|sources?|see(?: also)?|(?:read|learn) more|more info(?:rmation)?|further reading|' +
  'blogs?(?: post)?|original post|articles?|write ?ups?';
const TYPE =
  'domains?(?: ?names?)?|host ?(?:name)?s?|fqdns?|urls?|uris?|e ?mails?|' +
  'ips?(?:v[46]|4)?(?: ?addr(?:ess(?:es)?)?)?|addr(?:ess(?:es)?)?|' +
  'cidrs?|ranges?|networks?|netblocks?|subnets?|prefix(?:es)?|' +
  'hash(?:es)?|md5(?:sum|s)?|sha ?(?:1|2|256|512)(?:sum|s)?';
const OTHER_KIND =
  raw`\w*imp ?hash\w*|ja[34]s?|jarm|authentihash|v ?hash|d ?hash|pe ?hash|rich (?:\w+ )*hash|` +
  raw`(?:package|bundle|app)(?: names?| ids?)|serial(?: number)?|[ug]uid|commit|versions?(?! \d)|user ?agent|mutex(?:es)?|message id|in reply to`;
const ALLOWED = 'allow(?:ed)?|(?:allow|white) ?list(?:ed)?|benign|false positives?|not malicious|harmless|known good';
const BYSTANDER = 'victims?|recipients?|impersonated|brand|registrar|sensor|resolver|signatory';

const CITATION =
  `(?:${REFERENCE}|report|detail|info|publication|analysis|virus ?total|vt)s? (?:${LINK})|${REFERENCE}|permalink|` +
  'reporter|submitter|author|analyst|contact|publisher|maintainer|credits?|licen[cs]e|terms(?: of use)?|' +
  'home ?page|victims?|schema(?: location)?|xmlns|namespaces?';

const endingIn = (words: string) => new RegExp(`(?:^| )(?:${words})(?: \\d+)?$`);
const holding = (words: string) => new RegExp(`(?:^| )(?:${words})(?: |$)`);
const exactly = (words: string) => new RegExp(`^(?:${words})$`);

/** The first that fits a name is its role. */
const ROLES = {
  allowed: holding(`${ALLOWED}|legitimate (?:domains?|sites?|files?|urls?|traffic)|exceptions|exclusions`),
  'other-kind': endingIn(`(?:${OTHER_KIND})(?: (?:hash|md5|sha ?256))?`),
  /** Someone who is attacked, or only involved. */
  bystander: exactly(`(?:${BYSTANDER})(?: (?:${TYPE}))?`),
  /** In a longer name, such as `IOCs for our blog`, the last word says too little. */
  reference: exactly(`(?:\\w+ ){0,2}(?:${CITATION})(?: \\d+)?`),
  'file-name': endingIn(FILE),
  type: endingIn('type|kind'),
  /** One end of a flow, which may be either side's. */
  flow: /^(?:src|dst|dest|destination|source|client|local|remote) ?(?:ip|addr|address|host)?(?: address)?$/,
  main: endingIn(
    '(?:indicator|ioc|io cs|observable|artifact|artefact)s?(?: of compromise| values?)?|(?:attribute|entity) value|^values?',
  ),
  typed: holding(`${TYPE}|c2s?|c c|payloads?|phishing|downloads?|malicious|infrastructure|traffic|senders?|stages?`),
  link: endingIn(`links?|href|web ?site|via|^from|reports?|${CITATION}`),
  note: endingIn('desc(?:riptions?)?|notes?|comments?|context|details|remarks?|(?:listing )?reason'),
  tags: exactly('tags?'),
  malware: exactly('malware(?: name| family| printable)?|family|signature|threat'),
  actor: exactly('(?:threat )?actor|group'),
  id: exactly('(?:\\w+ )?id'),
};

export type Role = keyof typeof ROLES;

const LONGEST_NAME = 120;

/** In "Servers (Linux version)" and "Servers of the old version", the values are no versions. */
const WHICH_VERSION =
  /(?:(?:[(,:–]|\s(?:-|of|for|from|in)\s).*\w|\b(?:first|second|old|new|windows|linux|macos|android)) versions?\)?\s*$/i;

export function roleOf(name: string): Role | undefined {
  if (name.length > LONGEST_NAME) return;
  const words = wordsOf(name.replace(WHICH_VERSION, ''));
  return (Object.keys(ROLES) as Role[]).find((role) => ROLES[role].test(words));
}

export const namesIndicators = (role?: Role) => role === 'main' || role === 'typed';

/** `host` is a label under which only the name of a host would stand, and `no-file` one under which a hash is no file's. */
export type Label = Role | 'host' | 'no-file';

export const callsIndicator = (label?: Label) => label === 'host' || (label !== 'no-file' && namesIndicators(label));

const CITING_PLACE = endingIn('references?|refs|links|authors?|contact|licen[cs]e');

const isCitingPlace = (name: string) => CITING_PLACE.test(wordsOf(name)) && !namesIndicators(roleOf(name));

/** As in `url.full`, where the outer name is the one that counts. */
const SAYS_NOTHING = /^(?:full|original)$/;

const FILE_WORDS = holding('attachments?|archives?|files?|scripts?|documents?');
const HOST_WORDS = holding(`${TYPE}|sites?|servers?|c2s?`);

export const describesFile = (note: string) => FILE_WORDS.test(wordsOf(note)) && !HOST_WORDS.test(wordsOf(note));

/** `references[].url` holds references, and `allowlist.entries[].url` allowed values, whatever the last name says. */
export function roleOfPlace([own = '', ...outer]: string[]): Role | undefined {
  if (outer.some((name) => roleOf(name) === 'allowed')) return 'allowed';
  const role = roleOf(SAYS_NOTHING.test(own) ? (outer[0] ?? '') : own);
  return role !== 'main' && isCitingPlace(outer[0] ?? '') ? 'reference' : role;
}

/** A cell that is nothing but one of these words says what its row holds. */
const MARKS = {
  /** What a firewall did with it, or else the list's own rule for it. */
  'let-through': exactly('allow(?:ed)?'),
  allowed: exactly(`${ALLOWED}|legitimate|clean`),
  malicious: exactly('malicious|suspicious|true positive|bad|high risk|phishing|malware|botnet|c2'),
  typed: exactly(`(?:intel |file ?|registered )?(?:${TYPE})(?: ?(?:src|dst|port|md5|sha ?(?:1|256|512)))?`),
  'other-kind': exactly(
    `(?:intel |file ?hash )?(?:${OTHER_KIND})(?: \\w+)?|reg(?:istry)? ?(?:key|path|value)?(?: \\w+)?`,
  ),
  'file-name': exactly(`(?:intel )?(?:${FILE})(?: md5| sha\\d+)?|malware sample`),
  reference: exactly(`(?:${REFERENCE}|report)(?: (?:${LINK}))?|descriptions?|link`),
};

export type Mark = keyof typeof MARKS;

const COULD_BE_MARK = /^\s*[a-z][\w :|-]{1,30}$/i;

/** A table repeats the same few words in every row. */
const remembered = new Map<string, Mark | undefined>();
const MOST_REMEMBERED = 10_000;

/** `column` is the role of the cell's own place. A column of types may spell them as a header would. */
export function markOf(text: string, column?: Role): Mark | undefined {
  if (!COULD_BE_MARK.test(text)) return;
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  return entryOf(remembered, column === 'type' ? `type\n${text}` : text, () => {
    const isOtherKind = column === 'type' && roleOf(text) === 'other-kind';
    return isOtherKind ? 'other-kind' : (Object.keys(MARKS) as Mark[]).find((mark) => MARKS[mark].test(wordsOf(text)));
  });
}
