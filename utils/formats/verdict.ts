import { defangText } from '../indicators/defang';

export const VERDICT_KINDS = ['malicious', 'suspicious', 'benign'] as const;

export type VerdictKind = (typeof VERDICT_KINDS)[number];

export const VERDICT_LABELS: Record<VerdictKind, string> = {
  malicious: 'Malicious',
  suspicious: 'Suspicious',
  benign: 'Benign',
};

/** The verdict that applies to a value. Its note is the note on `value`. */
export interface Verdict {
  kind: VerdictKind;
  /** What it was given on, which may be the host or a parent of the value that it applies to. */
  value: string;
  /** Absent for a Benign that an earlier version kept with no date. */
  at?: number;
  /** It came with a case file. */
  isColleagues?: true;
  /** How `value` relates to the value that it applies to. An `entry` is a wider Benign, such as one on `*.name`. */
  reason?: 'exact' | 'query' | 'host' | 'parent' | 'range' | 'entry';
}

/** Whether it is about the value itself, rather than its host, a parent or a range. */
export const isOwnVerdict = ({ reason = 'exact' }: Verdict) => reason === 'exact';

/** Malicious and Suspicious, which no page may learn of unless it is trusted. */
export const isAlarming = (kind: VerdictKind | undefined) => kind === 'malicious' || kind === 'suspicious';

export const byWhom = ({ isColleagues }: Pick<Verdict, 'isColleagues'>) => (isColleagues ? 'by a colleague' : 'by you');

/** Such as "Malicious, by you". */
export const whoSaidWhat = (verdict: Pick<Verdict, 'kind' | 'isColleagues'>) =>
  `${VERDICT_LABELS[verdict.kind]}, ${byWhom(verdict)}`;

/** Why a verdict applies to a value, unless it was given on the value itself. */
export function whereGiven({ reason = 'exact', value }: Verdict): string {
  if (reason === 'exact') return '';
  const lead = {
    query: 'with less of a query:',
    host: 'on its host',
    parent: 'on its parent',
    range: 'on the range',
    entry: 'on',
  }[reason];
  return `${lead} ${defangText(value)}`;
}
