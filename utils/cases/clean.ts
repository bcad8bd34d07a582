// Up to version 1.1.0, replies and the addresses of pages were stored as they came, with any secret in them. They are
// still in profiles, backups and case files.

import { isObject, isSameJson, tryJson } from '../base/json';
import { caseReplyStore, firstReplyStore } from '../evidence/lookups/case-evidence';
import type { StoredReply } from '../evidence/lookups/entry';
import { replyStore } from '../evidence/lookups/store';
import { keptAlive } from '../platform/browser/keep-alive';
import { HIDDEN, hider } from '../platform/secrets/hide';
import { placeWithoutSecrets } from '../platform/secrets/place';
import { Store } from '../platform/storage/store';
import { loadAnyKey } from '../service/key';
import { KEY_HEADER } from '../service/paths';
import { caseValueStore } from './store';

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

export type ReplyCleaner = (reply: StoredReply) => StoredReply;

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

/** What has been cleaned to its end. */
const done = new Store<['cleaned', 'replies' | 'places'], true>('state');

async function unlessDone(part: 'replies' | 'places', work: () => Promise<void>) {
  if (await done.get(['cleaned', part])) return;
  await keptAlive(work);
  await done.put(['cleaned', part], true);
}

async function cleanReplies() {
  const clean = await loadReplyCleaner();
  for (const store of [caseReplyStore, firstReplyStore, replyStore]) await cleanAll(store, clean);
}

const cleanPlaces = () =>
  cleanAll(caseValueStore, (value) => ({ ...value, foundIn: value.foundIn.map(placeWithoutSecrets) }));

export async function cleanStoredOnce() {
  await unlessDone('replies', cleanReplies);
  await unlessDone('places', cleanPlaces);
}

/** For a key that has just been entered. One that is kept in memory is not there when an update first starts. */
export async function cleanStoredAgain() {
  await done.delete(['cleaned', 'replies']);
  await cleanStoredOnce();
}
