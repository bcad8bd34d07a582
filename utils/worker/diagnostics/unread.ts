// The fields of the service's replies that could not be read, by name.

import { attempt } from '../../base/attempt';
import { loadEntries, replyStore } from '../../evidence/lookups/store';
import { loadAllStats } from '../../evidence/stats/cache';
import { addUnread, type Unread, unreadLines } from '../../formats/unread';
import { originOf } from '../../platform/settings/schema';
import { loadSettings } from '../../platform/settings/store';
import { readEnrichment } from '../../providers/service/enrichment-reply';
import { loadKey } from '../../service/key';
import { loadFeed } from '../../sources/load';

const LOOKUPS_READ = 20;

async function unreadInLookups(origin: string) {
  const unread: Unread = {};
  for (const { subject } of (await loadEntries(origin)).slice(0, LOOKUPS_READ)) {
    const raw = (await replyStore.get([origin, subject.value]))?.raw;
    if (raw) addUnread(unread, (await attempt(() => readEnrichment(raw))).value?.unread);
  }
  return unread;
}

export async function unreadFieldLines(): Promise<string[]> {
  const origin = originOf(await loadSettings());
  const inStats: Unread = {};
  for (const { unread } of await loadAllStats(origin)) addUnread(inStats, unread);
  const parts = { Feed: (await loadFeed(origin))?.unread, Statistics: inStats, Lookups: await unreadInLookups(origin) };
  const key = (await loadKey(origin))?.key;
  // The service chooses the names of unknown members, and it knows the key.
  return Object.entries(parts).flatMap(([part, unread]) =>
    unreadLines(unread).map((line) => `${part}: ${key ? line.replaceAll(key, '…') : line}`),
  );
}
