// The row, which every list on screen and every export is made of, and the rows of a set: a case's or a run's.

import { entryOf } from '../base/maps';
import { counted, formatCount } from '../base/wording';
import { ownAddressesWithin, profilesOf } from '../evidence/analysis/overlaps';
import type { LookupHistory } from '../evidence/lookups/history';
import { entryChanges } from '../evidence/lookups/store';
import { type Canonical, isExactSubject, subjectOf, subjectsOfValue } from '../indicators/canonical';
import { type Indicator, isHost } from '../indicators/indicator';
import { filterText } from '../indicators/refang';
import { type Assessment, STATUSES } from '../matching/assessment';
import { assessAll } from '../matching/candidates';
import type { Matcher } from '../matching/matcher';
import type { PageItem } from '../page/items';
import { type Answer, type Asked, isFresh } from '../providers/answer';
import { isFound, LINE_STATES, linesOn } from '../providers/lines';
import { GRAVITIES, isOn } from '../providers/provider';
import type { Shelf, Wanted } from '../providers/runner';
import type { SectionName } from '../providers/sections/enrichment';
import { PROVIDERS } from '../providers/table';
import { countIn, lastSeenIn, summaryOfAnswer } from '../providers/wording';
import { latestFailures, standingFailure } from './runs/failures';
import { failureOfTask, type GivenValue, type Run, runOf, unnamedValuesOf } from './runs/run';
import { type Case, type CaseValue, caseChanges, caseStore, loadCaseValues } from './store';

/** A value with its status, what analysts said of it, where it was found and its answers. */
export interface Row
  extends Assessment,
    Canonical,
    Partial<Pick<PageItem, 'via' | 'isDecoded' | 'grounds' | 'posesAs' | 'nameFlag'>> {
  /** The notes in its record. */
  note?: string;
  /** From each provider that could be asked about it or has answered. Those on a URL or a mailbox itself come before those on its host. */
  answers?: Asked[];
  isHostMuted?: boolean;
  /** As it was when it was added to the case. */
  inCase?: CaseValue;
  /** It has a listing that it lacked then. */
  isListedSince?: boolean;
}

/** Adds what is stored, and what the run or the case says of why there is no more. No reply is read. */
export async function withAnswers<Given extends Row>(
  matcher: Matcher,
  rows: Given[],
  shelf: Shelf,
  run?: Run,
): Promise<Given[]> {
  const rowsOn = new Map<string, { subject: Indicator; values: Row['inCase'][] }>();
  for (const row of rows)
    for (const subject of subjectsOfValue(row))
      entryOf(rowsOn, subject.value, () => ({ subject, values: [] })).values.push(row.inCase);
  // What a case keeps or a run has got shows even while its provider is off.
  const [isCase, inRun] = [rows.some(({ inCase }) => inCase), new Set(run?.tasks.map(({ provider }) => provider))];
  const providers = PROVIDERS.filter((each) => isCase || inRun.has(each.id) || isOn(each, matcher.settings));
  const wanted = [...rowsOn.values()].flatMap(({ subject }) =>
    providers.flatMap((provider): Wanted[] => (provider.question(subject) ? [[provider, subject]] : [])),
  );
  const hosts = [...new Map(rows.flatMap(({ host }) => (host ? [[host.value, host]] : []))).values()];
  const [answers, assessed] = await Promise.all([shelf.answers(wanted), assessAll(matcher, hosts)]);
  const muted = new Set(assessed.flatMap(({ indicator, status }) => (status === 'muted' ? indicator.value : [])));
  const tasks = new Map(run?.tasks.map((task) => [`${task.provider} ${task.subject.value}`, task]));
  const failures = new Map([...rowsOn].map(([value, { values }]) => [value, latestFailures(values)]));
  const bySubject = new Map<string, Asked[]>();
  for (const [at, [provider, subject]] of wanted.entries()) {
    const [answer, task] = [answers[at], tasks.get(`${provider.id} ${subject.value}`)];
    const asked = { provider: provider.id, ...(isExactSubject(subject) && { isExact: true }), answer };
    const kept = standingFailure(failures.get(subject.value), asked);
    // A lookup that was made since then has made up for a failure, and a run that has not asked again has not.
    const ofRun = run && task && !isFresh(answer, run.since) ? failureOfTask(task, run) : undefined;
    const failure = kept && !(ofRun && task?.isDone) ? { kind: kept.kind, message: kept.message } : ofRun;
    if (answer || failure || isOn(provider, matcher.settings))
      entryOf(bySubject, subject.value, () => []).push({ ...asked, failure });
  }
  return rows.map((row) => ({
    ...row,
    answers: subjectsOfValue(row).flatMap(({ value }) => bySubject.get(value) ?? []),
    isHostMuted: row.host ? muted.has(row.host.value) : row.status === 'muted',
  }));
}

export interface ValueSet {
  /** The earliest added first. */
  rows: Row[];
  /** The latest. */
  run?: Run;
  /** Absent while the set has no name. */
  stored?: Case;
}

async function loadValues(history: LookupHistory): Promise<(GivenValue & Pick<Row, 'inCase'>)[]> {
  const { caseId } = history.id;
  if (!caseId) return (await unnamedValuesOf(history).get()) ?? [];
  return (await loadCaseValues(caseId)).map((inCase) => ({ indicator: inCase.indicator, inCase }));
}

