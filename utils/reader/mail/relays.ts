// The Received headers. Each server adds one on top, so only those down to the receiving side's first are sure.

import type { Header } from 'postal-mime';
import type { Indicator } from '../../indicators/indicator';
import { isPrivateAddress } from '../../indicators/private-addresses';
import { addressesIn, ownerOfName, withoutComments } from './mailboxes';

export interface Hop {
  /** As written: the name that the client gave, and what the server saw of it. */
  from: string;
  by: string;
  protocol: string;
  recipient?: string;
  at?: number;
  /** Of its header, from the top. */
  position: number;
}

/** What the client called itself, which may be an address too. */
const GREETING = /\b(?:helo|ehlo)[= ][^\s)]*/gi;
/** `(mail.example.com [192.0.2.1])`: the server has looked this name up. */
const REVERSE_NAME = /\((?:[^\s()@]*@)?([\w.-]+) \[/;
const BOUNCE_ADDRESS = / ?\(envelope-(?:from|sender) (?:"[^"]*"|[^()"])*\)/gi;
const ON_ENCRYPTION = / ?\((?:using |No client cert|Client did not|version=).*/;
const EXCHANGE = /^(?:Microsoft SMTP|HTTPS|mapi)/;
const MICROSOFT = /^(?:outlook|office365|exchangelabs)\.com$/;

/** A time that names no zone would be read in the reader's own. */
export function parseMailTime(date: string): number | undefined {
  const text = withoutComments(date).trim();
  const time = Date.parse(/\d:\d\d(?:\.\d+)?(?: [AP]M)?(?: \d{4})?$/i.test(text) ? `${text} UTC` : text);
  return time > 0 && /\d:\d\d/.test(text) ? time : undefined;
}

function readHop(header: string, position: number): Hop {
  const text = header.replace(/\s+/g, ' ');
  const bare = withoutComments(text);
  const end = bare.includes(';') ? bare.lastIndexOf(';') : bare.length;
  // A client may call itself "by", so the word after "from" is never a keyword.
  const words = [...bare.slice(0, end).matchAll(/(?<!\S|^from )(?:from|by|via|with|id|for)(?= )/gi)];
  function clause(keyword: string, source: string) {
    const at = words.findIndex(([word]) => word.toLowerCase() === keyword);
    const start = words[at]?.index;
    return start === undefined ? '' : source.slice(start + keyword.length, words[at + 1]?.index ?? end).trim();
  }
  const from = clause('from', text).replace(BOUNCE_ADDRESS, '').replace(ON_ENCRYPTION, '');
  return {
    from,
    // A header in no known form, such as qmail's `(qmail 4519 invoked from network)`, is shown whole.
    by: clause('by', bare).split(' ', 1)[0] || (from ? '' : text.slice(0, end)),
    protocol: clause('with', bare).replace(/ +/g, ' '),
    recipient: clause('for', bare)
      .split(/[ <>]/)
      .find((word) => word.includes('@')),
    at: parseMailTime(text.slice(end + 1)),
    position,
  };
}

/** From the top, which is the last hop. */
export const hopsIn = (headers: Header[]) =>
  headers.flatMap(({ key, value }, position) => (key === 'received' ? readHop(value, position) : []));

const findClientAddress = ({ from }: Hop): Indicator | undefined => addressesIn(from.replace(GREETING, '')).at(-1);

const findOperator = (name: string) => ownerOfName(name).replace(MICROSOFT, 'outlook.com');

/**
 * A client can give any name, so only one that was looked up counts. Exchange looks none up, but is told by SPF, which
 * Microsoft 365 states for all mail from outside.
 */
function isFromWithin({ from, by, protocol }: Hop, own: Set<string>, hasSpf: boolean) {
  const isExchange = (hasSpf || findOperator(by) === 'outlook.com') && EXCHANGE.test(protocol);
  const name = isExchange ? from.split(' ', 1)[0] : REVERSE_NAME.exec(from)?.[1];
  return name !== undefined && (findOperator(name) === findOperator(by) || own.has(findOperator(name)));
}

/**
 * The hop at which the message came in from outside: from the top, the first whose client is neither a private address
 * nor a host of the receiving side, or is `checked`, the address that the topmost SPF result is for. A filtering service
 * or a forwarder of another domain cannot be told from a sender, and is taken for the handover.
 */
export function handoverIn(hops: Hop[], recipients: string[], checked?: string): Hop | undefined {
  const own = new Set(recipients.map(findOperator));
  return hops.find((hop) => {
    const client = findClientAddress(hop);
    if (!client || isPrivateAddress(client)) return false;
    return client.value === checked || !isFromWithin(hop, own, checked !== undefined);
  });
}
