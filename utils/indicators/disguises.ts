// The disguises in which a lure carries its victim, and a script its token.

import { decodeDigits, withoutPercentCodes } from './encodings';
import { extractIndicators } from './index';
import { fromHexCode } from './text';

/** Enough for the shortest name, such as `a.io`. */
const BASE64_RUN = /[\w+-]{6,}/g;
const HEX_RUN = /[\da-f]{8,}/gi;
const DEEPEST = 3;

const fromHex = (digits: string) => digits.replace(/..?/g, fromHexCode);

/** Random bytes seldom have so many printable ones in a row. */
const PRINTABLE = /^[ -~]+$|[ -~]{6,}/g;

/** The text without percent codes, and what each run of it decodes to. A kit may put a few characters before a run. */
export function undisguised(given: string, depth = DEEPEST): string[] {
  const text = withoutPercentCodes(given);
  if (depth === 0) return [text];
  const decoded = [
    ...(text.match(BASE64_RUN) ?? []).flatMap((run) => [0, 1, 2, 3].map((skipped) => decodeDigits(run.slice(skipped)))),
    ...(text.match(HEX_RUN) ?? []).flatMap((run) => [0, 1].map((skipped) => fromHex(run.slice(skipped)))),
  ];
  // Proofpoint and SendGrid write `-40` for `%40`.
  const rewritten = withoutPercentCodes(text.replace(/-(?=[2-7][\dA-F])/g, '%'));
  const inner = decoded
    .flatMap((bytes) => bytes.match(PRINTABLE) ?? [])
    .flatMap((each) => undisguised(each, depth - 1));
  return [...new Set([text, rewritten, ...inner])];
}

/** Those in a URL's parameters too. */
export const mailboxesWithin = (text: string) =>
  text.includes('@')
    ? extractIndicators(text.replace(/[/?#&=|]/g, ' ')).flatMap(({ type, value }) => (type === 'email' ? value : []))
    : [];