/** The case whose history this is, or else the window's latest run with this service. Nothing if there is none. */
export async function loadSet(matcher: Matcher, history: LookupHistory): Promise<ValueSet | undefined> {
  const { caseId } = history.id;
  const [stored, run, values] = await Promise.all([
    caseId ? caseStore.get(caseId) : undefined,
    runOf(history).get(),
    loadValues(history),
  ]);
  if (caseId ? !stored : run?.origin !== history.origin) return;
  const assessed = await assessAll(
    matcher,
    values.map(({ indicator }) => indicator),
  );
  const rows = assessed.map((each, at) => ({ ...each, ...values[at] }));
  return { rows: await withAnswers(matcher, rows, history, run), run, stored };
}

/** The title of a set's graph, or of an export of some of its rows. */
export const nameSet = ({ rows, stored }: ValueSet) => stored?.name ?? `Lookup of ${counted(rows.length, 'value')}`;

export const changesToSet = (history: LookupHistory) => [
  runOf(history),
  history.id.caseId ? caseChanges : entryChanges,
];

type Answered = Pick<Row, 'indicator' | 'host' | 'answers'>;

/** Each host's answers once, however many rows are on it. */
export const answersByHost = (rows: Answered[]) =>
  new Map(
    rows.flatMap((row) => {
      const answers = isHost(subjectOf(row)) ? row.answers?.filter(({ isExact }) => !isExact) : undefined;
      return answers?.length ? [[subjectOf(row).value, answers]] : [];
    }),
  );

/** What a row's answers are counted under: its host, unless a provider knows such values themselves. */
export const lookedUpAs = (row: Answered) =>
  row.answers?.some(({ isExact }) => isExact) ? row.indicator : subjectOf(row);

export const answersByLookup = (rows: Answered[]) =>
  new Map(rows.flatMap((row) => (row.answers?.length ? [[lookedUpAs(row).value, row.answers]] : [])));

/** Each once. Rows on one host have the very same objects. */
export const askedIn = (rows: Answered[]) => [...new Set([...answersByLookup(rows).values()].flat())];

export const answersIn = (rows: Answered[]) => askedIn(rows).flatMap(({ answer }) => answer ?? []);

/** Says why the hosts of these rows have nothing in common, for when they have not, and what was not compared. */
export function describeComparison(rows: Row[]) {
  const hosts = [...answersByHost(rows).values()].map((answers) =>
    answers.flatMap(({ answer }) => (answer?.traits ? answer : [])),
  );
  const countWith = (test: (answer: Answer) => unknown) => hosts.filter((answers) => answers.some(test)).length;
  const [compared, abridged] = [countWith(({ hasData }) => hasData), countWith(({ isAbridged }) => isAbridged)];
  const missing = hosts.filter(({ length }) => length === 0).length;
  const caveats = [
    missing && `Not compared: ${counted(missing, 'host')} with no result.`,
    abridged && `Compared in part: ${counted(abridged, 'result')} too large for a private window to keep whole.`,
  ];
  const caveat = caveats.filter(Boolean).join(' ');
  if (ownAddressesWithin(profilesOf(hosts.flat())).size > 0)
    return {
      caveat,
      otherwise: 'Only a name and its own address have anything in common here, which is to be expected.',
    };
  if (compared > 1)
    return { caveat, otherwise: `No two of the ${formatCount(compared)} results have anything in common.` };
  return { caveat, otherwise: 'There are fewer than two results, so there is nothing to compare.' };
}

/** The rows whose value, note or place has the text. */
export function searchSet(rows: Row[], text: string) {
  const needle = filterText(text);
  const textsOf = ({ indicator, note, inCase }: Row) => [
    indicator.value,
    note,
    ...(inCase?.foundIn ?? []).flatMap(({ title, url }) => [title, url]),
  ];
  return needle ? rows.filter((row) => textsOf(row).some((each) => each && filterText(each).includes(needle))) : rows;
}

/** One grave line outweighs any number of notable ones, and so on down. Being known counts as one. */
function weightOfFinds(row: Row) {
  const states = linesOn(row, row.answers)
    .filter(isFound)
    .map(({ state }) => state);
  if (row.status === 'known') states.push('grave');
  return states.reduce((sum, state) => sum + 100 ** (GRAVITIES.length - LINE_STATES.indexOf(state)), 0);
}

/** A section's name, a provider's id, or one of the four here. The lowest comes first. */
function rankBy(key: string, row: Row): string | number {
  const { status, indicator, answers = [] } = row;
  if (key === 'status') return STATUSES.indexOf(status);
  if (key === 'found') return -weightOfFinds(row);
  if (key === 'host') return `${subjectOf(row).value} ${row.host ? indicator.value : ''}`;
  if (key === 'lastSeen') return -(lastSeenIn(answers) ?? -1);
  const asked = answers.find(({ provider }) => provider === key);
  if (asked) return -(summaryOfAnswer(asked, subjectOf(row))?.rank ?? -1);
  return answers.some(({ answer }) => answer?.counts) ? -countIn(answers, key as SectionName) : 1;
}

/** Known first, A to Z, or the most and the latest first. Muted values come last in any order. */
export function sortRows(rows: Row[], key: string, isReversed = false): Row[] {
  const direction = isReversed ? -1 : 1;
  return rows
    .map((row) => ({ row, rank: rankBy(key, row), muted: Number(row.status === 'muted') }))
    .sort((a, b) => a.muted - b.muted || (Number(a.rank > b.rank) - Number(a.rank < b.rank)) * direction)
    .map(({ row }) => row);
}
