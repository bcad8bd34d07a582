// Who a message says it is from and for, and where those claims disagree.

import { addressParser, type Email, type Mailbox } from 'postal-mime';
import { canonical, subjectOf } from '../../indicators/canonical';
import { findCandidates } from '../../indicators/find';
import { isHash } from '../../indicators/indicator';
import { resolveCandidate } from '../../indicators/resolve';
import { HAS_HIDDEN, ownerOfName, spelledOut, withoutHidden } from './header-text';
import { headersNamed } from './parse';

const SENDER_HEADERS = ['From', 'Sender', 'Reply-To', 'Return-Path'] as const;
/** The receiving side writes these. To and Cc are whatever the sender likes. */
const DELIVERY_HEADERS = ['delivered-to', 'x-original-to', 'envelope-to', 'x-envelope-to', 'x-apparently-to'];

export interface Sender extends Mailbox {
  header: (typeof SENDER_HEADERS)[number];
  mismatches: string[];
}

/** Spelled as the list of indicators spells it. */
export const mailboxKey = (address: string) => canonical(address)?.indicator.value ?? address.toLowerCase();

/** Of every header of that name: a second From is an old trick. */
export const mailboxesIn = (email: Email, header: string): Mailbox[] =>
  headersNamed(email, header.toLowerCase())
    .flatMap((value) => addressParser(value))
    .flatMap((each) => each.group ?? each);

export const deliveredTo = (email: Email) =>
  DELIVERY_HEADERS.flatMap((header) => mailboxesIn(email, header)).flatMap(({ address }) => address || []);

function mismatchInName({ name, address }: Mailbox) {
  const named = findCandidates(name.normalize('NFKC').replace(/\p{Cf}/gu, ''))
    .flatMap(resolveCandidate)
    .filter(({ doubtful, indicator }) => !doubtful && !isHash(indicator));
  if (named.some(({ indicator }) => indicator.type === 'email' && indicator.value !== mailboxKey(address))) {
    return 'The name holds another address';
  }
  const namesOther = named.some((reading) => ownerOfName(subjectOf(reading).value) !== ownerOfName(address));
  return namesOther ? 'The name holds another domain' : undefined;
}

function mismatchWith(from: Mailbox | undefined, header: Sender['header'], mailbox: Mailbox) {
  if (mailbox === from || !from?.address || !mailbox.address) return;
  if (header === 'From') return 'A second From';
  if (ownerOfName(mailbox.address) !== ownerOfName(from.address)) return 'Not the domain of From';
  // Bounces ordinarily go to another mailbox, but at a free mail service a reply then goes to another person.
  const isDiverted = header === 'Reply-To' && mailboxKey(mailbox.address) !== mailboxKey(from.address);
  return isDiverted ? 'Not the mailbox of From' : undefined;
}

function flawIn({ name, address }: Mailbox) {
  if (withoutHidden(name + address) !== name + address) return HAS_HIDDEN;
  return name && !address ? 'No address' : undefined;
}

export function readSenders(email: Email): Sender[] {
  const all = SENDER_HEADERS.flatMap((header) => mailboxesIn(email, header).map((mailbox) => ({ header, mailbox })));
  const from = all.find(({ header, mailbox }) => header === 'From' && mailbox.address)?.mailbox;
  return all.map(({ header, mailbox }) => ({
    name: spelledOut(mailbox.name),
    address: withoutHidden(mailbox.address),
    header,
    mismatches: [mismatchWith(from, header, mailbox), mismatchInName(mailbox), flawIn(mailbox)].flatMap(
      (each) => each ?? [],
    ),
  }));
}
