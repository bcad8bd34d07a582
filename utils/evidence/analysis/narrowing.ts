// A lookup's evidence over time, and the filter that narrows it.

import { addToCount } from '../../base/maps';
import { DAY, dayFilter, isoDay } from '../../base/time';
import { filterText } from '../../indicators/refang';
import {
  type Enrichment,
  type Observation,
  SECTION_LABELS,
  SECTIONS,
  type SectionName,
} from '../../providers/sections/enrichment';
import { addressesOf, linesOf, PLAIN, portsOf } from '../../providers/sections/observations';

// The service sends everything it has, so all narrowing happens here. The work yields, to be run in slices.

export const ACTIVE_DAYS = 30;
const ROWS_PER_STEP = 200;

export const NO_NARROWING = {
  text: '',
  from: '',
  to: '',
  port: '',
  address: '',
  protocol: '',
  signature: '',
  activeOnly: false,
};

export type Narrowing = typeof NO_NARROWING;
export type Sections = Record<SectionName, Observation[]>;

export const isNarrowed = (narrowing: Narrowing) => Object.values(narrowing).some(Boolean);

/** Such dates are not applied, and the view says so. */
export const hasReversedDates = ({ from, to }: Narrowing) => Boolean(from && to) && from > to;

const searchTexts = new WeakMap<Observation, string>();

/** A row's fields, and its two lines, where some of them are joined, as in `192.0.2.5:8443`. */
function searchTextOf(section: SectionName, row: Observation): string {
  if (!searchTexts.has(row)) {
    const { first, last, validFrom, validUntil, ...fields } = row;
    const texts = [...Object.values(fields).flat(2), ...Object.values(linesOf(section, row, PLAIN))];
    searchTexts.set(row, texts.join('\n').toLowerCase());
  }
  return searchTexts.get(row) as string;
}

const protocolsOf = ({ protocols = [], allProtocols = [] }: Observation) => [...protocols, ...allProtocols];

/** An address has no dates or ports of its own, so it stays when one of the rows about it does. */
export function* narrow(enrichment: Enrichment, narrowing: Narrowing, now: number): Generator<void, Sections> {
  if (!isNarrowed(narrowing)) return enrichment;
  const { port, protocol, signature } = narrowing;
  const [text = '', address = ''] = [narrowing.text, narrowing.address].map(filterText);
  const isInRange = hasReversedDates(narrowing) ? () => true : dayFilter(narrowing.from, narrowing.to);
  const isActive = dayFilter(narrowing.activeOnly ? isoDay(now - ACTIVE_DAYS * DAY) : '', '');
  const fits = (row: Observation, section: SectionName) =>
    isInRange(row.first, row.last) &&
    isActive(row.first, row.last) &&
    (!port || portsOf(row).includes(Number(port))) &&
    (!address || addressesOf(row).includes(address)) &&
    (!protocol || section === protocol || protocolsOf(row).includes(protocol)) &&
    (!signature || row.signatures?.includes(signature)) &&
    (!text || searchTextOf(section, row).includes(text));

  const narrowed = {} as Sections;
  const addresses = new Set<string>();
  for (const section of SECTIONS) {
    narrowed[section] = [];
    for (const [at, row] of (enrichment[section] as Observation[]).entries()) {
      if (at % ROWS_PER_STEP === 0) yield;
      if (!fits(row, section)) continue;
      narrowed[section].push(row);
      for (const each of addressesOf(row)) addresses.add(each);
    }
  }
  return { ...narrowed, addresses: enrichment.addresses.filter(({ ip }) => addresses.has(ip)) };
}

const MOST_CHOICES = 100;

export type Choices = Record<'port' | 'address' | 'protocol' | 'signature', string[]>;

/** The most common values to narrow by. */
export function* choicesIn(enrichment: Enrichment): Generator<void, Choices> {
  const counts = { port: new Map(), address: new Map(), protocol: new Map(), signature: new Map() };
  const count = (into: Map<string, number>, values: unknown[] = []) => {
    for (const value of values) if (value !== undefined) addToCount(into, `${value}`, 1);
  };
  for (const section of SECTIONS) {
    for (const [at, row] of (enrichment[section] as Observation[]).entries()) {
      if (at % ROWS_PER_STEP === 0) yield;
      count(counts.port, portsOf(row));
      count(counts.address, addressesOf(row));
      count(counts.protocol, protocolsOf(row));
      count(counts.signature, row.signatures);
    }
  }
  const commonest = (all: Map<string, number>) =>
    [...all]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_CHOICES)
      .map(([value]) => value);
  return Object.fromEntries(Object.entries(counts).map(([name, all]) => [name, commonest(all)])) as Choices;
}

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
