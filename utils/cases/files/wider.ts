// A verdict on a parent, a range or a pattern is more than a case is about. So it travels as one on the case's own
// value, with the notes on the wider one, and each file says anew which of those there are.

import { isOwnVerdict, type Verdict } from '../../formats/verdict';
import { plainSpelling, recordKey } from '../../indicators/record-key';
import { assessAll } from '../../matching/candidates';
import { matching } from '../../matching/matcher';
import { withStanding } from '../../matching/records/judge';
import { withSent } from '../../matching/records/merge';
import { emptied, isLive, mergeStatements, type Statement } from '../../matching/records/statements';
import { indicatorOfRecord, loadRecords, standingIn, type ValueRecord } from '../../matching/records/store';
import type { Saved } from '../saved';
import { caseStore, loadCaseValues } from '../store';
import type { ReadCase } from './read-case';

export function withWiderVerdict(own: ValueRecord, wider: ValueRecord, saved: Saved): ValueRecord {
  const narrowed = (said: Statement) => ({
    ...said,
    givenOn: said.givenOn ?? plainSpelling(wider.value),
    narrowedBy: (said.isOwn && said.author) || saved.by,
    narrowedAt: saved.at,
  });
  const standing = wider.verdicts.filter((each) => each === standingIn(wider));
  // The same words on two values may have one id.
  const isOwnToo = ({ id }: Statement) => own.notes.some((note) => note.id === id && !note.givenOn);
  const notes = wider.notes.filter((note) => isLive(note) && !isOwnToo(note));
  const verdicts = mergeStatements(own.verdicts, standing.map(narrowed));
  return withStanding({ ...own, verdicts, notes: mergeStatements(own.notes, notes.map(narrowed)) }, standing[0]?.id);
}

const statementsIn = (record?: ValueRecord): Statement[] => [...(record?.verdicts ?? []), ...(record?.notes ?? [])];
const saysAnything = (record: ValueRecord) => statementsIn(record).length > 0;

/** By value, the wider verdict that applies to it here. */
async function findCovering(records: ValueRecord[]): Promise<Map<string, Verdict>> {
  const indicators = records.map(({ value }) => indicatorOfRecord(value));
  const assessed = await matching((matcher) => assessAll(matcher, indicators));
  return new Map(
    records.flatMap(({ value }, at) => {
      const verdict = assessed[at]?.verdict;
      return verdict && !isOwnVerdict(verdict) ? [[value, verdict]] : [];
    }),
  );
}

const isEchoOf = (here: Statement, sent: Statement) =>
  here.id === sent.id && (here.revision >= sent.revision || (here.kind === sent.kind && here.text === sent.text));

/** Leaves out what is already said here of the wider value. A verdict may not name that value. */
function withoutEchoes(sent: ValueRecord, stored: Map<string, ValueRecord | undefined>, covering = ''): ValueRecord {
  const isNews = (said: Statement, wider = '') =>
    !statementsIn(stored.get(said.givenOn ?? wider)).some((here) => isEchoOf(here, said));
  return {
    value: sent.value,
    verdicts: sent.verdicts.filter((each) => isNews(each, covering)),
    notes: sent.notes.filter((each) => isNews(each)),
  };
}

/** Whether a file that was `saved` so would have this statement, if it still held. */
function outdates(saved: Saved, { narrowedBy, narrowedAt = 0, at }: Statement) {
  if (!narrowedBy || narrowedAt >= saved.at) return false;
  return narrowedBy === saved.by || at <= (saved.formerly?.[narrowedBy] ?? -1);
}

/** Leaves out the wider statements on which a later file was opened here. That file had none of the values that are new. */
async function withoutOutdated({ whole, records }: ReadCase): Promise<ValueRecord[]> {
  const [stored, values] = await Promise.all([caseStore.get(whole.id), loadCaseValues(whole.id)]);
  const fresh = new Set(whole.values.map(({ indicator }) => recordKey(indicator.value)));
  for (const { indicator } of values) fresh.delete(recordKey(indicator.value));
  const holds = (said: Statement) => !stored?.opened?.some((saved) => outdates(saved, said));
  return records.map((sent) =>
    fresh.has(recordKey(sent.value))
      ? sent
      : { ...sent, verdicts: sent.verdicts.filter(holds), notes: sent.notes.filter(holds) },
  );
}

/**
 * What the sender once said here of a wider value counts as taken back, unless the file says it again. A verdict also
 * stays if the wider value has since become a row, and `inFile` has it there.
 */
function withLapsed(sent: ValueRecord, present: ValueRecord, saved: Saved, inFile: Set<string>): ValueRecord {
  function withRest(said: Statement[], here: Statement[]) {
    const lapsed = here.filter((each) => outdates(saved, each) && !said.some(({ id }) => id === each.id));
    return [...lapsed.map((each) => ({ ...emptied(each), narrowedAt: saved.at - 1 })), ...said];
  }
  const unconfirmed = present.verdicts.filter(({ id, kind }) => standingIn(sent) || !inFile.has(`${id} ${kind}`));
  return {
    value: sent.value,
    verdicts: withRest(sent.verdicts, unconfirmed),
    notes: withRest(sent.notes, present.notes),
  };
}

/** Gives a file's records as they are to be merged, and by value the wider verdict that will then still apply here. */
export async function recordsToTake(read: ReadCase) {
  const [all, saved] = [await withoutOutdated(read), read.saved];
  const covering = await findCovering(all.filter(saysAnything));
  const named = all.flatMap(statementsIn).flatMap(({ givenOn }) => givenOn ?? []);
  const values = [...new Set([...named, ...[...all, ...covering.values()].map(({ value }) => value)])];
  const stored = new Map((await loadRecords(values)).map((record, at) => [values[at] as string, record]));
  const direct = all.flatMap(({ verdicts }) => verdicts).filter(({ kind, givenOn }) => kind && !givenOn);
  const inFile = new Set(direct.map(({ id, kind }) => `${id} ${kind}`));
  const records = all
    .map((sent) => {
      const [news, present] = [withoutEchoes(sent, stored, covering.get(sent.value)?.value), stored.get(sent.value)];
      return saved && present ? withLapsed(news, present, saved, inFile) : news;
    })
    .filter(saysAnything);
  const byKey = new Map(records.map((record) => [recordKey(record.value), record]));
  function survives({ value }: Verdict) {
    const [present, sent] = [stored.get(value), byKey.get(recordKey(value))];
    return !present || !sent || standingIn(withSent(present, sent).merged);
  }
  return { records, covering: new Map([...covering].filter(([, verdict]) => survives(verdict))) };
}
