import { ImageDown, Table2, Waypoints } from 'lucide-preact';
import { useCallback, useMemo, useRef, useState } from 'preact/hooks';
import { isoDay } from '@/utils/base/time';
import { counted, formatCount, joinParts } from '@/utils/base/wording';
import type { LoadedGraph } from '@/utils/cases/graph';
import { isTooLarge, MOST_DRAWN } from '@/utils/evidence/graph/layout';
import {
  findNodes,
  type Graph,
  joinedFirst,
  lacksResult,
  neighboursIn,
  withoutWeakLinks,
} from '@/utils/evidence/graph/model';
import { openPanel } from '@/utils/platform/browser/platform';
import { type Route, revisited, steerPanel } from '@/utils/worker/panel/route';
import { Button } from '../../ui/buttons';
import { download } from '../../ui/download';
import { Checkbox, FilterBox } from '../../ui/fields';
import { FailureNotice, Notice } from '../../ui/notice';
import { useAction } from '../../ui/use-loaded';
import { KeyHint } from '../../values/notices';
import { SampleTag } from '../../values/tags';
import { Navigation } from '../../workspace/navigation';
import { useWorkspace } from '../../workspace/workspace';
import type { Drawing } from './drawing';
import { GraphCanvas } from './graph-canvas';
import { GraphTable } from './graph-table';
import { Legend } from './legend';
import { legendOf } from './marks';
import { NodeEvidence } from './node-evidence';
import { pictureOf } from './picture';

function summaryOf({ nodes, links }: Graph, hidden: number, { implied, abridged }: LoadedGraph) {
  const values = counted(nodes.filter(({ role }) => role === 'value').length - implied, 'value');
  const lacking = nodes.filter(lacksResult).length;
  return joinParts(
    implied ? `${values} and ${counted(implied, 'more host')}` : values,
    counted(links.length, 'link'),
    hidden && `${counted(hidden, 'weak link')} hidden`,
    lacking && `${counted(lacking, 'host')} with no result yet`,
    abridged && `${counted(abridged, 'result')} compared in part`,
  );
}

export function GraphView({ loaded, caseId }: { loaded: LoadedGraph; caseId?: string }) {
  const { hasKey, hasSample, hasSources, windowId } = useWorkspace();
  const { title, graph: whole } = loaded;
  const [showsWeak, setShowsWeak] = useState(false);
  const [wantsTable, setWantsTable] = useState(false);
  const [search, setSearch] = useState('');
  const [chosenId, setChosenId] = useState<string>();
  const [drawing, setDrawing] = useState<Drawing>();
  const { run, failure, isBusy } = useAction();
  const opener = useRef<HTMLElement>(null);

  const strong = useMemo(() => withoutWeakLinks(whole), [whole]);
  const graph = showsWeak ? whole : strong;
  const neighbours = useMemo(() => neighboursIn(graph), [graph]);
  const listed = useMemo(() => findNodes(joinedFirst(graph, neighbours), search), [graph, search]);
  const isSearching = search.trim() !== '';
  const found = useMemo(() => (isSearching ? listed : []), [listed, isSearching]);
  const legend = useMemo(() => legendOf(graph, hasSources), [graph, hasSources]);
  const chosen = graph.nodes.find(({ id }) => id === chosenId);
  const summary = summaryOf(graph, whole.links.length - graph.links.length, loaded);
  const sample = loaded.sample || hasSample;
  const canDraw = !isTooLarge(graph);
  const isTable = wantsTable || !canDraw;

  /** Closing the evidence gives the focus back to whatever opened it. */
  const choose = useCallback((id?: string) => {
    const focused = document.activeElement as HTMLElement;
    if (!focused.closest('.node-evidence')) opener.current = focused;
    else if (!id) opener.current?.focus();
    setChosenId(id);
  }, []);

  function chooseNextFound(event: Event) {
    event.preventDefault();
    const next = found[(found.findIndex(({ id }) => id === chosenId) + 1) % found.length];
    if (next) choose(next.id);
  }

  /** A value that the graph has is chosen in it. All else opens in the panel, again with only what is stored. */
  function go(route: Route) {
    const text = route.view === 'lookup' ? route.text : '';
    const node = graph.nodes.find((each) => (each.role === 'value' ? each.id === text : each.values.includes(text)));
    if (node && node !== chosen) choose(node.id);
    else void run(() => Promise.all([openPanel(windowId), steerPanel(windowId, revisited(route))]));
  }

  async function savePicture() {
    const about = { title, summary: joinParts(summary, isoDay(Date.now())), legend, sample };
    if (drawing) download(`${title} graph`, 'png', await pictureOf(drawing, about));
  }

  return (
    <Navigation.Provider value={go}>
      <header class="graph-top line wrap">
        <div class="graph-title line">
          <img src="/icon/48.png" alt="Spoor" width={24} height={24} />
          <div class="grow">
            <div class="line">
              <h1 class="clip">{title}</h1>
              <SampleTag sample={sample} />
            </div>
            <p class="soft small" role="status">
              {isSearching ? `${counted(found.length, 'node')} found` : summary}
            </p>
          </div>
        </div>
        <form onSubmit={chooseNextFound}>
          <FilterBox label="Find a node" value={search} onChange={setSearch} />
        </form>
        <Checkbox value={showsWeak} onChange={setShowsWeak}>
          Weak links ({formatCount(whole.links.length - strong.links.length)})
        </Checkbox>
        <Button icon={isTable ? Waypoints : Table2} disabled={!canDraw} onClick={() => setWantsTable(!isTable)}>
          {isTable ? 'Show the graph' : 'Show the table'}
        </Button>
        <Button icon={ImageDown} disabled={!drawing || isBusy} onClick={() => run(savePicture)}>
          Save as picture
        </Button>
      </header>
      <main class="graph-main">
        <div class="graph-side">
          <div class="graph-notices stack">
            <FailureNotice failure={failure} />
            {!canDraw && (
              <Notice>
                The drawing stops at {counted(MOST_DRAWN.nodes, 'node')} or {counted(MOST_DRAWN.links, 'link')}. The
                table has them all.
              </Notice>
            )}
            {!hasKey && graph.nodes.some(lacksResult) && <KeyHint adds="what these hosts have in common" />}
          </div>
          <div class="graph-stage">
            {/* It stays under the table, and so keeps its view. */}
            <div class="graph-canvas" inert={isTable}>
              {canDraw && (
                <GraphCanvas
                  {...{ graph, summary, found, drawing }}
                  chosen={chosen?.id}
                  onDrawing={setDrawing}
                  onChoose={choose}
                />
              )}
            </div>
            {isTable && (
              <GraphTable key={search} nodes={listed} neighbours={neighbours} chosen={chosen?.id} onChoose={choose} />
            )}
          </div>
          <Legend marks={legend} />
        </div>
        {chosen && (
          <NodeEvidence
            key={chosen.id}
            node={chosen}
            joined={neighbours.get(chosen.id) ?? []}
            caseId={caseId}
            onChoose={choose}
          />
        )}
      </main>
    </Navigation.Provider>
  );
}
