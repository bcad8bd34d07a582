// What the text of a header may hold: hosts, comments and hidden characters.

import { canonicalHost } from '../../indicators/canonical';
import { ownerOf } from '../../indicators/links';
import { spellName } from '../../indicators/spell-name';

/** One string for all the hosts and mailboxes of one owner. An internal name is its own. */
export function ownerOfName(hostOrMailbox: string): string {
  const name = hostOrMailbox.slice(hostOrMailbox.lastIndexOf('@') + 1).replace(/\.$/, '');
  const host = canonicalHost(name);
  return host ? ownerOf(host) : (spellName(name) ?? name);
}

/** The IP addresses in a piece of a header, in canonical form. */
export const addressesIn = (text: string) =>
  text
    .split(/[^\w.:-]+/)
    .map((word) => word.replace(/^IPv6:/i, '').replace(/^(?:::ffff:)?([\d.]{7,15})(?::\d+)?$/i, '$1'))
    .flatMap((word) => canonicalHost(word) ?? [])
    .filter(({ type }) => type !== 'domain');

/**
 * The header with its comments and quoted strings blanked, and of the same length. A sender chooses some of the words
 * in them, and could so plant a result or a relay: `spf=fail (from "a; dkim=pass"@bad.example)`.
 */
export function withoutComments(header: string): string {
  let depth = 0;
  let isQuoted = false;
  return header.replace(/\\.|[()"]|[^()"\\]+/gs, (piece) => {
    const wasInside = depth > 0 || isQuoted;
    if (piece === '"' && depth === 0) isQuoted = !isQuoted;
    else if (piece === '(' && !isQuoted) depth++;
    else if (piece === ')' && !isQuoted && depth > 0) depth--;
    return wasInside || depth > 0 || isQuoted ? ' '.repeat(piece.length) : piece;
  });
}

/** Such as U+202E, with which `invoice\u202efdp.exe` is drawn as `invoiceexe.pdf`. */
const HIDDEN = /[\p{Cc}\p{Bidi_Control}\u200b\u2060\ufeff]/gu;

export const spelledOut = (name: string) =>
  name.replace(HIDDEN, (hidden) => `[U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}]`);

export const withoutHidden = (text: string) => text.replace(HIDDEN, '');

export const HAS_HIDDEN = 'Has hidden characters';
