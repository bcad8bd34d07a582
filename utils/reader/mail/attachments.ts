// An attachment is hashed and never opened, unless it is a message. So a link in an attached PDF is not found.

import { md5 } from '@noble/hashes/legacy.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Attachment } from 'postal-mime';
import { HAS_HIDDEN, spelledOut } from './mailboxes';

export interface MailFile {
  name: string;
  type: string;
  size: number;
  /** It is shown within the body, as a logo is. */
  isInline: boolean;
  hashes: Record<'MD5' | 'SHA-1' | 'SHA-256', string>;
  /** What the reader should know of its name. */
  warnings: string[];
  isMessage: boolean;
}

const MESSAGE_TYPES = /^(?:message\/(?:rfc822|global)|text\/rfc822-headers)$/;

/** The parser gives a string only when it is asked to. */
export const bytesOf = ({ content }: Attachment) => new Uint8Array(content as ArrayBuffer);

export async function describeFile(attachment: Attachment): Promise<MailFile> {
  const { filename, mimeType: type, related, disposition } = attachment;
  const bytes = bytesOf(attachment);
  const digest = async (algorithm: string) => bytesToHex(new Uint8Array(await crypto.subtle.digest(algorithm, bytes)));
  const name = spelledOut(filename ?? '');
  return {
    name,
    type,
    size: bytes.length,
    isInline: type.startsWith('image/') && Boolean(related || disposition === 'inline'),
    hashes: { MD5: bytesToHex(md5(bytes)), 'SHA-1': await digest('SHA-1'), 'SHA-256': await digest('SHA-256') },
    warnings: name === (filename ?? '') ? [] : [HAS_HIDDEN],
    isMessage: MESSAGE_TYPES.test(type) || /\.eml$/i.test(name),
  };
}

/** Why a file that holds a message, or a part of this one, is not read. */
export function whyUnread({ name, type }: MailFile): string | undefined {
  if (/\.msg$/i.test(name) || type === 'application/vnd.ms-outlook') {
    return 'An attached Outlook .msg was not read. Open it in Outlook, and save it as .eml.';
  }
  if (/^application\/(?:vnd\.)?ms-tnef$/.test(type)) return 'What Outlook packed into winmail.dat was not read.';
  if (/^application\/(?:(?:x-)?pkcs7-mime|pgp-encrypted)$/.test(type)) {
    return 'What is encrypted or wrapped in a signature was not read.';
  }
}
