import { useState } from 'preact/hooks';
import { formatCount } from '@/utils/base/wording';
import { type GraphNode, type Neighbours, typeOf } from '@/utils/evidence/graph/model';
import { Button, LinkButton } from '../../ui/buttons';
import { StatusTag } from '../../values/tags';
import { NodeButton } from './legend';

interface Props {
  nodes: GraphNode[];
  neighbours: Neighbours;
  chosen?: string;
  onChoose(id: string): void;
}

const PAGE = 100;
const LINKS_IN_A_ROW = 4;

const RESULTS = { stored: 'Enriched', 'no-data': 'No data', none: 'No result yet' };

const evidenceOf = (node: GraphNode) =>
  node.role === 'trait' ? `Shared, ${node.strength}` : node.result && RESULTS[node.result];

/** In pages and not a virtual list, since a screen reader moves through a table by its real rows. */
export function GraphTable({ nodes, neighbours, chosen, onChoose }: Props) {
  const [wanted, setPage] = useState(0);
  const last = Math.max(0, Math.ceil(nodes.length / PAGE) - 1);
  const page = Math.min(wanted, last);
  const rows = nodes.slice(page * PAGE, (page + 1) * PAGE);
  return (
    <div class="graph-table stack">
      {last > 0 && (
        <div class="line wrap">
          <Button aria-disabled={page === 0} onClick={() => setPage(Math.max(0, page - 1))}>
            Previous
          </Button>
          <Button aria-disabled={page === last} onClick={() => setPage(Math.min(last, page + 1))}>
            Next
          </Button>
          <p class="soft" aria-live="polite">
            {formatCount(page * PAGE + 1)} to {formatCount(page * PAGE + rows.length)} of {formatCount(nodes.length)}
          </p>
        </div>
      )}
      <table aria-label="Nodes">
        <thead>
          <tr>
            {['Node', 'Type', 'Status', 'Evidence', 'Joined to'].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((node) => {
            const joined = neighbours.get(node.id) ?? [];
            return (
              <tr key={node.id} aria-current={node.id === chosen || undefined}>
                <th scope="row">
                  <NodeButton node={node} onChoose={onChoose} />
                </th>
                <td>{typeOf(node)}</td>
                <td>{node.value && <StatusTag of={node.value} />}</td>
                <td>{evidenceOf(node)}</td>
                <td>
                  {joined.length === 0 && <span class="soft">Nothing</span>}
                  {joined.slice(0, LINKS_IN_A_ROW).map((each) => (
                    <NodeButton key={each.id} node={each} onChoose={onChoose} />
                  ))}
                  {joined.length > LINKS_IN_A_ROW && (
                    <LinkButton class="link node-button" onClick={() => onChoose(node.id)}>
                      and {formatCount(joined.length - LINKS_IN_A_ROW)} more
                    </LinkButton>
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
