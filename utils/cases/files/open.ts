// Taking in a case file that has been read: first what it would change, and then all of that or nothing.

import { groupBy } from '../../base/maps';
import { isOwnVerdict, type VerdictKind } from '../../formats/verdict';
import { meantValue, recordKey } from '../../indicators/record-key';
import { assessAll } from '../../matching/candidates';
import { matching } from '../../matching/matcher';
import { mayMute, withStanding } from '../../matching/records/judge';
import { withSent } from '../../matching/records/merge';
import { isLive, mergeStatements, type Note, textOfNotes } from '../../matching/records/statements';
import {
  indicatorOfRecord,
  loadRecords,
  RECORD_STORES,
  type RecordEdit,
  standingIn,
  type ValueRecord,
  writeRecords,
} from '../../matching/records/store';
import { transact } from '../../platform/storage/store';
import { keyOfAnswer } from '../../providers/replies';
import { announceCases, CASE_STORES, caseStore, loadCaseAnswers, loadCaseValues } from '../store';
import { mergeCase } from '../whole';
import type { ReadCase } from './read-case';

export interface SentVerdict {
  value: string;
  kind: VerdictKind;
}

/** A file's records, each value once, without what the user said of a wider value and the file only echoes. */
async function recordsToTake({ records }: ReadCase): Promise<ValueRecord[]> {
  const wider = [
    ...new Set(
      records.flatMap(({ verdicts, notes }) => [...verdicts, ...notes].flatMap(({ givenOn }) => givenOn ?? [])),
    ),
  ];
  const said = (await loadRecords(wider)).map((record) => [...(record?.verdicts ?? []), ...(record?.notes ?? [])]);
  const idsOn = new Map(wider.map((value, at) => [value, new Set(said[at]?.map(({ id }) => id))]));
  const isNews = ({ id, givenOn = '' }: Note) => !idsOn.get(givenOn)?.has(id);
  return [...groupBy(records, ({ value }) => recordKey(value)).values()].map((same) => ({
    value: meantValue((same[0] as ValueRecord).value),
    verdicts: mergeStatements([], same.flatMap(({ verdicts }) => verdicts).filter(isNews)),
    notes: mergeStatements([], same.flatMap(({ notes }) => notes).filter(isNews)),
  }));
}

/** Gives the function that says what becomes of a record of the file, beside the one that is here. */
async function openWeighing(records: ValueRecord[]) {
  const indicators = records.map(({ value }) => indicatorOfRecord(value));
  const assessed = await matching((matcher) => assessAll(matcher, indicators));
  const covering = new Map(records.map(({ value }, at) => [value, assessed[at]?.verdict]));
  const canMute = await mayMute();
  return (present: ValueRecord, sent: ValueRecord) => {
    const { merged, offered } = withSent(present, sent);
    const wider = covering.get(sent.value);
    const own = standingIn(merged)?.kind ?? (wider && !isOwnVerdict(wider) ? wider.kind : undefined);
    const isBarred = offered?.kind === 'benign' && !canMute;
    return { merged, offered, own, isBarred, isFresh: Boolean(offered && !own && !isBarred) };
  };
}

async function previewRecords(read: ReadCase) {
  const records = await recordsToTake(read);
  const [weigh, stored] = await Promise.all([openWeighing(records), loadRecords(records.map(({ value }) => value))]);
  const verdicts = {
    /** On values that have none here. */
    fresh: [] as SentVerdict[],
    /** The one that stands here, and stays, is another. */
    differing: [] as (SentVerdict & { own: VerdictKind })[],
    /** Benign, while a policy sets the mute list. */
    barred: [] as SentVerdict[],
    /** Taken from an earlier file, and since taken back by their authors. */
    withdrawn: [] as SentVerdict[],
  };
  const notes = records.map((sent, at) => {
    const { value } = sent;
    const present = stored[at] ?? { value, verdicts: [], notes: [] };
    const { merged, offered, own, isBarred, isFresh } = weigh(present, sent);
    const [kind, stood] = [offered?.kind, standingIn(present)?.kind];
    if (kind && isFresh) verdicts.fresh.push({ value, kind });
    else if (kind && own && own !== kind) verdicts.differing.push({ value, kind, own });
    else if (kind && isBarred && !own) verdicts.barred.push({ value, kind });
    if (stood && !isFresh && !standingIn(merged)) verdicts.withdrawn.push({ value, kind: stood });
    return { present: present.notes, sent: sent.notes };
  });
  return { verdicts, notes };
}

export async function previewCaseFile(read: ReadCase) {
  const { whole } = read;
  const [present, values, answers, { verdicts, notes }] = await Promise.all([
    caseStore.get(whole.id),
    loadCaseValues(whole.id),
    loadCaseAnswers(whole.id),
    previewRecords(read),
  ]);
  const known = new Set(values.map(({ indicator }) => indicator.value));
  const fetchedAt = new Map(answers.map((answer) => [String(keyOfAnswer('', answer)), answer.at]));
  const noted = [{ present: present?.notes ?? [], sent: whole.notes }, ...notes].filter(({ sent }) =>
    sent.some(isLive),
  );
  const results = whole.evidence.map(({ latest }) => latest);
  const tally = <T>(all: T[], isNew: (item: T) => boolean) => ({ all: all.length, fresh: all.filter(isNew).length });
  return {
    /** The name that the user has the same case under. */
    addsTo: present?.name,
    values: tally(whole.values, ({ indicator }) => !known.has(indicator.value)),
    results: tally(results, (reply) => reply.at > (fetchedAt.get(String(keyOfAnswer('', reply))) ?? 0)),
    notes: tally(noted, (each) => textOfNotes(mergeStatements(each.present, each.sent)) !== textOfNotes(each.present)),
    verdicts,
  };
}

export type CaseFilePreview = Awaited<ReturnType<typeof previewCaseFile>>;

/** The verdicts that stand here stay. One from the file that is not taken is kept beside them, with no effect. */
export async function openCaseFile(read: ReadCase, { takeVerdicts = true } = {}) {
  const records = await recordsToTake(read);
  const weigh = await openWeighing(records);
  const taking = (sent: ValueRecord): RecordEdit => [
    sent.value,
    (present) => {
      const { merged, offered, isFresh } = weigh(present, sent);
      return isFresh && takeVerdicts ? withStanding(merged, offered?.id) : merged;
    },
  ];
  const { announce } = await transact([...CASE_STORES, ...RECORD_STORES], async (transaction) => {
    await mergeCase(read.whole, transaction);
    return writeRecords(records.map(taking), transaction);
  });
  await Promise.all([announce(), announceCases([read.whole.id])]);
}
