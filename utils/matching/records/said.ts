// All that analysts said, as it is shown and exported: the records, signed, with what the lists of verdicts add.
//
// A verdict in the records stands over a list's. Among lists the gravest stands, since a wrong Benign hides a threat.

import { groupBy, loadOnce } from '../../base/maps';
import { VERDICT_KINDS, type Verdict } from '../../formats/verdict';
import { meantValue, recordKey } from '../../indicators/record-key';
import { loadSettings } from '../../platform/settings/store';
import { type ListedVerdict, verdictOfListing } from '../../sources/lists/formats/verdicts';
import { listingsIn } from '../../sources/lists/store';
import { loadLists } from '../../sources/load';
import { isInUse, isVerdictList, type Source } from '../../sources/source';
import { signed, textOfNotes } from './statements';
import { loadNotedRecords, loadRecords, loadVerdicts, type ValueRecord } from './store';

/** By the keys of their records, the gravest first. */
type ListedVerdicts = Map<string, (ListedVerdict & { list: string })[]>;

/** Only the latest is kept. */
const listedCache = new Map<string, Promise<ListedVerdicts>>();

function loadListed(sources: Source[]): Promise<ListedVerdicts> {
  const lists = sources.filter(isVerdictList);
  const stamp = JSON.stringify(lists.map(({ generation, name }) => [generation.id, name]));
  if (!listedCache.has(stamp)) listedCache.clear();
  return loadOnce(listedCache, stamp, async () => {
    const all = await Promise.all(
      lists.map(async (list) => (await listingsIn(list)).map((row) => ({ ...verdictOfListing(row), list: list.name }))),
    );
    const gravestFirst = all.flat().sort((a, b) => VERDICT_KINDS.indexOf(a.kind) - VERDICT_KINDS.indexOf(b.kind));
    return groupBy(gravestFirst, ({ value }) => recordKey(value));
  });
}

function joinVerdicts(own: Verdict[], listed: ListedVerdicts, name: string): Verdict[] {
  const named = name ? own.map((each) => (each.isColleagues || each.name ? each : { ...each, name })) : own;
  if (listed.size === 0) return named;
  const byKey = new Map(named.map((verdict) => [recordKey(verdict.value), verdict]));
  for (const [key, rows] of listed) {
    const verdicts = rows.map(({ note, ...verdict }): Verdict => ({ ...verdict, isColleagues: true }));
    const standing = byKey.get(key) ?? (verdicts[0] as Verdict);
    const dissent = [...(standing.dissent ?? []), ...verdicts.filter(({ kind }) => kind !== standing.kind)];
    byKey.set(key, dissent.length > 0 ? { ...standing, dissent } : standing);
  }
  return [...byKey.values()];
}

let latest: { parts: unknown[]; verdicts: Verdict[] } | undefined;

/** All that stand, given the sources in use. It is the same array for as long as none changes. */
export async function standingVerdicts(sources: Source[], analystName: string): Promise<Verdict[]> {
  const parts = [...(await Promise.all([loadVerdicts(), loadListed(sources)])), analystName] as const;
  if (!latest || parts.some((part, at) => part !== latest?.parts[at]))
    latest = { parts: [...parts], verdicts: joinVerdicts(...parts) };
  return latest.verdicts;
}

const listsInUse = async () => (await loadLists()).filter(isInUse);

export const loadAllVerdicts = async () => standingVerdicts(await listsInUse(), (await loadSettings()).analystName);

/** All that stand, the latest first, each with the notes on its value. */
export async function loadNotedVerdicts(): Promise<(Verdict & { note: string })[]> {
  const [verdicts, noted, listed] = await Promise.all([
    loadAllVerdicts(),
    loadNotedRecords(),
    listsInUse().then(loadListed),
  ]);
  const notes = new Map(noted.map((record) => [recordKey(record.value), textOfNotes(record.notes)]));
  function noteOn(value: string) {
    const key = recordKey(value);
    return notes.get(key) ?? listed.get(key)?.find(({ note }) => note)?.note ?? '';
  }
  return verdicts
    .map((verdict) => ({ ...verdict, note: noteOn(verdict.value) }))
    .sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
}

/** A record for each of `values`, in their order. None of them is for storing. `sources` saves reading those in use. */
export async function loadSaid(values: string[], sources?: Source[]): Promise<ValueRecord[]> {
  const [records, listed, { analystName }] = await Promise.all([
    loadRecords(values),
    loadListed(sources ?? (await listsInUse())),
    loadSettings(),
  ]);
  return values.map((value, place) => {
    const { verdicts = [], notes = [], value: spelling = meantValue(value) } = records[place] ?? {};
    const said = {
      value: spelling,
      verdicts: [...signed(verdicts, analystName)],
      notes: [...signed(notes, analystName)],
    };
    for (const { kind, note, name, at = 0, list } of listed.get(recordKey(value)) ?? []) {
      const statement = { id: `${list} ${name}`, author: '', revision: 0, name, at, list };
      said.verdicts.push({ ...statement, kind });
      // A team's list may bring the user's own note back.
      if (note && !notes.some(({ text }) => text?.trim() === note)) said.notes.push({ ...statement, text: note });
    }
    return said;
  });
}
