// Finds CVE and ATT&CK ids. They are no indicators: nothing lists them, and they are never sent. This runs in every page.
import { matchesAt, raw } from './text';

/** A typesetter may change a CVE id's hyphens, or break the line after one. YARA rules have `_`, and Sigma's tags `.`. */
const CVE = raw`cve[-_.\u2010-\u2015]\s{0,9}(?:19|20)\d\d[-_.\u2010-\u2015]\s{0,9}\d{4,7}`;
/** Only the numbers that ATT&CK gives out, so that a group such as TA4557 is not taken for a tactic. */
const ATTACK = raw`T(?:1[0-7]|0[89])\d\d(?:[./_]0\d\d)?|TA0[01]\d\d|[GSM][01]\d{3}|C00\d\d`;
const ID = new RegExp(raw`(?:${CVE}|${ATTACK})(?![^\W_])`, 'gi');
/** An ATT&CK id has small letters only in a Sigma tag, and after `_` it is a time. In a log, `\n` is a line break. */
const STANDS_ALONE = /(?<=\\[nrt]|\battack\.)\w|\b[A-Z]|(?<![^\W_])[Cc][Vv]/y;

interface FoundId {
  /** As its owner writes it. */
  id: string;
  start: number;
  end: number;
}

export function findReferenceIds(text: string): FoundId[] {
  const found: FoundId[] = [];
  // Unlike `matchAll`, this does not copy the expression for each of a page's many short texts.
  for (let match = ID.exec(text); match; match = ID.exec(text)) {
    if (!matchesAt(STANDS_ALONE, text, match.index)) continue;
    const written = match[0].toUpperCase();
    const id = written.replace(/[\W_]+/g, written.startsWith('CVE') ? '-' : '.');
    found.push({ id, start: match.index, end: ID.lastIndex });
  }
  return found;
}
