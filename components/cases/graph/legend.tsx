// How nodes are marked outside the drawing.

import { type GraphNode, lacksResult, lookOf, nameOf } from '@/utils/evidence/graph/model';
import { Defanged } from '../../values/defanged';
import { MARKS, type Mark, outlineOf } from './marks';

function MarkIcon({ mark }: { mark: Mark }) {
  const colour = `var(--${mark.colour})`;
  return (
    <svg width={14} height={14} viewBox="-1.1 -1.1 2.2 2.2" aria-hidden="true">
      <path
        d={outlineOf(mark)}
        stroke-width={0.2}
        style={mark.isHollow ? { fill: 'none', stroke: colour } : { fill: colour }}
      />
    </svg>
  );
}

export const Legend = ({ marks }: { marks: Mark[] }) => (
  <ul class="legend line wrap small soft" aria-label="Legend">
    {marks.map((mark) => (
      <li key={mark.label} class="line">
        <MarkIcon mark={mark} />
        {mark.label}
      </li>
    ))}
  </ul>
);

/** Does what a click on the node does. */
export function NodeButton({ node, onChoose }: { node: GraphNode; onChoose(id: string): void }) {
  const mark = MARKS[lookOf(node)];
  return (
    <button type="button" class="link line node-button" onClick={() => onChoose(node.id)}>
      <MarkIcon mark={lacksResult(node) ? { ...mark, isHollow: true } : mark} />
      <span class="mono clip">
        <Defanged text={nameOf(node)} />
      </span>
    </button>
  );
}
