// Signs that a value is not all there, or is not meant as it is written.

import type { Indicator } from '../indicator';
import { looksLikeFileOrCode } from '../lookalikes';
import type { Context } from './context';

/** Many reports defang the dot of a file's name too, as in `hxxp://a[.]example/b[.]zip`. */
export const endsPath = ({ value }: Indicator, context: Context, isInUrl: boolean) =>
  (looksLikeFileOrCode(value) || (isInUrl && !/\.(?:com|net|org|example|test|[a-z]{2})$/.test(value))) &&
  /[^/\\][/\\]$/.test(context.sentence().before);

/** One network seldom has a shorter prefix than these. */
const SHORTEST_USUAL_PREFIX = { ipv4: 16, ipv6: 32 };

export function mayBeTooWide({ type, value }: Indicator, { written }: Context) {
  const isWide = Number(value.split('/')[1]) < SHORTEST_USUAL_PREFIX[type === 'ipv4-range' ? 'ipv4' : 'ipv6'];
  // `192.0.2.*` may hide one number, and `192.0.2.10-20` may give a port.
  return isWide || /\*$|[-–]\d+$/.test(written);
}

const ELLIPSIS = /^[[(]?(?:\.{3}|…)/;
/** A placeholder that is no HTML tag, or a string that a script adds to. */
const GOES_ON = /^(?:<(?!(?:br|p|li|t[dhr]|div|span|[abi])\b)[\w -]{1,40}>|['"] ?[+&] ?[\w$("'])/;
/** The rest of a name, blanked out. */
const REDACTED = /^(?:[●█]{2}|\*{4})/;
const AFTER_REDACTION = /(?:[●█}>]|\*{3})\[?\.\]?$/;
/** A file's name that has spaces in it, up to the end of its cell or line. */
const REST_OF_FILE_NAME =
  /^(?:[ \xa0][^\s.:|()-][^\s.:|()]*){1,16}\[?\.\]?(?:zip|rar|pdf|docx?|xlsx?|html?|exe|msi|lnk|iso)(?:\/?\?\S*)? *(?:[\t\n]|$)/;
const PLACEHOLDER_IN_PATH =
  /[^/:\]]\]?\/[^?]*(?:\.{3}|…|\[\w[\w -]{2,}\]|\{\w{0,20}\}|[[{][^\]}]{0,40}$|\$(?!web\b)[a-z]{3}|%[A-Z]{3,}%|%[sd](?![\da-f])|x{5}|\*{3}|\p{Co})/iu;

/** Whether the text has only a part of the value. A URL that is cut within its query is still the same page. */
export function isCutShort({ type, value }: Indicator, { before, written, after }: Context) {
  if (REDACTED.test(after) || (type === 'url' && AFTER_REDACTION.test(before)) || /[●█]{2}/.test(written)) return true;
  if (type !== 'url')
    return (type === 'domain' || type === 'email') && ELLIPSIS.test(after) && !/\.(?:com|net|org)$/.test(value);
  if (PLACEHOLDER_IN_PATH.test(written.replaceAll('[dot]', '.'))) return true;
  const mayHaveSpaces = /[^/]\/\p{Lu}[^./]*$/u.test(written) && REST_OF_FILE_NAME.test(after);
  return !written.includes('?') && (ELLIPSIS.test(after) || GOES_ON.test(after) || mayHaveSpaces);
}

const PLACEHOLDER_NAME =
  /(?:^|\.)(?:x{3,}|redacted|(?:your|my|some|victim|target|sample)-?(?:domain|company)|domain|company|victim)\.(?:com|net|org)$|(?:^|\.)(?:x{4,}|redacted)\.|x{5}\./;

export const isPlaceholder = ({ type, value }: Indicator) => type === 'domain' && PLACEHOLDER_NAME.test(value);

/** What an author types for any address. */
export const isExampleAddress = ({ value }: Indicator) =>
  /^(?:1\.2\.3\.4|5\.6\.7\.8|1\.1\.1\.\d+|111\.111\.111\.111)$/.test(value);

/** The next line is one long word, as the rest of a token is. */
const REST_OF_TOKEN = /^[ \t]*\n\s*(?=\S*\d)(?=\S*[a-z][A-Z])[\w-]{16,}[ \t]*(?:\n|$)/;
const ENDS_IN_TOKEN = /[^/]\/(?=[\w-]*\d)[\w-]{12,}$/;

export const mayGoOn = ({ type }: Indicator, context: Context) =>
  type === 'url' && ENDS_IN_TOKEN.test(context.written) && REST_OF_TOKEN.test(context.after);
