// Registration data from the registry of a domain or an address (RFC 9082). It needs no key.

import { fail } from '../../base/failure';
import { tryJson } from '../../base/json';
import { isoTimeIfAny, MINUTE } from '../../base/time';
import { counted } from '../../base/wording';
import { defang } from '../../indicators/defang';
import { type Indicator, isAddress } from '../../indicators/indicator';
import type { Settings } from '../../platform/settings/schema';
import { type Asked, outcomeOf } from '../answer';
import type { Provider } from '../provider';
import { fetchJson, loadBootstrap, serverFor } from './bootstrap';
import { type RegistrationRecord, readRecord, registrationSchema } from './read-record';
import { domainRegisteredAt, registeredName, relationTo, summarise } from './summary';

function offer(host: Indicator, { rdapBootstrapAddress }: Settings) {
  const gain = { itself: 'its age', parent: "its domain's age", 'shared-host': "its shared host's record" };
  const sent = isAddress(host)
    ? 'For its network, Spoor can send this address to its regional internet registry'
    : `For ${gain[relationTo(host)]}, Spoor can send ${defang(registeredName(host) ?? host)} to the registry of its suffix`;
  return `${sent}, which it finds in a list from ${new URL(rdapBootstrapAddress).host}.`;
}

function exported(asked: Asked<RegistrationRecord>, host: Indicator) {
  const { facts: record, at, server } = asked.answer ?? {};
  const usual = outcomeOf(asked);
  const outcome = asked.failure?.kind === 'not-covered' ? 'no-rdap' : usual === 'no-data' ? 'no-record' : usual;
  const [of, relation, fetchedAt, failure] = [
    registeredName(host)?.value,
    relationTo(host),
    isoTimeIfAny(at),
    asked.failure?.message,
  ];
  const cells = {
    registration: outcome,
    registration_of: of,
    registration_relation: relation,
    registration_fetched_at: fetchedAt,
    registration_failure: failure,
    // A script takes this for the host's age, so it is empty for a tenant and for an address.
    registered_at: isoTimeIfAny(domainRegisteredAt(record ?? {}, host)),
    registrar: record?.registrar,
    name_servers: record?.nameServers.join('; '),
    registration_status: record?.statuses.join('; '),
    abuse_contact: record?.abuseContacts.join('; '),
    network: record?.network,
    network_range: record?.range,
    country: record?.country,
  };
  const days = (['registeredAt', 'reregisteredAt', 'changedAt', 'expiresAt'] as const).map((name) => [
    name,
    isoTimeIfAny(record?.[name]),
  ]);
  const written = record && { ...record, ...Object.fromEntries(days) };
  return { cells, json: { registration: { outcome, of, relation, fetchedAt, server, failure, record: written } } };
}

export const rdap: Provider<RegistrationRecord> = {
  id: 'rdap',
  name: 'Registry',
  who: 'the registry',
  address: ({ rdapBootstrapAddress }) => rdapBootstrapAddress,
  question: registeredName,
  // A parent would give away most of a never-send name.
  withholds: ({ type, value }, { neverSend }) =>
    type === 'domain' && neverSend.some((entry) => entry.endsWith(`.${value}`))
      ? 'A name under this domain is on your never-send list, so no registry is asked.'
      : undefined,
  pace: {
    atOnce: 1,
    longestWait: MINUTE,
    // Hosts with the same top-level domain, or the same first number, have the same registry.
    zone: ({ type, value }) => value.split(/[.:]/).at(type === 'domain' ? -1 : 0),
  },
  cost: (questions) => `up to ${counted(questions, 'question')} to registries`,
  /** No link in the reply is followed, so only the registry learns of the lookup, and not the registrar. */
  async ask(question, asking) {
    const base = serverFor(await loadBootstrap(asking, question), question);
    const server = new URL(base).host;
    const who = `The registry at ${server}`;
    const url = `${base}${question.type === 'domain' ? 'domain' : 'ip'}/${question.value}`;
    const { json, sample } = await fetchJson(asking, url, 'application/rdap+json', who);
    // A reply may name people, so only the record is kept of it.
    const record = json === undefined ? undefined : readRecord(json, question, who);
    return { server, sample, raw: record && JSON.stringify(record) };
  },
  read(raw) {
    const facts = registrationSchema.safeParse(tryJson(raw)).data ?? fail('malformed', 'a registration record');
    return { facts, unreadFields: facts.unreadFields };
  },
  summarise,
  section: {
    title: 'Registration',
    order: 'Newest domain',
    notInCsv: "a registration's other dates and its holder",
    consent: {
      setting: 'rdap',
      label: 'registration data (RDAP)',
      explanation:
        "Adds a domain's age and registrar, or an address's network, to lookups. It needs no key. The registrable domain or the address is sent to its registry.",
      offer,
      address: {
        setting: 'rdapBootstrapAddress',
        label: 'RDAP bootstrap address',
        hint: "The folder that holds dns.json, ipv4.json and ipv6.json, which name the registries. Empty it for IANA's.",
      },
    },
  },
  exported,
};
