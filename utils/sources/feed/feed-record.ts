import * as z from 'zod/mini';
import { isObject } from '../../base/json';
import { entryOf } from '../../base/maps';
import { commaTexts, flag, isBlank, nested, picked, renamed, text, time, withUnread } from '../../formats/fields';
import { addUnread, noteUnread, type Unread, unknownName } from '../../formats/unread';
import { parseListedAll } from '../../indicators/listed';
import type { Actor, Listing } from '../listing';

/** The member in which some layouts wrap their records. */
export const WRAPPER = 'ioc_hunter_metadata';

const wireActor = z.pipe(
  renamed({
    id: ['id', text],
    uuid: ['uuid', text],
    name: ['name', text],
    origin: ['origin', text],
    synonyms: ['synonyms', commaTexts],
    description: ['description', text],
    ransomware: ['ransomware_group', flag],
    countryCode: ['country_code', text],
    country: ['country', text],
    meta: [
      'meta',
      nested(
        renamed({
          sponsor: ['sponsor', text],
          victims: ['victims', commaTexts],
          sectors: ['category', commaTexts],
          motives: ['incident', commaTexts],
        }),
      ),
    ],
  }),
  z.transform(({ meta, name, ...actor }) => ({ ...actor, ...meta, name: name ?? actor.origin ?? 'Unnamed actor' })),
);

const wirePublication = picked({
  title: ['publication_title', text],
  publisher: ['publication_name', text],
  url: ['publication_url', text],
  date: ['published_at', time],
  description: ['description', text],
});

const wireLabels = picked({ label: ['ioc_type', text], malware: ['malware_name', text] });

const ACTOR = 'threat_actor';
const MEMBERS = new Set(['value', ACTOR, ...wirePublication.wireNames, ...wireLabels.wireNames]);

/** Why a record cannot be used. */
interface Unusable {
  reason: string;
  example?: string;
}

type Wire = Record<string, unknown>;

const hasContent = (value: unknown) => (Array.isArray(value) ? value.length > 0 : Boolean(value));
const unlessBlank = <T extends object>(parsed: T) => (Object.values(parsed).some(hasContent) ? parsed : undefined);

/** The records in a top-level value. One that has a `value` of its own is a record, whatever else it holds. */
export function recordsIn(wire: unknown): unknown[] {
  if (Array.isArray(wire)) return wire.flatMap(recordsIn);
  if (!isObject(wire) || wire.value != null || !(WRAPPER in wire)) return [wire];
  return [wire[WRAPPER] ?? []].flat();
}

/** Gives a function that parses again only when one of the `fields` differs from the call before. */
function whenChanged<T>(fields: string[], parse: (wire: Wire) => T): (wire: Wire) => T {
  let last: { wire: Wire; parsed: T } | undefined;
  return (wire) => {
    const previous = last?.wire;
    if (!last || fields.some((name) => wire[name] !== previous?.[name])) last = { wire, parsed: parse(wire) };
    return last.parsed;
  };
}

/**
 * Gives a function that reads one record, and counts in `unread` the fields that it cannot. A feed repeats its
 * publications and actors, so each is parsed once, and what it lost is counted for every record that has it. A range
 * from a first to a last address may give several listings.
 */
export function recordReader(unread: Unread): (wire: unknown) => Listing[] | Unusable {
  const actors = new Map<string, { parsed?: Actor; unread: Unread }>();
  const readPublication = whenChanged(wirePublication.wireNames, (wire) =>
    withUnread(() => unlessBlank(wirePublication.parse(wire))),
  );
  const readLabels = whenChanged(wireLabels.wireNames, (wire) => withUnread(() => wireLabels.parse(wire)));
  const readActor = whenChanged(['id', 'uuid', 'name', 'origin', 'description'], (wire) => {
    const { id, uuid, name, origin, description } = wire;
    // A record may describe an actor more or less fully, which the description's length tells cheaply.
    return entryOf(actors, JSON.stringify([id, uuid, name, origin, (description as string | undefined)?.length]), () =>
      withUnread(() => (Object.values(wire).some(hasContent) ? wireActor.parse(wire) : undefined), ACTOR),
    );
  });

  function counted<T>(read: { parsed?: T; unread: Unread }) {
    addUnread(unread, read.unread);
    return read.parsed;
  }

  function actorIn(named: unknown) {
    if (isObject(named)) return counted(readActor(named));
    if (isBlank(named)) return;
    if (typeof named === 'string') return counted(readActor({ name: named }));
    noteUnread(unread, ACTOR);
  }

  return (wire) => {
    if (wire === undefined) return { reason: 'not valid JSON' };
    if (!isObject(wire)) return { reason: 'not a record' };
    const { value } = wire;
    if (typeof value !== 'string' || !value.trim()) return { reason: 'no value' };
    const listed = parseListedAll(value);
    if (!listed.length) return { reason: 'not an indicator', example: value };
    for (const name in wire) if (!MEMBERS.has(name) && !isBlank(wire[name])) noteUnread(unread, unknownName(name));
    const { label, malware } = counted(readLabels(wire)) ?? {};
    const publication = counted(readPublication(wire));
    const actor = actorIn(wire[ACTOR]);
    return listed.map(({ indicator, host, port }) => ({ indicator, host, port, publication, actor, malware, label }));
  };
}

const OWN_MEMBER = new RegExp(`"(?:${WRAPPER}|publication_(?:title|name|url)|ioc_type|malware_name)"\\s*:`);

/** Whether a file starts as the service's feed does, and not as another tool's JSON. */
export function startsAsFeed(text: string) {
  const start = text.slice(0, 20_000);
  return /^\s*[[{]/.test(start) && OWN_MEMBER.test(start) && /"value"\s*:/.test(start);
}
