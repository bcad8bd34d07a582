// The values in one cell: those that it lists, and those that it only mentions.

import { bitsInMask, parseCidr } from '../indicators/cidr';
import { namesIndicators, roleOf } from '../indicators/context/labels';
import { findCandidates } from '../indicators/find';
import { type Listed, parseListed, parseListedAll } from '../indicators/listed';
import { type Refanged, refang } from '../indicators/refang';
import { resolveCandidate } from '../indicators/resolve';
import { groupsAt, LOST_CHARACTER, skip } from '../indicators/text';
import { valuesInPattern } from './rule-syntax';

export interface CellValue {
  listed: Listed;
  isDefanged: boolean;
  isMention: boolean;
  /** A mentioned name that is more likely a file or code, as `setup.zip` is. */
  isDoubtful?: boolean;
  /** `SHA256 hash` in `SHA256 hash: …`. */
  prefix?: string;
  /** What follows the values on their line. */
  note?: string;
}

const MAY_HOLD_A_VALUE = /[.。．｡]|::|\[:|(?::\w+){7}|[\da-f]{32}|dot/i;
/** Most cells are one value with no disguise, and a million of them may pass through here. */
const PLAIN = /^(?:https?:\/\/)?(?!\w+:\/\/|[\d.]+\/255\.)\w[\w.:-]*(?:\/[\w./?=&%#~+-]*)?$/;

const STIX_PATTERN = /^\s*\(?\[[a-z\d-]+:[\w.'-]+\s*(?:=|IN\b|ISSUBSET)/;

const BULLET = /[-–*•·+>]+(?!\.)\s*|\d{1,7}[.)]\s+|\[\d{1,4}\]\s*/;
const TIME = /\[?\d{4}-\d\d-\d\d(?:[T ]\d\d:[\d:.]+(?:Z| UTC|[+-][\d:]+)?)?\]?:?\s+(?:[-–]\s+)?/;
/** What may open a line of a list. */
const OPENING = new RegExp(`^(?:${BULLET.source})?(?:${TIME.source})?`);
/** Its colon is not that of a scheme or of an IPv6 address. */
const PREFIX = /^([^:=/]{1,80}?)["']?\s*(?::(?!\/\/|[\da-f]*:)|=)\s*/;
const TYPE_WORDS = /^([a-z][\w-]{1,12}(?: hash| address| name| domain| url| ip)?)\s+(?:[-–]\s*)?/i;

/** With spaces around the dash, two addresses are a range only if they start alike. Otherwise they are a pair. */
const SPACED_RANGE = /(\d+\.\d+\.|[\da-f]+:[\da-f]+:)[\da-f:.]+ ?[-–] ?\1[\da-f:.]+/;
const WORD = /[^\s,;|]+/;
const CIDR = /(?:[\d.]+\/\d{1,2}|[\da-f]*:[\da-f:]*\/\d{1,3})(?=[,;|])/;
/** A URL may hold commas, so only white space or the next URL ends it. */
const WITH_PATH = /[^\s,;|/]+\/(?:(?![,;|]['"]?\w+:\/\/)\S)*/;
const TOKEN = new RegExp([SPACED_RANGE, CIDR, WITH_PATH, WORD].map(({ source }) => source).join('|'), 'iy');
/** What may stand between two values of a list, as in `a.example (old), b.example`. */
const BETWEEN = /(?:[\s,;|]|\([^()]{0,200}\)|(?:[/&+-]|and|or)(?=\s))*/y;

/** The halves of a word that lost a character are not values. */
function withoutDamagedWords(line: string) {
  if (!line.includes(LOST_CHARACTER)) return line;
  return line.replace(/\S+/g, (word) => (word.includes(LOST_CHARACTER) ? LOST_CHARACTER : word));
}

/** Markdown's and AsciiDoc's marks for code and bold text. The stars in `h**p` are a disguise. */
const EMPHASIS = /`\+*|\+\+`|\*\*(?!p)/g;
const LINK_TEXT = /\[([^[\]]{2,2000})\]\((?=\w+:\/\/)/g;
/** The brackets of `['a.example', 'b.example']`. */
const ARRAY_BRACKET = /^\[(?=['"])|(?<=['"])\]$/g;

const withoutMarkup = (line: string) =>
  line
    .replace(EMPHASIS, '')
    .replace(LINK_TEXT, '$1 (')
    .replace(/<br ?\/?>/gi, ' ')
    .replace(ARRAY_BRACKET, '');

const WITH_NETMASK = /(?<![\w./])(\d{1,3}(?:\.\d{1,3}){3})(?:\/|\s+)(255(?:\.\d{1,3}){3})(?![\w.])/g;

/** `192.0.2.0 255.255.255.0` is a range. `192.0.2.7 255.255.255.0` is a machine's settings, and stays as it is. */
function asCidr(written: string, address: string, mask: string) {
  const range = parseCidr(`${address}/${bitsInMask(mask)}`)?.value;
  return range?.split('/')[0] === address ? range : written;
}

/** Rewrites a line so that its values stand as they would in a plain list. */
const plainLine = (written: string) =>
  withoutMarkup(withoutDamagedWords(written.trim())).replace(WITH_NETMASK, asCidr).trim();

/** Values that follow one another on a line. */
interface Run {
  values: CellValue[];
  /** The offsets at which each starts and ends. */
  spans: [number, number][];
  /** The offset of whatever comes next. */
  end: number;
  prefix?: string;
}

function runFrom(line: Refanged, start: number): Run {
  const values: CellValue[] = [];
  const spans: [number, number][] = [];
  for (let at = start; ; ) {
    const end = skip(TOKEN, line.text, at);
    const token = line.text.slice(at, end);
    const all = parseListedAll(token.replace(/:$/, '').replace(/^\((.*)\)$/, '$1'));
    if (!all.length) return { values, spans, end: at };
    for (const listed of all) values.push({ listed, isDefanged: line.isDefanged(at, end), isMention: false });
    spans.push([at, end]);
    at = skip(BETWEEN, line.text, end);
  }
}

/** The values after a prefix or the name of a type, as in `C2: a.example` and `Domain a.example`. */
function prefixedRunFrom(line: Refanged, start: number): Run | undefined {
  const rest = line.text.slice(start);
  const typeWords = TYPE_WORDS.exec(rest);
  const leads = [PREFIX.exec(rest), namesIndicators(roleOf(typeWords?.[1] ?? '')) ? typeWords : null];
  for (const [lead, prefix] of leads.filter((each) => each !== null)) {
    const run = runFrom(line, start + lead.length);
    if (run.values.length) return { ...run, prefix };
  }
}

/** What a line lists: the values at its start or after a prefix, and then those after each further name of a type. */
function runsIn(line: Refanged): Run[] {
  const start = OPENING.exec(line.text)?.[0].length ?? 0;
  const opening = runFrom(line, start);
  const runs: Run[] = [];
  let run = opening.values.length ? opening : prefixedRunFrom(line, start);
  while (run) {
    runs.push(run);
    if (run.end === line.text.length) break;
    const next = prefixedRunFrom(line, run.end);
    run = namesIndicators(roleOf(next?.prefix ?? '')) ? next : undefined;
  }
  return runs;
}

/** The values between two offsets, found as they are on a page. */
function* mentionsIn(line: Refanged, from: number, to: number): Generator<CellValue> {
  const text = line.text.slice(from, to);
  let reached = 0;
  for (const candidate of MAY_HOLD_A_VALUE.test(text) ? findCandidates(text) : []) {
    const { start, end } = candidate;
    if (end <= reached) continue;
    reached = end;
    const isDefanged = line.isDefanged(from + start, from + end);
    const [reading] = resolveCandidate(isDefanged ? { ...candidate, spelling: 'marked' } : candidate);
    if (!reading || (reading.doubtful && reading.indicator.type !== 'domain')) continue;
    const prefixLength = reading.indicator.type.startsWith('ipv') && groupsAt(/\/\d{1,3}(?![\w/])/y, text, end)[0];
    const range = prefixLength ? parseListed(candidate.text + prefixLength) : undefined;
    const listed = range ?? { indicator: reading.indicator, host: reading.host };
    yield { listed, isDefanged, isMention: true, isDoubtful: reading.doubtful };
  }
}

function valuesInLine(written: string): CellValue[] {
  const plain = PLAIN.test(written) && parseListed(written);
  if (plain) return [{ listed: plain, isDefanged: false, isMention: false }];
  if (STIX_PATTERN.test(written)) return valuesInPattern(written).flatMap(({ value }) => statedValuesIn(value));
  const line = refang(plainLine(written));
  const runs = runsIn(line);
  const spans = runs.flatMap((run) => run.spans);
  const note = line.text.slice(spans.at(-1)?.[1]).replace(/^[\s,;|#:–-]+/, '') || undefined;
  const values: CellValue[] = runs.flatMap(({ values, prefix }) => values.map((value) => ({ ...value, prefix, note })));
  let from = 0;
  for (const [start, end] of [...spans, [line.text.length, 0] as const]) {
    for (const mention of mentionsIn(line, from, start)) values.push(mention);
    from = end;
  }
  return values;
}

/** A quick test, which passes every text that has a value and many that have none. */
export const mayHoldValue = (text: string) => MAY_HOLD_A_VALUE.test(text);

export function possibleValuesIn(text: string): CellValue[] {
  if (!mayHoldValue(text)) return [];
  return text.includes('\n') ? text.split('\n').flatMap(possibleValuesIn) : valuesInLine(text);
}

export const valuesIn = (text: string) => possibleValuesIn(text).filter(({ isDoubtful }) => !isDoubtful);

/** Where a standard puts one value, a comma or a star is a part of it. */
export function statedValuesIn(text: string): CellValue[] {
  const listed = /^https?:\/\/\S+$/.test(text) && parseListed(text);
  return listed ? [{ listed, isDefanged: false, isMention: false }] : possibleValuesIn(text);
}

export const listsValues = (text: string) => valuesIn(text).some(({ isMention }) => !isMention);
