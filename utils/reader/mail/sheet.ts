// A message as it is shown. Each text that may hold a value is a part, and is given here by its position.

import { decodeWords } from 'postal-mime';
import { canonical } from '../../indicators/canonical';
import { LONGEST_CANDIDATE } from '../../indicators/find';
import { beforeMark } from '../../matching/as-given';
import { cutIntoParts } from '../cuts';
import { DOCUMENT_LIMITS } from '../limits';
import type { Part } from '../part';
import type { MailFile } from './attachments';
import { mailboxesIn, mailboxKey } from './mailboxes';
import type { Message } from './message';
import { AMONG_RECIPIENTS, type IsMarked, recipientMarks } from './own-values';
import { headersNamed } from './parse';
import { parseMailTime } from './relays';

const { rows: MOST_ROWS } = DOCUMENT_LIMITS.mail;
/** Webmail services name the author's own address in these. */
const ORIGIN_HEADERS = ['X-Originating-IP', 'X-Sender-IP', 'X-Source-IP'];
const RECEIVING_SIDE = 'on the receiving side';
const WIDENED = 'cut short to its whole site';
const IN_HEADERS = 'only in the headers';

/** Adds a part, and gives its position. */
type Add = (label: string, text: string, more?: Partial<Part>) => number;

const asOneValue = (text: string) => ({ values: [{ start: 0, end: Math.min(text.length, LONGEST_CANDIDATE) }] });

function addEnvelope({ email, senders, recipients }: Message, add: Add) {
  const subject = add('Subject', email.subject ?? '');
  const senderRows = senders.slice(0, MOST_ROWS).map(({ header, name, address, mismatches }) => ({
    header,
    name: add(header, name, { untickedAs: 'only in a display name' }),
    // In a text, a mailbox would be taken to start after a sign such as `=`.
    address: add(header, address, /[^\w.+@-]/.test(address) && canonical(address) ? asOneValue(address) : {}),
    isEmpty: !name && !address,
    mismatches,
  }));
  const named = ['To', 'Cc', 'Bcc'].map((header) => ({ header, boxes: mailboxesIn(email, header) }));
  const keys = new Set(named.flatMap(({ boxes }) => boxes.map(({ address }) => mailboxKey(address))));
  const others = recipients.filter((key) => !keys.has(key)).map((address) => ({ name: '', address }));
  const recipientRows = [...named, { header: 'Delivered to', boxes: others }].flatMap(({ header, boxes }) => {
    const text = boxes
      .map(({ name, address }) => (name && address ? `${name} <${address}>` : name || address))
      .join(', ');
    return text ? { header, part: add(header, text, { untickedAs: AMONG_RECIPIENTS }) } : [];
  });
  const otherRows = [...ORIGIN_HEADERS, 'Message-ID'].flatMap((header) => {
    const [text] = headersNamed(email, header.toLowerCase());
    const untickedAs = header === 'Message-ID' ? 'in a message id' : undefined;
    return text ? { header, part: add(header, decodeWords(text), { untickedAs }) } : [];
  });
  const [date = ''] = headersNamed(email, 'date');
  return { subject, senders: senderRows, fields: [...recipientRows, ...otherRows], date, sentAt: parseMailTime(date) };
}

function addStatements({ statements, hops, handover }: Message, add: Add) {
  const sendersTop = hops.find(({ position }) => handover && position > handover.position)?.position;
  return statements.slice(0, MOST_ROWS).map((statement) => {
    // A sender may have written a result below its own relays. Some honest servers add theirs at the bottom too.
    const isLow = sendersTop !== undefined && statement.position > sendersTop;
    const untickedAs = isLow ? IN_HEADERS : undefined;
    const text = [statement.domain, statement.client].filter(Boolean).join(' from ');
    return { ...statement, isLow, checked: add(statement.method, text, { untickedAs }) };
  });
}

