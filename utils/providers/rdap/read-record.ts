// A registry's reply (RFC 9083) in our own shape. It was checked against published replies from Verisign, Norid, CZ.NIC,
// RIPE NCC, APNIC and ARIN, and run on those that whoisit, whodap, ipwhois and ICANN's client have recorded.

import * as z from 'zod/mini';
import { fail } from '../../base/failure';
import { isObject } from '../../base/json';
import { picked, rows, text, texts, time, withUnread } from '../../formats/fields';
import { countUnread } from '../../formats/unread';
import { blocksBetween } from '../../indicators/cidr';
import type { Indicator } from '../../indicators/indicator';

// The people and organisations in a registry's reply, whose details are jCards (RFC 7095).

interface Entity {
  roles: string[];
  handle?: string;
  name?: string;
  kind?: string;
  mailboxes: string[];
  phones: string[];
}

/** An abuse contact is usually within the registrar or the holder, on the second level. */
const DEEPEST = 4;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

const textsIn = (value: unknown) =>
  [value].flat().flatMap((item) => (typeof item === 'string' && item.trim() ? [item.trim()] : []));

const isFax = (parameters: unknown) => isObject(parameters) && textsIn(parameters.type).join() === 'fax';

function entityOf({ roles, handle, vcardArray }: Record<string, unknown>): Entity {
  // ["vcard", [["email", {}, "text", "abuse@example.com"], …]]
  const properties = listOf(listOf(vcardArray)[1]).map(listOf);
  const valuesOf = (wanted: string) =>
    properties.flatMap(([name, parameters, , value]) => (name === wanted && !isFax(parameters) ? textsIn(value) : []));
  return {
    roles: textsIn(roles).map((role) => role.toLowerCase()),
    handle: textsIn(handle)[0],
    name: valuesOf('fn')[0] ?? valuesOf('org')[0],
    kind: valuesOf('kind')[0],
    mailboxes: valuesOf('email').map((mailbox) => mailbox.replace(/^mailto:/i, '')),
    phones: valuesOf('tel').map((phone) => phone.replace(/^tel:/i, '')),
  };
}

/** Each entity of an object, followed by those within it. */
function entitiesIn(object: unknown, depth = 1): Entity[] {
  if (!isObject(object) || depth > DEEPEST) return [];
  return listOf(object.entities)
    .filter(isObject)
    .flatMap((entity) => [entityOf(entity), ...entitiesIn(entity, depth + 1)]);
}

const someText = z.optional(z.string());
/** A registry may name a day before 1970, or in the year 9999. */
const day = z.optional(z.number().check(z.gte(-1e14), z.lte(1e15)));

export const registrationSchema = z.object({
  registeredAt: day,
  /** When someone took the name after it had lapsed. */
  reregisteredAt: day,
  changedAt: day,
  expiresAt: day,
  registrar: someText,
  nameServers: z.array(z.string()),
  statuses: z.array(z.string()),
  /** Mailboxes, and then telephone numbers. */
  abuseContacts: z.array(z.string()),
  network: someText,
  /** The registrant's name, or else APNIC's description of the network, or else the id of its organisation. */
  holder: someText,
  /** In CIDR form, or as "first - last" if it is not one block. */
  range: someText,
  country: someText,
  unreadFields: z.optional(z.int()),
});

export type RegistrationRecord = z.infer<typeof registrationSchema>;

/** A record is cached and kept with a run, so what a server can put in one is bounded. */
const LONGEST_TEXT = 253;
const MOST_IN_LIST = 13;

const replySchema = picked({
  objectClass: ['objectClassName', text],
  domain: ['ldhName', text],
  events: ['events', rows(picked({ action: ['eventAction', text], at: ['eventDate', time] }))],
  nameServers: ['nameservers', rows(picked({ name: ['ldhName', text], unicodeName: ['unicodeName', text] }))],
  statuses: ['status', texts],
  network: ['name', text],
  handle: ['handle', text],
  first: ['startAddress', text],
  last: ['endAddress', text],
  country: ['country', text],
  remarks: ['remarks', rows(picked({ title: ['title', text], lines: ['description', texts] }))],
});

