// The service's operations.
import { fail } from '../failure';
import type { Indicator } from '../indicators/indicator';
import { withholder } from '../settings/never-send';
import type { Settings } from '../settings/schema';
import { SECOND } from '../time';
import { parseReply } from './fields';
import { type Reply, request } from './request';
import { type StatsRange, statsQuery, statsSchema } from './stats';

const LARGEST_REPLY_MB = 32;
const PATIENCE = 15 * SECOND;

/** The service may have to build the file first. */
const FEED_PATIENCE = 45 * SECOND;

async function textOf({ body, length = 0 }: Reply): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (Math.max(bytes, length) > LARGEST_REPLY_MB * 1e6) fail('too-large', 'The reply', LARGEST_REPLY_MB, 'MB');
    chunks.push(chunk);
  }
  return new Blob(chunks as BlobPart[]).text();
}

export async function fetchStats(service: Settings, range: StatsRange) {
  const path = `/v1/attackcapture/listing/stats?${statsQuery(range)}`;
  const reply = await request({ service, path, patience: PATIENCE });
  if (reply.missing) fail('not-found');
  return { stats: statsSchema.parse(parseReply(await textOf(reply), statsSchema.wireNames)), sample: reply.sample };
}

/** The reply as it was sent, or no text if the service has no data on the host. */
export async function fetchEnrichment(service: Settings, host: Indicator) {
  const reason = withholder(service)(host);
  if (reason) fail('withheld', reason);
  // A canonical host is safe in a path as it stands.
  const path = `/v1/enrich/${host.type === 'domain' ? 'domain' : 'ip'}/${host.value}`;
  const reply = await request({ service, path, patience: PATIENCE });
  return { raw: reply.missing ? undefined : await textOf(reply), sample: reply.sample };
}

export async function fetchFeed(service: Settings, signal: AbortSignal): Promise<Reply> {
  const query = new URLSearchParams({ days: String(service.feedDays) });
  if (service.publicationDomain) query.set('publication_domain', service.publicationDomain);
  const keyHint = 'For the feed, the key\'s access setting must also be "allow all".';
  const path = `/v1/feeds/ioc-hunter?${query}`;
  const reply = await request({ service, path, patience: FEED_PATIENCE, keyHint, signal });
  return reply.missing ? fail('not-found') : reply;
}
