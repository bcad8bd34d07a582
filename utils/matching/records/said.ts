// All that analysts said, as it is shown and exported: the records, signed, with what the lists of verdicts add.
//
// A verdict in the records stands over a list's. Among lists the gravest stands, since a wrong Benign hides a threat.

import { groupBy, loadOnce } from '../../base/maps';
import { VERDICT_KINDS, type Verdict } from '../../formats/verdict';
import { meantValue, recordKey } from '../../indicators/record-key';
import { loadPolicy, type Policy } from '../../platform/settings/policy';
import { loadSettings } from '../../platform/settings/store';
import { type ListedVerdict, verdictOfListing } from '../../sources/lists/formats/verdicts';
import { listingsIn } from '../../sources/lists/store';
import { loadLists } from '../../sources/load';
import { isInUse, isVerdictList, type Source } from '../../sources/source';
import { type Note, notesBeside, signed } from './statements';
import { loadNotedRecords, loadRecords, loadVerdicts, type ValueRecord } from './store';

type ListedRow = ListedVerdict & { list: string };

/** By the keys of their records, the gravest first. */
type ListedVerdicts = Map<string, ListedRow[]>;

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

function joinVerdicts(own: Verdict[], listed: ListedVerdicts, name: string, isBenignLocked: boolean): Verdict[] {
  const named = name ? own.map((each) => (each.isColleagues || each.name ? each : { ...each, name })) : own;
  if (listed.size === 0) return named;
  const byKey = new Map(named.map((verdict) => [recordKey(verdict.value), verdict]));
  for (const [key, rows] of listed) {
    const verdicts = rows.map(({ note, ...verdict }): Verdict => ({ ...verdict, isColleagues: true }));
    const [recorded, gravest] = [byKey.get(key), verdicts[0] as Verdict];
    const givesWay = isBenignLocked && recorded?.kind === 'benign' && gravest.kind !== 'benign';
    const standing = recorded && !givesWay ? recorded : gravest;
    const dissent = [...(standing.dissent ?? []), ...verdicts.filter(({ kind }) => kind !== standing.kind)];
    byKey.set(key, dissent.length > 0 ? { ...standing, dissent } : standing);
  }
  return [...byKey.values()];
}

let latest: { parts: unknown[]; verdicts: Verdict[] } | undefined;

/** All that stand, given the sources in use. It is the same array for as long as none changes. */
export async function standingVerdicts(sources: Source[], analystName: string, policy: Policy): Promise<Verdict[]> {
  const [own, listed] = await Promise.all([loadVerdicts(), loadListed(sources)]);
  const parts = [own, listed, analystName, 'allowlist' in policy.values] as const;
  if (!latest || parts.some((part, at) => part !== latest?.parts[at]))
    latest = { parts: [...parts], verdicts: joinVerdicts(...parts) };
  return latest.verdicts;
}

const listsInUse = async () => (await loadLists()).filter(isInUse);

export const loadAllVerdicts = async () =>
  standingVerdicts(await listsInUse(), (await loadSettings()).analystName, await loadPolicy());

const statementOf = ({ name, at = 0, list }: ListedRow) => ({
  id: `${list} ${name}`,
  author: '',
  revision: 0,
  name,
  at,
  list,
});

/** A team's list may bring the user's own note back. */
const withListedNotes = (notes: Note[], rows: ListedRow[] = []): Note[] => [
  ...notes,
  ...rows
    .filter(({ note }) => note && !notes.some(({ text }) => text?.trim() === note))
    .map((row) => ({ ...statementOf(row), text: row.note })),
];

/** All that stand, the latest first, each with the notes on its value. */
export async function loadNotedVerdicts(): Promise<(Verdict & { note: string })[]> {
  const [verdicts, noted, listed, { analystName }] = await Promise.all([
    loadAllVerdicts(),
    loadNotedRecords(),
    listsInUse().then(loadListed),
    loadSettings(),
  ]);
  const recorded = new Map(noted.map(({ value, notes }) => [recordKey(value), signed(notes, analystName)]));
  function noteOn(verdict: Verdict) {
    const key = recordKey(verdict.value);
    return notesBeside(verdict, withListedNotes(recorded.get(key) ?? [], listed.get(key)));
  }
  return verdicts.map((verdict) => ({ ...verdict, note: noteOn(verdict) })).sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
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
    const rows = listed.get(recordKey(value)) ?? [];
    return {
      value: spelling,
      verdicts: [...signed(verdicts, analystName), ...rows.map((row) => ({ ...statementOf(row), kind: row.kind }))],
      notes: withListedNotes(signed(notes, analystName), rows),
    };
  });
}
