// The user's own data as one file: settings, lists, pins and notes. Never the key.
import * as z from 'zod/mini';
import { fail } from '../failure';
import { loadLists } from '../feed/sources';
import { canonical } from '../indicators/canonical';
import { listingsIn, saveList } from '../lists/store';
import { annotate, blankEntry, isKept, loadHistory } from '../lookups/history';
import { tryJson } from '../service/fields';
import { loadKey } from '../service/key';
import { originOf } from './schema';
import { changeSettings, checkSettings, loadOwnSettings, loadSettings } from './store';

const FORMAT = 'spoor-backup';
const VERSION = 1;

export const LARGEST_BACKUP_MB = 400;

const text = z.optional(z.string());
const texts = z.optional(z.array(z.string()));

const indicator = z.pipe(
  z.string(),
  z.transform((value, context) => {
    const parsed = canonical(value);
    if (!parsed) context.issues.push({ code: 'custom', input: value });
    return parsed ?? z.NEVER;
  }),
);

/** No indicator, but it can be looked up and given a note. */
const internalName = z.pipe(
  z.string().check(z.regex(/^[\w.-]+$/)),
  z.transform((value) => ({ indicator: { type: 'domain' as const, value } })),
);

const listing = z.object({
  value: indicator,
  port: z.optional(z.int().check(z.gte(0), z.lte(65_535))),
  malware: text,
  label: text,
  note: text,
  publication: z.optional(
    z.object({
      title: text,
      publisher: text,
      url: text,
      description: text,
      date: z.optional(z.number().check(z.gte(0), z.lte(1e14))),
    }),
  ),
  actor: z.optional(
    z.object({
      name: z.string(),
      ...{ id: text, uuid: text, origin: text, description: text, country: text, countryCode: text, sponsor: text },
      ...{ synonyms: texts, victims: texts, sectors: texts, motives: texts, ransomware: z.optional(z.boolean()) },
    }),
  ),
});

const time = z.number().check(z.gte(0), z.lte(1e14));

const backupSchema = z.object({
  settings: z.record(z.string(), z.unknown()),
  lists: z.array(
    z.object({
      id: z.string().check(z.startsWith('list:')),
      name: z.string(),
      enabled: z.boolean(),
      private: z.boolean(),
      storedAt: time,
      listings: z.array(listing),
    }),
  ),
  lookups: z.array(
    z.object({
      origin: z.string(),
      subject: z.union([indicator, internalName]),
      at: time,
      wasKnown: z.boolean(),
      pinned: z.boolean(),
      note: z.string(),
    }),
  ),
});

export async function writeBackup(): Promise<string> {
  const lists = [];
  for (const list of await loadLists()) {
    const { kind, generation, ...about } = list;
    const listings = (await listingsIn(list)).map(({ indicator, ...rest }) => ({ value: indicator.value, ...rest }));
    lists.push({ ...about, listings });
  }
  const lookups = (await loadHistory()).filter(isKept).map(({ origin, subject, at, wasKnown, pinned, note }) => ({
    origin,
    subject: subject.value,
    at,
    wasKnown,
    pinned,
    note,
  }));
  return JSON.stringify({ format: FORMAT, version: VERSION, settings: await loadOwnSettings(), lists, lookups });
}

/** Checks the whole file before it changes anything, and adds to what is there: no list, entry or note is dropped. */
export async function restoreBackup(file: string) {
  const json = tryJson(file) as { format?: unknown; version?: unknown } | undefined | null;
  if (json === undefined) fail('bad-input', 'This file is not valid JSON, so it is not a whole Spoor backup.');
  if (json?.format !== FORMAT) fail('bad-input', 'This file is not a Spoor backup.');
  if (json.version !== VERSION)
    fail('bad-input', 'This backup is from another version of Spoor. Update Spoor and try again.');
  const { data, error } = backupSchema.safeParse(json);
  if (!data) fail('bad-input', `This backup is damaged at ${error.issues[0]?.path.join('.')}. Nothing was changed.`);
  const settings = checkSettings(data.settings);

  // A list's contents never change, and one that is here may have been made private since.
  const present = new Set((await loadLists()).map(({ id }) => id));
  for (const { listings, ...about } of data.lists.filter(({ id }) => !present.has(id)))
    await saveList(
      about,
      listings.map(({ value, ...rest }) => ({ ...value, ...rest })),
    );
  for (const { origin, subject, at, wasKnown, pinned, note } of data.lookups) {
    await annotate({ ...blankEntry(origin, subject.indicator), at, wasKnown }, (entry) => ({
      pinned: pinned || entry.pinned,
      note: entry.note.includes(note) ? entry.note : [entry.note, note].filter(Boolean).join('\n\n'),
    }));
  }
  // The backup has no key, so it must not move a working connection away from its own.
  if (await loadKey(originOf(await loadSettings()))) delete settings.serviceAddress;
  const hasOwnLinks = Boolean((await loadOwnSettings()).links);
  await changeSettings((current) => ({
    ...settings,
    ...(hasOwnLinks && {
      links: [
        ...new Map(
          [...current.links, ...(settings.links ?? [])].map((link) => [link.kind + link.template, link]),
        ).values(),
      ],
    }),
    allowlist: [...new Set([...current.allowlist, ...(settings.allowlist ?? [])])],
    neverSend: [...new Set([...current.neverSend, ...(settings.neverSend ?? [])])],
    siteModes: { ...current.siteModes, ...settings.siteModes },
  }));
  return { lists: data.lists.length, lookups: data.lookups.length };
}
