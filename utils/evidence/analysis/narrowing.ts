// The service sends everything it has, so all narrowing happens here. The work yields, to be run in slices.

import { addToCount } from '../../base/maps';
import { DAY, dayFilter, isoDay } from '../../base/time';
import { filterText } from '../../indicators/refang';
import { type Enrichment, type Observation, SECTIONS, type SectionName } from '../../providers/sections/enrichment';
import { addressesOf, linesOf, PLAIN, portsOf } from '../../providers/sections/observations';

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
