// A set of values as nodes and links. Hosts join through what they share, so 500 hosts on one certificate need 500 links.

import { entryOf, groupBy } from '../../base/maps';
import { formatCount } from '../../base/wording';
import { VERDICT_LABELS } from '../../formats/verdict';
import { defang, defangValue } from '../../indicators/defang';
import { isHost, TYPE_LABELS } from '../../indicators/indicator';
import { filterText } from '../../indicators/refang';
import type { Assessed } from '../../matching/candidates';
import type { Answer } from '../../providers/answer';
import { TRAIT_KINDS, TRAIT_LABELS, weigh } from '../../providers/sections/traits';
import { type Overlap, overlapsWithin, profilesOf } from '../analysis/overlaps';
import type { Standing } from '../analysis/sharers';

type Value = Assessed & Standing;

export interface Member {
  value: Value;
  /** Those that fill the shared sections. */
  answers?: Answer[];
  /** Of a URL, the hashes of the files that it served. */
  served?: string[];
}

interface ValueNode {
  role: 'value';
  id: string;
  value: Value;
  /** Only a host has one. */
  result?: 'stored' | 'no-data' | 'none';
}

export interface TraitNode extends Pick<Overlap, 'kind' | 'strength' | 'caveat'> {
  role: 'trait';
  id: string;
  /** Several, if the same hosts share many of one kind. */
  values: [string, ...string[]];
  /** A shared address has a status like any other. */
  value?: Value;
}

export type GraphNode = ValueNode | TraitNode;

export interface Link {
  source: string;
  target: string;
  strength: Overlap['strength'];
}

export interface Graph {
  nodes: GraphNode[];
  links: Link[];
}

/** More than this many traits of one kind, all shared by the same hosts, are one node. */
const MOST_APART = 3;

function resultIn(answers: Answer[] = []): ValueNode['result'] {
  if (answers.length === 0) return 'none';
  return answers.some(({ hasData }) => hasData) ? 'stored' : 'no-data';
}

/** To a URL's or a mailbox's host, to the files that a URL served, and to each member that is one of its traits, as a name's address is. */
function directLinks({ value: { indicator, host }, answers = [], served = [] }: Member, ids: Set<string>): Link[] {
  const source = indicator.value;
  if (host) {
    const files = [...new Set(served)].map((target): Link => ({ source, target, strength: 'strong' }));
    return [{ source, target: host.value, strength: 'moderate' } as Link, ...files].filter(({ target }) =>
      ids.has(target),
    );
  }
  return TRAIT_KINDS.flatMap((kind) =>
    answers
      .flatMap(({ traits }) => traits?.[kind] ?? [])
      .filter((target) => target !== source && ids.has(target))
      .map((target) => ({ source, target, strength: weigh(kind, target).strength })),
  );
}

/** An address stays apart unless it is a weak link, since it may be known. */
function bundled(overlaps: Overlap[]) {
  const alike = groupBy(overlaps, ({ kind, value, strength, caveat, hosts }) =>
    kind === 'address' && strength !== 'weak' ? value : [kind, caveat, ...hosts.map((host) => host.value)].join(' '),
  );
  return [...alike.values()].flatMap((all) => (all.length > MOST_APART ? [all] : all.map((one) => [one])));
}

/** The same members give the same graph, in whatever order they come. */
export function buildGraph(given: Member[]): Graph {
  const byId = new Map(given.map((member) => [member.value.indicator.value, member]));
  const ids = new Set([...byId.keys()].sort());
  const members = [...ids].map((id) => byId.get(id) as Member);
  const nodes = members.map(
    ({ value, answers }): GraphNode => ({
      role: 'value',
      id: value.indicator.value,
      value,
      result: isHost(value.indicator) ? resultIn(answers) : undefined,
    }),
  );
  const links = members.flatMap((member) => directLinks(member, ids));
  const shared = overlapsWithin(profilesOf(members.flatMap(({ answers }) => answers ?? []))).filter(
    ({ value }) => !ids.has(value),
  );
  for (const bundle of bundled(shared)) {
    const { kind, value, strength, caveat, hosts } = bundle[0] as Overlap;
    const id = `${kind} ${value}`;
    const values = bundle.map((each) => each.value) as TraitNode['values'];
    nodes.push({ role: 'trait', id, kind, values, strength, caveat });
    for (const host of hosts) links.push({ source: host.value, target: id, strength });
  }
  // Two addresses may each have been seen with the other.
  return { nodes, links: [...new Map(links.map((link) => [idOfLink(link), link])).values()] };
}

