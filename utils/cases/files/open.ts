// Taking in a case file that has been read: first what it would change, and then all of that or nothing.

import { isOwnVerdict, type Verdict, type VerdictKind } from '../../formats/verdict';
import { assessAll } from '../../matching/candidates';
import { matching } from '../../matching/matcher';
import { mayMute, withStanding } from '../../matching/records/judge';
import { withSent } from '../../matching/records/merge';
import { emptied, isLive, mergeStatements, type Note, textOfNotes } from '../../matching/records/statements';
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

/** What the file's sender once said here of a wider value counts as taken back, unless the file says it again. */
async function withLapsed({ records, saved }: ReadCase): Promise<ValueRecord[]> {
  const stored = await loadRecords(records.map(({ value }) => value));
  const lapsing = (present: Note[] = []) =>
    present.flatMap((each) =>
      saved && each.narrowedBy === saved.by ? { ...emptied(each), revision: saved.at - 1 } : [],
    );
  return records.map(({ value, verdicts, notes }, at) => ({
    value,
    verdicts: mergeStatements(lapsing(stored[at]?.verdicts), verdicts),
    notes: mergeStatements(lapsing(stored[at]?.notes), notes),
  }));
}

const statementsIn = (record?: ValueRecord) => [...(record?.verdicts ?? []), ...(record?.notes ?? [])];

/** By value, the verdict here on a parent, a range or a pattern that covers it. */
async function findWiderVerdicts(records: ValueRecord[]) {
  const indicators = records.map(({ value }) => indicatorOfRecord(value));
  const assessed = await matching((matcher) => assessAll(matcher, indicators));
  const covering = assessed.map(({ verdict }) => (verdict && !isOwnVerdict(verdict) ? verdict : undefined));
  return new Map(records.map(({ value }, at) => [value, covering[at]]));
}

/** Leaves out what is said here of a wider value, and the file only echoes. A verdict may not name that value. */
async function withoutEchoes(records: ValueRecord[], covering: Map<string, Verdict | undefined>) {
  const named = records.flatMap(statementsIn).flatMap(({ givenOn }) => givenOn ?? []);
  const places = [...new Set([...named, ...[...covering.values()].flatMap((verdict) => verdict?.value ?? [])])];
  const stored = await loadRecords(places);
  const idsOn = new Map(places.map((place, at) => [place, new Set(statementsIn(stored[at]).map(({ id }) => id))]));
  const isNews = ({ id, givenOn }: Note, wider = '') => !idsOn.get(givenOn ?? wider)?.has(id);
  return records.map(({ value, verdicts, notes }) => ({
    value,
    verdicts: verdicts.filter((each) => isNews(each, covering.get(value)?.value)),
    notes: notes.filter((each) => isNews(each)),
  }));
}

/** Gives the records to take in, and the function that says what becomes of one, beside the one that is here. */
async function openWeighing(read: ReadCase) {
  const said = read.records.filter((record) => statementsIn(record).length > 0);
  const covering = await findWiderVerdicts(said);
  const news = await withoutEchoes(read.records, covering);
  const records = (await withLapsed({ ...read, records: news })).filter((record) => statementsIn(record).length > 0);
  const canMute = await mayMute();
  function weigh(present: ValueRecord, sent: ValueRecord) {
    const { merged, offered } = withSent(present, sent);
    const own = standingIn(merged)?.kind ?? covering.get(sent.value)?.kind;
    const isBarred = offered?.kind === 'benign' && !canMute;
    return { merged, offered, own, isBarred, isFresh: Boolean(offered && !offered.isOverruled && !own && !isBarred) };
  }
  return { records, weigh };
}

async function previewRecords(read: ReadCase) {
  const { records, weigh } = await openWeighing(read);
  const stored = await loadRecords(records.map(({ value }) => value));
  const verdicts = {
    /** On values that have none here. */
    fresh: [] as SentVerdict[],
    /** The one that stands here, and stays, is another. */
    differing: [] as (SentVerdict & { own: VerdictKind })[],
    /** Benign, while a policy sets the mute list. */
    barred: [] as SentVerdict[],
    /** Taken from an earlier file, and since taken back or changed by their authors. */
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
    if (stood && !standingIn(merged)) verdicts.withdrawn.push({ value, kind: stood });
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
  const { records, weigh } = await openWeighing(read);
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
