// Where each node goes. Each cluster is laid out by itself, the nodes that join nothing stand in captioned grids, and
// all of these are packed in rows. Nothing here is random, so the same graph always looks the same.

import { groupBy } from '../../base/maps';
import { formatCount } from '../../base/wording';
import { type Body, type Point, shapeOf } from './forces';
import { type Graph, type GraphNode, idOfLink, type Neighbours, neighboursIn } from './model';

// Rectangles side by side, in about the proportions of a screen.

interface Size {
  width: number;
  height: number;
}

const ASPECT = 1.8;
const GAP = 24;

/** As multiples of the width that the rectangles would need if they left no room unused. */
const ROW_WIDTHS = Array.from({ length: 16 }, (_, at) => 0.8 + at * 0.07);

/** Fills rows from the left, and stacks a rectangle under the one before it where the row is tall enough. */
function inRows(sizes: Size[], rowWidth: number) {
  let row = { top: 0, bottom: 0 };
  let column = { left: 0, right: 0, bottom: Number.POSITIVE_INFINITY };
  let right = 0;
  const corners = sizes.map(({ width, height }): Point => {
    if (column.bottom + height > row.bottom || column.left + width > rowWidth) {
      const isFull = column.right + width > rowWidth;
      if (isFull) row = { top: row.bottom, bottom: row.bottom };
      const start = isFull ? 0 : column.right;
      column = { left: start, right: start, bottom: row.top };
    }
    const corner = { x: column.left, y: column.bottom };
    column.right = Math.max(column.right, column.left + width + GAP);
    column.bottom += height + GAP;
    row.bottom = Math.max(row.bottom, column.bottom);
    right = Math.max(right, column.right);
    return corner;
  });
  return { corners, screenWidth: Math.max(right, row.bottom * ASPECT) };
}

/** The width of a screen with the area of all these. */
const leastWidthOf = (sizes: Size[]) =>
  Math.sqrt(ASPECT * sizes.reduce((area, { width, height }) => area + width * height, 0));

/** The top left corner of each, in whichever arrangement fits the smallest screen. */
function pack(sizes: Size[]): Point[] {
  const least = leastWidthOf(sizes);
  const tried = ROW_WIDTHS.map((factor) => inRows(sizes, least * factor));
  return tried.reduce((best, each) => (each.screenWidth < best.screenWidth ? each : best)).corners;
}

export interface Layout {
  places: Map<string, Point>;
  /** Each is placed by its left end. */
  captions: (Point & { text: string })[];
  /** Grows with the graph, so that the captions can be read while it is all in sight. */
  captionSize: number;
  /** For each joined node, a text that is the same for as long as its cluster has the same links. */
  clusterOf: Map<string, string>;
}

/** The room that a node needs with its label. */
const CELL = { width: 232, height: 84 };

const SMALLEST_CAPTION = 13;

function clustersIn(nodes: GraphNode[], neighbours: Neighbours): string[][] {
  const seen = new Set<string>();
  const clusters: string[][] = [];
  for (const { id } of nodes) {
    if (seen.has(id) || !neighbours.has(id)) continue;
    const cluster = new Set([id]);
    for (const member of cluster) {
      seen.add(member);
      for (const next of neighbours.get(member) ?? []) cluster.add(next.id);
    }
    clusters.push([...cluster]);
  }
  return clusters.sort((a, b) => b.length - a.length);
}

function boundsOf(points: Point[]) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left + CELL.width, height: Math.max(...ys) - top + CELL.height };
}

const SHELVES = ['Joined to nothing', 'No result yet', 'Hashes and ranges'];

function shelfOf(node: GraphNode) {
  const result = node.role === 'value' && node.result;
  return result ? SHELVES[Number(result === 'none')] : SHELVES[2];
}

/** A cluster or a shelf, which is packed as a whole. */
interface Block extends ReturnType<typeof boundsOf> {
  bodies: Body[];
  caption?: string;
}

function shelf(name: string, nodes: GraphNode[], captionSize: number): Block {
  const columns = Math.ceil(Math.sqrt(nodes.length * 0.8));
  const bodies = nodes.map(({ id }, at) => ({
    id,
    x: (at % columns) * CELL.width,
    y: Math.floor(at / columns) * CELL.height,
  }));
  const { left, top, width, height } = boundsOf(bodies);
  const caption = `${name} · ${formatCount(nodes.length)}`;
  const headroom = 2.5 * captionSize;
  return {
    bodies,
    caption,
    left,
    top: top - headroom,
    width: Math.max(width, caption.length * captionSize * 0.7),
    height: height + headroom,
  };
}

/** Clusters that have not changed since `earlier` keep their shape exactly. Run it with `inSlices`. */
export function* layOut(graph: Graph, earlier?: Layout): Generator<void, Layout> {
  const neighbours = neighboursIn(graph);
  const linksFrom = groupBy(graph.links, ({ source }) => source);
  const joinedBefore = new Map([...(earlier?.places ?? [])].filter(([id]) => earlier?.clusterOf.has(id)));
  const clusterOf = new Map<string, string>();

  const clusters: Block[] = [];
  for (const ids of clustersIn(graph.nodes, neighbours)) {
    const links = ids.flatMap((id) => linksFrom.get(id) ?? []);
    const signature = links.map(idOfLink).join();
    for (const id of ids) clusterOf.set(id, signature);
    let bodies: Body[];
    if (earlier?.clusterOf.get(ids[0] as string) === signature)
      bodies = ids.map((id) => ({ id, ...(joinedBefore.get(id) as Point) }));
    else bodies = yield* shapeOf(ids, links, neighbours, joinedBefore);
    clusters.push({ bodies, ...boundsOf(bodies) });
    yield;
  }
  clusters.sort((a, b) => b.height - a.height);

  const alone = graph.nodes.filter(({ id }) => !neighbours.has(id));
  const captionSize = Math.max(
    SMALLEST_CAPTION,
    Math.round(leastWidthOf([...clusters, ...alone.map(() => CELL)]) / 85),
  );
  const byShelf = groupBy(alone, shelfOf);
  const shelves = SHELVES.filter((name) => byShelf.has(name)).map((name) =>
    shelf(name, byShelf.get(name) ?? [], captionSize),
  );
  const blocks = [...clusters, ...shelves];
  const layout: Layout = { places: new Map(), captions: [], captionSize, clusterOf };
  for (const [at, corner] of pack(blocks).entries()) {
    const { bodies, caption, left, top } = blocks[at] as Block;
    for (const { id, x, y } of bodies)
      layout.places.set(id, { x: corner.x + CELL.width / 2 + x - left, y: corner.y + CELL.height / 2 + y - top });
    if (caption) layout.captions.push({ text: caption, x: corner.x + CELL.width / 5, y: corner.y + 2 * captionSize });
  }
  return layout;
}

/** Past either of these a drawing is too slow to move and too dense to read. A full run is well within both. */
export const MOST_DRAWN = { nodes: 4000, links: 12_000 };

export const isTooLarge = ({ nodes, links }: Graph) =>
  nodes.length > MOST_DRAWN.nodes || links.length > MOST_DRAWN.links;
