// A registration in words, which the lookup, the popup, a bulk run and the exports share.

import { relativeTime } from '../../base/relative-time';
import { DAY } from '../../base/time';
import { joinParts } from '../../base/wording';
import type { Finding } from '../../evidence/analysis/findings';
import { defang } from '../../indicators/defang';
import type { Registration, RegistrationRecord } from './registration';

const NEW_DOMAIN_DAYS = 30;

const shownName = ({ kind, name }: Registration) => defang({ type: kind, value: name });

/** A name that lapsed and was taken again is as young as that. */
const lastRegisteredAt = ({ registeredAt, reregisteredAt }: Partial<RegistrationRecord> = {}) =>
  registeredAt && reregisteredAt ? Math.max(registeredAt, reregisteredAt) : (reregisteredAt ?? registeredAt);

const verbOf = (record?: RegistrationRecord) =>
  lastRegisteredAt(record) === record?.registeredAt ? 'registered' : 'registered again';

/** When the host's domain was registered. An address has no such age, and a tenant does not have its shared host's. */
export const domainRegisteredAt = (registration?: Registration) =>
  registration?.kind === 'domain' && registration.relation !== 'shared-host'
    ? lastRegisteredAt(registration.answer?.record)
    : undefined;

/** A registry's clock may be a little ahead of ours. */
export function isNewDomain(registration: Registration | undefined, now: number): boolean {
  const at = domainRegisteredAt(registration);
  return at !== undefined && at <= now + DAY && now - at < NEW_DOMAIN_DAYS * DAY;
}

export function newDomainFinding(registration: Registration | undefined, now: number): Finding | undefined {
  if (!registration || !isNewDomain(registration, now)) return;
  const who = registration.relation === 'itself' ? 'The domain' : `Its domain ${shownName(registration)}`;
  return {
    text: `${who} was ${verbOf(registration.answer?.record)} in the last ${NEW_DOMAIN_DAYS} days.`,
    isIndirect: false,
    isListing: false,
    at: domainRegisteredAt(registration),
    evidence: 'registration',
  };
}

/** Says whose record it is, if that is not the host's own. */
export function caveatOn(registration: Registration): string | undefined {
  const name = shownName(registration);
  return {
    itself: undefined,
    parent: `This is the record of its domain, ${name}. A name under it can be newer, or in other hands.`,
    'shared-host': `This is the record of the shared host ${name}. It says nothing of this tenant's age or owner.`,
  }[registration.relation];
}

/** Why there is no record to show. */
export function whyNoRecord(registration: Registration): string {
  const { answer, failure } = registration;
  if (failure) return failure.message;
  return answer ? `The registry has no record of ${shownName(registration)}.` : 'No registry has been asked.';
}

/** The age of a domain, or the network of an address, for one line of a table. */
export function inBrief(registration: Registration, now: number): string {
  const record = registration.answer?.record;
  if (!record) return whyNoRecord(registration);
  if (registration.kind !== 'domain')
    return joinParts(record.network, record.country, record.range) || 'Unnamed network';
  const name = shownName(registration);
  if (registration.relation === 'shared-host') return `A tenant of ${name}, of unknown age`;
  const isOwn = registration.relation === 'itself';
  const [at, verb] = [lastRegisteredAt(record), verbOf(record)];
  const event = isOwn ? verb.charAt(0).toUpperCase() + verb.slice(1) : `Parent ${verb}`;
  const age = at ? `${event} ${relativeTime(at, now)}` : 'No registration date';
  return joinParts(age, !isOwn && name, record.registrar);
}
