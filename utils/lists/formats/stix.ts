// STIX 2.0 and 2.1: a bundle, a TAXII envelope, or bare objects.

import * as z from 'zod/mini';
import { toUri } from '../../base/uri';
import { canonical } from '../../indicators/canonical';
import { PRODUCER, STIX_CERTIFICATE } from '../../model/exchange';
import { flag, rows, text, texts, time } from '../../parsing/fields';
import { isObject } from '../../parsing/json';
import { type Cell, type Row, type Sheet, stated } from '../cells';
import { OBSERVABLES, valuesInPattern } from './stix-pattern';
import { withRest } from './tree';

const stixObject = z.object({
  type: text,
  id: text,
  modified: time,
  name: text,
  description: text,
  pattern: text,
  pattern_type: text,
  indicator_types: texts,
  labels: texts,
  revoked: flag,
  object_marking_refs: texts,
  valid_until: time,
  value: text,
  hashes: z.catch(z.record(z.string(), text), {}),
});

type StixObject = z.infer<typeof stixObject>;
type Standing = Omit<Cell, 'text'>;

const STANDINGS = {
  current: { label: stated('STIX indicators') },
  revoked: { label: stated('Revoked indicators'), aside: 'revoked' },
  replaced: { label: stated('Earlier versions of indicators'), aside: 'revoked' },
  benign: { label: stated('Benign indicators'), aside: 'allowed' },
  expired: { label: stated('Expired indicators'), aside: 'expired' },
} satisfies Record<string, Standing>;

const BARE = stated('Observables with no indicator');

const labelOf = (type?: string) => (type === STIX_CERTIFICATE ? type : undefined);

/** A pattern has a URL as RFC 3986 spells it. The indicator's name may have it as pages do, which is what we match. */
function asNamed(value: string, name = '') {
  const named = canonical(name)?.indicator;
  return named?.type === 'url' && toUri(named.value) === value ? name : value;
}

function latestVersions(indicators: StixObject[]) {
  const latest = new Map<string | undefined, StixObject>();
  for (const indicator of indicators) {
    const other = latest.get(indicator.id);
    if (!other || indicator.revoked || (!other.revoked && (indicator.modified ?? 0) > (other.modified ?? 0)))
      latest.set(indicator.id, indicator);
  }
  return (indicator: StixObject) => (indicator.id && latest.get(indicator.id)) || indicator;
}

function standingOf(own: StixObject, latest: StixObject): Standing {
  if (latest.revoked) return STANDINGS.revoked;
  if ((own.modified ?? 0) < (latest.modified ?? 0)) return STANDINGS.replaced;
  if ([...own.indicator_types, ...own.labels].includes('benign')) return STANDINGS.benign;
  return own.valid_until && own.valid_until < Date.now() ? STANDINGS.expired : STANDINGS.current;
}

function* rowsOf(all: StixObject[]): Generator<Row> {
  const indicators = all.filter(({ type }) => type === 'indicator');
  const latestOf = latestVersions(indicators);
  const compared = new Set<string>();
  for (const indicator of indicators) {
    const { name, description, pattern = '', pattern_type = 'stix' } = indicator;
    const values = pattern_type === 'stix' ? valuesInPattern(pattern) : [];
    if (!values.length) yield { cells: [], skipAs: 'a pattern that Spoor does not match', example: pattern };
    for (const { value, type } of values) {
      compared.add(value);
      const text = asNamed(value, name);
      const context = { note: description ?? (name === text ? undefined : name), label: labelOf(type) };
      yield { cells: [{ ...standingOf(indicator, latestOf(indicator)), text }], context };
    }
  }
  // Others publish bare observables as their indicators. In our own bundles they are only what was seen.
  const isOurs = all.some(({ type, name }) => type === 'identity' && name === PRODUCER);
  const aside = indicators.length || isOurs ? 'unflagged' : undefined;
  for (const { type = '', value, hashes } of all) {
    for (const text of OBSERVABLES.has(type) ? [value, ...Object.values(hashes)] : [])
      if (text && !compared.has(text))
        yield { cells: [{ label: BARE, text, aside }], context: { label: labelOf(type) } };
  }
}

const isStix = (item: unknown) =>
  isObject(item) &&
  (item.spec_version || (item.type === 'indicator' && item.pattern) || /^[a-z\d-]+--/.test(String(item.id)));

/** Nothing if the JSON is not STIX. */
export function stixObjectsIn(json: unknown): unknown[] | undefined {
  const objects = [json]
    .flat()
    .flatMap((item) => (isObject(item) && Array.isArray(item.objects) ? item.objects : item));
  return objects.some(isStix) || (isObject(json) && json.type === 'bundle') ? objects : undefined;
}

function firstExpiryOf(all: StixObject[]) {
  const now = Date.now();
  const coming = all.flatMap(({ valid_until }) => (valid_until && valid_until >= now ? valid_until : []));
  return coming.length ? coming.reduce((a, b) => Math.min(a, b)) : undefined;
}

export const STIX_FORMAT = 'STIX bundle';

export function sheetOfStix(objects: unknown[]): Sheet {
  const all = rows(stixObject).parse(objects);
  return { format: STIX_FORMAT, rows: withRest(rowsOf(all), objects), firstExpiry: firstExpiryOf(all) };
}

/** As much of an object as this reader uses, or nothing if it names no value. */
export function partsRead(object: Record<string, unknown>): Record<string, unknown> | undefined {
  if (object.type !== 'indicator' && !OBSERVABLES.has(String(object.type))) return;
  return Object.fromEntries(Object.entries(object).filter(([name]) => name in stixObject.shape));
}
