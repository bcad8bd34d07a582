import * as z from 'zod/mini';
import { isSecure } from '../../base/uri';
import { tidyName } from '../../formats/verdict';
import { canonicalHost } from '../../indicators/canonical';
import { parseHostPattern, parsePattern } from '../../indicators/patterns';
import { refang } from '../../indicators/refang';
import { DEFAULT_LINKS, isLinkTemplate, LINK_KINDS } from './link-templates';
import { problemWithFields } from './query-fields';

const IANA_BOOTSTRAP = 'https://data.iana.org/rdap/';

/** The address of a folder, with its final slash, if it is HTTPS or on loopback. */
export function secureFolder(text: string): string | undefined {
  const url = URL.parse(text);
  if (!url || url.username || url.password || url.search || /\s/.test(text) || !isSecure(url)) return;
  return `${url.origin}${url.pathname.replace(/\/+$/, '')}/`;
}

/** The address of one of the three files stands for their folder. */
const tidyBootstrapAddress = (text: string) => secureFolder(text.replace(/\/(?:dns|ipv[46])\.json$/, ''));

export const FEED_WINDOWS = [1, 7, 30, 60, 90, 180, 360, 720] as const;
export const SITE_MODES = ['on', 'quiet', 'off'] as const;
export const TLP_LEVELS = ['clear', 'green', 'amber', 'amber+strict', 'red'] as const;
const MOST_PATTERNS = 10_000;

export const strictestTlp = (levels: (Tlp | undefined)[]) => TLP_LEVELS.findLast((level) => levels.includes(level));

export const tlpLabel = (level: Tlp) => `TLP:${level.toUpperCase()}`;

export type SiteMode = (typeof SITE_MODES)[number];
export type Tlp = (typeof TLP_LEVELS)[number];

/** A string as people type it, which `tidy` turns into its stored form or turns down. */
const typed = (tidy: (text: string) => string | undefined, problem: (text: string) => string) =>
  z.pipe(
    z.string(),
    z.transform((text, context) => {
      const value = tidy(text.trim());
      if (value === undefined) context.issues.push({ code: 'custom', input: text, message: problem(text.trim()) });
      return value ?? '';
    }),
  );

const parseTypedUrl = (text: string) => URL.parse(text.includes('://') ? text : `https://${text}`);

