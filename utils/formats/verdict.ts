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
  /** Its author's, if they gave one. */
  name?: string;
  /** It came with a case file or a list. */
  isColleagues?: true;
  /** The name of the list of verdicts that has it. */
  list?: string;
  /** The verdicts on the same value that say otherwise, and do not apply. */
  dissent?: Verdict[];
  /** The colleagues' that say the same. */
  assent?: Verdict[];
  /** How `value` relates to the value that it applies to. An `entry` is a wider Benign, such as one on `*.name`. */
  reason?: 'exact' | 'query' | 'host' | 'parent' | 'range' | 'entry';
}

/** Whether it is about the value itself, rather than its host, a parent or a range. */
export const isOwnVerdict = ({ reason = 'exact' }: Verdict) => reason === 'exact';

/** Malicious and Suspicious, which no page may learn of unless it is trusted. */
export const isAlarming = (kind: VerdictKind | undefined) => kind === 'malicious' || kind === 'suspicious';

/** In the records, and in one list. The Verdicts view and a check for news hold them all in memory. */
export const MOST_VERDICTS = 100_000;

const LONGEST_NAME = 60;

/** A name is one short line, whatever a file or a policy has. */
export const tidyName = (name: string) =>
  name
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ')
    .trim()
    .slice(0, LONGEST_NAME)
    .toWellFormed();

type Signed = Pick<Verdict, 'name' | 'isColleagues'>;

export const whoSaid = ({ name, isColleagues }: Signed) => name || (isColleagues ? 'a colleague' : 'you');

/** The reader of a file is someone else, so nothing in it is "by you". */
export const whoSaidInFile = ({ name, isColleagues }: Signed) =>
  name || (isColleagues ? 'another analyst' : 'the analyst');

/** Such as "Malicious, by you". */
export const whoSaidWhat = (verdict: Signed & Pick<Verdict, 'kind'>, who = whoSaid) =>
  `${VERDICT_LABELS[verdict.kind]}, by ${who(verdict)}`;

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
