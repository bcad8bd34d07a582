// A message and those attached to it, as facts.

import type { Email } from 'postal-mime';
import { attempt, throwIfCancelled } from '../../base/attempt';
import { fail } from '../../base/failure';
import { nextTask } from '../../base/slices';
import { checkSize, DOCUMENT_LIMITS } from '../limits';
import { type HtmlPart, readHtml } from '../office/html';
import { bytesOf, describeFile, type MailFile, whyUnread } from './attachments';
import { type Statement, statementsIn } from './authentication';
import { collectLinks, type MailLink } from './links';
import { deliveredTo, mailboxesIn, mailboxKey, ownerOfName, readSenders, type Sender } from './mailboxes';
import { parseMail } from './parse';
import { type Hop, handoverIn, hopsIn } from './relays';

const LIMITS = DOCUMENT_LIMITS.mail;

export interface Message {
  email: Email;
  /** 0 for the file's own message, 1 for one attached to that, and so on. */
  depth: number;
  senders: Sender[];
  /** In canonical form. */
  recipients: string[];
  /** The recipients' registrable domains, less those that are evidently the sender's. */
  ownDomains: string[];
  /** The recipients that the receiving side names, as against those that the sender may have written. */
  provenRecipients: string[];
  statements: Statement[];
  hops: Hop[];
  handover?: Hop;
  html?: HtmlPart;
  text: string;
  links: MailLink[];
  files: MailFile[];
  /** It only passes on an attached message that its sender received. */
  isCover: boolean;
}

function traceRoute(email: Email, senders: Sender[]) {
  const [statements, hops] = [statementsIn(email.headers), hopsIn(email.headers)];
  const delivered = deliveredTo(email);
  const handover = handoverIn(hops, delivered, statements.find(({ client }) => client)?.client);
  const ownHops = hops.filter(({ position }) => position <= (handover?.position ?? position));
  const relayedTo = ownHops.flatMap(({ recipient }) => recipient ?? []);
  const actual = [...delivered, ...relayedTo].map(mailboxKey);
  const ownHeaders = email.headers.slice(0, handover?.position);
  const provenRecipients = [...deliveredTo({ ...email, headers: ownHeaders }), ...relayedTo].map(mailboxKey);
  const passed = statements.flatMap(({ result, domain }) => (handover && result === 'pass' && domain ? domain : []));
  const passedOwners = new Set(passed.map(ownerOfName));
  const sending = senders.map(({ address }) => mailboxKey(address));
  const proven = sending.filter((key) => passedOwners.has(ownerOfName(key)));
  // One who writes to many in blind copy puts their own address in To. But so does one who forges the recipient's.
  const theirs = new Set(actual.length ? sending : proven);
  const theirDomains = new Set([...theirs].map(ownerOfName));
  const named = ['to', 'cc', 'bcc', 'resent-to'].flatMap((header) => mailboxesIn(email, header));
  const stated = named.map(({ address }) => mailboxKey(address)).filter((key) => key && !theirs.has(key));
  const ownDomains = [
    ...actual.map(ownerOfName),
    ...stated.map(ownerOfName).filter((owner) => !theirDomains.has(owner)),
  ];
  return { statements, hops, handover, recipients: [...new Set([...actual, ...stated])], ownDomains, provenRecipients };
}

/**
 * A covering mail is from a recipient of the attached message, or came from inside and carries one from outside. A phish
 * can carry a message too, so one that fails SPF or DMARC never counts. It can still imitate a cover, whose values are
 * therefore listed, though unticked.
 */
function isCoverOf({ senders, handover, statements }: Message, attached: Message) {
  const from = senders.find(({ header }) => header === 'From');
  if (!from || statements.some(({ method, result }) => method !== 'DKIM' && result.endsWith('fail'))) return false;
  return attached.recipients.includes(mailboxKey(from.address)) || (!handover && Boolean(attached.handover));
}

/** Each of `messages` is followed by those attached to it. */
export async function readMail(file: Blob, signal?: AbortSignal) {
  checkSize('The message', file.size, LIMITS.megabytes);
  const messages: Message[] = [];
  const gaps = new Set<string>();
  let characters = 0;

  function count(more: number) {
    characters += more;
    if (characters > LIMITS.characters) fail('too-large', 'The text', LIMITS.characters, 'characters');
  }

  async function read(bytes: Blob, depth: number): Promise<Message> {
    const { email, isCutShort, hasLostBoundary } = await parseMail(bytes);
    const { text = '', html: source, attachments } = email;
    const markup = source?.replace(/;base64,[\w+/=\r\n]+/g, '').length ?? 0;
    count(text.length + markup);
    if (isCutShort) gaps.add('A message lacks its end. If it was cut short, its last attachment has other hashes.');
    if (hasLostBoundary)
      gaps.add('A message’s parts could not be told apart and were not decoded, so values may be cut or missing.');
    const [senders, html] = [readSenders(email), source ? readHtml(source) : undefined];
    // What looked like a picture may have been text.
    if (html) count(Math.max(0, html.text.length + html.code.length - markup));
    const message: Message = {
      email,
      depth,
      senders,
      ...traceRoute(email, senders),
      html,
      text: text.replaceAll('\r\n', '\n').trim(),
      links: collectLinks(html, text),
      files: [],
      isCover: false,
    };
    messages.push(message);
    for (const attachment of attachments) {
      await nextTask();
      throwIfCancelled(signal);
      const described = await describeFile(attachment);
      message.files.push(described);
      const gap = whyUnread(described);
      if (gap) gaps.add(gap);
      const attached = described.isMessage && (await readAttached(new Blob([bytesOf(attachment)]), depth + 1));
      if (attached && isCoverOf(message, attached)) message.isCover = true;
    }
    return message;
  }

  /** What cannot be read is said, and the rest is kept. */
  async function readAttached(bytes: Blob, depth: number) {
    if (depth > LIMITS.depth) gaps.add(`A message attached more than ${LIMITS.depth} deep was not read.`);
    else if (messages.length === LIMITS.messages) gaps.add(`Only ${LIMITS.messages} messages were read.`);
    else {
      const { value, failure } = await attempt(() => read(bytes, depth));
      if (failure) gaps.add(`An attached message was not read. ${failure.message}`);
      return value;
    }
  }

  await read(file, 0);
  return { messages, gaps };
}
