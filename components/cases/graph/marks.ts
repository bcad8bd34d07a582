// The shape and colour of each kind of node, for the drawing, the legend and the picture alike.

import { type Graph, type Look, lacksResult, lookOf } from '@/utils/evidence/graph/model';
import { STATUS_LABELS } from '@/utils/matching/assessment';

const TOKENS = ['page', 'raised', 'edge', 'text', 'soft', 'accent', 'accent-wash', 'known', 'warning'] as const;

type Token = (typeof TOKENS)[number];
export type Palette = Record<Token, string>;

/** A canvas cannot use the tokens themselves, so an element works out what they come to in the present theme. */
export function readPalette(): Palette {
  const probe = document.body.appendChild(document.createElement('i'));
  const colours = TOKENS.map((token) => {
    probe.style.color = `var(--${token})`;
    return [token, getComputedStyle(probe).color];
  });
  probe.remove();
  return Object.fromEntries(colours);
}

export const monoFont = () => getComputedStyle(document.body).getPropertyValue('--mono').replaceAll('"', '');

export interface Mark {
  label: string;
  colour: Token;
  /** As x, y, x, y…, from -1 to 1. */
  corners: number[];
  isHollow?: boolean;
}

const polygon = (sides: number, radiusAt = (_corner: number) => 1) =>
  Array.from({ length: sides }, (_, at) => {
    const angle = (2 * Math.PI * at) / sides;
    return [Math.sin(angle) * radiusAt(at), -Math.cos(angle) * radiusAt(at)];
  }).flat();

const CIRCLE = polygon(24, () => 0.75);

export const MARKS: Record<Look, Mark> = {
  malicious: { label: 'Malicious', colour: 'known', corners: polygon(10, (at) => (at % 2 ? 0.5 : 1)) },
  known: { label: STATUS_LABELS.known, colour: 'known', corners: polygon(4) },
  suspicious: { label: 'Suspicious', colour: 'warning', corners: [0, -0.9, 0.95, 0.75, -0.95, 0.75] },
  related: { label: 'Related', colour: 'accent', corners: polygon(5, () => 0.9) },
  unlisted: { label: STATUS_LABELS.unlisted, colour: 'soft', corners: CIRCLE },
  muted: { label: STATUS_LABELS.muted, colour: 'edge', corners: [-0.65, -0.65, 0.65, -0.65, 0.65, 0.65, -0.65, 0.65] },
  shared: {
    label: 'What hosts share',
    colour: 'accent',
    corners: [-1, -0.5, 1, -0.5, 1, 0.5, -1, 0.5],
    isHollow: true,
  },
};

const line = (thickness: number, from = -1, to = 1) => [
  from,
  -thickness,
  to,
  -thickness,
  to,
  thickness,
  from,
  thickness,
];

const LINK_MARKS = {
  strong: { label: 'Strong link', colour: 'accent', corners: line(0.14) },
  moderate: { label: 'Moderate link', colour: 'edge', corners: line(0.09) },
  weak: {
    label: 'Weak link',
    colour: 'edge',
    // Three dashes, with no thickness between them.
    corners: [-1, -0.2, 0.6].flatMap((from) => [from, 0, ...line(0.09, from, from + 0.4), from, 0]),
  },
} satisfies Record<string, Mark>;

/** Only what the graph has. With no source to check against, nothing can be called unlisted. */
export function legendOf({ nodes, links }: Graph, hasSources: boolean): Mark[] {
  const used = new Set<string>([...nodes.map(lookOf), ...links.map(({ strength }) => strength)]);
  const inUse = (marks: Record<string, Mark>) =>
    Object.entries(marks).flatMap(([name, mark]) => (used.has(name) ? mark : []));
  const hollow: Mark = { ...MARKS.unlisted, label: 'Hollow: no result yet', isHollow: true };
  return [
    ...inUse(hasSources ? MARKS : { ...MARKS, unlisted: { ...MARKS.unlisted, label: 'Not checked' } }),
    ...(nodes.some(lacksResult) ? [hollow] : []),
    ...inUse(LINK_MARKS),
  ];
}

/** As an SVG path, which a canvas can draw too. */
export const outlineOf = ({ corners }: Mark) => `M${corners.map((each) => each.toFixed(3)).join(' ')}Z`;
