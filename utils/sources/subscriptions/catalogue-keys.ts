// An owner gives one key for all of its lists, so the user enters it once.

import { percentDecode } from '../../indicators/encodings';
import { MASK } from '../../platform/secrets/hide';
import { loadLists } from '../load';
import { type PublicList, publicListAt, retiredListAt } from './catalogue';
import { loadSecret, type Secret, saveSecret } from './secrets';

/** The whole address of a public list. */
export const withKey = ({ address }: Pick<PublicList, 'address'>, key: string) =>
  address.replace(MASK, () => encodeURIComponent(key.trim()));

function keyIn(masked: string, whole: string) {
  const [before = '', after = ''] = masked.split(MASK);
  return percentDecode(whole.slice(before.length, whole.length - after.length));
}

/** The lists that are subscribed to with the key from `keyAddress`. */
async function listsWithKeyFrom(keyAddress: string) {
  return (await loadLists()).flatMap(({ id, isManaged, subscription: { address = '' } = {} }) => {
    const entry = publicListAt(address) ?? retiredListAt(address)?.successor;
    return !isManaged && address.includes(MASK) && entry?.keyAddress === keyAddress ? { id, address } : [];
  });
}

/** The key that another list of the same owner has, if any. */
export async function storedKeyFor({ keyAddress }: PublicList): Promise<string | undefined> {
  for (const { id, address } of keyAddress ? await listsWithKeyFrom(keyAddress) : []) {
    const whole = (await loadSecret(id))?.address;
    if (whole) return keyIn(address, whole);
  }
}

/** If this is a public list with a key, its owner's other lists get that key too. */
export async function shareKey(masked: string, { address: whole }: Secret) {
  const keyAddress = publicListAt(masked)?.keyAddress;
  if (!keyAddress || !whole) return;
  for (const list of await listsWithKeyFrom(keyAddress)) {
    const address = withKey(list, keyIn(masked, whole));
    await saveSecret(list.id, { ...(await loadSecret(list.id)), origin: new URL(address).origin, address });
  }
}
