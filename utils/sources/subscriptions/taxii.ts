// A TAXII 2.1 collection (OASIS, sections 3.5 and 5.4). Its objects are kept, so that a refresh asks only for new ones.
// This was run against medallion, OASIS's own server.

import { attempt } from '../../base/attempt';
import { Failed, fail } from '../../base/failure';
import { fingerprint } from '../../base/hash';
import { isObject, tryJson } from '../../base/json';
import { DAY, isRecent, MINUTE, parseTime, SECOND, sleep } from '../../base/time';
import { hider } from '../../platform/secrets/hide';
import { partsRead } from '../lists/formats/stix';
import { checkSize } from '../lists/limits';
import type { Download, Edition } from './edition';
import { echoesOfHeader } from './secrets';
import type { ListServer } from './server';

const TAXII = 'application/taxii+json;version=2.1';

/** An object that is deleted, not revoked, is never announced. Only reading the collection anew shows it. */
const READ_WHOLE_EVERY = 7 * DAY;
const MOST_PAGES = 20_000;

/** A server may give fewer. OASIS's own fails on its second page if it is not given a limit. */
const OBJECTS_PER_PAGE = '1000';

/** How long one page may wait out a rate limit. It is short, since all other downloads wait as well. */
const LONGEST_WAIT = MINUTE + 5 * SECOND;

type Resource = Record<string, unknown>;

export async function getResource(server: ListServer, url: string) {
  const reply = await server.get(url, TAXII);
  const text = hider(echoesOfHeader(reply.secrets[0]))(await (await server.readBody(reply)).text());
  if (/^\s*</.test(text)) fail('web-page');
  const resource = tryJson(text);
  const isError = isObject(resource) && ('http_status' in resource || 'error' in resource);
  return isObject(resource) && !isError ? { resource, reply } : fail('damaged', 'a reply is not a TAXII 2.1 resource');
}

/** Keeps the query, in which the user may have put a filter such as `match[type]=indicator`. */
function objectsUrl(collection: string, parameters: Record<string, string | undefined>) {
  const url = new URL(collection);
  url.pathname = url.pathname.replace(/(?:\/objects)?\/?$/, '/objects/');
  if (!url.searchParams.has('limit')) url.searchParams.set('limit', OBJECTS_PER_PAGE);
  for (const [name, value] of Object.entries(parameters)) if (value) url.searchParams.set(name, value);
  return url.href;
}

/** Waits out a short 429, since starting again from the first page would only meet it again. */
async function getLaterPage(server: ListServer, url: string) {
  const givesUpAt = Date.now() + LONGEST_WAIT;
  for (;;) {
    const { value, failure } = await attempt(() => getResource(server, url));
    if (value) return value;
    if (!failure.retryAt || failure.retryAt > givesUpAt) throw new Failed(failure);
    while (Date.now() < failure.retryAt) {
      await sleep(SECOND / 4);
      await server.turn.step();
    }
  }
}

/** Gives each page, with the time at which its last object was added. */
async function* fetchPages(server: ListServer, addedAfter?: string) {
  const seen = new Set<number | string>();
  let url = objectsUrl(server.address, { added_after: addedAfter });
  for (let page = 0; page < MOST_PAGES; page++) {
    const { resource, reply } = await (page ? getLaterPage : getResource)(server, url);
    const { more, next } = resource;
    const objects = [resource.objects].flat().filter(isObject);
    // OpenCTI sends "undefined" if it has no such time.
    const addedLast = reply.headers.get('x-taxii-date-added-last')?.match(/^\d{4}-.*/)?.[0];
    yield { objects, addedLast, sample: reply.sample };
    if (more !== true) return;
    // `next` goes with the original query. A server that has none is asked for what was added after this page.
    const query = next ? { added_after: addedAfter, next: String(next) } : { added_after: addedLast };
    url = objectsUrl(server.address, query);
    // A server may give one token for all pages, and a page may be empty because of a filter.
    const marks = objects.length ? objects.map(({ id, modified }) => fingerprint(`${id} ${modified}`)) : [url];
    if (marks.every((mark) => seen.has(mark)) || !(next || addedLast))
      fail('damaged', 'the server announces more objects, but gives no way to the next page');
    for (const mark of marks) seen.add(mark);
  }
  fail('too-large', 'The collection', MOST_PAGES, 'pages');
}

const modifiedAt = ({ modified }: Resource) => parseTime(String(modified)) ?? 0;

/** A revocation is final. */
function replaces(version: Resource, other: Resource) {
  if (other.revoked === true) return false;
  return version.revoked === true || modifiedAt(version) >= modifiedAt(other);
}

/** Keeps the latest version of each object that the reader uses, as one bundle. */
export async function downloadCollection(server: ListServer, stored?: Edition): Promise<Download> {
  const { taxii } = stored ?? {};
  const base = taxii?.addedAfter && isRecent(taxii.readWholeAt, Date.now() - READ_WHOLE_EVERY) ? taxii : undefined;
  const byId = new Map<unknown, Resource>();
  let characters = 0;

  function keep(object: Resource) {
    const kept = partsRead(object);
    const other = byId.get(object.id);
    if (!kept || (other && !replaces(kept, other))) return;
    characters += JSON.stringify(kept).length - (other ? JSON.stringify(other).length : 0);
    checkSize('The collection', characters);
    byId.set(object.id, kept);
  }

  for (const object of base ? JSON.parse(await base.objects.text()).objects : []) keep(object);
  let addedAfter = base?.addedAfter;
  let sample = false;
  for await (const page of fetchPages(server, addedAfter)) {
    for (const object of page.objects) keep(object);
    if (page.objects.length) addedAfter = page.addedLast ?? addedAfter;
    sample = page.sample;
    await server.turn.step({ records: byId.size, totalBytes: undefined });
  }
  const file = new Blob([JSON.stringify({ type: 'bundle', objects: [...byId.values()] })]);
  const edition = {
    checkedAt: Date.now(),
    taxii: { objects: file, addedAfter, readWholeAt: base?.readWholeAt ?? Date.now() },
  };
  return { file, edition, sample, isUpdate: Boolean(base) };
}