type Reply = z.infer<typeof replySchema>;

/** One line, without the characters that could hide or reorder text. */
const tidy = (written?: string) =>
  written
    ?.replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\p{Cf}]/gu, '')
    .slice(0, LONGEST_TEXT) || undefined;

const tidyList = (list: (string | undefined)[]) =>
  [...new Set(list.flatMap((item) => tidy(item) ?? []))].slice(0, MOST_IN_LIST);

const plainName = (name?: string) => name?.toLowerCase().replace(/\.$/, '');

function dateOf({ events }: Reply, wanted: string) {
  const times = events.flatMap(({ action, at }) => (at && action?.toLowerCase() === wanted ? [at] : []));
  return times.sort((a, b) => b - a)[0];
}

function rangeOf({ first, last }: Reply) {
  if (!first || !last) return;
  const blocks = blocksBetween(first, last);
  return blocks.length === 1 ? blocks[0]?.value : `${first} - ${last}`;
}

/** RIPE also gives the registrant's role to the accounts that maintain a record, and may give an organisation only its id. */
function holderOf({ remarks }: Reply, entities: Entity[]) {
  const isOrganisation = ({ kind, handle }: Entity) => kind === 'org' || handle?.startsWith('ORG-');
  const holder = entities.find((entity) => entity.roles.includes('registrant') && isOrganisation(entity));
  // APNIC has it in the first line of this remark.
  const described = remarks.find(({ title }) => title === 'description')?.lines[0];
  return holder?.name ?? described ?? holder?.handle;
}

function networkOf(reply: Reply, entities: Entity[]) {
  return {
    network: tidy(reply.network ?? reply.handle),
    holder: tidy(holderOf(reply, entities)),
    range: tidy(rangeOf(reply)),
    country: tidy(reply.country?.toUpperCase()),
  };
}

function isAnswerTo({ objectClass, domain, first }: Reply, { type: kind, value: name }: Indicator) {
  if (kind !== 'domain') return objectClass ? objectClass === 'ip network' : Boolean(first);
  if (objectClass && objectClass !== 'domain') return false;
  // Some registries put an internationalised name in `ldhName` as it is displayed.
  return domain ? plainName(URL.parse(`http://${domain}`)?.hostname) === name : Boolean(objectClass);
}

/** Nothing if the reply says that there is no record. `who` starts the message of a failure. */
export function readRecord(json: unknown, question: Indicator, who: string): RegistrationRecord | undefined {
  if (isObject(json) && Number(json.errorCode) === 404) return;
  const { parsed: reply, unread } = withUnread(() => replySchema.safeParse(json).data);
  if (!reply || !isAnswerTo(reply, question))
    fail('provider', `${who} sent a reply that is not the record that was asked for. Try again in a while.`);
  const entities = entitiesIn(json);
  const registrar = entities.find(({ roles }) => roles.includes('registrar'));
  const abuse = entities.filter(({ roles }) => roles.includes('abuse'));
  return {
    registeredAt: dateOf(reply, 'registration'),
    reregisteredAt: dateOf(reply, 'reregistration'),
    changedAt: dateOf(reply, 'last changed'),
    expiresAt: dateOf(reply, 'expiration'),
    registrar: tidy(registrar?.name ?? registrar?.handle),
    nameServers: tidyList(reply.nameServers.map(({ name, unicodeName }) => plainName(name ?? unicodeName))),
    statuses: tidyList(reply.statuses),
    abuseContacts: tidyList([...abuse.flatMap(({ mailboxes }) => mailboxes), ...abuse.flatMap(({ phones }) => phones)]),
    ...(question.type !== 'domain' && networkOf(reply, entities)),
    unreadFields: countUnread(unread) || undefined,
  };
}
