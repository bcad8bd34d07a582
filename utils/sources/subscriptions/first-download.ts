// The worker's part of subscribing: finds out what is at an address, and hands it to the preview.

import { attempt, Failed } from '../../base/attempt';
import { type Failure, fail } from '../../base/failure';
import { inTurn } from '../sync/turns';
import type { Download } from './edition';
import { ANY_LIST, readDownload } from './file';
import { secretInMemory } from './secrets';
import { ListServer } from './server';
import type { Subscription } from './subscription';
import { downloadCollection } from './taxii';
import { type Collection, discoverCollections, isTaxiiResource } from './taxii-discovery';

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
