// A value's status, with what it rests on.

import type { Verdict } from '../formats/verdict';
import type { Probe } from '../sources/generations/keys';
import type { Source } from '../sources/source';
import type { Muting } from './muting';

/** In the order in which values are listed. */
export const STATUSES = ['known', 'related', 'unlisted', 'muted'] as const;

export type Status = (typeof STATUSES)[number];

/** On screen. Exports have the statuses' own names. */
export const STATUS_LABELS: Record<Status, string> = {
  known: 'Listed',
  related: 'Related',
  unlisted: 'Not listed',
  muted: 'Benign or common',
};

export interface Hit extends Probe {
  source: Source;
}

export interface Assessment {
  status: Status;
  muting?: Muting;
  /** The closest first. A muted value has hits too, if it is listed. */
  hits: Hit[];
  /** Malicious makes a value known even with no hit, and Benign makes it muted. Suspicious changes no status. */
  verdict?: Verdict;
  /** Only with Malicious: what the sources and the muting alone would make of the value. */
  statusWithoutVerdict?: Status;
}
