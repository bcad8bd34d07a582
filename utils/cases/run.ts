// Enriching or refreshing a case: what it would cost, and what came of it. The bulk runner does the asking.

import { groupBy } from '../base/maps';
import type { Indicator } from '../indicators/indicator';
import { withholder } from '../platform/settings/never-send';
import type { Settings } from '../platform/settings/schema';
import { questionOn, whyWithheld } from '../providers/rdap/question';
import type { BulkJob, BulkTarget } from './bulk/job';
import type { CaseRow } from './rows';

type Rows = [CaseRow, ...CaseRow[]];

/** The rows of each host. They all have the same evidence. */
const byHost = (rows: CaseRow[]) =>
  [...groupBy(rows, ({ host }) => host?.value)].flatMap(([name, same]) => (name ? [same as Rows] : []));

export interface RunPlan {
  targets: BulkTarget[];
  /** To the service. */
  calls: number;
  /** To the registries, at most. */
  questions: number;
  /** The hosts that are left out: those that are never sent, muted ones that never were, and those that lack nothing. */
  withheld: number;
  muted: number;
  complete: number;
}

/** A refresh asks about every host again, and enriching only about those that lack something. */
export function planRun(
  rows: CaseRow[],
  settings: Pick<Settings, 'neverSend' | 'rdap'>,
  { isRefresh, hasKey }: { isRefresh: boolean; hasKey: boolean },
): RunPlan {
  const isWithheld = withholder(settings);
  const plan = { targets: [] as BulkTarget[], calls: 0, withheld: 0, muted: 0, complete: 0 };
  const names = new Set<string>();
  for (const same of byHost(rows)) {
    const [{ entry, answer }] = same;
    const host = same[0].host as Indicator;
    const question = settings.rdap ? questionOn(host) : undefined;
    const asksRegistry = question && (isRefresh || !answer) && !whyWithheld(host, question, settings);
    const asksService = hasKey && (isRefresh || !entry);
    if (isWithheld(host)) plan.withheld++;
    else if (isRefresh && !entry && !answer && same.every(({ status }) => status === 'muted')) plan.muted++;
    else if (!asksService && !asksRegistry) plan.complete++;
    else {
      plan.targets.push({
        host,
        values: [],
        skipsService: hasKey && !asksService,
        skipsRegistry: !isRefresh && Boolean(answer),
      });
      if (asksService) plan.calls++;
      if (asksRegistry) names.add(question.name);
    }
  }
  return { ...plan, questions: names.size };
}

/** How the hosts of a run came out. A host that it has not reached is in none of these. */
export function tallyRun(job: BulkJob, rows: CaseRow[]) {
  const kept = new Map(byHost(rows).map(([row]) => [row.host?.value, row]));
  const tally = { changed: 0, unchanged: 0, first: 0, gone: 0, failed: 0 };
  for (const { host, isDone, failure, registration } of job.rows) {
    const row = kept.get(host.value);
    if (!row || !isDone) continue;
    const { changes } = (row.entry?.reply?.at ?? 0) >= job.since ? (row.entry ?? {}) : {};
    const hasNewAnswer = (row.answer?.at ?? 0) >= job.since;
    const isKeyless = failure?.kind === 'no-key';
    if (failure?.kind === 'no-longer') tally.gone++;
    else if (changes || (hasNewAnswer && row.hasAnswerChanged)) tally.changed++;
    else if ((failure && !isKeyless) || registration?.outcome === 'failed') tally.failed++;
    else if (changes === 0 || (isKeyless && hasNewAnswer && row.firstAnswer)) tally.unchanged++;
    else if (isKeyless ? hasNewAnswer : row.entry) tally.first++;
  }
  return tally;
}
