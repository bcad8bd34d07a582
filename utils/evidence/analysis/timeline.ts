import { DAY } from '../../base/time';
import { type Observation, SECTION_LABELS, SECTIONS } from '../../providers/sections/enrichment';
import type { Sections } from './narrowing';

interface Lane {
  label: string;
  isValidity: boolean;
  first: number;
  last: number;
  /** Where something was seen, as shares of the timeline's width. */
  bars: { left: number; width: number }[];
}

export interface Timeline {
  start: number;
  end: number;
  lanes: Lane[];
}

/** Spans are merged on a grid of this many steps, so 50,000 rows draw as a few bars. */
const STEPS = 120;

/** A certificate that is valid for decades would squeeze all else into a sliver. */
const VALIDITY_MARGIN = 120 * DAY;

type Span = (row: Observation) => [number | undefined, number | undefined];

const seen: Span = ({ first, last }) => [first ?? last, last ?? first];
const valid: Span = ({ validFrom, validUntil }) => [validFrom ?? validUntil, validUntil ?? validFrom];

function* eachSpan(rows: Observation[], span: Span, visit: (first: number, last: number) => void) {
  for (const [at, row] of rows.entries()) {
    const [from, to] = span(row);
    if (from !== undefined && to !== undefined) visit(Math.min(from, to), Math.max(from, to));
    if (at % 1000 === 0) yield;
  }
}

export function* timelineOf(sections: Sections, now: number): Generator<void, Timeline | undefined> {
  const sources = SECTIONS.flatMap((section) => [
    { label: SECTION_LABELS[section], rows: sections[section], span: seen },
    ...(section === 'certificates' ? [{ label: 'Validity', rows: sections[section], span: valid }] : []),
  ]).map((source) => ({ ...source, first: Number.POSITIVE_INFINITY, last: 0 }));
  for (const source of sources) {
    yield* eachSpan(source.rows, source.span, (first, last) => {
      source.first = Math.min(source.first, first);
      source.last = Math.max(source.last, last);
    });
  }
  const used = sources.filter(({ last }) => last > 0);
  if (!used.length) return;
  const earliest = Math.min(now - DAY, ...used.filter(({ span }) => span === seen).map(({ first }) => first));
  const start = Math.max(earliest - VALIDITY_MARGIN, Math.min(earliest, ...used.map(({ first }) => first)));
  const end = Math.min(now + VALIDITY_MARGIN, Math.max(now, ...used.map(({ last }) => last)));
  const stepOf = (time: number) =>
    Math.min(STEPS - 1, Math.max(0, Math.floor(((time - start) / (end - start)) * STEPS)));

  const lanes: Lane[] = [];
  for (const { label, rows, span, first, last } of used) {
    const covered = new Uint8Array(STEPS);
    yield* eachSpan(rows, span, (from, to) => covered.fill(1, stepOf(from), stepOf(to) + 1));
    const bars = [...covered.join('').matchAll(/1+/g)].map((run) => ({
      left: run.index / STEPS,
      width: run[0].length / STEPS,
    }));
    lanes.push({ label, isValidity: span === valid, first, last, bars });
  }
  return { start, end, lanes };
}
