// How a node is named and marked. The drawing, its legend, the picture and the table all take it from here.

import { formatCount } from '../../base/wording';
import { VERDICT_LABELS } from '../../formats/verdict';
import { defang, defangValue } from '../../indicators/defang';
import { TYPE_LABELS } from '../../indicators/indicator';
import { filterText } from '../../indicators/refang';
import { TRAIT_LABELS } from '../../providers/sections/traits';
import type { GraphNode, TraitNode } from './model';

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
