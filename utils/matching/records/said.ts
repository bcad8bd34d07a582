// All that analysts said, as it is shown and exported: the records, signed, with what the lists of verdicts add.
//
// A verdict in the records stands over a list's. Among lists the gravest stands, since a wrong Benign hides a threat.
// Of what one colleague said in case files and in lists, only the latest counts.

import { groupBy, loadOnce } from '../../base/maps';
import { VERDICT_KINDS, type Verdict } from '../../formats/verdict';
import { meantValue, recordKey } from '../../indicators/record-key';
import { loadPolicy, type Policy } from '../../platform/settings/policy';
import { loadSettings } from '../../platform/settings/store';
import { type ListedVerdict, verdictOfListing } from '../../sources/lists/formats/verdicts';
import { listingsIn } from '../../sources/lists/store';
import { loadLists } from '../../sources/load';
import { isInUse, isVerdictList, type Source } from '../../sources/source';
import { type GivenVerdict, isLive, type Note, notesBeside, signed } from './statements';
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

/** Each name's latest, or of equals the first. The user's own always stay, as do those with no name. */
function lastWords<Said extends Pick<Verdict, 'name' | 'at'>>(all: Said[], isOwn: (said: Said) => unknown): Said[] {
  const latest = new Map<string | undefined, Said>();
  for (const each of all) {
    const earlier = latest.get(each.name);
    if (!earlier || (each.at ?? 0) > (earlier.at ?? 0)) latest.set(each.name, each);
  }
  return all.filter((each) => !each.name || isOwn(each) || latest.get(each.name) === each);
}

function joinVerdict(recorded: Verdict | undefined, rows: ListedRow[], isBenignLocked: boolean): Verdict {
  const listed = rows.map(({ note, ...verdict }): Verdict => ({ ...verdict, isColleagues: true }));
  if (!recorded && listed.length === 1) return listed[0] as Verdict;
  const setAside = [...(recorded?.dissent ?? []), ...(recorded?.assent ?? [])];
  const all = lastWords([...(recorded ? [recorded] : []), ...listed, ...setAside], (each) => !each.isColleagues);
  const applied = all.filter((each) => each === recorded || each.list);
  const first = (isBenignLocked && applied.find(({ kind }) => kind !== 'benign')) || applied[0] || all[0];
  const { dissent: earlier, ...standing } = first as Verdict;
  const dissent = all.filter(({ kind, isColleagues }) => isColleagues && kind !== standing.kind);
  return dissent.length > 0 ? { ...standing, dissent } : standing;
}

function joinVerdicts(own: Verdict[], listed: ListedVerdicts, name: string, isBenignLocked: boolean): Verdict[] {
  const named = name ? own.map((each) => (each.isColleagues || each.name ? each : { ...each, name })) : own;
  if (listed.size === 0) return named;
  const byKey = new Map(named.map((verdict) => [recordKey(verdict.value), verdict]));
  for (const [key, rows] of listed) byKey.set(key, joinVerdict(byKey.get(key), rows, isBenignLocked));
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
    const recorded = signed(verdicts, analystName).filter(isLive);
    const all = [
      ...recorded.filter(({ isSetAside }) => !isSetAside),
      ...rows.map((row): GivenVerdict => ({ ...statementOf(row), kind: row.kind })),
      ...recorded.filter(({ isSetAside }) => isSetAside),
    ];
    return {
      value: spelling,
      verdicts: rows.length > 0 ? lastWords(all, ({ isOwn }) => isOwn) : all,
      notes: withListedNotes(signed(notes, analystName), rows),
    };
  });
}
