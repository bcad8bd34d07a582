// Whose an indicator is. STIX says so in other objects, which relationships and reports tie to it.

import * as z from 'zod/mini';
import { entryOf } from '../../../base/maps';
import { isWebAddress } from '../../../base/uri';
import { joinParts, someOf } from '../../../base/wording';
import { flag, rows, text, texts, time } from '../../../formats/fields';
import type { Actor, Publication } from '../../listing';
import type { Context } from '../cells';

/** The members of a STIX object that Spoor reads, whatever its type. */
export const stixObject = z.object({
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
  // These say whose an indicator is.
  aliases: texts,
  published: time,
  created_by_ref: text,
  object_refs: texts,
  external_references: rows(z.object({ url: text })),
  relationship_type: text,
  source_ref: text,
  target_ref: text,
});

export type StixObject = z.infer<typeof stixObject>;

const ACTORS = ['threat-actor', 'intrusion-set'];
const MALWARE = ['malware', 'tool'];

/** These stand between an indicator and its actor or its malware. */
const STEPS = ['campaign', 'infrastructure', 'intrusion-set'];

const COLLECTIONS = ['report', 'grouping'];

/** The types that this reads, which a TAXII subscription has to keep. */
export const CONTEXT_TYPES = new Set([...ACTORS, ...MALWARE, ...STEPS, ...COLLECTIONS, 'identity', 'relationship']);

/** These relationships lead to a victim or to something that is only similar, so they attribute nothing. */
const UNRELATED = ['targets', 'impersonates', 'located-at', 'variant-of', 'derived-from', 'duplicate-of'];

/** A value gets a row for each of its reports and actors, up to this many. */
const MOST_CONTEXTS = 10;

const among = (objects: StixObject[], types: string[]) => [
  ...new Set(objects.filter(({ type = '' }) => types.includes(type))),
];

const joinNames = (objects: StixObject[]) => [...new Set(objects.flatMap(({ name }) => name ?? []))].join(', ');

function onceEach<T>(read: (object: StixObject) => T) {
  const known = new Map<StixObject, T>();
  return (object: StixObject) => entryOf(known, object, () => read(object));
}

/** Gives a function that says what is known of an object. `current` has the latest version of each that is not revoked. */
export function contextReader(current: StixObject[]): (id?: string) => Context[] {
  const byId = new Map(current.map((object) => [object.id, object]));
  const neighbours = new Map<string | undefined, StixObject[]>();
  const reports = new Map<string | undefined, StixObject[]>();
  function tie(from?: string, to?: string) {
    const other = byId.get(to);
    // A malware has thousands of indicators, which say nothing of one another.
    if (from && other && CONTEXT_TYPES.has(other.type ?? '')) entryOf(neighbours, from, () => []).push(other);
  }
  for (const object of current) {
    const { type = '', relationship_type = '', source_ref, target_ref, object_refs } = object;
    if (type === 'relationship' && !UNRELATED.includes(relationship_type)) {
      tie(source_ref, target_ref);
      tie(target_ref, source_ref);
    }
    if (COLLECTIONS.includes(type)) for (const id of object_refs) entryOf(reports, id, () => []).push(object);
  }
  const around = (objects: StixObject[]) => objects.flatMap(({ id }) => neighbours.get(id) ?? []);

  const readActor = onceEach((object): Actor => ({ name: object.name ?? 'Unnamed actor', synonyms: object.aliases }));
  const readPublication = onceEach(
    (report): Publication => ({
      title: report.name,
      publisher: report.created_by_ref && byId.get(report.created_by_ref)?.name,
      url: report.external_references.map(({ url }) => url).find(isWebAddress),
      date: report.published,
    }),
  );
  const findSubjects = onceEach((report) => {
    const held = report.object_refs.flatMap((id) => byId.get(id) ?? []);
    return among(held, [...ACTORS, ...MALWARE]);
  });

  /** Many actors use the same malware, so its user is the indicator's only if one report has both. */
  const isInAny =
    (own: StixObject[]) =>
    ({ id }: StixObject) =>
      reports.get(id)?.some((report) => own.includes(report));

  return (id) => {
    const [direct = [], own = []] = [neighbours.get(id), reports.get(id)];
    const tied = among([...direct, ...around(among(direct, ['infrastructure', 'campaign']))], MALWARE);
    const named = among([...direct, ...around(among(direct, STEPS))], ACTORS);
    const users = named.length ? [] : among(around(tied), ACTORS);
    // A bundle that was made from a MISP event has no relationships, and only its report holds the parts together.
    const held = direct.length ? [] : own.flatMap(findSubjects);
    const [heldMalware, heldActors] = [among(held, MALWARE), among(held, ACTORS)];
    const malware = heldMalware.length === 1 ? heldMalware : tied;
    const behind =
      [named, heldActors.length === 1 ? heldActors : [], users.filter(isInAny(own))].find(({ length }) => length) ?? [];
    const others = joinNames(held.filter((each) => !malware.includes(each) && !behind.includes(each)));
    const campaigns = joinNames(among(direct, ['campaign']));
    const otherUsers = someOf(users.flatMap((user) => (behind.includes(user) ? [] : user.name)));
    const aliases = someOf(
      malware.flatMap(({ aliases }) => aliases),
      MOST_CONTEXTS,
    );
    const note = joinParts(
      aliases && `Also called ${aliases}`,
      otherUsers && `Its malware is used by ${otherUsers}`,
      campaigns && `Campaign: ${campaigns}`,
      others && `Its report names ${others}`,
    );
    const shared = { malware: joinNames(malware) || undefined, note };
    const orNone = <T>(all: T[]) => (all.length ? all.slice(0, MOST_CONTEXTS) : [undefined]);
    return orNone(own)
      .flatMap((report) =>
        orNone(behind).map((actor) => ({
          ...shared,
          actor: actor && readActor(actor),
          publication: report && readPublication(report),
        })),
      )
      .slice(0, MOST_CONTEXTS);
  };
}
