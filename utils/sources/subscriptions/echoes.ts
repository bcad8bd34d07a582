// A list may echo its own address or header, in a note or in the link of each row. Its values are never changed: an
// address may well hold a hash or a word that the list has too.

import { entryOf } from '../../base/maps';
import { percentDecode } from '../../indicators/encodings';
import { hider } from '../../platform/secrets/hide';
import { looksRandom } from '../../platform/secrets/signs';
import type { Listing } from '../listing';
import { flagSecretParts, partsOfAddress } from './mask';
import type { Secret } from './secrets';
import type { Subscription } from './subscription';

/** What is sent in the secret header. A bearer token is one without its `Bearer` too. */
export const echoesOfHeader = (value?: string) => (value ? [value.replace(/^(?:Bearer|Basic|Token) /i, '')] : []);

/** A secret that is a word is one only beside its name, since the list may use that word. */
function echoesOfAddress(masked: string, whole = masked) {
  const isSecret = flagSecretParts(masked);
  return partsOfAddress(whole).flatMap(({ lead, value }, at) => {
    if (!isSecret[at]) return [];
    const plain = percentDecode(value);
    return /^[a-z]+$/i.test(plain) && !looksRandom(plain) ? (lead.slice(1) || lead) + plain : plain;
  });
}

/** Gives a function that takes a subscription's secrets out of what its list says of a value. */
export function echoRemover({ address }: Subscription, secret?: Secret): (listings: Listing[]) => Listing[] {
  const echoes = [...echoesOfHeader(secret?.value), ...echoesOfAddress(address, secret?.address)];
  if (!echoes.length) return (listings) => listings;
  const hide = hider(echoes);
  const hideIn = <T>(text: T) => (typeof text === 'string' ? hide(text) : text);
  const cleaned = new Map<object, object>();
  /** Rows share their publication and their actor, and go on doing so. */
  const hideInAll = <T extends object>(shared?: T) =>
    shared &&
    (entryOf(cleaned, shared, () =>
      Object.fromEntries(Object.entries(shared).map(([name, text]) => [name, hideIn(text)])),
    ) as T);
  return (listings) =>
    listings.map(({ note, malware, label, publication, actor, ...listed }) => ({
      ...listed,
      note: hideIn(note),
      malware: hideIn(malware),
      label: hideIn(label),
      publication: hideInAll(publication),
      actor: hideInAll(actor),
    }));
}
