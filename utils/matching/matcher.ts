// Gives values their status, from the sources, the muting and the verdicts.

import { inRounds } from '../base/concurrency';
import { type Canonical, subjectOf } from '../indicators/canonical';
import type { Family } from '../indicators/cidr';
import { type Indicator, isHash } from '../indicators/indicator';
import { isPrivateAddress } from '../indicators/private-addresses';
import { isSiteUrl, rangeKeysAround } from '../indicators/record-key';
import { loadPolicy, type Policy } from '../platform/settings/policy';
import { originOf, type Settings } from '../platform/settings/schema';
import { loadSettings } from '../platform/settings/store';
import { GenerationGone } from '../sources/generations/generation-reader';
import { keyOf, ownProbes, parentsOf, relatedProbe } from '../sources/generations/keys';
import { activeSources, holdersOf } from '../sources/load';
import { SAMPLE_LIST, SAMPLE_LISTINGS } from '../sources/sample';
import { isHarmlessList, type List, listsIndicators, type Source } from '../sources/source';
import type { Assessment, Hit } from './assessment';
import { askHarmlessLists } from './harmless-lists';
import { type Muting, mutedByList, muter } from './muting';
import { type StandingVerdicts, standingVerdicts } from './records/said';
import { recordedVerdicts } from './records/store';
import { addVerdict, indexVerdicts, keysOver } from './verdicts';

const prefixesIn = (sources: Source[], family: Family) =>
  [...new Set(sources.flatMap(({ generation }) => generation.prefixes?.[family] ?? []))].sort((a, b) => b - a);

/**
 * For each of the `subjects`, the wider ranges that hold it, the narrowest first. Empty if no source has ranges.
 *
 * A range is in its source's index like any other value, and the source records which prefix lengths it has. Only one
 * range of each length can hold an address. So 192.0.2.77 asks a source that has /26s and /24s for 192.0.2.64/26 and
 * 192.0.2.0/24, however many ranges it lists.
 */
async function rangeHits(allSources: Source[], subjects: Indicator[]): Promise<Hit[][]> {
  const sources = allSources.filter(({ generation }) => generation.prefixes);
  if (!sources.length) return [];
  const prefixes = { ipv4: prefixesIn(sources, 'ipv4'), ipv6: prefixesIn(sources, 'ipv6') };
  const keysBySubject = subjects.map((subject) => rangeKeysAround(subject, prefixes));
  const allKeys: string[] = [];
  for (const keys of keysBySubject) allKeys.push(...keys);
  const holders = await holdersOf(allKeys, sources);
  let keyAt = 0;
  return keysBySubject.map((keys) => {
    const hits: Hit[] = [];
    for (const key of keys) for (const source of holders[keyAt++] ?? []) hits.push({ key, reason: 'range', source });
    return hits;
  });
}

/** The settings that a status or a verdict depends on. */
export const MATCHING_SETTINGS = ['serviceAddress', 'allowlist', 'analystName'] as const;

export interface Matcher {
  settings: Settings;
  /** Those that list indicators, so no harmless list and no list of verdicts. */
  sources: Source[];
  /** Whether any value is Malicious or Suspicious. */
  hasVerdicts: boolean;
  assess(values: Canonical[]): Promise<Assessment[]>;
}

/** Each probe with the muting that would apply to a hit on it, and the muting of the value when nothing else hits. */
function plan(found: Canonical, muted: ReturnType<typeof muter>) {
  const host = subjectOf(found);
  const hostMuting = muted(host);
  const ownMuting = found.host && (muted(found.indicator) ?? (hostMuting?.isTotal ? hostMuting : undefined));
  const muting = ownMuting ?? hostMuting;
  const probes = ownProbes(found).map((probe) => ({ ...probe, muting: ownMuting }));
  const isOnHost = found.host && !isSiteUrl(found.indicator.value);
  probes.push({ key: keyOf({ indicator: host }), reason: isOnHost ? 'host' : 'exact', muting });
  if (host.type === 'domain') {
    for (const key of parentsOf(host.value)) {
      // A muted name never matches its children.
      if (!muted({ type: 'domain', value: key })) probes.push({ key, reason: 'parent', muting });
    }
  }
  if (!isHash(host) && found.indicator.type !== 'email') probes.push({ ...relatedProbe(host), muting });
  // Someone's mailbox at a large provider is not harmless just because the provider is.
  return { probes, muting: found.indicator.type === 'email' && !muting?.entry ? ownMuting : muting };
}

