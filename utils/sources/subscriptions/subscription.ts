import * as z from 'zod/mini';
import { isSecure } from '../../base/uri';

export const isListAddress = (text: string) => {
  const url = URL.parse(text);
  return url !== null && isSecure(url);
};

/** The browser would not send the others as they are given, or Spoor sets them itself. */
export const isSecretHeader = (name: string) =>
  /^[\w-]{1,100}$/.test(name) &&
  !/^(?:accept.*|cookie|host|origin|referer|connection|(?:sec|proxy|if|content)-.*)$/i.test(name);

export const DEFAULT_HOURS = 6;

export const refreshHours = z.int().check(z.gte(0), z.lte(168));

/** The colours of the Traffic Light Protocol that keep a list from the public. */
const MARKINGS = ['AMBER', 'RED'] as const;

export type Marking = (typeof MARKINGS)[number];

/** How a list refreshes itself. It holds no secret, so it can be shown and backed up. */
export const subscriptionSchema = z.object({
  /** With `***` in place of any secret. */
  address: z.string().check(z.refine(isListAddress)),
  /** The user has been shown which parts of the address count as secret. */
  isReviewed: z.optional(z.boolean()),
  /** The strictest marking that any of its editions has had. */
  marking: z.optional(z.enum(MARKINGS)),
  /** The name of the secret header, if it has one. */
  header: z.optional(z.string().check(z.refine(isSecretHeader))),
  /** Whether the address is that of a TAXII collection. */
  isTaxii: z.optional(z.boolean()),
  /** 0 refreshes only on request. */
  hours: refreshHours,
  /** The preview's format, and the keys of its groups as the user left them. Absent until there has been a download. */
  choices: z.optional(
    z.object({ format: z.optional(z.string()), ticked: z.array(z.string()), unticked: z.array(z.string()) }),
  ),
});

export type Subscription = z.infer<typeof subscriptionSchema>;
export type Choices = NonNullable<Subscription['choices']>;
