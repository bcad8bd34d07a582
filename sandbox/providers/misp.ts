import { ALERT } from '../alert';
import { CAMPAIGN } from '../campaign';
import { uuid } from '../random';
import { DAY, stamp } from '../sightings';
import type { Facts } from './facts';
import { type Call, parseJson, type Reply, type Route, seconds, serial, trap } from './route';

/** Each event's title and marking, and its attributes by type. */
const EVENTS: [info: string, tlp: string, attributes: Record<string, string>][] = [
  ['Invoice lures deliver TinMoth', 'tlp:amber', { sha256: ALERT.hash, sha1: ALERT.sha1, md5: ALERT.md5 }],
  ['TinMoth control servers', 'tlp:red', { 'ip-dst|port': `${ALERT.address}|4443` }],
  [
    'Parcel lures deliver ReedLoader',
    'tlp:green',
    {
      domain: CAMPAIGN.lure,
      hostname: CAMPAIGN.portal,
      url: CAMPAIGN.payload,
      sha256: CAMPAIGN.sha256,
      'ip-dst': CAMPAIGN.lureAddress,
      'ip-dst|port': `${CAMPAIGN.controlAddress}|8443`,
    },
  ],
];

const tag = (name: string) => ({ id: serial(name), name, colour: '#888888', numerical_value: null });

function attributes(at: number, includesEventTags: boolean) {
  return EVENTS.flatMap(([info, tlp, values], index) => {
    const [id, timestamp] = [String(index + 1), String(seconds(at))];
    const Orgc = { id: '1', name: 'Sample CERT' };
    const Event = { id, info, uuid: uuid(info), date: stamp(at).slice(0, 10), org_id: '1', Orgc, Tag: [tag(tlp)] };
    const Tag = [tag('sample:reviewed'), ...(includesEventTags ? [{ ...tag(tlp), inherited: 1 }] : [])];
    return Object.entries(values).map(([type, value]) => ({
      id: serial(value),
      event_id: id,
      uuid: uuid(value),
      type,
      value,
      to_ids: true,
      comment: '',
      timestamp,
      category: /^(?:md5|sha)/.test(type) ? 'Payload delivery' : 'Network activity',
      deleted: false,
      first_seen: null,
      last_seen: null,
      Event,
      Tag,
    }));
  });
}

/** A `%` at either end is a wildcard, and either half of a composite value can match. */
function matches(value: string, term: string) {
  const text = term.replace(/^%|%$/g, '').toLowerCase();
  const [isOpenStart, isOpenEnd] = [term.startsWith('%'), term.endsWith('%')];
  return [value, ...value.split('|')].some((part) => {
    if (isOpenStart) return isOpenEnd ? part.includes(text) : part.endsWith(text);
    return isOpenEnd ? part.startsWith(text) : part === text;
  });
}

function answer({ headers, body, key }: Call, facts: Facts): Reply {
  const error = (status: number, message: string): Reply => [
    status,
    { name: message, message, url: '/attributes/restSearch' },
  ];
  if (headers.authorization !== key) return error(403, 'The key is missing or not known.');
  const { value, limit, includeEventTags } = parseJson(body);

  // As in MISP, a search that wants nothing in particular gives every row.
  function search(terms: string[]): Reply {
    const wanted = terms.filter((term) => term && !term.startsWith('!'));
    const unwanted = terms.filter((term) => term.startsWith('!'));
    const rows = attributes(facts.now - 2 * DAY, Boolean(includeEventTags))
      .filter((row) => !wanted.length || wanted.some((term) => matches(row.value, term)))
      .filter((row) => !unwanted.some((term) => matches(row.value, term.slice(1))));
    return [200, { response: { Attribute: rows.slice(0, Number(limit) || undefined) } }];
  }
  const terms = Array.isArray(value) ? value.map(String) : String(value ?? '').split('&&');
  return trap(terms, error(429, 'The searches are spent.'), () => search([ALERT.hash])) ?? search(terms);
}

export const MISP: Route = ['POST', /^misp\/attributes\/restSearch$/, answer];
