// The words by which a report says that a value is not the attacker's.

import { type Indicator, isAddress, isHash } from '../indicator';
import type { Context } from './context';
import type { Sentence } from './sentences';

/** Only words for the thing itself may stand between, or "legitimate credentials from" would vouch for an address. */
const THE_THING =
  "(?: (?:an?|the|its|their|of|at|on|real|web|sites?|websites?|domains?|portal|page|urls?|address|files?|binary|executable|application|service|company|hardcoded|\\S+[’']s)){0,5},? ?[(:\"“'‘]* ?$";
const CALLS_LEGITIMATE = 'legit(?:imate)?|benign|genuine|official|harmless|non-malicious|dummy|sinkhole';
/** The verb, and not the adjective of "the spoofed domain" or "the impersonating site". */
const IMITATES =
  '(?<!\\b(?:the|an?|this|these) )(?:impersonat(?:es?|ing)|imitat(?:es?|ing)|mimics?|mimicking|spoofs?|spoofing|resembl(?:es?|ing)|copies|typosquat(?:s|ting)(?= ))|(?<=\\b(?:actors?|attackers?|group|they|it|that|which|e?mails?) )(?:impersonated|imitated|mimicked|spoofed|typosquatted)|(?:masquerad\\w+|pos(?:es|ing)|disguised) as|(?:look-?alike(?: domain)?|parody) of';
const HARMLESS = new RegExp(
  `\\b(?:(?:${CALLS_LEGITIMATE})(?: \\S+(?= (?:web)?site| domain| file))?|(?:${IMITATES})(?! (?:domain|site|url)))${THE_THING}`,
  'iu',
);
/** A name's description may be longer, as long as it is one phrase: "the legitimate Navy home page, which is". */
const HARMLESS_NAME =
  /\b(?:legit(?:imate)?|benign|genuine)(?: (?!(?:looking|to|with|from|on|at|in|by|via|using|and|but|as|that|c2|c&c)\b)[\p{L}-]+){0,5} (?:(?:web ?)?site|domain|page|portal|software|service|url)s?(?: for this \w+)?(?:,? (?:which )?is)?,?(?: [-–])? ?[(:"“]* ?$/iu;
/** Likewise a file's: "the genuine archiver of that vendor (SHA-1:". */
const HARMLESS_FILE =
  /(?:\b(?:an?|the)|:) (?:legitimate|genuine|clean|benign)(?: (?!(?:to|with|by|and|that|which|\S*load\S*)\s)[\w-]+){1,7} \((?:[\w-]+: ?)?$/i;
const HARMLESS_AFTER =
  /^[)"”]?,? ?(?:[\w.]+ (?=\())?(?:\(|[-–] \(?|(?:which )?is |being )(?:an? |the )?(?:legitimate|benign|clean|sinkhole)/i;
const HARMLESS_CELL = /^(?:(?:an?|the) )?(?:legitimate|benign)(?:[ ,]|$)|\((?:legitimate|benign|clean)\)$/i;
/** A legitimate site that was taken over is an indicator, and so is the malware that a sentence sets beside a clean file. */
export const TAKEN_OVER = /compromised|hijacked|infected|trojani[sz]ed|backdoored|bundled|malicious|fake/i;

export function callsHarmless(indicator: Indicator, context: Context) {
  const { before, after } = context.sentence();
  const longer = isHash(indicator) ? HARMLESS_FILE : HARMLESS_NAME;
  const cue = HARMLESS.exec(before) ?? (isAddress(indicator) ? null : longer.exec(before));
  if (cue) return !TAKEN_OVER.test(before.slice(Math.max(0, cue.index - 24)).replace('non-malicious', ''));
  // A row often has a clean program beside the server that its malware calls, so another cell vouches only for a hash.
  const cells = isHash(indicator) ? context.otherCells() : [];
  return (
    (HARMLESS_AFTER.test(after) && !TAKEN_OVER.test(after)) ||
    cells.some((cell) => HARMLESS_CELL.test(cell) && !TAKEN_OVER.test(cell))
  );
}

const SERVICE =
  'forums?|marketplace|(?:link |url )?shortener|(?:chat|proxy|hosting|sharing) service|payment gateway|registrar|name ?servers';
const SERVICE_BEFORE = new RegExp(
  `\\b(?:${SERVICE})(?: like| such as| called)? [("“]*$|\\bservices (?:like|such as) $|issued by $|\\b(?:looks? ?up|fetch(?:es)?|obtain|check|get)s?\\b.* (?:public|external|victim’s|victim's) IP\\b[\\w ]* (?:via|through|using) $`,
  'i',
);
const SERVICE_AFTER = new RegExp(`^[)"”]? (?:${SERVICE}|profile|account)\\b`, 'i');

/** A forum, a shortener or a look-up service that the attacker only uses. Reports defang those too. */
export const callsService = ({ before, after }: Sentence) => SERVICE_BEFORE.test(before) || SERVICE_AFTER.test(after);

const GOVERNMENT = /\.(?:gov|mil)$|(?:^|\.)(?:gov|mil|gob|gouv|govt)\.[a-z]{2}$/;

export const isOfGovernment = ({ value }: Indicator) => GOVERNMENT.test(value);
