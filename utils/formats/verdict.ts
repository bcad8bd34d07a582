export const VERDICT_KINDS = ['malicious', 'suspicious', 'benign'] as const;

export type VerdictKind = (typeof VERDICT_KINDS)[number];

export const VERDICT_LABELS: Record<VerdictKind, string> = {
  malicious: 'Malicious',
  suspicious: 'Suspicious',
  benign: 'Benign',
};

/** What the user concluded. Its note is the note on `value`. */
export interface Verdict {
  kind: VerdictKind;
  /** What it was given on, which may be the host or a parent of the value that it applies to. */
  value: string;
  /** Absent for an entry that was typed into the mute list. */
  at?: number;
  /** How `value` relates to the value that it applies to. An `entry` is a wider one of the mute list. */
  reason?: 'exact' | 'query' | 'host' | 'parent' | 'range' | 'entry';
}

/** Whether it is about the value itself, rather than its host, a parent or a range. */
export const isOwnVerdict = ({ reason = 'exact' }: Verdict) => reason === 'exact';

/** Malicious and Suspicious, which no page may learn of unless it is trusted. */
export const isAlarming = (kind: VerdictKind | undefined) => kind === 'malicious' || kind === 'suspicious';
