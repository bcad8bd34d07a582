// A subscription's address and credentials as they are typed, parted into what may be shown and what is secret.

import { fail } from '../../base/failure';
import { percentDecode } from '../../indicators/encodings';
import { MASK } from '../../platform/secrets/hide';
import { refuseUnsendableKey } from '../../service/key';
import { stricter } from '../lists/marking';
import { publicListAt } from './catalogue';
import { maskAddress } from './mask';
import type { Secret } from './secrets';
import { isListAddress, isSecretHeader, type Marking, type Subscription } from './subscription';

export interface Credentials {
  header: string;
  value: string;
}

export const bearer = (token: string): Credentials => ({
  header: 'Authorization',
  value: `Bearer ${token.trim().replace(/^Bearer\s+/i, '')}`,
});

export function basic(user: string, password: string): Credentials {
  const bytes = new TextEncoder().encode(`${user}:${password}`);
  return { header: 'Authorization', value: `Basic ${btoa(String.fromCharCode(...bytes))}` };
}

/** A user and a password in the address become basic credentials, since a browser will not send them as they stand. */
export function partSecrets(typed: string, given?: Credentials) {
  const text = typed.trim();
  const url = URL.parse(text.includes('://') ? text : `https://${text}`);
  if (!url || !isListAddress(url.href))
    return fail('bad-input', 'The list address must be an HTTPS address. Plain HTTP works for loopback only.');
  const credentials = url.username ? basic(percentDecode(url.username), percentDecode(url.password)) : given;
  const header = credentials?.header.trim().replace(/:$/, '');
  const value = credentials?.value.trim();
  if (header !== undefined && !isSecretHeader(header))
    fail('bad-input', `"${header}" cannot be the name of the secret header. It is a word such as Auth-Key.`);
  if (value === '') fail('bad-input', 'Enter the value of the secret header.');
  refuseUnsendableKey(value ?? '');
  const address = url.origin + url.pathname + url.search;
  if (address.includes(MASK)) fail('bad-input', `Enter the address in full, with its secret in place of ${MASK}.`);
  const masked = maskAddress(address);
  return { address: masked, header, secret: secretFor(masked, address, value) };
}

/** What has to be kept beside an address that is shown as `masked`. */
export const secretFor = (masked: string, whole: string, value?: string): Secret => ({
  origin: new URL(whole).origin,
  address: masked === whole ? undefined : whole,
  value,
});

/** Whether it needs a secret of the user's own, and is thus not for everyone. A catalogue's key is free to all. */
export const hasCredentials = ({ address, header }: Pick<Subscription, 'address' | 'header'>) =>
  !publicListAt(address) && (Boolean(header) || address.includes(MASK));

/** Anyone can add a row to some of the public lists, so a marking in one of those does not count. */
export const mergeMarking = ({ address, marking }: Subscription, edition: { marking?: Marking }) =>
  publicListAt(address) ? undefined : stricter(marking, edition.marking);
