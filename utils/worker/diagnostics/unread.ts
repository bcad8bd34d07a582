// The fields of the service's replies that could not be read, by name.

import { attempt } from '../../base/attempt';
import { loadEntries } from '../../evidence/lookups/store';
import { loadAllStats } from '../../evidence/stats/cache';
import { addUnread, type Unread, unreadLines } from '../../formats/unread';
import { originOf } from '../../platform/settings/schema';
import { loadSettings } from '../../platform/settings/store';
import { answerKey, loadReply, readReply } from '../../providers/replies';
import { PROVIDERS } from '../../providers/table';
import { loadKey } from '../../service/key';
import { loadFeed } from '../../sources/load';

const LOOKUPS_READ = 20;

async function unreadInLookups(origin: string) {
  const unread: Unread = {};
  for (const { subject } of (await loadEntries(origin)).slice(0, LOOKUPS_READ)) {
    for (const provider of PROVIDERS) {
      const reply = await loadReply(answerKey(origin, provider, subject));
      if (reply) addUnread(unread, (await attempt(() => readReply(reply))).value?.enrichment?.unread);
    }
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
