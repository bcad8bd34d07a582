// Taking in a case file that has been read: first what it would change, and then all of that or nothing.

import type { VerdictKind } from '../../formats/verdict';
import { mayMute, withStanding } from '../../matching/records/judge';
import { withSent } from '../../matching/records/merge';
import { besideOwn, isLive, mergeStatements, textOfNotes } from '../../matching/records/statements';
import {
  findAuthor,
  loadRecords,
  RECORD_STORES,
  type RecordEdit,
  standingIn,
  type ValueRecord,
  writeRecords,
} from '../../matching/records/store';
import { noteArrivals } from '../../matching/seen';
import { strictestTlp } from '../../platform/settings/schema';
import { transact } from '../../platform/storage/store';
import { keyOfAnswer } from '../../providers/replies';
import { tlpOfEvidence } from '../evidence';
import { CASE_STORES, caseChanges, caseStore, loadCaseAnswers, loadCaseValues } from '../store';
import { mergeCase } from '../whole';
import type { ReadCase } from './read-case';
import { recordsToTake } from './wider';

export interface SentVerdict {
  value: string;
  kind: VerdictKind;
  name?: string;
}

/** Gives the records to take in, and the function that says what becomes of one, beside the one that is here. */
async function openWeighing(read: ReadCase) {
  const { records, covering } = await recordsToTake(read);
  const canMute = await mayMute();
  const { whole } = read;
  const notes = besideOwn((await caseStore.get(whole.id))?.notes ?? [], whole.notes);
  function weigh(present: ValueRecord, sent: ValueRecord) {
    const { merged, offered } = withSent(present, {
      value: sent.value,
      verdicts: besideOwn(present.verdicts, sent.verdicts),
      notes: besideOwn(present.notes, sent.notes),
    });
    const own = standingIn(merged)?.kind ?? covering.get(sent.value)?.kind;
    const isBarred = offered?.kind === 'benign' && !canMute;
    return { merged, offered, own, isBarred, isFresh: Boolean(offered && !offered.isOverruled && !own && !isBarred) };
  }
  return { whole: { ...whole, notes }, records, weigh };
}

async function previewRecords({ records, weigh }: Awaited<ReturnType<typeof openWeighing>>) {
  const stored = await loadRecords(records.map(({ value }) => value));
  const verdicts = {
    /** On values that have none here. */
    fresh: [] as SentVerdict[],
    /** The one that stands here, and stays, is another. */
    differing: [] as (SentVerdict & { own: VerdictKind })[],
    /** Benign, while a policy decides what is. */
    barred: [] as SentVerdict[],
    /** Taken from an earlier file, and since taken back or changed by their authors. */
    withdrawn: [] as SentVerdict[],
  };
  const notes = records.map((sent, at) => {
    const { value } = sent;
    const present = stored[at] ?? { value, verdicts: [], notes: [] };
    const { merged, offered, own, isBarred, isFresh } = weigh(present, sent);
    const [kind, stood] = [offered?.kind, standingIn(present)?.kind];
    if (kind && isFresh) verdicts.fresh.push({ value, kind, name: offered?.name });
    else if (kind && own && own !== kind) verdicts.differing.push({ value, kind, name: offered?.name, own });
    else if (kind && isBarred && !own) verdicts.barred.push({ value, kind });
    if (stood && !standingIn(merged)) verdicts.withdrawn.push({ value, kind: stood });
    return { present: present.notes, sent: sent.notes, merged: merged.notes };
  });
  return { verdicts, notes };
}

export async function previewCaseFile(read: ReadCase) {
  const weighing = await openWeighing(read);
  const { whole } = weighing;
  const [present, values, answers, { verdicts, notes }] = await Promise.all([
    caseStore.get(whole.id),
    loadCaseValues(whole.id),
    loadCaseAnswers(whole.id),
    previewRecords(weighing),
  ]);
  const known = new Set(values.map(({ indicator }) => indicator.value));
  const fetchedAt = new Map(answers.map((answer) => [String(keyOfAnswer('', answer)), answer.at]));
  const caseNotes = present?.notes ?? [];
  const onCase = { present: caseNotes, sent: whole.notes, merged: mergeStatements(caseNotes, whole.notes) };
  const noted = [onCase, ...notes].filter(({ sent }) => sent.some(isLive));
  const results = whole.evidence.map(({ latest }) => latest);
  const tally = <T>(all: T[], isNew: (item: T) => boolean) => ({ all: all.length, fresh: all.filter(isNew).length });
  return {
    /** The name that the user has the same case under. */
    addsTo: present?.name,
    values: tally(whole.values, ({ indicator }) => !known.has(indicator.value)),
    results: tally(results, (reply) => reply.at > (fetchedAt.get(String(keyOfAnswer('', reply))) ?? 0)),
    notes: tally(noted, (each) => textOfNotes(each.merged) !== textOfNotes(each.present)),
    verdicts,
    tlp: strictestTlp(whole.evidence.map(tlpOfEvidence)),
  };
}

export type CaseFilePreview = Awaited<ReturnType<typeof previewCaseFile>>;

/** The verdicts that stand here stay. One from the file that is not taken is kept beside them, with no effect. */
export async function openCaseFile(read: ReadCase, { takeVerdicts = true } = {}) {
  const { whole, records, weigh } = await openWeighing(read);
  const taking = (sent: ValueRecord): RecordEdit => [
    sent.value,
    (present) => {
      const { merged, offered, isFresh } = weigh(present, sent);
      return isFresh && takeVerdicts ? withStanding(merged, offered?.id) : merged;
    },
  ];
  const { announce } = await transact([...CASE_STORES, ...RECORD_STORES], async (transaction) => {
    const { saved } = read;
    const opened = saved && saved.by !== (await findAuthor(transaction)) ? [saved] : undefined;
    await mergeCase({ ...whole, opened }, transaction);
    await noteArrivals(
      [...whole.values.map(({ indicator }) => indicator), ...records].map(({ value }) => value),
      transaction,
    );
    return writeRecords(records.map(taking), transaction);
  });
  await Promise.all([announce(), caseChanges.announce()]);
}
