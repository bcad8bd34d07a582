// The user's verdicts. Benign is the mute list, so a record of that kind only gives an entry its date.

import { fail } from '../../base/failure';
import { isAlarming, type VerdictKind } from '../../formats/verdict';
import { withHost } from '../../indicators/canonical';
import type { Indicator } from '../../indicators/indicator';
import { meantIndicator } from '../../indicators/site-urls';
import { topic } from '../../platform/storage/session';
import { Store, type Transaction } from '../../platform/storage/store';
import { keyOf } from '../../sources/generations/keys';

export interface StoredVerdict {
  indicator: Indicator;
  kind: VerdictKind;
  at: number;
}

/** Matching holds them all in memory. */
export const MOST_VERDICTS = 50_000;

export const refuseAsTooMany = () => fail('too-large', 'The number of verdicts', MOST_VERDICTS, 'verdicts');

/** The key that the value would be listed under, so all spellings of a URL have one verdict. */
export const verdictKeyOf = (indicator: Indicator) => keyOf(withHost(indicator));

export const verdictStore = new Store<string, StoredVerdict>('verdicts');

/** Written with every change, so that matching need not read all verdicts for each message. */
const verdictStamp = new Store<'verdicts', string>('state');

export const VERDICT_STORES = [verdictStore, verdictStamp];

export const verdictChanges = topic('verdicts');

let latest: { stamp: string; verdicts: Promise<StoredVerdict[]> } | undefined;

const NONE: StoredVerdict[] = [];

/** The same array for as long as no verdict changes. */
export async function loadVerdicts(): Promise<StoredVerdict[]> {
  const stamp = await verdictStamp.get('verdicts');
  if (!stamp) return NONE;
  if (latest?.stamp !== stamp) latest = { stamp, verdicts: verdictStore.getAll() };
  return latest.verdicts.catch((error) => {
    latest = undefined;
    throw error;
  });
}

/** By key. A key with no record has its verdict removed. */
export type Records = Map<string, StoredVerdict | undefined>;

/** The transaction is on `VERDICT_STORES`. The caller sees to the mute list, and announces the change. */
export async function writeVerdicts(records: Records, transaction: Transaction) {
  const before = await verdictStore.count(undefined, transaction);
  await Promise.all(
    [...records].map(([key, record]) =>
      record
        ? verdictStore.put(key, { ...record, indicator: meantIndicator(record.indicator) }, transaction)
        : verdictStore.delete(key, transaction),
    ),
  );
  if ((await verdictStore.count(undefined, transaction)) > Math.max(before, MOST_VERDICTS)) refuseAsTooMany();
  await verdictStamp.put('verdicts', crypto.randomUUID(), transaction);
}

/** The same for verdicts from a file. A Malicious or Suspicious that is there stays. */
export async function addVerdicts(records: StoredVerdict[], transaction: Transaction) {
  if (!records.length) return;
  const present = await verdictStore.getAll(undefined, transaction);
  const alarms = new Set(
    present.filter(({ kind }) => isAlarming(kind)).map(({ indicator }) => verdictKeyOf(indicator)),
  );
  const added: Records = new Map();
  for (const record of records) {
    const key = verdictKeyOf(record.indicator);
    if (!alarms.has(key) && !isAlarming(added.get(key)?.kind)) added.set(key, record);
  }
  await writeVerdicts(added, transaction);
}