const addLinks = ({ links }: Message, add: Add, isMarked: IsMarked) =>
  links.slice(0, MOST_ROWS).map((link) => {
    const { destination, indicator, carries } = link;
    const urls = indicator?.type === 'url' ? [destination, ...carries] : [];
    const cuts = urls.flatMap((url) => beforeMark(url, isMarked) ?? []);
    const unmarked = new Map(cuts.map(({ url, isWidened }) => [url, isWidened ? WIDENED : undefined]));
    return {
      ...link,
      part: add('Links', destination.slice(0, LONGEST_CANDIDATE), indicator ? asOneValue(destination) : {}),
      unmarkedParts: [...unmarked].map(([url, untickedAs]) =>
        add('A link, cut short', url, { ...asOneValue(url), untickedAs }),
      ),
    };
  });

const addFiles = ({ files }: Message, add: Add, isMarked: IsMarked) =>
  files.map((file) => ({
    ...file,
    namePart: add('Attachment', file.name, { values: [] }),
    hashParts: Object.entries(file.hashes).map(([algorithm, hash]) => ({
      algorithm,
      // An export carries the label.
      part: add(!file.name || isMarked(file.name) ? 'Attachment' : file.name.slice(0, 40), hash, {
        ...asOneValue(hash),
        untickedAs: whyUnticked(file),
      }),
    })),
  }));

function whyUnticked({ size, isMessage }: MailFile) {
  if (size === 0) return 'of an empty file';
  return isMessage ? 'of an attached message' : undefined;
}

/** In the order of the journey. */
const addRelays = ({ hops, handover }: Message, add: Add) =>
  hops
    .slice(0, MOST_ROWS)
    .toReversed()
    .map((hop) => {
      const side =
        hop === handover ? 'handover' : handover && hop.position > handover.position ? 'sending' : 'receiving';
      return {
        ...hop,
        side,
        fromPart: add('Received', hop.from, { untickedAs: side === 'receiving' ? RECEIVING_SIDE : undefined }),
        byPart: add('Received', hop.by, { untickedAs: side === 'sending' ? undefined : RECEIVING_SIDE }),
      };
    });

function layOutMessage(message: Message, parts: Part[], isMarked: IsMarked) {
  const { email, html, text, depth, isCover } = message;
  const add: Add = (label, text, more) => {
    const cover = isCover && { label: 'Covering mail', untickedAs: 'in the covering mail' };
    return parts.push({ text, ...more, label, ...cover }) - 1;
  };
  const addLong = (label: string, whole: Part) =>
    cutIntoParts(whole).map((part) => add(label, part.text, { ...whole, ...part }));
  const headers = email.headerLines.map(({ line }) => line).join('\n');
  return {
    depth,
    isCover,
    envelope: addEnvelope(message, add),
    statements: addStatements(message, add),
    links: addLinks(message, add, isMarked),
    linkCount: message.links.length,
    files: addFiles(message, add, isMarked),
    html: html ? addLong('Body', { text: html.text, links: html.links }) : [],
    hasHtmlText: Boolean(html?.text.trim()),
    plain: text ? addLong('Body', { text }) : [],
    code: html?.code
      ? addLong('Scripts and comments', { text: html.code, untickedAs: 'only in scripts and comments' })
      : [],
    relays: addRelays(message, add),
    relayCount: message.hops.length,
    headers: addLong('Headers', { text: headers, untickedAs: IN_HEADERS }),
    headerCount: email.headers.length,
  };
}

export type Sheet = ReturnType<typeof layOutMessage>;

/** What was reported comes before the mail that passes it on. */
export function layOutMessages(messages: Message[]) {
  const parts: Part[] = [];
  const isMarked = recipientMarks(messages);
  const sheets = messages
    .toSorted((a, b) => Number(a.isCover) - Number(b.isCover))
    .map((each) => layOutMessage(each, parts, isMarked));
  return { sheets, parts };
}
