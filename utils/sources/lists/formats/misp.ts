// MISP events, and the attributes that its search gives without their event.

import * as z from 'zod/mini';
import { isObject } from '../../../base/json';
import { flag, rows, text, texts, time } from '../../../formats/fields';
import { PRODUCER_TAG } from '../../../formats/own-files';
import { type Cell, type Context, type Row, type Sheet, stated, UNMATCHED_TYPE } from '../cells';
import { withRest } from './tree';

/** MISP names an actor or a malware by a tag such as `misp-galaxy:threat-actor="Paper Heron"`. */
const TAG = /^misp-galaxy:([^=]+)="(.+?)(?: - [GS]\d{4})?"$/;
const OF_ACTORS = /threat-actor|intrusion-set|activity-group/;
const OF_MALWARE =
  /malware$|tool$|^(?:malpedia|ransomware|rat|banker|botnet|stealer|backdoor|android|exploit-kit|cryptominers)$/;

const cluster = z.object({ tag_name: text, meta: z.catch(z.optional(z.object({ synonyms: texts })), undefined) });

/** What an event or an attribute has of them. */
const taggedShape = {
  Tag: rows(z.object({ name: text })),
  Galaxy: rows(z.object({ GalaxyCluster: rows(cluster) })),
};

type Tagged = z.infer<z.ZodMiniObject<typeof taggedShape>>;

/** Has no member for what the tags do not name, so that it can be laid over its event's. */
function readAttribution({ Tag, Galaxy }: Tagged): Pick<Context, 'actor' | 'malware'> {
  const clusters = Galaxy.flatMap(({ GalaxyCluster }) => GalaxyCluster);
  const tags = [...Tag.map(({ name }) => name), ...clusters.map(({ tag_name }) => tag_name)];
  const isOf = (galaxies: RegExp, tag = '') => galaxies.test(TAG.exec(tag)?.[1] ?? '');
  const joinNames = (galaxies: RegExp) =>
    [...new Set(tags.filter((tag) => isOf(galaxies, tag)).map((tag = '') => TAG.exec(tag)?.[2]))].join(', ');
  const [name, malware] = [joinNames(OF_ACTORS), joinNames(OF_MALWARE)];
  const synonyms = clusters.flatMap(({ tag_name, meta }) => (isOf(OF_ACTORS, tag_name) && meta?.synonyms) || []);
  return { ...(name && { actor: { name, synonyms } }), ...(malware && { malware }) };
}

const attributes = rows(
  z.object({ type: text, value: text, comment: text, to_ids: flag, deleted: flag, ...taggedShape }),
);

const event = z.object({
  info: text,
  date: time,
  Orgc: z.catch(z.optional(z.object({ name: text })), undefined),
  ...taggedShape,
  Attribute: attributes,
  Object: rows(z.object({ Attribute: attributes, deleted: flag })),
});

type Event = z.infer<typeof event>;

/** A type such as `filename|md5` names each half of its value. `link` is a reference, so it is not here. */
const MATCHED_TYPE =
  /^(?:domain|hostname|ip(?:-src|-dst)?|url|uri|email(?:-src|-dst|-reply-to)?|(?:x509-fingerprint-)?(?:md5|sha(?:1|256|512)))$/;

const FLAGGED = stated('Marked for detection (to_ids)');
const OTHERS = stated('Not marked for detection');
const DELETED = stated('Deleted attributes');

const isOurs = ({ Tag }: Event) => Tag.some(({ name }) => name === PRODUCER_TAG);

/** Our own objects only repeat the event's attributes, to hold their relationships. */
const listAttributes = (each: Event) => [
  ...each.Attribute,
  ...(isOurs(each) ? [] : each.Object).flatMap((object) =>
    object.Attribute.map((attribute) => ({ ...attribute, deleted: attribute.deleted || object.deleted })),
  ),
];

function matchedValues({ type = '', value = '' }: Event['Attribute'][number]) {
  const types = type.toLowerCase().replace('malware-sample', 'filename|md5').split('|');
  if (types[1] === 'port' && MATCHED_TYPE.test(types[0] ?? ''))
    return [value.replace(/^(.*:.*)\|/, '[$1]|').replace('|', ':')];
  return (types.length > 1 ? value.split('|') : [value]).filter((_, at) => MATCHED_TYPE.test(types[at] ?? ''));
}

function* readEvents(events: Event[]): Generator<Row> {
  const isFlagged = (each: Event['Attribute'][number]) => each.to_ids && !each.deleted && matchedValues(each).length;
  // Some publishers never set the flag. In our own events it is set on purpose.
  const isFlagUsed = events.some((each) => isOurs(each) || listAttributes(each).some(isFlagged));
  for (const each of events) {
    const publication = { title: each.info, date: each.date, publisher: each.Orgc?.name };
    const ofEvent = readAttribution(each);
    for (const attribute of listAttributes(each)) {
      const { type, value, comment, to_ids, deleted } = attribute;
      let standing: Omit<Cell, 'text'> = { label: to_ids ? FLAGGED : OTHERS };
      if (!to_ids && isFlagUsed) standing.aside = 'unflagged';
      if (deleted) standing = { label: DELETED, aside: 'revoked' };
      const cells = matchedValues(attribute).map((text) => ({ ...standing, text }));
      const context = { publication, ...ofEvent, ...readAttribution(attribute), note: comment, label: type };
      if (cells.length) yield { cells, context };
      else if (type !== 'comment' || !isOurs(each))
        yield { cells: [], skipAs: UNMATCHED_TYPE, example: `${type}: ${value}` };
    }
  }
}

/** Nothing if the tree is not MISP's. */
export function mispEventsIn(tree: unknown): unknown[] | undefined {
  const inside = (name: string) => (item: unknown) => (isObject(item) && item[name] ? item[name] : item);
  const events = [tree].flat().flatMap(inside('response')).flatMap(inside('Event'));
  return events.some((item) => isObject(item) && (item.Attribute || item.Object)) ? events : undefined;
}

export const sheetOfMisp = (events: unknown[]): Sheet => ({
  format: 'MISP event',
  rows: withRest(readEvents(rows(event).parse(events)), events),
});
