import { lacksResult, lookOf, nameOf } from '@/utils/evidence/graph/describe';
import type { GraphNode } from '@/utils/evidence/graph/model';
import { MarkIcon } from './legend';
import { MARKS } from './marks';

/** Does what a click on the node does. */
export function NodeButton({ node, onChoose }: { node: GraphNode; onChoose(id: string): void }) {
  const mark = MARKS[lookOf(node)];
  return (
    <button type="button" class="link line node-button" onClick={() => onChoose(node.id)}>
      <MarkIcon mark={lacksResult(node) ? { ...mark, isHollow: true } : mark} />
      <span class="mono clip">{nameOf(node)}</span>
    </button>
  );
}
