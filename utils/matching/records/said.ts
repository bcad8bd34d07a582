// All that analysts said, as it is shown and exported: the records, signed, with what the lists of verdicts add.
//
// A verdict in the records stands over a list's. Among lists the gravest stands, since a wrong Benign hides a threat.
// Of what one colleague said in case files and in lists, only the latest counts.

import type { Verdict } from '../../formats/verdict';
import type { Family } from '../../indicators/cidr';
import { meantValue, recordKey } from '../../indicators/record-key';
import { loadPolicy, type Policy } from '../../platform/settings/policy';
import { loadSettings } from '../../platform/settings/store';
import { mayBeJudged } from '../../platform/storage/judged-keys';
import { loadLists } from '../../sources/load';
import { isInUse, isVerdictList, type Source } from '../../sources/source';
import { allListed, hasAlarms, type ListedRow, listedAt } from './listed';
import { type GivenVerdict, isLive, type Note, notesBeside, signed } from './statements';
import { loadNotedRecords, loadRecords, type RecordedVerdicts, recordedVerdicts, type ValueRecord } from './store';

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

/** The verdicts that stand. A year's are too many to read for one page, so matching asks for them by key. */
export interface StandingVerdicts {
  isEmpty: boolean;
  /** Whether anyone has said Malicious or Suspicious of anything. */
  hasAlarms: boolean;
  /** The lengths of the ranges that may have a verdict. */
  prefixes: Record<Family, number[]>;
  /** Those whose records have these keys, and those on ranges that no key finds. */
  at(keys: string[]): Promise<Verdict[]>;
  all(): Promise<Verdict[]>;
}

/** `sources` are those in use. */
export async function standingVerdicts(
  recorded: RecordedVerdicts,
  sources: Source[],
  name: string,
  policy: Policy,
): Promise<StandingVerdicts> {
  const { judged } = recorded;
  const lists = sources.filter(isVerdictList);
  const prefixesOf = (family: Family) => [
    ...new Set(
      [judged, ...lists.map(({ generation }) => generation)].flatMap(({ prefixes }) => prefixes?.[family] ?? []),
    ),
  ];

  function join(own: Iterable<[string, Verdict | undefined]>, listed: Map<string, ListedRow[]>): Verdict[] {
    const byKey = new Map<string, Verdict>();
    for (const [key, each] of own)
      if (each) byKey.set(key, !name || each.isColleagues || each.name ? each : { ...each, name });
    for (const [key, rows] of listed) byKey.set(key, joinVerdict(byKey.get(key), rows, 'allowlist' in policy.values));
    return [...byKey.values()];
  }

  return {
    isEmpty: judged.hashes.length === 0 && lists.length === 0,
    hasAlarms: judged.alarms > 0 || (await Promise.all(lists.map(hasAlarms))).includes(true),
    prefixes: { ipv4: prefixesOf('ipv4'), ipv6: prefixesOf('ipv6') },
    async at(keys) {
      const ownKeys = [...judged.oddRanges, ...keys.filter((key) => mayBeJudged(judged, key))];
      const [own, listed] = await Promise.all([recorded.some(ownKeys), listedAt(keys, lists)]);
      return join(
        ownKeys.map((key) => [key, own.get(key)]),
        listed,
      );
    },
    all: async () => join(...(await Promise.all([recorded.all(), allListed(lists)]))),
  };
}

const verdictLists = async () => (await loadLists()).filter(isInUse).filter(isVerdictList);

export async function loadStandingVerdicts() {
  const [recorded, lists, settings, policy] = await Promise.all([
    recordedVerdicts(),
    verdictLists(),
    loadSettings(),
    loadPolicy(),
  ]);
  return standingVerdicts(recorded, lists, settings.analystName, policy);
}

export const loadAllVerdicts = async () => (await loadStandingVerdicts()).all();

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
    verdictLists().then(allListed),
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
    listedAt(values.map(recordKey), sources?.filter(isVerdictList) ?? (await verdictLists())),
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
