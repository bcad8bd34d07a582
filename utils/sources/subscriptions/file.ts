// Downloading what is at a subscription's address: for a refresh, and for the preview before the first.

import { attempt } from '../../base/attempt';
import { Failed, type Failure, fail } from '../../base/failure';
import { isPartOfWebPage } from '../../formats/file';
import type { HttpReply } from '../../platform/http/request';
import { STIX_FORMAT } from '../lists/formats/stix';
import { inTurn } from '../sync/turns';
import type { Download, Edition } from './edition';
import { secretInMemory } from './secrets';
import { ListServer } from './server';
import type { Subscription } from './subscription';
import { downloadCollection } from './taxii';
import { type Collection, discoverCollections, isTaxiiResource } from './taxii-discovery';

/** MISP answers with a page unless it is asked for JSON. */
const ANY_LIST = 'application/json, */*;q=0.8';

async function readDownload(server: ListServer, reply: HttpReply): Promise<Download> {
  const [etag, lastModified] = ['etag', 'last-modified'].map((name) => reply.headers.get(name) ?? undefined);
  const file = await server.readBody(reply);
  if (isPartOfWebPage(await file.slice(0, 1000).text())) fail('web-page');
  return { file, sample: reply.sample, edition: { checkedAt: Date.now(), etag, lastModified } };
}

/** An indicator expires with no change to its file, so then the file has to be read again. */
function mayHaveExpired({ firstExpiry }: Edition, { choices }: Subscription) {
  if (firstExpiry === undefined) return choices?.format?.includes(STIX_FORMAT) ?? false;
  return firstExpiry !== null && firstExpiry < Date.now();
}

/** Asks with no condition, so that the server sends the file even if it is still the edition that is stored. */
async function downloadFileAgain(server: ListServer, stored: Edition): Promise<Download> {
  const download = await readDownload(server, await server.get(server.address, ANY_LIST));
  const { etag, lastModified } = download.edition;
  const isSame = Boolean(etag || lastModified) && etag === stored.etag && lastModified === stored.lastModified;
  return { ...download, isUpdate: isSame };
}

/** Gives nothing if the server says that `stored` is still its latest edition. */
export async function downloadLatest(server: ListServer, subscription: Subscription, stored?: Edition) {
  if (subscription.isTaxii) return downloadCollection(server, stored);
  if (stored && mayHaveExpired(stored, subscription)) return downloadFileAgain(server, stored);
  const { etag, lastModified } = stored ?? {};
  const conditions = {
    ...(etag && { 'if-none-match': etag }),
    ...(lastModified && { 'if-modified-since': lastModified }),
  };
  const reply = await server.get(server.address, ANY_LIST, etag || lastModified ? conditions : undefined);
  return reply.status === 304 ? undefined : readDownload(server, reply);
}

// The worker's part of subscribing: finds out what is at an address, and hands it to the preview.

export type Found = Download | { collections: Collection[] };

/** What TAXII servers answer to a request that does not name their media type. */
const mayBeTaxii = ({ status }: Failure) => status === 400 || status === 406 || status === 415;

async function find(server: ListServer, { isTaxii }: Subscription): Promise<Found> {
  if (isTaxii) return downloadCollection(server);
  const { value: reply, failure } = await attempt(() => server.get(server.address, ANY_LIST));
  if (failure && !mayBeTaxii(failure)) throw new Failed(failure);
  const type = reply?.headers.get('content-type') ?? '';
  if (type.includes('vnd.oasis.')) fail('needs-attention', 'This is a TAXII 2.0 server. Spoor reads TAXII 2.1.');
  const download = reply && !type.includes('taxii+json') ? await readDownload(server, reply) : undefined;
  if (download && !(await isTaxiiResource(server.address, download.file))) return download;
  return { collections: await discoverCollections(server) };
}

/** `name` is that of the turn, of the secret in memory, and of the channel on which the result is posted. */
export async function downloadForPreview(name: string, subscription: Subscription) {
  const secret = await secretInMemory(name).get();
  await secretInMemory(name).clear();
  const found = await inTurn(name, async (turn) => {
    await turn.step();
    return find(new ListServer(subscription, secret, turn), subscription);
  });
  const channel = new BroadcastChannel(name);
  channel.postMessage(found);
  channel.close();
}
