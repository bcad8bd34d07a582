// What the words right beside a value say of it.

import { type Indicator, type IndicatorType, isHash } from '../indicators/indicator';
import { looksLikeFileOrCode } from '../indicators/lookalikes';
import type { Context } from './outline';
import type { Sentence } from './sentences';

/** What may stand between a cue and its value: a few plain words, and a bracket, a quote or a colon. */
const FEW_WORDS = String.raw`(?: [\p{L}\d'’.-]+){0,3}?,? ?[(:"“'‘]* ?$`;

const leadingUpTo = (words: string) => new RegExp(`\\b(?:${words})${FEW_WORDS}`, 'iu');

/** Only words for the thing itself may stand between, or "legitimate credentials from" would vouch for an address. */
const THE_THING =
  "(?: (?:an?|the|its|their|of|at|on|real|web|sites?|websites?|domains?|portal|page|urls?|address|files?|binary|executable|application|service|company|hardcoded|\\S+[’']s)){0,5},? ?[(:\"“'‘]* ?$";
const CALLS_LEGITIMATE = 'legit(?:imate)?|benign|genuine|official|harmless|non-malicious|dummy|sinkhole';
/** The verb, and not the adjective of "the spoofed domain" or "the impersonating site". */
const IMITATES =
  '(?<!\\b(?:the|an?|this|these) )(?:impersonat(?:es?|ing)|imitat(?:es?|ing)|mimics?|mimicking|spoofs?|spoofing|resembl(?:es?|ing)|copies|typosquat(?:s|ting)(?= ))|(?<=\\b(?:actors?|attackers?|group|they|it|that|which|e?mails?) )(?:impersonated|imitated|mimicked|spoofed|typosquatted)|(?:masquerad\\w+|pos(?:es|ing)|disguised) as';
const HARMLESS = new RegExp(
  `\\b(?:(?:${CALLS_LEGITIMATE})(?: \\S+(?= (?:web)?site| domain| file))?|(?:${IMITATES})(?! (?:domain|site|url)))${THE_THING}`,
  'iu',
);
const HARMLESS_AFTER = /^[)"”]?,? ?(?:\(|[-–] |(?:which )?is )(?:an? |the )?(?:legitimate|benign|clean|sinkhole)/i;
/** A legitimate site that was taken over is an indicator, and so is the malware that a sentence sets beside a clean file. */
const TAKEN_OVER = /compromised|hijacked|infected|trojani[sz]ed|backdoored|malicious|fake/i;

export function callsHarmless({ before, after }: Sentence) {
  const cue = HARMLESS.exec(before);
  return cue
    ? !TAKEN_OVER.test(before.slice(Math.max(0, cue.index - 24)).replace('non-malicious', ''))
    : HARMLESS_AFTER.test(after);
}

const CITES = leadingUpTo(
  'see|visit|refer to|available (?:at|from|on)|can be found|more (?:information|details)|read more|source|retrieved from|described|documented|voir|ver',
);
const INVITES = leadingUpTo('contact|e-?mail us|write to|inquiries|questions');

