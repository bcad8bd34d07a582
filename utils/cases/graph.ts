// The graph of a case or of the latest bulk run, from what is stored. It asks no service.

import { nextTask } from '../base/slices';
import { buildGraph, type Graph } from '../evidence/graph/model';
import type { Entry } from '../evidence/lookups/entry';
import type { LookupHistory } from '../evidence/lookups/history';
import type { KeptEntry } from '../evidence/lookups/private-entries';
import { canonicalHost, withHost } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { assessAll } from '../matching/assess-all';
import type { Matcher } from '../matching/matcher';
import { bulkJobOf } from './bulk/job';
import { loadMemoryOfListings } from './standings';
import { caseStore, loadCaseEntries, loadCaseValues } from './store';

export interface LoadedGraph {
  title: string;
  graph: Graph;
  /** How many hosts are there only for the sake of a URL or a mailbox on them. */
  implied: number;
  /** Some of its results are sample data. */
  sample: boolean;
  /** How many results a private window kept only in part. */
  abridged: number;
}

async function graphOf(
  matcher: Matcher,
  title: string,
  given: Indicator[],
  entries: KeptEntry[],
): Promise<LoadedGraph> {
  const entryOn = new Map(entries.map((entry) => [entry.subject.value, entry]));
  const all = given.flatMap((indicator) => [indicator, withHost(indicator).host ?? indicator]);
  const values = await assessAll(matcher, [...new Map(all.map((each) => [each.value, each])).values()]);
  const remember = await loadMemoryOfListings();
  const members = values.map((value) => ({
    value: remember(value.indicator, value),
    entry: entryOn.get(value.indicator.value),
  }));
  await nextTask();
  const graph = buildGraph(members);
  const shared = graph.nodes.flatMap((node) => {
    const address = node.role === 'trait' && node.kind === 'address' && node.values.length === 1 && node.values[0];
    const indicator = address && canonicalHost(address);
    return indicator ? { node, indicator } : [];
  });
  const standings = await assessAll(
    matcher,
    shared.map(({ indicator }) => indicator),
  );
  for (const [at, { node }] of shared.entries()) node.value = standings[at];
  return {
    title,
    graph,
    implied: values.length - new Set(given.map(({ value }) => value)).size,
    sample: members.some(({ entry }) => entry?.reply?.sample),
    abridged: members.filter(({ entry }) => entry?.isAbridged).length,
  };
}

/** Nothing, if there is no such case. */
export async function loadCaseGraph(matcher: Matcher, caseId: string) {
  const [found, values, entries] = await Promise.all([
    caseStore.get(caseId),
    loadCaseValues(caseId),
    loadCaseEntries(caseId),
  ]);
  return (
    found &&
    graphOf(
      matcher,
      found.name,
      values.map(({ indicator }) => indicator),
      entries,
    )
  );
}

/** Nothing, if this service has had no run. A result that was fetched since counts, and an older one does not. */
export async function loadRunGraph(matcher: Matcher, history: LookupHistory) {
  const job = await bulkJobOf(history).get();
  if (job?.origin !== history.origin) return;
  const entries = await Promise.all(job.rows.map(({ host }) => history.entry(host.value)));
  const isOfRun = (entry?: Entry): entry is Entry => (entry?.reply?.at ?? -1) >= job.since;
  const given = job.rows.flatMap(({ host, values }) => [host, ...values]);
  return graphOf(matcher, 'Bulk run', given, entries.filter(isOfRun));
}
