// Whether the words beside a value, or its own shape, cite it or accuse it.

import { type Canonical, subjectOf } from '../canonical';
import type { Indicator, IndicatorType } from '../indicator';
import { raw } from '../text';
import type { Context } from './context';
import type { Sentence } from './sentences';

/** What may stand between a cue and its value: a few plain words, and a bracket, a quote or a colon. */
const FEW_WORDS = raw`(?: [\p{L}\d'’.-]+){0,3}?,? ?[(:"“'‘]* ?$`;

const leadingUpTo = (words: string) => new RegExp(`\\b(?:${words})${FEW_WORDS}`, 'iu');

const CITES = leadingUpTo(
  'see|visit|refer to|available (?:at|from|on)|can be found|more (?:information|details)|read more|source|retrieved from|described|documented|voir|ver|on github|(?:this|blog|original) (?:post|report|article)',
);
const INVITES = leadingUpTo('contact|e-?mail us|write to|reach us|inquiries|questions');

/** The site of a company or a product, in brackets after its name. */
const AFTER_NAME = /\p{Ll} \p{Lu}\p{Ll}{2,} \($/u;

/** A ransom note invites mail too, but a report's author asks for questions. */
export const asksForQuestions = ({ before }: Sentence) =>
  INVITES.test(before) && /inquir|question|information|reach us/i.test(before);

export const cites = ({ before }: Sentence, type: IndicatorType) =>
  CITES.test(before) || (type === 'email' && INVITES.test(before)) || (type === 'url' && AFTER_NAME.test(before));

export const isFootnote = ({ before }: Sentence) => /^(?:\[\w{1,4}\]|\d{1,3}\.? ?$|\d{1,2} \p{Lu}.*, $)/u.test(before);

/** A title or a date in its path, or the word for a publication. */
const ARTICLE =
  /\/(?:[a-z\d]+-){3}[a-z]|\/(?:19|20)\d\d\/(?:\d\d|[a-z]{3})\/|\/(?:blogs?|wiki|pubs?|issues|exploits|documents)\/|\/\/(?:blogs?|community)\.|\.pdf$/i;

export const readsAsArticle = ({ value }: Indicator) =>
  ARTICLE.test(value) && !PAYLOAD.test(value) && !value.endsWith('.php');

const ACCUSES =
  /\b(?:c2s?|c&c|cnc|command[ -]and[ -]control|malicious|malware|phishing|beacon|call(?:s|ed|ing)? ?back|payload|dropper|implant|backdoor|trojan|attacker|actor|exfiltrat|resolv|redirect|connect(?:s|ed|ing|ions?)? (?:back )?to|communicat|download(?:s|ed)|hosted|registered|domains?\b|sender|(?:sent|message|mails?) from)/i;

/** A URL in prose is a citation far more often than a name is, so the words that lead up to it have to accuse it. */
const FETCHES = leadingUpTo(
  'c2s?|c&c|malicious|phishing|payloads?|(?:download|retriev|fetch|host|request|redirect|connect|beacon|exfiltrat|upload)(?:s|es|ed|ing)?|urls?|clicked|link was|led to|wget|curl|downloads(?:tring)?|downloadfile|iwr',
);

export const fetches = ({ before }: Sentence) => FETCHES.test(before.replace(/\s+-+\w+/g, ''));

const COMMAND =
  /\b(?:wget|curl|iwr|irm|invoke-\w+|downloads?(?:string|file|data)|certutil|bitsadmin|mshta|msiexec)\b(?:\s+[-/]+\w+|\s+\d+)*[\s("'“‘]*$/i;

/** A command line that fetches it, which a report quotes as it is. */
export const isInCommand = ({ before }: Sentence) => COMMAND.test(before);

const NAMED_AS_ATTACKERS =
  /\b(?:(?:c2|c&c|malicious|phishing|attacker's|actor's)(?: \w+){0,2}|(?:mails?|messages?) (?:\w+ )?from)(?: of| is| was| at)?:? [("“‘]?$/i;

/** The words right before it leave no doubt, as "the C2 server" does. */
export const namesAsAttackers = ({ before }: Sentence) => NAMED_AS_ATTACKERS.test(before);

const FREE_MAILBOX = /@(?:gmail|yahoo|hotmail|outlook|yandex|proton(?:mail)?|tutanota|aol|gmx|mail|126|163|qq)\./;
const PAYLOAD = /\/\/[^/]+\/[^?]*\.(?:exe|dll|ps1|bat|hta|vbs|sh|bin|lnk|msi|apk|zip|rar)$|\.php\?\w+=[\w+/=]{16}/i;

export const isFreeMailbox = ({ value }: Indicator) => FREE_MAILBOX.test(value);

/** Nobody cites a hidden service or a program's file. */
export const isNeverCited = (reading: Canonical) =>
  subjectOf(reading).value.endsWith('.onion') || PAYLOAD.test(reading.indicator.value);

export const accuses = ({ before, after }: Sentence) => ACCUSES.test(before) || ACCUSES.test(after);

/** A mailbox or a site, as a footer gives them. */
export const mayBeContact = ({ type, value }: Indicator) => type === 'email' || value.startsWith('www.');

/** A company's public mailbox, with no label but "Email:". */
export const isFrontDesk = ({ value }: Indicator, context: Context) =>
  /^(?:info|sales|contact|press|media)@/.test(value) &&
  (context.label ? /^e-?mail:? *$/i : /^$/).test(context.sentence().before);
