// Kibana's query language. Within quotes it has no wildcards, and a field of addresses takes a range too.

import { quoted, type Term, urlSpellings } from './terms';

/** The lowest that Elasticsearch's `max_clause_count` is by default. Each value in each field is a clause. */
const MOST_CLAUSES = 1024;

function spellingsOf({ type, values }: Term) {
  // ECS has a certificate's hashes in upper case, and a file's in lower.
  if (type === 'certificate') return values.map((hash) => hash.toUpperCase());
  return type === 'url' ? urlSpellings(values) : values;
}

/** The conditions of each query. */
export function inElasticParts(terms: Term[]): string[][] {
  const parts: string[][] = [];
  let room = 0;
  for (const term of terms) {
    const { fields } = term;
    const left = spellingsOf(term).map(quoted);
    while (left.length) {
      if (room < fields.length) {
        parts.push([]);
        room = Math.max(MOST_CLAUSES, fields.length);
      }
      const some = left.splice(0, Math.floor(room / fields.length));
      parts.at(-1)?.push(...fields.map((field) => `${field}: (${some.join(' or ')})`));
      room -= some.length * fields.length;
    }
  }
  return parts;
}

export function toElastic(terms: Term[]): string {
  const parts = inElasticParts(terms).map((conditions) => `${conditions.join('\nor ')}\n`);
  return parts
    .map((part, at) => (parts.length > 1 ? `# Query ${at + 1} of ${parts.length}\n${part}` : part))
    .join('\n');
}
