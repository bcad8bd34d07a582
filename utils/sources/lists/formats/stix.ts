// STIX 2.0 and 2.1: a bundle, a TAXII envelope, or bare objects.

import { isObject } from '../../../base/json';
import { toUri } from '../../../base/uri';
import { joinParts } from '../../../base/wording';
import { rows } from '../../../formats/fields';
import { PRODUCER, STIX_CERTIFICATE } from '../../../formats/own-files';
import { OBSERVABLES, valuesInPattern } from '../../../formats/rule-syntax';
import { canonical } from '../../../indicators/canonical';
import { type Cell, REVOKED, type Row, type Sheet, stated } from '../cells';
import { CONTEXT_TYPES, contextReader, type StixObject, stixObject } from './stix-context';
import { withRest } from './tree';

type Standing = Omit<Cell, 'text'>;

const STANDINGS = {
  current: { label: stated('STIX indicators') },
  revoked: { label: stated('Revoked indicators'), aside: 'revoked' },
  replaced: { label: stated('Earlier versions of indicators'), aside: 'revoked' },
  benign: { label: stated('Benign indicators'), aside: 'allowed' },
  expired: { label: stated('Expired indicators'), aside: 'expired' },
} satisfies Record<string, Standing>;

const BARE = stated('Observables with no indicator');

const labelIfCertificate = (type?: string) => (type === STIX_CERTIFICATE ? type : undefined);

/** A pattern has a URL as RFC 3986 spells it. The indicator's name may have it as pages do, which is what we match. */
function asNamed(value: string, name = '') {
  const named = canonical(name)?.indicator;
  return named?.type === 'url' && toUri(named.value) === value ? name : value;
}

function latestVersions(objects: StixObject[]) {
  const latest = new Map<string | undefined, StixObject>();
  for (const object of objects) {
    const other = latest.get(object.id);
    if (!other || object.revoked || (!other.revoked && (object.modified ?? 0) > (other.modified ?? 0)))
      latest.set(object.id, object);
  }
  return (object: StixObject) => (object.id && latest.get(object.id)) || object;
}

function judgeStanding(own: StixObject, latest: StixObject): Standing {
  if (latest.revoked) return STANDINGS.revoked;
  if ((own.modified ?? 0) < (latest.modified ?? 0)) return STANDINGS.replaced;
  if ([...own.indicator_types, ...own.labels].includes('benign')) return STANDINGS.benign;
  return own.valid_until && own.valid_until < Date.now() ? STANDINGS.expired : STANDINGS.current;
}

function* readObjects(all: StixObject[]): Generator<Row> {
  const indicators = all.filter(({ type }) => type === 'indicator');
  const findLatest = latestVersions(all);
  const findContexts = contextReader(all.filter((object) => findLatest(object) === object && !object.revoked));
  const compared = new Set<string>();
  for (const indicator of indicators) {
    const { id, name, description, revoked, pattern = '', pattern_type = 'stix' } = indicator;
    const values = pattern_type === 'stix' ? valuesInPattern(pattern) : [];
    if (!values.length)
      yield { cells: [], skipAs: revoked ? REVOKED : 'a pattern that Spoor does not match', example: pattern || id };
    for (const { value, type } of values) {
      compared.add(value);
      const text = asNamed(value, name);
      const cells = [{ ...judgeStanding(indicator, findLatest(indicator)), text }];
      for (const { note, ...context } of findContexts(id)) {
        const notes = joinParts(description ?? (name !== text && name), note);
        yield { cells, context: { ...context, note: notes || undefined, label: labelIfCertificate(type) } };
      }
    }
  }
  // Others publish bare observables as their indicators. In our own bundles they are only what was seen.
  const isOurs = all.some(({ type, name }) => type === 'identity' && name === PRODUCER);
  const aside = indicators.length || isOurs ? 'unflagged' : undefined;
  for (const { id, type = '', value, hashes } of all) {
    for (const text of OBSERVABLES.has(type) ? [value, ...Object.values(hashes)] : []) {
      if (!text || compared.has(text)) continue;
      for (const context of findContexts(id))
        yield { cells: [{ label: BARE, text, aside }], context: { ...context, label: labelIfCertificate(type) } };
    }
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

function findFirstExpiry(all: StixObject[]) {
  const now = Date.now();
  const coming = all.flatMap(({ valid_until }) => (valid_until && valid_until >= now ? valid_until : []));
  return coming.length ? coming.reduce((a, b) => Math.min(a, b)) : undefined;
}

export const STIX_FORMAT = 'STIX bundle';

export function sheetOfStix(objects: unknown[]): Sheet {
  const all = rows(stixObject).parse(objects);
  return { format: STIX_FORMAT, rows: withRest(readObjects(all), objects), firstExpiry: findFirstExpiry(all) };
}

/** As much of an object as this reader uses, or nothing if it neither names a value nor says whose one is. */
export function partsRead(object: Record<string, unknown>): Record<string, unknown> | undefined {
  const isContext = CONTEXT_TYPES.has(String(object.type));
  if (!isContext && object.type !== 'indicator' && !OBSERVABLES.has(String(object.type))) return;
  const unread = [isContext && 'description', object.type !== 'report' && 'external_references'];
  return Object.fromEntries(
    Object.entries(object).filter(([name]) => name in stixObject.shape && !unread.includes(name)),
  );
}
