// The service's operations.

import { fail } from '../base/failure';
import { SECOND } from '../base/time';
import type { Indicator } from '../indicators/indicator';
import type { Call } from '../platform/http/request';
import { replyText, request } from '../platform/http/request';
import { withholder } from '../platform/settings/never-send';
import type { Settings } from '../platform/settings/schema';
import { originOf } from '../platform/settings/schema';
import { settingsForSending } from '../platform/settings/store';
import { loadKey } from './key';
import { enrichmentPath, feedPath, KEY_HEADER, statsPath } from './paths';
import type { StatsRange } from './stats';
import { checkRange } from './stats';
import { readStats } from './stats-reply';

const LARGEST_REPLY_MB = 32;
const LONGEST_SILENCE = 15 * SECOND;

/** A host on shared hosting has tens of thousands of rows to gather. */
const LONGEST_ENRICHMENT_SILENCE = 60 * SECOND;

/** The service may have to build the file first. */
const LONGEST_FEED_SILENCE = 45 * SECOND;

const NEWER_API = 'A key that starts with ak_ may belong to the newer API, which is not this one.';

/**
 * `pathBy` gives the path that some settings lead to. Those of `service` may be outdated by the time of sending, as
 * when the first policy arrives in between, and then nothing is sent.
 */
async function get(service: Settings, pathBy: (settings: Settings) => string, more: Partial<Call> = {}) {
  const load = async () => (await loadKey(originOf(service)))?.key ?? fail('no-key');
  const isForNewerApi = (await load()).startsWith('ak_');
  const urlBy = (settings: Settings) => settings.serviceAddress + pathBy(settings);
  const url = urlBy(await settingsForSending(more.signal));
  if (url !== urlBy(service)) fail('withheld', 'The settings changed after this was asked for, so nothing was sent.');
  return request({
    url,
    accept: 'application/json',
    secret: { header: KEY_HEADER, load },
    longestSilence: LONGEST_SILENCE,
    ...more,
    refusalHints: [...(isForNewerApi ? [NEWER_API] : []), ...(more.refusalHints ?? [])],
  });
}

export async function fetchStats(service: Settings, range: StatsRange) {
  const path = statsPath(checkRange(range));
  const reply = await get(service, () => path);
  if (reply.missing) fail('not-found');
  return { ...readStats(await replyText(reply, LARGEST_REPLY_MB)), sample: reply.sample };
}

/** The reply as it was sent, or no text if the service has no data on the host. */
export async function fetchEnrichment(service: Settings, host: Indicator, signal?: AbortSignal) {
  function pathBy(settings: Settings) {
    const reason = withholder(settings)(host);
    return reason ? fail('withheld', reason) : enrichmentPath(host);
  }
  const reply = await get(service, pathBy, { longestSilence: LONGEST_ENRICHMENT_SILENCE, signal });
  return { raw: reply.missing ? undefined : await replyText(reply, LARGEST_REPLY_MB), sample: reply.sample };
}

export async function fetchFeed(service: Settings, signal: AbortSignal) {
  const reply = await get(service, ({ feedDays, publicationDomain }) => feedPath(feedDays, publicationDomain), {
    longestSilence: LONGEST_FEED_SILENCE,
    refusalHints: ['For the feed, the key\'s access setting must also be "allow all".'],
    signal,
  });
  return reply.missing ? fail('not-found') : reply;
}
