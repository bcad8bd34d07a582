// What a registry says of a domain or of an address's network, and what came of asking it.
import type { Failure } from '../../base/failure';

export interface RegistrationRecord {
  registeredAt?: number;
  /** When someone took the name after it had lapsed. */
  reregisteredAt?: number;
  changedAt?: number;
  expiresAt?: number;
  registrar?: string;
  nameServers: string[];
  statuses: string[];
  /** Mailboxes, and then telephone numbers. */
  abuseContacts: string[];
  network?: string;
  holder?: string;
  /** In CIDR form, or as "first - last" if it is not one block. */
  range?: string;
  country?: string;
  /** How many fields of the reply could not be read, if any. */
  unreadFields?: number;
}

/** A registry's answer, as it is cached. */
export interface RegistryAnswer {
  at: number;
  /** The host that the bootstrap named. It may have redirected. */
  server: string;
  sample: boolean;
  /** Absent if the registry has no record. */
  record?: RegistrationRecord;
}

/** What a registry is asked about a host. */
export interface Question {
  kind: 'domain' | 'ipv4' | 'ipv6';
  /** The address, or the domain one label below its ICANN suffix. */
  name: string;
  /** What `name` is to the host. The dates of a shared host say nothing of its tenant. */
  relation: 'itself' | 'parent' | 'shared-host';
}

export interface Registration extends Question {
  outcome: 'result' | 'no-record' | 'no-rdap' | 'not-asked' | 'failed';
  /** With a failure, this is an older answer. */
  answer?: RegistryAnswer;
  /** Why there is no answer, or no new one. */
  failure?: Failure;
}
