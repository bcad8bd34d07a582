// Up to version 1.1.0, replies were stored as they came, with any key in them. They are still in profiles, backups and
// case files. No migration can clean them, since a key that is kept in memory is not there when an update first starts.

import { isObject, isSameJson, tryJson } from '../base/json';
import { keptAlive } from '../platform/browser/long-work';
import { HIDDEN, hider } from '../platform/secrets/hide';
import { Store } from '../platform/storage/store';
import type { Reply } from '../providers/answer';
import { replyStore } from '../providers/replies';
import { loadAnyKey } from '../service/key';
import { KEY_HEADER } from '../service/paths';
import { firstReplyStore } from './store';

/** The key that was sent may be gone, but an echo of it has its header's name. In an array, that name is evidence. */
function withoutEcho(json: unknown, name = ''): unknown {
  if (typeof json === 'string' && name.toLowerCase() === KEY_HEADER) return HIDDEN;
  if (!isObject(json)) return json;
  return Object.fromEntries(Object.entries(json).map(([member, value]) => [member, withoutEcho(value, member)]));
}

function withoutEchoedHeader(raw: string) {
  const json = new RegExp(`"${KEY_HEADER}"`, 'i').test(raw) ? tryJson(raw) : undefined;
  const cleaned = withoutEcho(json);
  return isSameJson(cleaned, json) ? raw : JSON.stringify(cleaned);
}

export type ReplyCleaner = <Said extends Pick<Reply, 'raw' | 'differences'>>(reply: Said) => Said;

export async function loadReplyCleaner(): Promise<ReplyCleaner> {
  const stored = await loadAnyKey();
  const hide = hider(stored && [stored.key]);
  return (reply) => ({
    ...reply,
    ...(reply.raw && { raw: withoutEchoedHeader(hide(reply.raw)) }),
    ...(reply.differences && { differences: JSON.parse(hide(JSON.stringify(reply.differences))) }),
  });
}

/** One record at a time, so that nothing else has to wait for the store. */
async function cleanAll<Key extends IDBValidKey, Value>(store: Store<Key, Value>, clean: (value: Value) => Value) {
  for (const key of await store.keys()) {
    await store.update(key, (stored) => {
      const cleaned = stored && clean(stored);
      return isSameJson(cleaned, stored) ? undefined : cleaned;
    });
  }
}

const done = new Store<['cleaned', 'replies'], true>('state');

export async function cleanStoredOnce() {
  if (await done.get(['cleaned', 'replies'])) return;
  const clean = await loadReplyCleaner();
  await keptAlive(() => cleanAll(firstReplyStore, clean).then(() => cleanAll(replyStore, clean)));
  await done.put(['cleaned', 'replies'], true);
}

/** For a key that has just been entered. */
export async function cleanStoredAgain() {
  await done.delete(['cleaned', 'replies']);
  await cleanStoredOnce();
}