/** The site of a company or a product, in brackets after its name. */
const AFTER_NAME = /\p{Ll} \p{Lu}\p{Ll}{2,} \($/u;

export const cites = ({ before }: Sentence, type: IndicatorType) =>
  CITES.test(before) || (type === 'email' && INVITES.test(before)) || (type === 'url' && AFTER_NAME.test(before));

export const isFootnote = ({ before }: Sentence) => /^(?:\[\w{1,4}\]|\d{1,3}\.? ?$)/.test(before);

const ACCUSES =
  /\b(?:c2s?|c&c|cnc|command[ -]and[ -]control|malicious|malware|phishing|beacon|call(?:s|ed|ing)? ?back|payload|dropper|implant|backdoor|trojan|attacker|actor|exfiltrat|resolv|redirect|connect(?:s|ed|ing|ions?)? (?:back )?to|communicat|download(?:s|ed)|hosted|registered|domains?\b|sender|(?:sent|message|mails?) from)/i;

/** A URL in prose is a citation far more often than a name is, so the words that lead up to it have to accuse it. */
const FETCHES = leadingUpTo(
  'c2s?|c&c|malicious|phishing|payloads?|(?:download|retriev|fetch|host|request|redirect|connect|beacon|exfiltrat|upload)(?:s|es|ed|ing)?|urls?|clicked|link was|led to|wget|curl|downloads(?:tring)?|downloadfile|iwr',
);

export const fetches = ({ before }: Sentence) => FETCHES.test(before.replace(/\s+-+\w+/g, ''));

export const accuses = ({ before, after }: Sentence) => ACCUSES.test(before) || ACCUSES.test(after);

/** A mailbox or a site, as a footer gives them. */
export const mayBeContact = ({ type, value }: Indicator) => type === 'email' || value.startsWith('www.');

/** A company's public mailbox, with no label but "Email:". */
export const isFrontDesk = ({ value }: Indicator, { label, sentence }: Context) =>
  /^(?:info|sales|contact|press|media)@/.test(value) && (label ? /^e-?mail:? *$/i : /^$/).test(sentence().before);

/** Right before it, or with a word such as "is" between. A "password stealer" is a file. */
const NO_FILE_HASH =
  /\b(?:imp ?hash|import hash|ja3s?|serial(?: number)?|commit|guid|uuid|mutex|password|keys?|iv|token|id)(?: (?:is|was|of|value|name|used|equal|to)){0,2}\W{0,4}$/i;
const LOW_QUAD = /^[12]?\d\.\d{1,2}\.\d{1,2}\.\d{1,3}$/;
const VERSION_WORD = '\\b(?:versions?|builds?|releases?|firmware|fixed in|prior to)\\b';
const AFTER_VERSION_WORD = new RegExp(
  `${VERSION_WORD}(?:[\\s,]|numbers?|includes?|up|earlier|lower|than|before|through|and|or|to|is|was|were|are|[\\d.]){0,60}$`,
  'i',
);
/** Few addresses have a zero in them. Such numbers need only that word in their sentence, or a product's name before them. */
const MAY_LEAD_TO_VERSION = new RegExp(`${VERSION_WORD}|\\p{Lu}\\p{L}{2,} $|\\p{L}[-_]v?$`, 'u');
const LEADS_TO_ADDRESS =
  /\b(?:ips?|ipv4|address(?:es)?|c2|c&c|server|host|resolv\w+|connect\w*|from|block|source|destination|dns)\b/i;

/** Whether hex digits are a key or an id, or four low numbers are a version. */
export function namesOtherKind(indicator: Indicator, context: Context) {
  if (!isHash(indicator) && !LOW_QUAD.test(indicator.value)) return false;
  const { before, after } = context.sentence();
  if (isHash(indicator)) return NO_FILE_HASH.test(before);
  if (/^:\d/.test(after)) return false;
  const isInFileName = /\p{L}[-_]v?$/u.test(before) && /^[-_.]\p{L}/u.test(after);
  const mayBeVersion = (isInFileName || /\.0\b/.test(indicator.value)) && !LEADS_TO_ADDRESS.test(before);
  return AFTER_VERSION_WORD.test(before) || (mayBeVersion && MAY_LEAD_TO_VERSION.test(before));
}

/** A piece of a regular expression, of a path, or of a scanner's name for malware such as `LNK/Agent.GP`. */
export const isInCode = ({ before, after }: Sentence) =>
  /(?:\.[*+]|\^\(?|[a-z\d]\/)$/i.test(before) || /^\.[*+]/.test(after);

/** Many a report defangs the dot of a file's name too, as in `hxxp://a[.]example/b[.]zip`. */
export const endsPath = ({ value }: Indicator, context: Context, isInUrl: boolean) =>
  (looksLikeFileOrCode(value) || (isInUrl && !/\.(?:com|net|org|example|test|[a-z]{2})$/.test(value))) &&
  /[^/\\][/\\]$/.test(context.sentence().before);

/** More than one network has as a rule, or written as `192.0.2.*` or `192.0.2.10-20`, which may hide a number or give a port. */
export const mayBeTooWide = ({ type, value }: Indicator, { written }: Context) =>
  Number(value.split('/')[1]) < (type === 'ipv4-range' ? 16 : 32) || /\*$|[-–]\d+$/.test(written);

const ELLIPSIS = /^[[(]?(?:\.{3}|…)/;
/** A placeholder that is no HTML tag, or a string that a script adds to. */
const GOES_ON = /^(?:<(?!(?:br|p|li|t[dhr]|div|span|[abi])\b)[\w -]{1,40}>|['"] ?[+&] ?[\w$("'])/;
const PLACEHOLDER_IN_PATH =
  /[^/:\]]\]?\/[^?]*(?:\.{3}|…|\[[a-z][\w -]{2,}\]|\{\w{0,20}\}|%[sd](?![\da-f])|x{5}|\*{3}|\p{Co})/iu;

/** Whether the text has only a part of the value. A URL that is cut within its query is still the same page. */
export function isCutShort({ type, value }: Indicator, { written, after }: Context) {
  if (type !== 'url')
    return (type === 'domain' || type === 'email') && ELLIPSIS.test(after) && !/\.(?:com|net|org)$/.test(value);
  if (PLACEHOLDER_IN_PATH.test(written.replaceAll('[dot]', '.'))) return true;
  return !written.includes('?') && (ELLIPSIS.test(after) || GOES_ON.test(after));
}

const PLACEHOLDER_NAME =
  /(?:^|\.)(?:x{3,}|redacted|(?:your|my|some|victim|target)-?(?:domain|company)|domain|company|victim)\.(?:com|net|org)$|(?:^|\.)(?:x{4,}|redacted)\./;

export const isPlaceholder = ({ type, value }: Indicator) => type === 'domain' && PLACEHOLDER_NAME.test(value);
