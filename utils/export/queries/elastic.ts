// Kibana's query language. Within quotes it has no wildcards, and a field of addresses takes a range too.

import { pathsByHost, quoted, type Term, urlSpellings } from './terms';

/** The lowest that Elasticsearch's `max_clause_count` is by default. Each value in each field is a clause. */
const MOST_CLAUSES = 1024;

function spellValues({ type, values }: Term) {
  // ECS has a certificate's hashes in upper case, and a file's in lower.
  if (type === 'certificate') return values.map((hash) => hash.toUpperCase());
  return type === 'url' ? urlSpellings(values) : values;
}

/** The conditions of each query. */
export function inElasticParts(terms: Term[]): string[][] {
  const parts: string[][] = [];
  let room = 0;

  /** Adds the values in as many conditions as it takes. Each value costs `each` clauses, and a condition `more`. */
  function add(values: string[], each: number, more: number, conditionsFor: (list: string) => string[]) {
    const left = values.map(quoted);
    while (left.length) {
      if (room < each + more) {
        parts.push([]);
        room = Math.max(MOST_CLAUSES, each + more);
      }
      const some = left.splice(0, Math.floor((room - more) / each));
      parts.at(-1)?.push(...conditionsFor(some.join(' or ')));
      room -= some.length * each + more;
    }
  }

  const soughtHosts = new Set(terms.flatMap(({ type, values }) => (type === 'url' ? [] : values)));
  for (const term of terms) {
    const { fields, values } = term;
    add(spellValues(term), fields.length, 0, (list) => fields.map((field) => `${field}: (${list})`));
    // Zeek and web servers have only the path in `url.original`.
    for (const [host, paths] of term.type === 'url' && fields.includes('url.original') ? pathsByHost(values) : []) {
      const withoutQuery = paths.filter((path) => !path.includes('?'));
      if (!soughtHosts.has(host))
        add(withoutQuery, 1, 1, (list) => [`(url.domain: (${quoted(host)}) and url.path: (${list}))`]);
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
