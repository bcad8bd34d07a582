// A list that is one file at an address.

import { fail } from '../../base/failure';
import { isPartOfWebPage } from '../../formats/file';
import type { HttpReply } from '../../platform/http/request';
import { STIX_FORMAT } from '../lists/formats/stix';
import type { Download, Edition } from './edition';
import type { ListServer } from './server';
import type { Subscription } from './subscription';

/** MISP answers with a page unless it is asked for JSON. */
export const ANY_LIST = 'application/json, */*;q=0.8';

export async function readDownload(server: ListServer, reply: HttpReply): Promise<Download> {
  const [etag, lastModified] = ['etag', 'last-modified'].map((name) => reply.headers.get(name) ?? undefined);
  const file = await server.readBody(reply);
  if (isPartOfWebPage(await file.slice(0, 1000).text())) fail('web-page');
  return { file, sample: reply.sample, edition: { checkedAt: Date.now(), etag, lastModified } };
}

/** An indicator expires with no change to its file, so then the file has to be read again. */
export function mayHaveExpired({ firstExpiry }: Edition, { choices }: Subscription) {
  if (firstExpiry === undefined) return choices?.format?.includes(STIX_FORMAT) ?? false;
  return firstExpiry !== null && firstExpiry < Date.now();
}

/** Asks with no condition, so that the server sends the file even if it is still the edition that is stored. */
export async function downloadFileAgain(server: ListServer, stored: Edition): Promise<Download> {
  const download = await readDownload(server, await server.get(server.address, ANY_LIST));
  const { etag, lastModified } = download.edition;
  const isSame = Boolean(etag || lastModified) && etag === stored.etag && lastModified === stored.lastModified;
  return { ...download, isUpdate: isSame };
}

/** Gives nothing if the server says that `stored` is still its latest edition. */
export async function downloadFile(server: ListServer, stored?: Edition): Promise<Download | undefined> {
  const { etag, lastModified } = stored ?? {};
  const conditions = {
    ...(etag && { 'if-none-match': etag }),
    ...(lastModified && { 'if-modified-since': lastModified }),
  };
  const reply = await server.get(server.address, ANY_LIST, etag || lastModified ? conditions : undefined);
  return reply.status === 304 ? undefined : readDownload(server, reply);
}
