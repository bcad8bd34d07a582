// Adding values to a case, each with a copy of what is stored on it now.

import { fail } from '../base/failure';
import { mapInBatches } from '../base/slices';
import type { Case } from '../evidence/lookups/case-evidence';
import { caseHostStore, isOtherKind } from '../evidence/lookups/case-evidence';
import type { HistoryId } from '../evidence/lookups/history';
import { entryStore, replyStore } from '../evidence/lookups/store';
import { withHost } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { listedAs, listingsFor, type MatchedListing } from '../matching/matched-listings';
import { type Matcher, matching } from '../matching/matcher';
import { textOfNotes } from '../matching/records/statements';
import type { Place } from '../platform/secrets/place';
import { placeWithoutSecrets } from '../platform/secrets/place';
import { originOf, type Settings } from '../platform/settings/schema';
import { sessionItem } from '../platform/storage/session';
import { type Transaction, transact, under } from '../platform/storage/store';
import { cacheFor } from '../providers/rdap/cache';
import { questionOn } from '../providers/rdap/question';
import { isPrivateList } from '../sources/source';
import { checkedName } from './edit';
import { changeCase, takeOut } from './remove';
import {
  addingsOf,
  CASE_LIMITS,
  CASE_STORES,
  type CaseValue,
  caseChanges,
  caseStore,
  caseValueStore,
  hostsOf,
  type KeptListing,
  recount,
  withAddings,
} from './store';
import { type HostEvidence, mergeEvidence, readEvidence } from './whole';

/** It is stored by the first `addToCase`. */
export const blankCase = (name: string): Case => ({
  id: crypto.randomUUID(),
  name: checkedName(name),
  notes: [],
  createdAt: Date.now(),
  changedAt: Date.now(),
});

const keptListing = ({ source, ...listing }: MatchedListing): KeptListing => ({
  ...listing,
  source: { kind: source.kind, name: source.name, private: isPrivateList(source), sample: Boolean(source.sample) },
});

function placesOf(place: Place = {}): Place[] {
  const kept = placeWithoutSecrets(place);
  const [title, url] = [kept.title, kept.url].map((text) => text?.slice(0, CASE_LIMITS.place));
  return title || url ? [{ ...(title && { title }), ...(url && { url }) }] : [];
}

function valuesAsNow(matcher: Matcher, indicators: Indicator[], place?: Place): Promise<CaseValue[]> {
  const shared = {
    addedAt: Date.now(),
    foundIn: placesOf(place),
    ...(!matcher.sources.length && { isUnchecked: true }),
  };
  return mapInBatches(indicators, async (batch) => {
    const assessments = await matcher.assess(batch.map(withHost));
    return Promise.all(
      batch.map(async ({ type, value }, at) => {
        const all = listedAs(await listingsFor(assessments[at]?.hits ?? []));
        const listings = all.slice(0, CASE_LIMITS.listings).map(keptListing);
        const unkept = all.length - listings.length;
        return { ...shared, indicator: { type, value }, listings, ...(unkept > 0 && { unkeptListings: unkept }) };
      }),
    );
  });
}

async function withCachedAnswer(host: Indicator, { rdapBootstrapAddress }: Settings): Promise<HostEvidence> {
  const cache = cacheFor({ isOnDisk: true, sessionItem });
  return { host, answer: await cache.answer(new URL(rdapBootstrapAddress).origin, questionOn(host)?.name ?? '') };
}

async function settleKind(caseId: string, sample: boolean, transaction: Transaction) {
  const stored = (await caseStore.get(caseId, transaction)) as Case;
  if (isOtherKind(stored, sample)) fail('other-kind', !sample);
  if (stored.sample === undefined) await caseStore.put(caseId, { ...stored, sample }, transaction);
}

type From = Pick<HistoryId, 'origin' | 'caseId'>;