function tidyAddress(text: string) {
  const url = parseTypedUrl(text);
  if (!url || url.username || url.search || /\s/.test(text) || !isSecure(url)) return;
  return url.origin + url.pathname.replace(/(?:\/v1)?\/*$/i, '');
}

const hostIn = (text: string) => parseTypedUrl(text)?.hostname ?? '';

/** `wiki.example.` is the same site as `wiki.example`. */
export const withoutFinalDot = (site: string) => site.replace(/\.+$/, '');

const tidySite = (text: string) => withoutFinalDot(hostIn(text.replace(/^\*\./, ''))) || undefined;

function tidyPublisher(text: string) {
  return text && canonicalHost(hostIn(refang(text).text).replace(/^www\./, ''))?.value;
}

const patterns = (tidy: typeof parsePattern, expected: string) =>
  z
    .array(typed(tidy, (text) => `"${text}" is not ${expected}.`))
    .check(z.maxLength(MOST_PATTERNS, `A list holds at most ${MOST_PATTERNS.toLocaleString('en-US')} entries.`));

const site = typed(tidySite, (text) => `"${text}" is not a site.`);

/** A name alone is trusted over HTTPS only, since over plain HTTP anyone on the network can answer in that name. */
function tidyTrustedSite(text: string) {
  const hostname = text.includes('*') ? undefined : tidySite(text);
  return hostname && (/^http:\/\//i.test(text) ? `http://${hostname}` : hostname);
}

const trustedSite = typed(tidyTrustedSite, (text) => `"${text}" is not a site. Name each site in full, with no *.`);

const siteMode = z.enum(SITE_MODES, 'A site mode is on, quiet or off.');

/** The origin of a provider's API, with any folder that the API lies under. */
function tidyProviderAddress(text: string) {
  const url = /\s/.test(text) ? undefined : parseTypedUrl(text);
  return url ? secureFolder(url.href)?.slice(0, -1) : undefined;
}

const providerAddress = typed(
  tidyProviderAddress,
  () => "A provider's address must be an HTTPS address with no query. Plain HTTP works for loopback only.",
);

const providerId = z.string().check(z.trim(), z.toLowerCase());

/** Only a policy sets these. */
const policyOnlyShape = {
  /** The user's own entries are Benign verdicts. */
  allowlist: patterns(parsePattern, 'an indicator, a *.domain or a CIDR range'),
  /** If it is set, no other may be turned on. */
  allowedProviders: z.optional(z.array(providerId)),
  forbiddenProviders: z.array(providerId),
  providerAddresses: z.record(providerId, providerAddress),
};

/** The settings that a policy may set, under the same names. */
export const policyShape = {
  serviceAddress: typed(
    tidyAddress,
    () =>
      'The service address must be an HTTPS address, such as https://api.hunt.io. Plain HTTP works for loopback only.',
  ),
  feedDays: z.literal(FEED_WINDOWS, `The feed window is one of ${FEED_WINDOWS.join(', ')} days.`),
  publicationDomain: typed(tidyPublisher, (text) => `The publication filter "${text}" is not a domain.`),
  syncHours: z
    .int('The sync interval is a whole number of hours.')
    .check(z.refine((hours) => hours >= 0 && hours <= 168, 'The sync interval is from 0 (never) to 168 hours.')),
  ...policyOnlyShape,
  analystName: z.pipe(z.string('A name is a text.'), z.transform(tidyName)),
  neverSend: patterns(parseHostPattern, 'a domain, an address or a CIDR range'),
  rdap: z.boolean('Registration lookups are true or false.'),
  rdapBootstrapAddress: typed(
    tidyBootstrapAddress,
    () =>
      `The RDAP bootstrap address must be an HTTPS address, such as ${IANA_BOOTSTRAP}. Plain HTTP works for loopback only.`,
  ),
  defaultSiteMode: siteMode,
  siteModes: z.record(site, siteMode),
  trustedSites: z.array(trustedSite),
  queryFields: z.record(z.string(), z.array(z.string())).check((context) => {
    for (const [name, fields] of Object.entries(context.value)) {
      const message = problemWithFields(name, fields);
      if (message) context.issues.push({ code: 'custom', input: name, message });
    }
  }),
};

const settingsSchema = z.object({
  ...policyShape,
  links: z.array(
    z.object({
      name: z.string().check(z.minLength(1, 'A link needs a name.')),
      kind: z.enum(LINK_KINDS, `A link is for one of: ${LINK_KINDS.join(', ')}.`),
      template: z.string().check(
        z.refine(isLinkTemplate, {
          error: ({ input }) => `"${input}" must be an http or https address with {value} or {sha256} after its host.`,
        }),
      ),
    }),
  ),
  /** What the user chose for each account with an outside provider, by its id. */
  providers: z.record(
    z.string(),
    z.partial(z.object({ isOn: z.boolean(), address: providerAddress, sendsHosts: z.boolean(), isPaid: z.boolean() })),
  ),
  tlp: z.enum(TLP_LEVELS),
  /** The labels of the export formats that were used last, the latest first. */
  lastFormats: z.array(z.string()),
});

export const ownSettingsSchema = z.partial(
  z.omit(settingsSchema, {
    allowlist: true,
    allowedProviders: true,
    forbiddenProviders: true,
    providerAddresses: true,
  }),
);

export type Settings = z.infer<typeof settingsSchema>;

export type SettingName = keyof Settings;

export const DEFAULT_SETTINGS: Settings = {
  serviceAddress: 'https://api.hunt.io',
  feedDays: 180,
  publicationDomain: '',
  syncHours: 24,
  allowlist: [],
  allowedProviders: undefined,
  forbiddenProviders: [],
  providerAddresses: {},
  providers: {},
  analystName: '',
  neverSend: [],
  rdap: false,
  rdapBootstrapAddress: IANA_BOOTSTRAP,
  defaultSiteMode: 'on',
  siteModes: {},
  trustedSites: [],
  queryFields: {},
  links: DEFAULT_LINKS,
  tlp: 'amber',
  lastFormats: [],
};

/** The key, the feed, the cache and the history all belong to this. */
export const originOf = ({ serviceAddress }: Pick<Settings, 'serviceAddress'>) => new URL(serviceAddress).origin;
