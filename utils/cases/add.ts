// Adding values to a case, each with a copy of what is stored on it now.

import { fail } from '../base/failure';
import { inParts, mapInBatches } from '../base/slices';
import { counted } from '../base/wording';
import { ifCurrent } from '../evidence/lookups/history';
import { withHost } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { listedAs, listingsFor, type MatchedListing } from '../matching/matched-listings';
import { type Matcher, matching } from '../matching/matcher';
import { textOfNotes } from '../matching/records/statements';
import { storeAsSeen } from '../matching/seen';
import { type Place, placeWithoutSecrets } from '../platform/secrets/place';
import { originOf, type Settings } from '../platform/settings/schema';
import { type Transaction, under } from '../platform/storage/store';
import { type AnswerKey, answerStore, keyOfAnswer, loadReply } from '../providers/replies';
import { isPrivateList } from '../sources/source';
import { checkedName } from './edit';
import { type Evidence, loadEvidence, mergeEvidence } from './evidence';
import {
  addingsOf,
  answerKeysOf,
  CASE_LIMITS,
  type Case,
  type CaseValue,
  caseStore,
  caseValueStore,
  changeCase,
  changeMails,
  isOtherKind,
  type KeptListing,
  putValue,
  recount,
  settleKind,
} from './store';
import { takeOut } from './whole';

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

/** What the user has before them: the evidence of the case that they add from, and where it has none, the cache's. */
async function findEvidence(
  [, ...question]: AnswerKey,
  settings: Settings,
  fromCase: string | undefined,
  transaction: Transaction,
): Promise<Evidence | undefined> {
  const kept = fromCase && (await loadEvidence([fromCase, ...question], transaction));
  if (kept) return kept;
  const latest = ifCurrent(await loadReply([originOf(settings), ...question], transaction), settings);
  return latest && { latest };
}

/** An answer that the case has already stays as it is. */
async function copyEvidence(
  caseId: string,
  values: CaseValue[],
  find: (key: AnswerKey) => Promise<Evidence | undefined>,
  transaction: Transaction,
) {
  const present = await answerStore.getAll(under(caseId), transaction);
  const presentKeys = new Set(present.map((answer) => String(keyOfAnswer(caseId, answer))));
  const lacking = answerKeysOf(caseId, values).filter((key) => !presentKeys.has(String(key)));
  let { sample } = (await caseStore.get(caseId, transaction)) as Case;
  for (const keys of inParts(lacking)) {
    const copied: Evidence[] = [];
    for (const evidence of await Promise.all(keys.map(find))) {
      // The sandbox's service may be in use beside real registries, whose records are then no reason to refuse the value.
      if (!evidence || (!evidence.latest.traits && isOtherKind({ sample }, evidence.latest.sample))) continue;
      if (evidence.latest.sample !== sample) await settleKind(caseId, evidence.latest.sample, transaction);
      sample = evidence.latest.sample;
      copied.push(evidence);
    }
    await Promise.all(copied.map((each) => mergeEvidence(caseId, each, transaction)));
  }
}

/** Gives whether it is new to the case. A value that is there gains only the place. */
async function addValue(caseId: string, value: CaseValue, adding: string, transaction: Transaction) {
  const before = await caseValueStore.get([caseId, value.indicator.value], transaction);
  await putValue(caseId, before ?? value, { ...(before && addingsOf(before)), [adding]: value.foundIn }, transaction);
  return !before;
}

/** `fresh` are the values that the adding brought, and `present` those that the case had before the Undo. */
function describeLeftAlone(fresh: string[], present: CaseValue[], removed: CaseValue[]) {
  const countIn = (some: CaseValue[]) => {
    const values = new Set(some.map(({ indicator }) => indicator.value));
    return fresh.filter((value) => values.has(value)).length;
  };
  const [staying, missing] = [countIn(present) - countIn(removed), fresh.length - countIn(present)];
  if (staying) return { leftAlone: `Not undone: ${counted(staying, 'value')} added again` };
  if (missing) return { leftAlone: `Already removed: ${counted(missing, 'value')}` };
}

/** Other addings keep their values and their places. A case that this leaves empty goes too, if it was `made` for it. */
const takeBack = (made: Case | undefined, caseId: string, adding: string, fresh: string[], freshMails: string[]) =>
  changeCase(async (transaction) => {
    if (!(await caseStore.get(caseId, transaction))) return describeLeftAlone(fresh, [], []);
    const present = await caseValueStore.getAll(under(caseId), transaction);
    for (const value of present) {
      const { [adding]: own, ...others } = addingsOf(value);
      if (own) await putValue(caseId, value, others, transaction);
    }
    const removed = await takeOut(caseId, (value) => Object.keys(addingsOf(value)).length === 0, transaction);
    await changeMails(caseId, [], freshMails, transaction);
    const { size, notes, name, mails } = (await caseStore.get(caseId, transaction)) as Case;
    if (size === 0 && !mails && !textOfNotes(notes) && name === made?.name) await caseStore.delete(caseId, transaction);
    return describeLeftAlone(fresh, present, removed.values);
  });

/** Stores the case too, if it is new. Gives how many values were new to it, and the function that takes them out. */
export async function addToCase(target: Case, indicators: Indicator[], place?: Place, fromCase?: string) {
  const distinct = [...new Map(indicators.map((indicator) => [indicator.value, indicator])).values()];
  if (distinct.length > CASE_LIMITS.values) fail('too-large', 'The case', CASE_LIMITS.values, 'values');
  const { values, settings } = await matching(async (matcher) => ({
    values: await valuesAsNow(matcher, distinct, place),
    settings: matcher.settings,
  }));
  const feed = values.flatMap(({ listings }) => listings).find(({ source }) => source.kind === 'feed')?.source;
  const adding = crypto.randomUUID();
  async function add(transaction: Transaction) {
    const isNew = !(await caseStore.get(target.id, transaction));
    // Only a case that has been stored has a size.
    if (isNew && target.size !== undefined) fail('no-case');
    if (isNew) await caseStore.put(target.id, target, transaction);
    if (feed) await settleKind(target.id, Boolean(feed.sample), transaction);
    const areNew = await Promise.all(
      values.map((value, position) => addValue(target.id, { ...value, position }, adding, transaction)),
    );
    const freshMails = await changeMails(target.id, place?.mails, [], transaction);
    await recount(target.id, Date.now(), transaction);
    await copyEvidence(target.id, values, (key) => findEvidence(key, settings, fromCase, transaction), transaction);
    return { isNew, freshMails, fresh: distinct.filter((_, at) => areNew[at]).map(({ value }) => value) };
  }
  const { isNew, fresh, freshMails } = await storeAsSeen(distinct, () => changeCase(add));
  return {
    added: fresh.length,
    addedMails: freshMails.length,
    undo: () => takeBack(isNew ? target : undefined, target.id, adding, fresh, freshMails),
  };
}