function addBeforeRelated(hits: Hit[], added: Hit[]) {
  hits.splice(hits.findLastIndex(({ reason }) => reason !== 'related') + 1, 0, ...added);
}

/** A Benign verdict is named first, since its entry can be removed on the spot, and then a list that the user chose. */
const mutingToName = (muting?: Muting, list?: List) => (list && !muting?.entry ? mutedByList(list) : muting);

function decideStatus(live: Hit[], silenced: Hit[], muting?: Muting): Assessment {
  if (live[0]) return { status: live[0].reason === 'related' ? 'related' : 'known', hits: live };
  return muting ? { status: 'muted', muting, hits: silenced } : { status: 'unlisted', hits: [] };
}

function matcherFor(settings: Settings, active: Source[], verdicts: StandingVerdicts, policy: Policy): Matcher {
  const sources = active.filter(listsIndicators);
  const harmlessLists = active.filter(isHarmlessList);

  async function verdictsOver(values: Canonical[]) {
    const index = indexVerdicts(verdicts.isEmpty ? [] : await verdicts.at(keysOver(values, verdicts.prefixes)));
    // A policy's entries mute in place of the user's Benign verdicts, and are nobody's verdicts.
    const { allowlist } = policy.values;
    return allowlist ? { ...index, benign: new Map(), mutedEntries: allowlist } : index;
  }

  async function assess(values: Canonical[]): Promise<Assessment[]> {
    const index = await verdictsOver(values);
    const muted = muter(index.mutedEntries);
    const plans = values.map((value) => plan(value, muted));
    const keys: string[] = [];
    for (const { probes } of plans) for (const { key } of probes) keys.push(key);
    const [holders, inRanges, judgeHarmless] = await Promise.all([
      holdersOf(keys, sources),
      rangeHits([...sources, ...harmlessLists], values.map(subjectOf)),
      askHarmlessLists(harmlessLists, values),
    ]);

    let keyAt = 0;
    return plans.map((planned, place) => {
      const ranges = inRanges[place] ?? [];
      const harmless = judgeHarmless?.(values[place] as Canonical, ranges);
      const muting = mutingToName(planned.muting, harmless?.list);
      const live: Hit[] = [];
      const silenced: Hit[] = [];
      for (const probe of planned.probes) {
        const { key, reason } = probe;
        if (SAMPLE_LISTINGS.has(key)) holders[keyAt] = [...(holders[keyAt] ?? []), SAMPLE_LIST];
        for (const source of holders[keyAt++] ?? [])
          (probe.muting || harmless?.silences(probe) ? silenced : live).push({ key, reason, source });
      }
      const listedRanges = ranges.filter(({ source }) => !isHarmlessList(source));
      // Lists of bad ranges often have the private ones too, which says nothing of an address in them.
      if (listedRanges.length && !isPrivateAddress(subjectOf(values[place] as Canonical)))
        addBeforeRelated(muting ? silenced : live, listedRanges);
      return addVerdict(index, values[place] as Canonical, decideStatus(live, silenced, muting), planned.muting?.entry);
    });
  }

  return { settings, sources, hasVerdicts: verdicts.hasAlarms, assess };
}

/** A page's messages and a view's rows come many at once, and share the reading. */
const openMatcher = inRounds(async () => {
  const [settings, policy, recorded] = await Promise.all([loadSettings(), loadPolicy(), recordedVerdicts()]);
  const active = await activeSources(originOf(settings));
  return matcherFor(settings, active, await standingVerdicts(recorded, active, settings.analystName, policy), policy);
});

/** Runs `work` against the sources as they are now, and once more if a sync replaces the feed under it. */
export async function matching<T>(work: (matcher: Matcher) => Promise<T>): Promise<T> {
  const run = () => openMatcher().then(work);
  return run().catch((error) => (error instanceof GenerationGone ? run() : Promise.reject(error)));
}
