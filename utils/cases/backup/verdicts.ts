// A backup's verdicts beside those that are here. Where the two differ, the one that is here stays.

import { isAlarming } from '../../formats/verdict';
import { meaningOf, muteEntryOf } from '../../matching/records/mute-entries';
import { loadVerdicts, type StoredVerdict, verdictKeyOf } from '../../matching/records/store';
import { loadOwnSettings } from '../../platform/settings/store';

const meaningIn = ({ indicator }: StoredVerdict) => meaningOf(muteEntryOf(indicator));
const keyIn = ({ indicator }: StoredVerdict) => verdictKeyOf(indicator);

/** Gives the records and the mute entries to add, and how many of the backup's verdicts give way. */
export async function reconcileVerdicts(restored: StoredVerdict[], restoredMutes: string[] = []) {
  const muted = new Set(((await loadOwnSettings()).allowlist ?? []).map(meaningOf));
  // A Benign that has been taken off the mute list is no verdict any more.
  const present = (await loadVerdicts()).filter((each) => isAlarming(each.kind) || muted.has(meaningIn(each)));
  const kinds = new Map(present.map((each) => [keyIn(each), each.kind]));
  const alarms = new Set(present.filter(({ kind }) => isAlarming(kind)).map(meaningIn));
  const ownKindOf = (each: StoredVerdict) =>
    kinds.get(keyIn(each)) ?? (muted.has(meaningIn(each)) ? 'benign' : each.kind);
  const mutes = restoredMutes.filter((entry) => !alarms.has(meaningOf(entry)));
  const overruled = restored.filter((each) => isAlarming(each.kind) && ownKindOf(each) !== each.kind);
  return {
    records: restored.filter((each) => !kinds.has(keyIn(each)) && ownKindOf(each) === each.kind),
    mutes,
    overruled: overruled.length + restoredMutes.length - mutes.length,
  };
}
