import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGzip } from 'node:zlib';
import { digest } from '../../sandbox/random';

/** The indicator at a place in the feed: two fifths domains, two fifths hashes, and the rest addresses and URLs. */
export function valueAt(at) {
  const hash = digest(String(at));
  const domain = `${hash.slice(0, 10)}-${at}.example.com`;
  const address = `2001:db8:${(at >> 12).toString(16)}::${hash.slice(0, 3)}:${(at & 4095).toString(16)}`;
  return [domain, hash, domain, hash.slice(0, 32), at % 2 ? address : `https://${domain}/${hash.slice(10, 18)}.php`][
    at % 5
  ];
}

const PROSE =
  'The operators moved their infrastructure again, as we noted earlier. Analysts should review proxy logs, e.g. for rare hosts, and block what they find. ';

export const prose = (length) =>
  PROSE.repeat(Math.ceil(length / PROSE.length))
    .slice(0, length)
    .replace(/\S*$/, '');

/** An indicator every hundred characters or so, a third of them defanged. */
export function denseReport(length) {
  let text = '';
  for (let at = 0; text.length < length; at++) {
    const value = at % 7 ? valueAt(at) : `198.51.100.${at % 256}`;
    text += `${prose(40 + (at % 60))}${at % 3 ? value : value.replaceAll('.', '[.]').replace('http', 'hxxp')}.${at % 5 ? ' ' : '\n'}`;
  }
  return text;
}

/** A few paragraphs, then a table with each file's three hashes, then a column of MD5s. */
export function reportWithHashTables(length) {
  let text = '';
  for (let table = 0; text.length < length; table++) {
    const hashes = Array.from({ length: 8 }, (_, row) => digest(`${table} ${row}`));
    const rows = hashes.map((hash, row) => `stage${row}.dll\t${hash.slice(32)}\t${hash.slice(8, 48)}\t${hash}`);
    const column = hashes.map((hash) => hash.slice(0, 32));
    text += [prose(3000), 'File\tMD5\tSHA-1\tSHA-256', ...rows, 'Related samples', ...column, ''].join('\n');
  }
  return text;
}

/** Records of about 1 KB, one per line, 40 to a publication, among 300 actors. */
export async function feedOf(count) {
  let inflated = 0;
  function* publications() {
    for (let first = 0; first < count; first += 40) {
      const [number, actor] = [first / 40, (first / 40) % 300];
      const shared = JSON.stringify({
        ioc_type: 'ioc_host',
        publication_title: `Campaign ${digest(`title ${number}`).slice(0, 12)} returns with new lures`,
        publication_name: `publisher${number % 90}.example`,
        publication_url: `https://publisher${number % 90}.example/reports/${number}`,
        published_at: 1.75e9 + ((number * 7919) % 6e7),
        description: `${digest(`about ${number}`)} ${prose(110)}`,
        malware_name: `Family${number % 500}`,
        threat_actor: {
          id: actor,
          name: `Actor ${actor}`,
          synonyms: `SBX-${actor}, Group ${actor}`,
          description: prose(340),
          meta: { victims: ['Northland', 'Southland'], category: ['Finance'] },
          country: 'Nowhere',
        },
      }).slice(1);
      const lines = Array.from(
        { length: Math.min(40, count - first) },
        (_, at) => `{"value":"${valueAt(first + at)}",${shared}\n`,
      ).join('');
      inflated += lines.length;
      yield lines;
    }
  }
  return { file: await buffer(Readable.from(publications()).pipe(createGzip())), inflated };
}

export const verdictFile = (values, verdict) =>
  JSON.stringify({
    format: 'spoor-verdicts',
    version: 1,
    verdicts: values.map((value, at) => ({ value, verdict, author: `Shift ${at % 3}`, note: `Ticket ${at}` })),
  });