/** What the user has before them: the evidence of the case that they add from, and where it has none, the history's. */
async function evidenceOnShow(
  { origin, caseId }: From,
  cached: HostEvidence,
  transaction: Transaction,
): Promise<HostEvidence> {
  const { value } = cached.host;
  const kept = caseId && (await caseHostStore.get([caseId, value], transaction));
  const shown = kept ? { ...cached, ...(await readEvidence(caseId, kept, transaction)) } : cached;
  if (shown.reply) return shown;
  const entry = await entryStore.get([origin, value], transaction);
  return { ...shown, entry, reply: entry?.reply && (await replyStore.get([origin, value], transaction)) };
}

/** A host that the case has already keeps its evidence as it is. */
async function copyEvidence(caseId: string, from: From, cached: HostEvidence, transaction: Transaction) {
  if (await caseHostStore.get([caseId, cached.host.value], transaction)) return;
  const { host, entry, reply, firstReply, ...answers } = await evidenceOnShow(from, cached, transaction);
  if (reply) await settleKind(caseId, reply.sample, transaction);
  const { answer } = answers;
  const fits = answer && !isOtherKind((await caseStore.get(caseId, transaction)) as Case, answer.sample);
  await mergeEvidence(caseId, { host, entry, reply, firstReply, ...(fits && answers) }, transaction);
}

/** Gives whether it is new to the case. A value that is there gains only the place. */
async function putValue(caseId: string, value: CaseValue, adding: string, transaction: Transaction) {
  const key: [string, string] = [caseId, value.indicator.value];
  const before = await caseValueStore.get(key, transaction);
  const addings = { ...(before && addingsOf(before)), [adding]: value.foundIn };
  await caseValueStore.put(key, withAddings(before ?? value, addings), transaction);
  return !before;
}

/** Other addings keep their values and their places. A case that this leaves empty goes too, if it was `made` for it. */
async function takeBack(made: Case | undefined, caseId: string, adding: string) {
  await changeCase(caseId, async (transaction) => {
    if (!(await caseStore.get(caseId, transaction))) return;
    for (const value of await caseValueStore.getAll(under(caseId), transaction)) {
      const { [adding]: own, ...others } = addingsOf(value);
      if (own) await caseValueStore.put([caseId, value.indicator.value], withAddings(value, others), transaction);
    }
    await takeOut(caseId, (value) => Object.keys(addingsOf(value)).length === 0, transaction);
    const { size, notes, name } = (await caseStore.get(caseId, transaction)) as Case;
    if (size === 0 && !textOfNotes(notes) && name === made?.name) await caseStore.delete(caseId, transaction);
  });
}

/** Stores the case too, if it is new. Gives how many values were new to it, and the function that takes them out. */
export async function addToCase(target: Case, indicators: Indicator[], place?: Place, fromCase?: string) {
  const distinct = [...new Map(indicators.map((indicator) => [indicator.value, indicator])).values()];
  if (distinct.length > CASE_LIMITS.values) fail('too-large', 'The case', CASE_LIMITS.values, 'values');
  const { values, settings } = await matching(async (matcher) => ({
    values: await valuesAsNow(matcher, distinct, place),
    settings: matcher.settings,
  }));
  const hosts = await Promise.all([...hostsOf(values).values()].map((host) => withCachedAnswer(host, settings)));
  const feed = values.flatMap(({ listings }) => listings).find(({ source }) => source.kind === 'feed')?.source;
  const adding = crypto.randomUUID();
  const { isNew, added } = await transact([...CASE_STORES, entryStore, replyStore], async (transaction) => {
    const isNew = !(await caseStore.get(target.id, transaction));
    // Only a case that has been stored has a size.
    if (isNew && target.size !== undefined) fail('no-case');
    if (isNew) await caseStore.put(target.id, target, transaction);
    if (feed) await settleKind(target.id, Boolean(feed.sample), transaction);
    const areNew = await Promise.all(values.map((value) => putValue(target.id, value, adding, transaction)));
    await recount(target.id, Date.now(), transaction);
    const from = { origin: originOf(settings), caseId: fromCase };
    for (const host of hosts) await copyEvidence(target.id, from, host, transaction);
    return { isNew, added: areNew.filter(Boolean).length };
  });
  await caseChanges.announce(target.id);
  return { added, undo: () => takeBack(isNew ? target : undefined, target.id, adding) };
}