export const idOfLink = ({ source, target }: Link) => JSON.stringify([source, target].sort());

export const withoutWeakLinks = ({ nodes, links }: Graph): Graph => ({
  nodes: nodes.filter((node) => node.role === 'value' || node.strength !== 'weak'),
  links: links.filter(({ strength }) => strength !== 'weak'),
});

export type Neighbours = Map<string, GraphNode[]>;

/** What each node is joined to. A node that joins nothing is absent. */
export function neighboursIn({ nodes, links }: Graph): Neighbours {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const neighbours: Neighbours = new Map();
  for (const { source, target } of links) {
    entryOf(neighbours, source, () => []).push(byId.get(target) as GraphNode);
    entryOf(neighbours, target, () => []).push(byId.get(source) as GraphNode);
  }
  return neighbours;
}

export const joinedFirst = ({ nodes }: Graph, neighbours: Neighbours) =>
  nodes.toSorted((a, b) => Number(neighbours.has(b.id)) - Number(neighbours.has(a.id)));

// How a node is named and marked. The drawing, its legend, the picture and the table all take it from here.

export type Look = 'malicious' | 'known' | 'suspicious' | 'related' | 'unlisted' | 'muted' | 'shared';

export function lookOf({ role, value }: GraphNode): Look {
  if (!value) return 'shared';
  const { status, verdict } = value;
  if (status === 'known') return verdict?.kind === 'malicious' ? 'malicious' : 'known';
  if (verdict?.kind === 'suspicious') return 'suspicious';
  return role === 'trait' && status === 'unlisted' ? 'shared' : status;
}

export const lacksResult = (node: GraphNode) => node.role === 'value' && node.result === 'none';

export const typeOf = (node: GraphNode) =>
  node.role === 'value' ? TYPE_LABELS[node.value.indicator.type] : TRAIT_LABELS[node.kind];

const LONGEST_LABEL = 33;

/** The end of a name says as much as its start, so the middle goes. */
const shortened = (text: string) => (text.length > LONGEST_LABEL ? `${text.slice(0, 16)}…${text.slice(-16)}` : text);

function traitInBrief({ kind, values }: TraitNode) {
  if (values.length > 1) return `× ${formatCount(values.length)}`;
  return kind === 'address' ? shortened(defangValue(values[0])) : `${values[0].replace(/^SHA256:/, '').slice(0, 8)}…`;
}

export const nameOf = (node: GraphNode) =>
  node.role === 'value' ? defang(node.value.indicator) : `${typeOf(node)} ${traitInBrief(node)}`;

/** The lines that are drawn with a node. */
export function labelOf(node: GraphNode): string[] {
  const name = node.role === 'value' ? [shortened(nameOf(node))] : [typeOf(node), traitInBrief(node)];
  const { verdict, wasListed } = node.value ?? {};
  if (verdict) return [...name, VERDICT_LABELS[verdict.kind]];
  return wasListed ? [...name, 'Listed earlier'] : name;
}

/** The nodes whose value has this text in it, plain or defanged. A whole value comes first. */
export function findNodes(nodes: GraphNode[], text: string): GraphNode[] {
  const plain = filterText(text);
  if (!plain) return nodes;
  const found = nodes.filter((node) =>
    (node.role === 'value' ? [node.id] : [...node.values, typeOf(node)]).some((each) =>
      each.toLowerCase().includes(plain),
    ),
  );
  return found.sort((a, b) => Number(b.id.toLowerCase() === plain) - Number(a.id.toLowerCase() === plain));
}
