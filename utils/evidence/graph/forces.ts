// The shape of one cluster, which forces work out.

import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import type { Link, Neighbours } from './model';

export interface Point {
  x: number;
  y: number;
}

export type Body = Point & { id: string };

/** The forces keep circles apart, which this stretches to the shape of a label. */
const STRETCH = 2.2;
const RADIUS = 46;
const TICKS = 120;

/** How near a link may pass to a node that it does not join. */
const CLEARANCE = 44;

/** Keeping that distance compares each node with each link, and a larger cluster has no room for it anyway. */
const MOST_CLEARED = 40;

/** Rings around the best-joined node, with neighbours side by side. From there the forces have little to untangle. */
function inRings(ids: string[], neighbours: Neighbours): Body[] {
  const around = (id: string) => (neighbours.get(id) ?? []).map((node) => node.id);
  const degree = (id: string) => neighbours.get(id)?.length ?? 0;
  const hub = ids.reduce((best, id) => (degree(id) > degree(best) ? id : best));
  const depths = new Map([[hub, 0]]);
  for (const [id, depth] of depths) for (const next of around(id)) if (!depths.has(next)) depths.set(next, depth + 1);
  const walked = new Set<string>();
  for (const waiting = [hub]; waiting.length > 0; ) {
    const id = waiting.pop() as string;
    if (walked.has(id)) continue;
    walked.add(id);
    waiting.push(...around(id));
  }
  return [...walked].map((id, at) => {
    const angle = (2 * Math.PI * at) / (ids.length - 1);
    const distance = (depths.get(id) ?? 0) * RADIUS * Math.max(2, Math.sqrt(ids.length) / 2);
    return { id, x: Math.cos(angle) * distance, y: Math.sin(angle) * distance };
  });
}

/** A cluster that has grown a little starts from its `earlier` places, and so keeps its shape. */
function startOf(ids: string[], neighbours: Neighbours, earlier: Map<string, Point>): Body[] {
  const placed = ids.flatMap((id) => earlier.get(id) ?? []);
  if (placed.length <= ids.length / 2) return inRings(ids, neighbours);
  const mean = (axis: 'x' | 'y') => placed.reduce((sum, point) => sum + point[axis], 0) / placed.length;
  const middle = { x: mean('x'), y: mean('y') };
  return ids.map((id) => {
    const { x, y } = earlier.get(id) ?? middle;
    return { id, x: (x - middle.x) / STRETCH, y: y - middle.y };
  });
}

/** A link that passes behind a node seems to join it, so this force moves the two apart. */
function forceClearance(bodies: Body[], links: Link[]) {
  const byId = new Map(bodies.map((body) => [body.id, body]));
  return () => {
    for (const { source, target } of links) {
      const [from, to] = [byId.get(source), byId.get(target)] as [Body, Body];
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      const along = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
      for (const body of bodies) {
        if (body === from || body === to) continue;
        const ahead = (body.x - from.x) * along.x + (body.y - from.y) * along.y;
        const aside = (body.y - from.y) * along.x - (body.x - from.x) * along.y;
        const isInTheWay = ahead > 0 && ahead < length && Math.abs(aside) < CLEARANCE;
        if (!isInTheWay) continue;
        const push = ((aside < 0 ? -CLEARANCE : CLEARANCE) - aside) / 4;
        for (const moved of [body, from, to]) {
          const share = moved === body ? push : -push / 2;
          moved.x -= along.y * share;
          moved.y += along.x * share;
        }
      }
    }
  };
}

function* settle(bodies: Body[], links: Link[]): Generator<void, Body[]> {
  const springs = forceLink<Body, { source: string; target: string }>(links.map((link) => ({ ...link })));
  const simulation = forceSimulation(bodies)
    .stop()
    .alphaDecay(1 - 0.01 ** (1 / TICKS))
    .force('links', springs.id(({ id }) => id).distance(2 * RADIUS))
    .force('repulsion', forceManyBody().strength(-450).theta(1.2))
    .force('x', forceX().strength(0.08))
    .force('y', forceY().strength(0.06));
  for (let tick = 0; tick < TICKS; tick++) {
    // Until then nodes may pass through each other, which untangles the links.
    if (tick === TICKS / 2) {
      if (bodies.length <= MOST_CLEARED) simulation.force('clearance', forceClearance(bodies, links));
      simulation.force('room', forceCollide(RADIUS).iterations(2));
    }
    simulation.tick();
    yield;
  }
  return bodies.map(({ id, x, y }) => ({ id, x: x * STRETCH, y }));
}

/** Nothing here is random, so the same cluster always has the same shape. */
export function* shapeOf(ids: string[], links: Link[], neighbours: Neighbours, earlier: Map<string, Point>) {
  if (ids.length === 2) return ids.map((id, at): Body => ({ id, x: 0, y: at * 2.5 * RADIUS }));
  return yield* settle(startOf(ids, neighbours, earlier), links);
}
