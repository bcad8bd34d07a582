// Senders put the recipient's address into links, bounce addresses and the names of files, to know who answered.
// It is looked for plain, percent-encoded, in hex and in Base64. A token that only the sender can trace is not found.

import { canonical } from '../../indicators/canonical';
import { withoutPercentCodes } from '../../indicators/encodings';
import { extractIndicators } from '../../indicators/index';
import { DOCUMENT_LIMITS } from '../limits';
import { ownerOfName } from './header-text';
import { mailboxKey } from './mailboxes';
import type { Message } from './message';

export type IsMarked = (text: string) => boolean;

/** Other letters may stand before the Base64, so each of its four offsets is tried. */
const inBase64 = (text: string) =>
  (text.match(/[A-Za-z\d+]{12,}/g) ?? []).flatMap((run) =>
    [0, 1, 2, 3].map((offset) => atob(`${run}AAA`.slice(offset, offset + ((run.length + 3 - offset) & ~3)))),
  );

const inHex = (text: string) =>
  (text.match(/[\da-f]{12,}/gi) ?? []).flatMap((run) =>
    [run, run.slice(1)].map((digits) =>
      digits.replace(/../g, (code) => String.fromCharCode(Number.parseInt(code, 16))),
    ),
  );

/** No header names a recipient in blind copy, so any mailbox that a link's parameter or fragment is given may be theirs. */
const holdsMailbox = (text: string) =>
  /[=#]/.test(text) &&
  extractIndicators(text.replace(/[/?#&=]/g, ' ')).some(
    ({ type, start }) => type === 'email' && /[=#]/.test(text.charAt(start - 1)),
  );

/** A bounce address has `=` in place of `@`. */
const folded = (text: string) => text.toLowerCase().replaceAll('=', '@');

/** Who sent the covering mails. They received what they pass on, even if it names them nowhere. */
export const findReporters = (messages: Message[]) =>
  messages.flatMap(({ isCover, senders }) => (isCover ? senders.map(({ address }) => mailboxKey(address)) : []));

export const collectRecipients = (messages: Message[]) =>
  new Set([...findReporters(messages), ...messages.flatMap(({ recipients }) => recipients)]);

/** The sender of an ordinary forward is at the recipients' domain, and received what it quotes. */
export const findForwarder = ({ senders, ownDomains }: Message) =>
  senders
    .filter(({ header, address }) => header === 'From' && ownDomains.includes(ownerOfName(address)))
    .map(({ address }) => mailboxKey(address));

/** Gives the function that tells whether a text holds a recipient's address. */
export function recipientMarks(messages: Message[]): IsMarked {
  const addresses = [...collectRecipients(messages), ...messages.flatMap(findForwarder)]
    .filter((address) => canonical(address)?.indicator.type === 'email')
    .slice(0, DOCUMENT_LIMITS.mail.rows)
    .map(folded);
  return (text) => {
    const plain = withoutPercentCodes(text);
    const spellings = folded([plain, ...inBase64(plain), ...inHex(plain)].join(' '));
    return addresses.some((address) => spellings.includes(address)) || holdsMailbox(plain);
  };
}
