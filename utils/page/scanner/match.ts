/** All that the scanner learns of a candidate that is an indicator. */
export interface Match {
  /** The known values that it names, which the badge counts as the Page view lists them. */
  known: string[];
  /** The Suspicious values that it names. */
  suspected?: string[];
  /** It is known only in a way that the page may not learn, so the keyboard does not scroll to it. */
  isWithheld?: boolean;
  /** The hosts of the URLs that are wrapped in it. */
  wraps?: string[];
  paint?: 'whole' | 'host';
  /** Its paint is that of Suspicious, which only a trusted site is told. */
  suspicious?: true;
  /** It has no paint, and may have a faint mark. This depends on nothing that the page may not learn. */
  faint?: true;
}
