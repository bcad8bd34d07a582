import { useSignal } from '@preact/signals';
import { Maximize, ZoomIn, ZoomOut } from 'lucide-preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Graph, GraphNode } from '@/utils/evidence/graph/model';
import { IconButton } from '../../ui/buttons';
import { FailureNotice, Loading } from '../../ui/notice';
import { useLoaded } from '../../ui/use-loaded';
import { Drawing } from './drawing';

interface Props {
  graph: Graph;
  summary: string;
  chosen?: string;
  found: GraphNode[];
  drawing?: Drawing;
  onDrawing(drawing?: Drawing): void;
  onChoose(id?: string): void;
}

const ZOOM_STEP = 1.5;

export function GraphCanvas({ graph, summary, chosen, found, drawing, onDrawing, onChoose }: Props) {
  const container = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const made = new Drawing(container.current as HTMLElement, onChoose);
    const gone = new AbortController();
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => made.restyle(), gone);
    onDrawing(made);
    return () => {
      gone.abort();
      made.destroy();
      onDrawing();
    };
  }, []);

  // A newer graph waits its turn. If it cancelled the last, a run's stream of results would let none be finished.
  const latest = useSignal(graph);
  useEffect(() => {
    latest.value = graph;
  }, [graph]);
  const { value: drawn, failure } = useLoaded(
    (signal) => {
      const shown = latest.peek();
      return drawing?.show(shown, signal).then(() => shown);
    },
    [drawing],
    [{ watch: (listener) => latest.subscribe(() => listener(undefined)) }],
  );
  useEffect(() => drawing?.choose(chosen), [drawn, chosen]);
  useEffect(() => drawing?.markFound(new Set(found.map(({ id }) => id))), [drawn, found]);

  return (
    <>
      <div
        ref={container}
        class="drawing"
        role="img"
        aria-label={`Graph of ${summary}. The table has the same nodes and links.`}
        aria-busy={drawn !== graph && !failure}
        data-drawn={Boolean(drawn)}
      />
      <div class="over-drawing">
        <FailureNotice failure={failure} />
        {!drawn && !failure && <Loading>Laying out the graph…</Loading>}
      </div>
      <div class="zoom">
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => drawing?.zoomBy(ZOOM_STEP)} />
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => drawing?.zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon={Maximize} label="Show the whole graph" onClick={() => drawing?.fit()} />
      </div>
    </>
  );
}
