// The values that belong to the receiving side, wherever in the file they stand. They start unticked, since an export or
// a bulk lookup should not carry the user's own people and servers.
//
// The sender writes To and Cc, and can get their own mailboxes and pictures unticked by naming their domain there. A link
// is unticked only if its domain is proven to be the recipients', so if To alone names the user, a link to the user's
// own site starts ticked.

import { canonical, subjectOf, withHost } from '../../indicators/canonical';
import { withoutPercentCodes } from '../../indicators/encodings';
import { findCandidates } from '../../indicators/find';
import { hidesTarget, isGateway } from '../../indicators/gateways';
import { extractIndicators } from '../../indicators/index';
import type { Indicator } from '../../indicators/indicator';
import { ONLY_A_POSE, ownerOf } from '../../indicators/links';
import { resolveCandidate } from '../../indicators/resolve';
import { DOCUMENT_LIMITS } from '../limits';
import { isEmbedded } from './links';
import { mailboxKey, ownerOfName } from './mailboxes';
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
const findReporters = (messages: Message[]) =>
  messages.flatMap(({ isCover, senders }) => (isCover ? senders.map(({ address }) => mailboxKey(address)) : []));

const collectRecipients = (messages: Message[]) =>
  new Set([...findReporters(messages), ...messages.flatMap(({ recipients }) => recipients)]);

/** The sender of an ordinary forward is at the recipients' domain, and received what it quotes. */
const findForwarder = ({ senders, ownDomains }: Message) =>
  senders
    .filter(({ header, address }) => header === 'From' && ownDomains.includes(ownerOfName(address)))
    .map(({ address }) => mailboxKey(address));

/**
 * Gives the function that tells whether a text holds a recipient's address. Senders put it into links, bounce addresses
 * and the names of files, to know who answered. It is looked for plain, percent-encoded, in hex and in Base64. A token
 * that only the sender can trace is not found.
 */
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

export const AMONG_RECIPIENTS = 'among the recipients';
const OF_OWN_DOMAIN = 'of the recipients’ domain';

/** Others with an address at these are no colleagues. A small service that is not here passes for the user's domain. */
const FREE_MAIL =
  /@(?:gmail|googlemail|outlook|hotmail|live|msn|yahoo|aol|icloud|proton|protonmail|gmx|mail|yandex|qq|zoho|naver|163|126|fastmail)(?:\.com?)?\.\w+$/;

const hostOf = (indicator: Indicator) => subjectOf(withHost(indicator));

const valuesIn = (text: string) =>
  findCandidates(text)
    .flatMap(resolveCandidate)
    .flatMap(({ indicator, host }) => [indicator.value, ...(host ? [host.value] : [])]);

/** The file's own message, and what covering mails pass on. The sender may have made up any other. */
function receivedAmong(messages: Message[]) {
  const isReceivedAt = [true];
  return messages.filter(({ depth, isCover }) => {
    isReceivedAt[depth + 1] = isCover && Boolean(isReceivedAt[depth]);
    return isReceivedAt[depth];
  });
}

/** The domains that are the recipients' whatever the sender wrote. A forward from inside has no handover. */
function provenOwners(messages: Message[]) {
  const mailboxes = messages.flatMap((message) => [
    ...message.provenRecipients,
    ...(message.handover ? [] : findForwarder(message)),
  ]);
  return new Set([...mailboxes, ...findReporters(messages)].filter((each) => !FREE_MAIL.test(each)).map(ownerOfName));
}

/** The domains that failed a check and passed none. The message may only pretend to be theirs. */
function forgedDomains(messages: Message[]) {
  const statements = messages.flatMap((message) => message.statements);
  const domainsWith = (result: string) =>
    statements.flatMap((each) => (each.result.endsWith(result) && each.domain ? mailboxKey(each.domain) : []));
  const passed = new Set(domainsWith('pass'));
  return new Set(domainsWith('fail').filter((domain) => !passed.has(domain)));
}

/** Gives the function that says why a value starts unticked, if it does. */
export function ownValues(messages: Message[]): (indicator: Indicator) => string | undefined {
  const recipients = collectRecipients(messages);
  const links = messages.flatMap((message) => (message.isCover ? [] : message.links));
  const followed = links.filter((link) => !isEmbedded(link));
  const destinations = new Set(
    followed.flatMap(({ indicator }) => (indicator?.type === 'url' ? [indicator.value, hostOf(indicator).value] : [])),
  );
  const proven = provenOwners(receivedAmong(messages));
  const stated = new Set([
    ...messages.flatMap(({ ownDomains }) => ownDomains),
    ...findReporters(messages).map(ownerOfName),
  ]);
  const forged = forgedDomains(messages);
  const isMarked = recipientMarks(messages);
  const posed = new Set(links.flatMap(({ posesAs, text }) => (posesAs ? valuesIn(text) : [])));
  const fileNames = new Set(messages.flatMap(({ files }) => files.map(({ name }) => name.toLowerCase())));
  return (indicator) => {
    const { type, value } = indicator;
    const host = hostOf(indicator);
    if (recipients.has(value)) return AMONG_RECIPIENTS;
    if (type === 'url' && isGateway(value) && hidesTarget(host)) return 'wrapped by a mail gateway';
    // Another address may merely end as a recipient's does, so only what is before its `@` counts.
    if (isMarked(type === 'email' ? value.replace(/@.*/, '') : value)) return 'with a recipient’s address';
    const owner = host.type === 'domain' && !(type === 'email' && FREE_MAIL.test(value)) && ownerOf(host);
    if (owner && proven.has(owner)) return OF_OWN_DOMAIN;
    // The sender writes To and the names of files, and must not get a link unticked that way.
    if (destinations.has(value)) return;
    if (owner && stated.has(owner) && !(type === 'url' && destinations.has(host.value))) return OF_OWN_DOMAIN;
    if (posed.has(value)) return ONLY_A_POSE;
    if (forged.has(value)) return 'possibly forged';
    if (fileNames.has(value)) return 'the name of an attachment';
  };
}
