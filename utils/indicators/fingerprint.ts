// The fingerprints of a server, in the spellings that tools print. Only a hash among them is also an indicator.

import { bytesToHex } from '@noble/hashes/utils.js';
import { decodeBytes } from './encodings';

export type FingerprintKind = 'certificate' | 'ssh' | 'body' | 'jarm' | 'ja4x';

export interface Fingerprint {
  /** In lower-case hex, with no separators but a JA4X's, so that equal fingerprints are equal strings. */
  value: string;
  /** What it may be of, going by its shape. */
  kinds: FingerprintKind[];
  /** How to show it, if not as `value`. */
  spelling?: string;
  /** Whether it was written as a file's hash is, which a certificate's or a key's often is not. */
  mayBeFile?: boolean;
}

/** Room for a public key of 16,384 bits. */
const LONGEST_TEXT = 4000;

/** As in `SHA256 Fingerprint=` from openssl, `SHA1: ` from keytool, `MD5:` from ssh-keygen, and `jarm=`. */
const LABEL =
  /^(?:(?:sha-?(?:1|256)|md5)(?: fingerprint)?|fingerprint|thumbprint|jarm|ja4x)(?:\s*[:=]\s*|\s+)(?=["']?[\da-f])/i;

/** A line of `ssh-keygen -l` has the key's size before the fingerprint, and a comment and the key's type after it. */
const KEYGEN_LINE = /^\d+ ((?:SHA256|SHA1|MD5):\S+|[\da-f:]{47}) .*\([\w-]+\)$/;

/** What ssh says when it first meets a host, as in `ED25519 key fingerprint is SHA256:….` */
const SSH_PROMPT = /^[\w-]+ key fingerprint is:? (\S+?)\.?$/;

const BASE64_DIGEST = /^(?:SHA256:([A-Za-z\d+/]{43})|SHA1:([A-Za-z\d+/]{27}))=?$/;

/** A line of a `.pub` file, or one of `known_hosts` or ssh-keyscan, which begins with the host. */
const PUBLIC_KEY =
  /^(?:\S+ )?(?:ssh|ecdsa|sk)-[\w@.-]+ (AAAA(?:[A-Za-z\d+/]{4})+(?:[A-Za-z\d+/]{2,3}={0,2})?)(?: \S+){0,3}$/;

const HEX_PAIRS = /^[\da-f]{2}(?:(?::\s*|\s+)[\da-f]{2})+$/;

const KINDS_BY_LENGTH: Record<number, FingerprintKind[]> = {
  32: ['certificate', 'ssh'],
  40: ['certificate', 'ssh'],
  62: ['jarm'],
  64: ['certificate', 'ssh', 'body'],
};

/** Windows' certificate dialog puts a mark of direction before a thumbprint. */
const tidied = (text: string) => (text.length > LONGEST_TEXT ? '' : text.replace(/\p{Cf}/gu, '').trim());

const unquoted = (text: string) => text.replace(/^(["'`])(.*)\1$/s, '$2');

const decodeBase64 = (base64: string) => decodeBytes(base64.replace(/=+$/, ''));

function readHex(text: string): Fingerprint | undefined {
  const bare = unquoted(text.replace(LABEL, '')).toLowerCase();
  if (/^[\da-f]{12}(?:_[\da-f]{12}){2}$/.test(bare)) return { value: bare, kinds: ['ja4x'] };
  const value = HEX_PAIRS.test(bare) ? bare.replace(/[:\s]/g, '') : bare;
  const kinds = /^[\da-f]+$/.test(value) ? KINDS_BY_LENGTH[value.length] : undefined;
  return kinds && { value, kinds, mayBeFile: kinds.includes('certificate') && value === bare && !/print/i.test(text) };
}

/** The fingerprint that all of `text` is. */
export function readFingerprint(text: string): Fingerprint | undefined {
  const line = unquoted(tidied(text));
  const spelling = (KEYGEN_LINE.exec(line) ?? SSH_PROMPT.exec(line))?.[1] ?? line;
  const [, sha256, sha1] = BASE64_DIGEST.exec(spelling) ?? [];
  const base64 = sha256 ?? sha1;
  if (base64) return { value: bytesToHex(decodeBase64(base64)), kinds: ['ssh'], spelling };
  const hex = readHex(spelling);
  return hex && spelling !== line ? { value: hex.value, kinds: ['ssh'], spelling } : hex;
}

/** Like `readFingerprint`, but a whole public key will do too. It stands for its SHA-256 fingerprint. */
export async function fingerprintIn(text: string): Promise<Fingerprint | undefined> {
  const [, key] = PUBLIC_KEY.exec(tidied(text)) ?? [];
  if (!key) return readFingerprint(text);
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', decodeBase64(key)));
  return readFingerprint(`SHA256:${btoa(String.fromCharCode(...digest)).replace('=', '')}`);
}
