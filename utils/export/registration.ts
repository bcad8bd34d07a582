// Registration data as each format writes it.
import { isoTime } from '../base/time';
import { joinParts } from '../base/wording';
import { describeUnread } from '../formats/unread';
import { caveatOn, domainRegisteredAt, whyNoRecord } from '../providers/rdap/describe';
import type { Registration } from '../providers/rdap/registration';

const when = (time?: number) => (time ? isoTime(time) : undefined);

/** A script takes `registered_at` for the host's age, so it is empty for a tenant and for an address. */
export function registrationCells(registration?: Registration) {
  const record = registration?.answer?.record;
  return {
    registration: registration?.outcome,
    registration_of: registration?.name,
    registration_relation: registration?.relation,
    registration_fetched_at: when(registration?.answer?.at),
    registration_failure: registration?.failure?.message,
    registered_at: when(domainRegisteredAt(registration)),
    registrar: record?.registrar,
    name_servers: record?.nameServers.join('; '),
    registration_status: record?.statuses.join('; '),
    abuse_contact: record?.abuseContacts.join('; '),
    network: record?.network,
    network_range: record?.range,
    country: record?.country,
  };
}

export function registrationJson({ outcome, name, relation, answer, failure }: Registration) {
  const record = answer?.record;
  return {
    outcome,
    of: name,
    relation,
    fetchedAt: when(answer?.at),
    server: answer?.server,
    failure: failure?.message,
    record: record && {
      ...record,
      registeredAt: when(record.registeredAt),
      reregisteredAt: when(record.reregisteredAt),
      changedAt: when(record.changedAt),
      expiresAt: when(record.expiresAt),
    },
  };
}

/** As one line of plain text, for Markdown, STIX and MISP. */
export function describeRegistration(registration: Registration): string {
  const { answer, failure } = registration;
  if (!answer?.record) return `Registration: ${whyNoRecord(registration)}`;
  const { record } = answer;
  const facts = Object.entries({
    Registered: when(record.registeredAt),
    'Registered again': when(record.reregisteredAt),
    Changed: when(record.changedAt),
    Expires: when(record.expiresAt),
    Registrar: record.registrar,
    'Name servers': record.nameServers.join(', '),
    Network: record.network,
    Holder: record.holder,
    Range: record.range,
    Country: record.country,
    'Registry status': record.statuses.join(', '),
    'Abuse contact': record.abuseContacts.join(', '),
  });
  return joinParts(
    `Registration, fetched from ${answer.server} at ${isoTime(answer.at)}`,
    failure && `A later call failed: ${failure.message}`,
    caveatOn(registration),
    ...facts.map(([label, value]) => value && `${label}: ${value}`),
    record.unreadFields && describeUnread(record.unreadFields),
  );
}
