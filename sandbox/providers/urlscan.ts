import { ALERT } from '../alert';
import { uuid } from '../random';
import { DAY } from '../sightings';
import type { Facts } from './facts';
import { type Call, hostOf, isWithin, RETRY_SECONDS, type Reply, type Route, trap } from './route';

interface Scan {
  url: string;
  ip: string;
  at: number;
  title?: string;
  /** What was submitted, if that only redirected to `url`. */
  from?: string;
  isPhishing?: boolean;
}

type Term = [field: string, value: string];

const TERM = /([\w.]+):"((?:[^"\\]|\\.)*)"/g;
const QUERY = new RegExp(`^${TERM.source}(?: OR ${TERM.source})*$`);

function scans({ now, seen }: Facts): Scan[] {
  const page = { url: `https://${ALERT.domain}/login`, ip: ALERT.domainAddress };
  const title = 'Sign in to continue';
  return [
    { ...page, title, at: now - DAY, isPhishing: true },
    { ...page, title, at: now - 3 * DAY, url: `https://${ALERT.domain}/` },
    { ...page, at: now - 2 * DAY, from: 'https://short-link.test/r/7f3' },
    { url: ALERT.url, ip: '203.0.113.41', at: now - 2 * DAY },
    ...seen('phishing').map(({ URL, Title, ip, last }) => ({ url: URL, title: Title, ip, at: last, isPhishing: true })),
  ].sort((a, b) => b.at - a.at);
}

function matches({ url, from = url, ip }: Scan, [field, value]: Term) {
  if (field === 'page.domain') return isWithin(hostOf(url), value);
  if (field === 'task.domain') return isWithin(hostOf(from), value);
  return { 'page.url': url, 'task.url': from, 'page.ip': ip }[field] === value;
}

function result({ url, from = url, ip, at, title, isPhishing = false }: Scan, hasKey: boolean) {
  const id = uuid(`${from} ${ip}`);
  const [time, tags] = [new Date(at).toISOString(), isPhishing ? ['phishing'] : undefined];
  const verdicts = { score: isPhishing ? 100 : 0, malicious: isPhishing, hasVerdicts: isPhishing };
  return {
    verdicts: hasKey ? { ...verdicts, urlscan: { malicious: isPhishing } } : undefined,
    task: { visibility: 'public', method: 'api', domain: hostOf(from), url: from, uuid: id, time, tags },
    page: {
      domain: hostOf(url),
      url,
      ip,
      title,
      status: '200',
      redirected: from === url ? undefined : 'off-domain',
      server: 'nginx',
      country: 'ZZ',
      asn: 'AS64500',
      asnname: 'SAMPLE-HOSTING, ZZ',
    },
    _id: id,
    sort: [Math.floor(at), id],
    result: `https://urlscan.example/api/v1/result/${id}/`,
    screenshot: `https://urlscan.example/screenshots/${id}.png`,
  };
}

function answer({ query, headers, key }: Call, facts: Facts): Reply {
  const error = (status: number, message: string, more?: Reply[2]): Reply => [status, { message, status }, more];
  const given = headers['api-key'];
  const hasKey = given === key;
  if (given !== undefined && !hasKey)
    return given.includes(' ') ? error(400, 'The key is malformed.') : error(401, 'The key is not known.');
  const text = query.get('q') ?? '';
  if (!QUERY.test(text)) return error(400, 'The query cannot be parsed.');
  const terms = [...text.matchAll(TERM)].map(
    ([, field = '', value = '']): Term => [field, value.replace(/\\(.)/g, '$1')],
  );
  if (terms.some(([field]) => field.startsWith('verdicts.'))) return error(403, 'This plan cannot search verdicts.');

  function search(asked: Term[]): Reply {
    const days = hasKey ? 90 : 30;
    const found = scans(facts).filter(
      (scan) => scan.at > facts.now - days * DAY && asked.some((term) => matches(scan, term)),
    );
    const results = found.slice(0, Number(query.get('size') ?? 100)).map((scan) => result(scan, hasKey));
    // The real `has_more` can also be false while rows are left.
    return [200, { results, total: found.length, took: 9, has_more: false, search_date_limit_days: days }];
  }
  const quota = error(429, 'The searches are spent.', { 'x-rate-limit-reset-after': RETRY_SECONDS });
  const values = terms.map(([, value]) => value);
  return trap(values, quota, () => search([['page.domain', ALERT.domain]])) ?? search(terms);
}

export const URLSCAN: Route = ['GET', /^urlscan\/api\/v1\/search\/$/, answer];
