// MISP names an actor or a malware by a tag such as `misp-galaxy:threat-actor="Paper Heron"`.

import * as z from 'zod/mini';
import { rows, text, texts } from '../../../formats/fields';
import type { Context } from '../cells';

const TAG = /^misp-galaxy:([^=]+)="(.+?)(?: - [GS]\d{4})?"$/;
const OF_ACTORS = /threat-actor|intrusion-set|activity-group/;
const OF_MALWARE =
  /malware$|tool$|^(?:malpedia|ransomware|rat|banker|botnet|stealer|backdoor|android|exploit-kit|cryptominers)$/;

const cluster = z.object({ tag_name: text, meta: z.catch(z.optional(z.object({ synonyms: texts })), undefined) });

/** What an event or an attribute has of them. */
export const taggedShape = {
  Tag: rows(z.object({ name: text })),
  Galaxy: rows(z.object({ GalaxyCluster: rows(cluster) })),
};

type Tagged = z.infer<z.ZodMiniObject<typeof taggedShape>>;

/** Has no member for what the tags do not name, so that it can be laid over its event's. */
export function readAttribution({ Tag, Galaxy }: Tagged): Pick<Context, 'actor' | 'malware'> {
  const clusters = Galaxy.flatMap(({ GalaxyCluster }) => GalaxyCluster);
  const tags = [...Tag.map(({ name }) => name), ...clusters.map(({ tag_name }) => tag_name)];
  const isOf = (galaxies: RegExp, tag = '') => galaxies.test(TAG.exec(tag)?.[1] ?? '');
  const namesOf = (galaxies: RegExp) =>
    [...new Set(tags.filter((tag) => isOf(galaxies, tag)).map((tag = '') => TAG.exec(tag)?.[2]))].join(', ');
  const [name, malware] = [namesOf(OF_ACTORS), namesOf(OF_MALWARE)];
  const synonyms = clusters.flatMap(({ tag_name, meta }) => (isOf(OF_ACTORS, tag_name) && meta?.synonyms) || []);
  return { ...(name && { actor: { name, synonyms } }), ...(malware && { malware }) };
}
