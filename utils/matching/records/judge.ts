// Giving a verdict or taking it back, and the way to undo either.

import { fail } from '../../base/failure';
import { isAlarming, type VerdictKind } from '../../formats/verdict';
import type { Indicator } from '../../indicators/indicator';
import { loadPolicy } from '../../platform/settings/policy';
import { changeSettings } from '../../platform/settings/store';
import type { Transaction } from '../../platform/storage/store';
import { adding, applied, meaningOf, muteEntryOf, NO_EDIT, newMuteEntryOf, removing, reverted } from './mute-entries';
import {
  MOST_VERDICTS,
  type Records,
  refuseAsTooMany,
  VERDICT_STORES,
  verdictChanges,
  verdictKeyOf,
  verdictStore,
  writeVerdicts,
} from './store';

export const MUTE_LIST_IS_LOCKED = 'Your administrator keeps the mute list';

type Undo = () => Promise<unknown>;

/** Stores a change to the mute list and to the records, all of it or none. */
async function store(
  changeMuteList: (list: string[]) => { allowlist?: string[] },
  recordsToWrite: (transaction: Transaction) => Records | Promise<Records>,
) {
  await changeSettings(({ allowlist }) => changeMuteList(allowlist), {
    stores: VERDICT_STORES,
    write: async (transaction) => writeVerdicts(await recordsToWrite(transaction), transaction),
  });
  await verdictChanges.announce();
}

async function refuseIfLocked() {
  if ('allowlist' in (await loadPolicy()).values) fail('bad-input', `${MUTE_LIST_IS_LOCKED}.`);
}

/** `http://192.0.2.1:8080/` is filed under its address, and yet muting it mutes only that URL. */
const mutesLessThanItsKey = (indicator: Indicator, key: string) =>
  indicator.type === 'url' && meaningOf(muteEntryOf(indicator)) !== key;

/** With no kind, it takes their verdicts back. Gives the function that undoes it. */
export async function judge(indicators: Indicator[], kind: VerdictKind | undefined): Promise<Undo> {
  if (kind && indicators.length > MOST_VERDICTS) refuseAsTooMany();
  const isBenign = kind === 'benign';
  if (isBenign) await refuseIfLocked();
  const at = Date.now();
  const entries = indicators.map(isBenign ? newMuteEntryOf : muteEntryOf);
  const judged = new Map(indicators.map((indicator) => [verdictKeyOf(indicator), indicator]));
  const replaced: Records = new Map();
  let edit = NO_EDIT;

  async function newRecords(transaction: Transaction) {
    const records: Records = new Map();
    const earlier = (await Promise.all([...judged.keys()].map((key) => verdictStore.get(key, transaction)))).values();
    for (const [key, indicator] of judged) {
      const old = earlier.next().value;
      const isAnothers = old && old.indicator.value !== indicator.value;
      // Muting such a URL, or lifting that, leaves the verdict on its address alone.
      if ((isBenign || edit.removed.length) && !isAlarming(kind) && isAnothers && mutesLessThanItsKey(indicator, key))
        continue;
      replaced.set(key, old);
      records.set(key, kind && { indicator, kind, at });
    }
    return records;
  }

  await store((list) => {
    edit = (isBenign ? adding : removing)(entries, list);
    return applied(edit, list);
  }, newRecords);
  return () =>
    store(
      (list) => reverted(edit, list),
      () => replaced,
    );
}

/** Takes an entry off the mute list that covers more than one value, such as a range or `*.name`. */
export async function liftMuteEntry(entry: string): Promise<Undo> {
  await refuseIfLocked();
  let edit = NO_EDIT;
  await changeSettings(({ allowlist }) => {
    edit = removing([entry], allowlist);
    return applied(edit, allowlist);
  });
  return () => changeSettings(({ allowlist }) => reverted(edit, allowlist));
}
