// The style sheet of the drawing.

import type { StylesheetJson } from 'cytoscape';
import { MARKS, monoFont, type Palette } from './marks';

/** Smaller labels cannot be read, and drawing them is most of the cost of a large graph. */
const SMALLEST_TEXT = 6;

/** A large graph is seen from afar, where marks of the usual size would have no shape. */
export function scaleFor(nodes: number) {
  if (nodes > 200) return 1.7;
  return nodes > 40 ? 1.3 : 1;
}

export const sheetFor = (palette: Palette, scale: number): StylesheetJson => [
  {
    selector: 'node',
    style: {
      width: 30 * scale,
      height: 30 * scale,
      label: 'data(label)',
      color: palette.text,
      'font-family': monoFont(),
      'font-size': 11,
      'line-height': 1.2,
      'text-wrap': 'wrap',
      'text-valign': 'bottom',
      'text-margin-y': 3,
      'text-background-color': palette.page,
      'text-background-opacity': 0.85,
      'text-background-padding': '1px',
      'text-events': 'yes',
      'min-zoomed-font-size': SMALLEST_TEXT,
      'overlay-opacity': 0,
      'underlay-shape': 'ellipse',
    },
  },
  ...Object.entries(MARKS).map(([look, { colour, corners }]) => ({
    selector: `node[look = "${look}"]`,
    style: {
      shape: 'polygon' as const,
      'shape-polygon-points': corners.map((each) => each.toFixed(3)).join(' '),
      'background-color': palette[colour],
      'border-color': palette[colour],
    },
  })),
  { selector: 'node[look = "unlisted"]', style: { shape: 'ellipse', width: 22 * scale, height: 22 * scale } },
  { selector: 'node[look = "malicious"]', style: { width: 38 * scale, height: 38 * scale } },
  { selector: 'node[?isHollow]', style: { 'background-color': palette.page, 'border-width': 2 * scale } },
  {
    selector: 'node[look = "shared"]',
    style: {
      shape: 'round-rectangle',
      'underlay-shape': 'round-rectangle',
      width: 'data(width)',
      height: 36,
      color: palette.accent,
      'background-color': palette['accent-wash'],
      'border-width': scale ** 2,
      'text-valign': 'center',
      'text-margin-y': 0,
      'text-background-opacity': 0,
    },
  },
  {
    selector: 'node[look = "shared"][strength = "weak"]',
    style: { color: palette.soft, 'background-color': palette.raised, 'border-color': palette.edge },
  },
  {
    selector: 'node[look = "caption"]',
    style: {
      width: 1,
      height: 1,
      color: palette.soft,
      events: 'no',
      'background-opacity': 0,
      'font-family': 'system-ui, sans-serif',
      'font-size': 'data(size)',
      'font-weight': 600,
      'text-halign': 'right',
      'text-valign': 'center',
      'min-zoomed-font-size': 0,
    },
  },
  {
    selector: 'edge',
    style: { 'curve-style': 'haystack', width: 1.25 * scale, 'line-color': palette.edge, events: 'no' },
  },
  {
    selector: 'edge[strength = "strong"]',
    style: { width: 1.75 * scale, 'line-color': palette.accent, 'line-opacity': 0.6 },
  },
  { selector: 'edge[strength = "weak"]', style: { width: 1, 'line-style': 'dashed' } },
  {
    selector: 'node.found',
    style: { 'underlay-color': palette.warning, 'underlay-opacity': 0.3, 'underlay-padding': 8 * scale ** 2 },
  },
  {
    selector: 'node.chosen',
    style: {
      'underlay-color': palette.accent,
      'underlay-opacity': 0.3,
      'underlay-padding': 8 * scale ** 2,
      'min-zoomed-font-size': 0,
      'z-index': 1,
    },
  },
  { selector: 'edge.chosen', style: { 'line-color': palette.text, 'line-opacity': 1, 'z-index': 1 } },
  { selector: 'node.pictured', style: { 'min-zoomed-font-size': 0 } },
];
