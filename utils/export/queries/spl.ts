import { isFileHash, quoted, type Term, urlSpellings, withMoreQuery } from './terms';

function buildPatterns({ type, values }: Term) {
  if (type === 'domain') return values.flatMap((name) => [name, `*.${name}`]);
  if (type !== 'url') return values;
  return urlSpellings(values).flatMap((url) => [url, `${withMoreQuery(url)}*`]);
}

/** Splunk's search takes a range in CIDR form wherever it takes an address. */
export function toSpl(terms: Term[]): string {
  const conditions = terms.flatMap((term) => {
    const patterns = buildPatterns(term).map(quoted);
    const inFields = term.fields.map((field) => `${field} IN (${patterns.join(', ')})`);
    // Sysmon has all of a file's hashes in one field, so a hash is also sought as a word of the event.
    return isFileHash(term) ? [...inFields, patterns.join(' OR ')] : inFields;
  });
  return `index=* (\n  ${conditions.join('\n  OR ')}\n)\n`;
}
