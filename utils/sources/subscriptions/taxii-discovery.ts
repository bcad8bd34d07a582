// From any address of a TAXII 2.1 server to its collections (OASIS, sections 4.1, 4.2 and 5.1).

import * as z from 'zod/mini';
import { attempt } from '../../base/attempt';
import { Failed, fail } from '../../base/failure';
import { isObject, tryJson } from '../../base/json';
import { flag, rows, text, texts } from '../../formats/fields';
import type { ListServer } from './server';
import { isListAddress } from './subscription';
import { getResource } from './taxii';

export interface Collection {
  title: string;
  description?: string;
  address: string;
  /** It is an API root, whose collections have not been asked for. */
  isRoot?: boolean;
}

/** Each API root costs a request, and MITRE's server, which has 44, allows 50 in ten minutes. */
const MOST_ROOTS_ASKED = 5;
const LARGEST_DISCOVERY = 1e6;

const collection = z.object({ id: text, title: text, description: text, can_read: flag });
const resourceSchema = z.extend(collection, {
  api_roots: texts,
  default: text,
  versions: texts,
  collections: rows(collection),
});

const within = (folder: string, path: string) => {
  const { origin, pathname } = new URL(folder);
  return `${origin}${pathname.replace(/\/?$/, '/')}${path}/`;
};

const isCollectionAddress = (address: string) =>
  /\/collections\/[^/]+(?:\/objects)?\/?$/.test(new URL(address).pathname);

/** For a server that does not name TAXII's media type. Read as a file, a collection would end at its first page. */
export async function isTaxiiResource(address: string, file: Blob) {
  const isCollection = isCollectionAddress(address);
  if (!isCollection && file.size > LARGEST_DISCOVERY) return false;
  const json = tryJson(await file.text());
  if (!isObject(json)) return false;
  if (isCollection) return 'can_read' in json || 'more' in json;
  const { api_roots, versions, collections } = resourceSchema.parse(json);
  const isRoot = versions.some((version) => version.includes('taxii'));
  return api_roots.length > 0 || isRoot || collections.some(({ can_read }) => can_read !== undefined);
}

/** An account may have only some of the roots, so one that refuses is passed over. */
async function collectionsOfRoots(server: ListServer, roots: string[]) {
  const outcomes = [];
  for (const root of roots)
    outcomes.push(await attempt(() => collectionsListedAt(server, within(root, 'collections'))));
  const cause = outcomes.find(({ failure }) => failure)?.failure;
  const found = outcomes.flatMap(({ value }) => value ?? []);
  if (cause && !found.length) throw new Failed(cause);
  return found;
}

const readable = (address: string, all: z.infer<typeof collection>[]): Collection[] =>
  all.flatMap(({ id, title, description, can_read }) =>
    id && can_read !== false
      ? { title: title ?? id, description, address: within(address, encodeURIComponent(id)) }
      : [],
  );

async function collectionsListedAt(server: ListServer, address: string) {
  return readable(address, resourceSchema.parse((await getResource(server, address)).resource).collections);
}

async function collectionsIn(server: ListServer): Promise<Collection[]> {
  const { address } = server;
  const { resource } = await getResource(server, address);
  const { title, api_roots, default: usual, versions, collections } = resourceSchema.parse(resource);
  if (isCollectionAddress(address)) return [{ title: title ?? new URL(address).hostname, address }];
  if (versions.length) return collectionsListedAt(server, within(address, 'collections'));
  // A root may be given relative to the server.
  const given = usual && api_roots.includes(usual) ? [usual, ...api_roots] : api_roots;
  const roots = [...new Set(given)].map((root) => URL.parse(root, address)?.href ?? '').filter(isListAddress);
  if (roots.length > MOST_ROOTS_ASKED)
    return roots.map((root) => ({ title: new URL(root).pathname, address: root, isRoot: true }));
  return roots.length ? collectionsOfRoots(server, roots) : readable(address, collections);
}

/** The address may be that of the discovery, of an API root, of its collections or of one collection. */
export async function discoverCollections(server: ListServer): Promise<Collection[]> {
  const found = await collectionsIn(server);
  return found.length ? found : fail('needs-attention', 'This TAXII server has no collection that you may read.');
}
