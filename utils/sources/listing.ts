import * as z from 'zod/mini';
import { YEAR_10000 } from '../base/time';
import type { Listed } from '../indicators/listed';

const text = z.optional(z.string());
const texts = z.optional(z.array(z.string()));

/** In epoch milliseconds, as far as `parseTime` goes. */
export const timeSchema = z.number().check(z.gte(0), z.lte(YEAR_10000));

/** The article or report that names an indicator. */
export const publicationSchema = z.object({
  title: text,
  publisher: text,
  url: text,
  description: text,
  date: z.optional(timeSchema),
});

export const actorSchema = z.object({
  name: z.string(),
  id: text,
  uuid: text,
  origin: text,
  description: text,
  country: text,
  countryCode: text,
  sponsor: text,
  synonyms: texts,
  victims: texts,
  sectors: texts,
  motives: texts,
  ransomware: z.optional(z.boolean()),
});

export type Publication = z.infer<typeof publicationSchema>;
export type Actor = z.infer<typeof actorSchema>;

/** One record of a feed or a list. */
export interface Listing extends Listed {
  publication?: Publication;
  actor?: Actor;
  malware?: string;
  /** The type as the source calls it, for display only. */
  label?: string;
  note?: string;
}

/** What makes two records come from the same publication. */
export const publicationKey = ({ url, title, publisher, date }: Publication) =>
  url || title ? `${url ?? publisher}\n${title}` : `${publisher}\n${date}`;
