// A lookup in the worker: the cache, then the service, then the history.
import { keptAlive } from '../browser/keep-alive';
import { attempt, type Failure, fail } from '../failure';
import { matching } from '../feed/matcher';
import { type Indicator, isHash } from '../indicators/indicator';
import { joined } from '../maps';
import { STORED_ONLY } from '../route';
import { fetchEnrichment } from '../service/client';
import { type Enrichment, lastSeen, readEnrichment, SECTIONS, type Section } from '../service/enrichment';
import { withholder } from '../settings/never-send';
import { originOf, type Settings } from '../settings/schema';
import { loadSettings } from '../settings/store';
import { differences } from './differences';
import { blankEntry, type Entry, loadReply, remember, type StoredReply, TRAITS_KEPT } from './history';
import { traitsOf } from './traits';

export interface LookupRequest {
  subject: Indicator;
  /** The service that the user meant to ask. */
  origin: string;
  /** A stored reply from this time or later will do. */
  since: number;
  isPrivate: boolean;
}

/** `enrichment` is absent if the service has no data on the host. */
type LookupResult = Omit<StoredReply, 'raw'> & { enrichment?: Enrichment };

/** A failure may come with an older result. A hash has neither, nor has a revisit with nothing stored. */
export interface LookupReply {
  result?: LookupResult;
  failure?: Failure;
}

const enrichmentIn = ({ raw }: Pick<StoredReply, 'raw'>) => (raw === undefined ? undefined : readEnrichment(raw));

function summarise({ at, raw, sample }: StoredReply, enrichment: Enrichment | undefined): Entry['reply'] {
  if (!enrichment) return { at, bytes: 0, sample };
  const counts = Object.fromEntries(SECTIONS.map((section) => [section, enrichment[section].length]));
  const latest = Math.max(...SECTIONS.map((section) => lastSeen(enrichment[section][0] ?? {}) ?? 0));
  return {
    at,
    sample,
    bytes: raw?.length ?? 0,
    lastSeen: latest || undefined,
    counts: counts as Record<Section, number>,
  };
}

async function record({ origin, subject, isPrivate }: LookupRequest, change: Partial<Entry>, reply?: StoredReply) {
  const [assessment] = await matching((matcher) => matcher.assess([{ indicator: subject }]));
  const entry = { ...blankEntry(origin, subject), wasKnown: assessment?.status === 'known', ...change };
  // A result that cannot be stored is still worth showing.
  await attempt(() => remember(entry, reply, isPrivate));
}

const resultOf = ({ raw, ...about }: StoredReply): LookupResult => ({ ...about, enrichment: enrichmentIn({ raw }) });

async function recorded(request: LookupRequest, reply: StoredReply, result: LookupResult, isNew: boolean) {
  const { enrichment } = result;
  const about = { traits: traitsOf(request.subject, enrichment, TRAITS_KEPT), reply: summarise(reply, enrichment) };
  await record(request, about, isNew ? reply : undefined);
  return result;
}

const fetching = joined<LookupResult>();

function fetchResult(settings: Settings, request: LookupRequest, previous?: StoredReply) {
  return fetching(`${request.origin} ${request.subject.value} ${request.isPrivate}`, async () => {
    const reply: StoredReply = {
      ...(await keptAlive(() => fetchEnrichment(settings, request.subject))),
      at: Date.now(),
    };
    // What was seen is evidence, and a 404 is no reason to throw it away.
    if (reply.raw === undefined && previous?.raw !== undefined) fail('no-longer');
    const result = resultOf(reply);
    const changed = { differences: previous && differences(enrichmentIn(previous), result.enrichment, previous.at) };
    return recorded(request, { ...reply, ...changed }, { ...result, ...changed }, true);
  });
}

export async function lookUp(request: LookupRequest): Promise<LookupReply> {
  const { subject, isPrivate } = request;
  const settings = await loadSettings();
  const origin = originOf(settings);
  // Asking one service is not asking the next that the user connects to.
  const since = request.origin === origin ? request.since : STORED_ONLY;
  if (isHash(subject)) {
    if (since !== STORED_ONLY) await record(request, {});
    return {};
  }
  const stored = await loadReply(origin, subject.value, isPrivate);
  const { value, failure } = await attempt(() => {
    const reason = withholder(settings)(subject);
    if (reason) fail('withheld', reason);
    if (since === STORED_ONLY) return;
    return stored && stored.at >= since
      ? recorded(request, stored, resultOf(stored), false)
      : fetchResult(settings, request, stored);
  });
  return { result: value ?? (stored && resultOf(stored)), failure };
}
