// Kusto, for Defender and Sentinel. Their editors end a query at a blank line, so it has none.
//
// `has_any` uses the index, but it matches words, so it finds `not-bad.example` for `bad.example`. It goes first, and
// the few rows that pass it are then compared by their host.

import { byTable, hostAndPath, quoted, type Term } from './terms';

/** A column may hold a name, or a URL with or without its scheme. */
const HOST_OF = String.raw`let host_of = (text: string) { extract(@"^(?:[a-z]+://)?(?:[^/?#]*@)?(\[[^\]]*\]|[^/:?#]+?)\.?(?:[/:?#]|$)", 1, tolower(text)) };`;

const SHA256_REMARK =
  "// Defender's device tables seldom have a SHA-256. A file whose SHA-1 is not sought too may be missed there.";

const listName = ({ type, range }: Term) => (range ? `${range}_ranges` : `${type}_values`);

const list = (name: string, values: string[]) =>
  `let ${name} = dynamic([${[...new Set(values)].map(quoted).join(', ')}]);`;

/** Whether a host's last two labels are sought, or its last three, and so on for each length that a sought name has. */
function domainTest(names: string[]) {
  const dots = [...new Set(names.map((name) => name.split('.').length - 1))].sort((a, b) => a - b);
  const tests = dots.map((count) => String.raw`extract(@"((?:[^.]+\.){${count}}[^.]+)$", 1, host) in (domain_values)`);
  return `let is_sought = (host: string) { ${tests.join(' or ')} };`;
}

function defineLists(term: Term): string[] {
  const { type, range, values } = term;
  if (type === 'domain') return [list('domain_values', values), domainTest(values)];
  if (type === 'url') {
    const urls = values.map(hostAndPath);
    const [whole, hosts] = [urls.map(({ withoutScheme }) => withoutScheme), urls.map(({ host }) => host)];
    return [list('url_values', whole), list('url_hosts', hosts)];
  }
  // Defender writes an IPv4 address as `::ffff:192.0.2.1` if the socket also takes IPv6.
  const mapped =
    type === 'ip' && !range ? values.flatMap((value) => (value.includes(':') ? [] : `::ffff:${value}`)) : [];
  return [list(listName(term), [...values, ...mapped])];
}

function condition(column: string, term: Term) {
  if (term.range === 'ipv4') return `ipv4_is_in_any_range(replace_string(${column}, "::ffff:", ""), ipv4_ranges)`;
  if (term.range) return `ipv6_is_in_any_range(${column}, ipv6_ranges)`;
  if (term.type === 'domain') return `(${column} has_any (domain_values) and is_sought(host_of(${column})))`;
  if (term.type === 'url') return `(${column} has_any (url_values) and host_of(${column}) in (url_hosts))`;
  return `${column} in~ (${listName(term)})`;
}

export function toKql(terms: Term[]): string {
  const mayMissFiles = terms.some(
    ({ type, fields }) => type === 'sha256' && fields.some((field) => field.startsWith('Device')),
  );
  const hasHosts = terms.some(({ type }) => type === 'domain' || type === 'url');
  const searches = byTable(terms).map(([table, columns]) => {
    const conditions = columns.map(({ field, term }) => condition(field, term)).join(' or ');
    return `  (${table} | where ${conditions} | extend FoundIn = ${quoted(table)})`;
  });
  return [
    ...(mayMissFiles ? [SHA256_REMARK] : []),
    ...terms.flatMap(defineLists),
    ...(hasHosts ? [HOST_OF] : []),
    // Few workspaces have every table.
    'union isfuzzy=true',
    `${searches.join(',\n')}\n`,
  ].join('\n');
}
