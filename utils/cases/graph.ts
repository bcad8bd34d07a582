// The graph of a case or of the latest run, from what is stored. It asks no service.

import { nextTask } from '../base/slices';
import { buildGraph, type Graph } from '../evidence/graph/model';
import type { LookupHistory } from '../evidence/lookups/history';
import { canonicalHost } from '../indicators/canonical';
import { assessAll } from '../matching/candidates';
import type { Matcher } from '../matching/matcher';
import { answersByHost, answersIn, loadSet, nameSet } from './rows';
import { loadMemoryOfListings } from './standings';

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

/** Nothing, if there is no such set. */
export async function loadGraph(matcher: Matcher, history: LookupHistory): Promise<LoadedGraph | undefined> {
  const set = await loadSet(matcher, history);
  if (!set) return;
  const all = set.rows.flatMap(({ indicator, host }) => [indicator, host ?? indicator]);
  const values = await assessAll(matcher, [...new Map(all.map((each) => [each.value, each])).values()]);
  const [remember, asked] = [await loadMemoryOfListings(), answersByHost(set.rows)];
  const served = new Map(
    set.rows.map(({ indicator, answers }) => [indicator.value, answers?.flatMap(({ answer }) => answer?.served ?? [])]),
  );
  const members = values.map((value) => ({
    value: remember(value.indicator, value),
    answers: asked.get(value.indicator.value)?.flatMap(({ answer }) => (answer?.traits ? answer : [])),
    served: served.get(value.indicator.value),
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
  const answers = answersIn(set.rows);
  return {
    title: nameSet(set),
    graph,
    implied: values.length - set.rows.length,
    sample: answers.some(({ sample }) => sample),
    abridged: answers.filter(({ isAbridged }) => isAbridged).length,
  };
}
