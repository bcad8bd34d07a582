// What a run would ask and cost, and what came of one.

import { groupBy } from '../../base/maps';
import { mapInBatches } from '../../base/slices';
import type { LookupHistory } from '../../evidence/lookups/history';
import { subjectOf } from '../../indicators/canonical';
import type { Indicator } from '../../indicators/indicator';
import { STATUSES } from '../../matching/assessment';
import { assessAll } from '../../matching/candidates';
import type { Matcher } from '../../matching/matcher';
import { readValues } from '../../matching/query';
import { isMutedOnlyByHost } from '../../matching/shared-hosts';
import type { Settings } from '../../platform/settings/schema';
import { type Asked, isFresh, outcomeOf } from '../../providers/answer';
import { obstacles } from '../../providers/runner';
import { providerById } from '../../providers/table';
import { type Row, withAnswers } from '../rows';
import { type GivenValue, isLacking, type Run, type Task } from './run';

/** Every question, though a fresh answer saves its call. Or only those with no answer. Or all, however fresh. */
export type Aim = 'fresh' | 'lacking' | 'refresh';

interface Terms {
  aim: Aim;
  /** The ids of the providers that can be asked. */
  ready: string[];
  hasMutedHosts: boolean;
}

/** `rows` have their answers. */
export function planRun(rows: Row[], settings: Settings, { aim, ready, hasMutedHosts }: Terms) {
  const obstacleTo = obstacles(settings);
  const tasks: Task[] = [];
  const questions = new Map(ready.map((id) => [id, new Set<string>()]));
  /** `unsent` counts values, and the others count hosts. */
  const counts = { hosts: 0, withheld: 0, muted: 0, complete: 0, unsent: 0 };
  for (const same of groupBy(rows, (row) => subjectOf(row).value).values()) {
    const [subject, { answers = [], isHostMuted }] = [subjectOf(same[0] as Row), same[0] as Row];
    const askable = answers.filter(({ provider }) => ready.includes(provider));
    const allowed = askable.filter(({ provider }) => !obstacleTo(providerById(provider), subject));
    const wanted = allowed.filter(
      ({ answer, failure }) => aim !== 'lacking' || !(answer || failure?.kind === 'not-covered'),
    );
    // A mailbox at a large provider or a listed file on a code host is no reason to spend a call on that muted host.
    const isChosen = aim !== 'refresh' && same.some((row) => row.status === 'muted' && !isMutedOnlyByHost(row));
    const isKept = aim === 'refresh' && answers.some(({ answer }) => answer);
    const isSpared = wanted.length > 0 && isHostMuted && !isChosen && !isKept;
    if (isSpared) counts.muted++;
    else if (askable.length > 0 && wanted.length === 0) counts[allowed.length ? 'complete' : 'withheld']++;
    if (wanted.length === 0 || (isSpared && !hasMutedHosts)) {
      counts.unsent += same.length;
      continue;
    }
    counts.hosts++;
    for (const { provider, answer } of wanted) {
      tasks.push({ provider, subject });
      const question = providerById(provider).question(subject) as Indicator;
      if (aim !== 'fresh' || !isFresh(answer)) questions.get(provider)?.add(question.value);
    }
  }
  const costs = [...questions].map(([id, { size }]) => ({ size, text: providerById(id).cost(size) }));
  return { ...counts, tasks, costs };
}

function resultOfHost(tasks: (Task & Asked)[], run: Run) {
  const isNew = ({ answer }: Asked) => isFresh(answer, run.since);
  if (tasks.some(({ failure }) => failure?.kind === 'no-longer')) return 'gone';
  if (tasks.some((task) => outcomeOf(task) === 'failed')) return 'failed';
  if (tasks.some(({ isDone }) => !isDone) || !tasks.some(isNew)) return 'other';
  if (tasks.some((task) => isNew(task) && task.answer?.changes)) return 'changed';
  return tasks.find(isNew)?.answer?.changes === 0 ? 'unchanged' : 'first';
}

/** How the hosts of a run have come out so far. One that has left the set is not counted. */
export function tallyRun(run: Run, rows: Row[]) {
  const answersOn = new Map(rows.map((row) => [subjectOf(row).value, row.answers]));
  const tasks = run.tasks.flatMap((task) => {
    const asked = answersOn.get(task.subject.value)?.find(({ provider }) => provider === task.provider);
    return asked ? { ...task, answer: asked.answer, failure: task.failure && asked.failure } : [];
  });
  const hosts = [...groupBy(tasks, ({ subject }) => subject.value).values()];
  const tally = { changed: 0, unchanged: 0, first: 0, gone: 0, failed: 0, other: 0 };
  for (const own of hosts) tally[resultOfHost(own, run)]++;
  return {
    ...tally,
    hosts: hosts.length,
    done: hosts.filter((own) => own.every(({ isDone }) => isDone)).length,
    enriched: tally.changed + tally.unchanged + tally.first,
    hasRest: tasks.some((task) => isLacking(task, task.answer, run)),
  };
}

// The rows of a text that a run could be started on.

/**
 * A given value is taken as it stands while it has its line. Read as text, a wrapped link would become
 * its target, and the mailbox in a URL's query would come back though the user had unticked it.
 */
async function readLines(matcher: Matcher, text: string, given: GivenValue[]): Promise<Row[]> {
  if (!given.length) return readValues(matcher, text);
  const lines = text.split('\n');
  const present = new Set(lines);
  const kept = given.filter(({ indicator }) => present.has(indicator.value));
  const keptLines = new Set(kept.map(({ indicator }) => indicator.value));
  const taken = await assessAll(
    matcher,
    kept.map(({ indicator }) => indicator),
  );
  const typed = await readValues(matcher, lines.filter((line) => !keptLines.has(line)).join('\n'));
  return [
    ...taken.map((row, at) => ({ ...row, ...kept[at] })),
    ...typed.filter(({ indicator }) => !keptLines.has(indicator.value)),
  ];
}

/** Known ones first, muted ones last, and the values on one host together. */
export async function loadChecklist(matcher: Matcher, text: string, history: LookupHistory, given: GivenValue[] = []) {
  const rows = (await readLines(matcher, text, given)).sort(
    (a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status),
  );
  const together = [...groupBy(rows, (row) => subjectOf(row).value).values()].flat();
  return mapInBatches(together, (batch) => withAnswers(matcher, batch, history));
}
