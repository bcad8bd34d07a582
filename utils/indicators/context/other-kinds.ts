// What has the shape of an indicator and is something else: a key, a version, a file's name or a piece of code.

import { type Indicator, isHash } from '../indicator';
import type { Context } from './context';

const NO_FILE =
  'imp ?hash|import hash|ja3s?|thumbprint|(?<!file )fingerprint|cert(?:ificate)?|(?:certificate)?serial|(?:candidate)?cdhash(?:full)?|cmsdigest|buildid|' +
  'commit|[gu]uid|mutex|pass(?:word)?|keys?|iv|token|id|identifier|resource|registry';
const FILLER = 'is|was|of|in|to|the|with|has|value|number|named?|used|equal|hash|md5|sha\\W?\\d+';
/** Only words such as "is" and "SHA-1" may stand between. A "password stealer" is a file. */
const LEADS_TO_NO_FILE = new RegExp(`(?:\\b|_)(?:${NO_FILE})(?:[\\W_]{1,3}(?:${FILLER})){0,3}\\W{0,7}$`, 'i');
const OTHER_KIND_CELL = /^(?:\w+ ){0,2}(?:import ?hash|imphash|certificate|thumbprint|key)(?: for .*)?$/i;

const isNoFileHash = (context: Context) =>
  LEADS_TO_NO_FILE.test(context.sentence().before) || context.otherCells().some((cell) => OTHER_KIND_CELL.test(cell));

const LEADS_TO_HASH = /(?:md5|sha.?\d|hash|\bsample|\bfile)[^\s"']{0,12}(?: \w+\))?\W{0,5}$/i;
/** `run-`, `Profiles\`, `?id=`, or a script's `x = "`. */
const STARTS_TOKEN = /\S[-_/\\#]$|[?&]\w+=$| = \(?b?["'“{]$/;
/** `_1`, `\Blob`, `-broker`, `|5|` or `...`. */
const ENDS_TOKEN = /^(?:[_\\#=?]|[-/]\w|\|\d+\||\.\.\.)/;

/** Whether hex digits are a part of a path, an id or a record, or a string or a pattern in code. */
export function isInToken({ before, after }: Context) {
  const isBesideHash = /[\da-f]{16}\/$/i.test(before) || /^\/[\da-f]{16}/i.test(after);
  return (STARTS_TOKEN.test(before) || ENDS_TOKEN.test(after)) && !LEADS_TO_HASH.test(before) && !isBesideHash;
}

const LOW_QUAD = /^[12]?\d\.\d{1,2}\.\d{1,2}\.\d{1,3}$/;
const VERSION_WORD = '\\b(?:versions?|builds?|releases?|firmware|fixed in|prior to|(?<=[a-z] )up to|r?v|oid)\\b';
const AFTER_VERSION_WORD = new RegExp(
  `${VERSION_WORD}(?:[\\s,:]|numbers?|includes?|of|up|earlier|lower|than|before|through|and|or|to|is|was|were|are|[\\d.]){0,60}$`,
  'i',
);
/** Few addresses have a zero in them. Such numbers need only that word in their sentence, or a product's name before them. */
const MAY_LEAD_TO_VERSION = new RegExp(`${VERSION_WORD}|\\p{Lu}\\p{L}{2,}(?:\\+\\+)? \\(?$|\\w[-_\\\\]v?$|Gecko`, 'u');
const LEADS_TO_ADDRESS =
  /\b(?:ips?|ipv4|address(?:es)?|c2|c&c|server|host|resolv\w+|connect\w*|from|block|source|destination|dns)\b/i;

function isVersion(value: string, context: Context) {
  const { before, after } = context.sentence();
  if (/^:\d/.test(after)) return false;
  const isLow = LOW_QUAD.test(value);
  const isInAgent = /Gecko.*\/$/.test(before);
  const isInName = isInAgent || (/\p{L}[-_]v?$/u.test(before) && (isLow || after.startsWith('_')));
  const mayBeVersion = (isInName || (isLow && /\.0\b/.test(value))) && !LEADS_TO_ADDRESS.test(before);
  return (isLow && AFTER_VERSION_WORD.test(before)) || (mayBeVersion && MAY_LEAD_TO_VERSION.test(before));
}

/** Whether hex digits are a key or an id, or four low numbers are a version. */
export function namesOtherKind(indicator: Indicator, context: Context) {
  if (isHash(indicator)) return isNoFileHash(context);
  return indicator.type === 'ipv4' && isVersion(indicator.value, context);
}

/** What stands right before a name that is a piece of code, each with an example. */
const CODE = [
  /\.[*+]|\^\(?|\S\*/, // .*
  /(?<![:/])\/\.?/, // LNK/
  /(?<!\s\\|^\\)\\[nrt]?/, // src\\
  />\.?|\w#|^@/, // <id>.
  /\b(?:OU?|organizationName)=|\bIN (?:NS|SOA) /, // A certificate's or a DNS record's field.
];
const LEADS_TO_CODE = new RegExp(`(?:${CODE.map(({ source }) => source).join('|')})$`, 'i');

/** Whether a name is a piece of something longer, such as the scanner's name `LNK/Agent.GP`. */
export const isInCode = ({ before, after }: Context) => LEADS_TO_CODE.test(before) || /^(?:\.[*+]|[_~])/.test(after);

const ALSO_EXTENSION = /\.(?:one|app|data|save|map)$/;

/** In a row with a hash, a name such as `invoice.one` is that file's. */
export const namesFileOfRow = ({ value }: Indicator, context: Context) =>
  ALSO_EXTENSION.test(value) &&
  context.label !== 'host' &&
  context.otherCells().some((cell) => /^[\da-f]{32,64}$/i.test(cell));
