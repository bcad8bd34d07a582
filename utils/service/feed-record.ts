import * as z from 'zod/mini';
import { type Listed, parseListed } from '../indicators/listed';
import { entryOf } from '../maps';
import { commaTexts, flag, isObject, renamed, text, time } from './fields';

/** The member in which some layouts wrap their records. */
export const WRAPPER = 'ioc_hunter_metadata';

const actorSchema = z.pipe(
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
      z.catch(
        z.optional(
          renamed({
            sponsor: ['sponsor', text],
            victims: ['victims', commaTexts],
            sectors: ['category', commaTexts],
            motives: ['incident', commaTexts],
          }),
        ),
        undefined,
      ),
    ],
  }),
  z.transform(({ meta, name, ...actor }) => ({ ...actor, ...meta, name: name ?? actor.origin ?? 'Unnamed actor' })),
);

const publicationSchema = renamed({
  title: ['publication_title', text],
  publisher: ['publication_name', text],
  url: ['publication_url', text],
  date: ['published_at', time],
  description: ['description', text],
});
const PUBLICATION_FIELDS = ['publication_url', 'publication_title', 'publication_name', 'published_at', 'description'];

const listingSchema = z.object({ value: text, ioc_type: text, malware_name: text });

export type Actor = Partial<z.infer<typeof actorSchema>> & { name: string };
export type Publication = Partial<z.infer<typeof publicationSchema>>;

/** One record of a feed or a list. */
export interface Listing extends Listed {
  publication?: Publication;
  actor?: Actor;
  malware?: string;
  /** The type as the source calls it, for display only. */
  label?: string;
  note?: string;
}

export type SkipReason = 'not valid JSON' | 'not a record' | 'no value' | 'not an indicator';

const hasContent = (value: unknown) => (Array.isArray(value) ? value.length > 0 : Boolean(value));
const unlessBlank = <T extends object>(parsed: T) => (Object.values(parsed).some(hasContent) ? parsed : undefined);

/** The records in a top-level value. One that has a `value` of its own is a record, whatever else it holds. */
export function recordsIn(wire: unknown): unknown[] {
  if (Array.isArray(wire)) return wire.flatMap(recordsIn);
  if (!isObject(wire) || wire.value != null || !(WRAPPER in wire)) return [wire];
  return [wire[WRAPPER] ?? []].flat();
}

/** Gives a function that reads one record. A feed repeats its publications and actors, so each is parsed once. */
export function recordReader(): (wire: unknown) => Listing | SkipReason {
  const actors = new Map<string, Actor | undefined>();
  let previous: Record<string, unknown> = {};
  let publication: Publication | undefined;

  function actorOf(wire: unknown): Actor | undefined {
    if (!isObject(wire)) return typeof wire === 'string' && wire.trim() ? actorOf({ name: wire }) : undefined;
    const size = [wire.description, wire.synonyms].map((field) => (field as string | undefined)?.length);
    return entryOf(actors, JSON.stringify([wire.id, wire.uuid, wire.name ?? wire.origin, size, !wire.meta]), () =>
      Object.values(wire).some(hasContent) ? actorSchema.parse(wire) : undefined,
    );
  }

  return (wire) => {
    if (wire === undefined) return 'not valid JSON';
    if (!isObject(wire)) return 'not a record';
    const { value, ioc_type: label, malware_name: malware } = listingSchema.parse(wire);
    const listed = value && parseListed(value);
    if (!listed) return value ? 'not an indicator' : 'no value';
    if (PUBLICATION_FIELDS.some((name) => wire[name] !== previous[name])) {
      publication = unlessBlank(publicationSchema.parse(wire));
    }
    previous = wire;
    const { indicator, host, port } = listed;
    return { indicator, host, port, publication, actor: actorOf(wire.threat_actor), malware, label };
  };
}
