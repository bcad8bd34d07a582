// A value's record: all that analysts said of it. It belongs to the user, whatever service is connected.
import { fail } from '../../base/failure';
import { isSameJson } from '../../base/json';
import { COST_OF_ONE_ALONE, type KeptTable, keptTable } from '../../base/kept-table';
import { groupBy, loadOnce } from '../../base/maps';
import { MOST_VERDICTS, type Verdict, type VerdictKind } from '../../formats/verdict';
import { canonicalOrRange, parseCidr } from '../../indicators/cidr';
import type { Indicator } from '../../indicators/indicator';
import { withoutWildcard } from '../../indicators/patterns';
import { meantValue, plainSpelling, recordKey } from '../../indicators/record-key';
import { loadAnalystName, SETTING_STORES } from '../../platform/settings/store';
import {
  type JudgedKeys,
  NONE_JUDGED,
  type VerdictChange,
  withVerdictChanges,
} from '../../platform/storage/judged-keys';
import { topic } from '../../platform/storage/session';
import { Store, type Transaction, transact } from '../../platform/storage/store';
import { type Author, type GivenVerdict, isLive, type Note } from './statements';

export interface ValueRecord {
  /** In canonical form, or a pattern such as `*.name`. */
  value: string;
  verdicts: GivenVerdict[];
  notes: Note[];
}

export interface StoredRecord extends ValueRecord {
  /** The one that stands. */
  verdict?: Verdict;
  /** When its latest note was written, if it has one. The index `noted` files it under this. */
  notedAt?: number;
}

const recordStore = new Store<string, StoredRecord>('records');
/** `verdicts` changes with any verdict, so that matching can keep what it has read from one message to the next. */
const ids = new Store<'verdicts' | 'author', string>('state');
const judgedStore = new Store<'judged', JudgedKeys>('state');
export const RECORD_STORES = [recordStore, ids, ...SETTING_STORES];

export const verdictChanges = topic('verdicts');
export const recordChanges = topic('records');

/** The one that has effect: the user's own, or else a colleague's that they took. */
export function standingIn({ verdicts }: Pick<ValueRecord, 'verdicts'>) {
  const applied = verdicts.filter(({ kind, isSetAside }) => kind && !isSetAside);
  return applied.find(({ isOwn }) => isOwn) ?? applied[0];
}

const asVerdict = (value: string, kind: VerdictKind, { at, name, isOwn, list }: GivenVerdict): Verdict => ({
  kind,
  value: plainSpelling(value),
  at: at || undefined,
  ...(name && { name }),
  ...(!isOwn && { isColleagues: true }),
  ...(list && { list }),
});

/** The verdicts that differ from the one that stands, or that were declined. */
export function dissentIn(record: ValueRecord) {
  const standing = standingIn(record)?.kind;
  return record.verdicts.flatMap((each) =>
    each.kind && each.kind !== standing ? asVerdict(record.value, each.kind, each) : [],
  );
}

export const colleaguesDissent = (record?: ValueRecord) =>
  record ? dissentIn(record).filter(({ isColleagues }) => isColleagues) : [];

export function verdictIn(record: ValueRecord): Verdict | undefined {
  const standing = standingIn(record);
  if (!standing?.kind) return;
  const { kind } = standing;
  const dissent = colleaguesDissent(record);
  const assent = record.verdicts
    .filter((each) => each !== standing && each.kind === kind && each.name && !each.isOwn)
    .map((each) => asVerdict(record.value, kind, each));
  return {
    ...asVerdict(record.value, kind, standing),
    ...(dissent.length > 0 && { dissent }),
    ...(assent.length > 0 && { assent }),
  };
}

/** A value of which nothing was said has an empty one. */
const asRecord = (value: string, stored?: StoredRecord): ValueRecord => ({
  value: stored?.value ?? meantValue(value),
  verdicts: stored?.verdicts ?? [],
  notes: stored?.notes ?? [],
});

export const loadRecord = async (value: string) => asRecord(value, await recordStore.get(recordKey(value)));

/** In the order of `values`, and read in one transaction. */
export const loadRecords = async (values: string[]): Promise<(ValueRecord | undefined)[]> =>
  recordStore.getMany(values.map(recordKey));

export const loadAllRecords = async (): Promise<ValueRecord[]> =>
  (await recordStore.getAll()).map(({ value, verdicts, notes }) => ({ value, verdicts, notes }));

/** With `latest`, only that many. */
export const loadNotedRecords = (latest?: number) => recordStore.getAllIn('noted', latest);

/** The verdicts that stand in the records, by their records' keys. */
export interface RecordedVerdicts extends KeptTable<Verdict> {
  judged: JudgedKeys;
}

const loadJudged = async (transaction?: Transaction) => (await judgedStore.get('judged', transaction)) ?? NONE_JUDGED;

/** Unpacking a year's records at once would be a long task. */
const RECORDS_AT_ONCE = 5000;

async function readAllVerdicts() {
  const verdicts = new Map<string, Verdict>();
  for (let key = ''; ; ) {
    const records = await recordStore.getAfter(key, RECORDS_AT_ONCE);
    for (const { value, verdict } of records) {
      key = recordKey(value);
      if (verdict) verdicts.set(key, verdict);
    }
    if (records.length < RECORDS_AT_ONCE) return verdicts;
  }
}

async function openRecorded(): Promise<RecordedVerdicts> {
  const judged = await loadJudged();
  const readSome = async (keys: string[]) => (await recordStore.getMany(keys)).map((record) => record?.verdict);
  // Reading all also reads the records that have no verdict, so it is never worth it for a few keys.
  const size = Math.max(judged.hashes.length, RECORDS_AT_ONCE);
  return { judged, ...keptTable(size, readSome, readAllVerdicts) };
}

/** Only the latest is kept. */
const opened = new Map<string | undefined, Promise<RecordedVerdicts>>();

export async function recordedVerdicts(): Promise<RecordedVerdicts> {
  const stamp = await ids.get('verdicts');
  if (!opened.has(stamp)) opened.clear();
  return loadOnce(opened, stamp, openRecorded);
}

/** A profile that has no record may have no id yet. */
export const findAuthor = (transaction?: Transaction) => ids.get('author', transaction);

/** Who signs what is written here. No restore takes the profile's id over, so no two profiles revise one statement. */
export async function loadAuthor(transaction: Transaction): Promise<Author> {
  const [stored, name] = await Promise.all([findAuthor(transaction), loadAnalystName(transaction)]);
  const author = stored ?? crypto.randomUUID();
  if (!stored) await ids.put('author', author, transaction);
  return { author, ...(name && { name }) };
}

export const refuseAsTooMany = () => fail('too-large', 'The number of verdicts', MOST_VERDICTS, 'verdicts');

function putRecord(record: ValueRecord, transaction: Transaction) {
  const key = recordKey(record.value);
  if (record.verdicts.length + record.notes.length === 0) return recordStore.delete(key, transaction);
  const times = record.notes.filter(isLive).map(({ at }) => at);
  const notedAt = times.length ? times.reduce((a, b) => Math.max(a, b)) : undefined;
  return recordStore.put(key, { ...record, verdict: verdictIn(record), notedAt }, transaction);
}

async function noteVerdictChanges(changes: VerdictChange[], transaction: Transaction) {
  const judged = withVerdictChanges(await loadJudged(transaction), changes);
  if (judged.hashes.length > MOST_VERDICTS && changes.some(({ before }) => !before)) refuseAsTooMany();
  await Promise.all([
    judgedStore.put('judged', judged, transaction),
    ids.put('verdicts', crypto.randomUUID(), transaction),
  ]);
}

/** From this many, as in a restore, it costs less to read all the records that there can be than each by its key. */
const MANY_RECORDS = MOST_VERDICTS / COST_OF_ONE_ALONE;

async function readStored(keys: string[], transaction: Transaction) {
  if (keys.length < MANY_RECORDS) return Promise.all(keys.map((key) => recordStore.get(key, transaction)));
  const all = new Map((await recordStore.getAll(undefined, transaction)).map((each) => [recordKey(each.value), each]));
  return keys.map((key) => all.get(key));
}

/** One value's part in a change to the records. */
export type RecordEdit = [value: string, edit: (record: ValueRecord, author: Author) => ValueRecord];

/**
 * Makes the edits within a transaction on `RECORD_STORES`. Gives each record as it was and as it is, and the function
 * that tells the views once the transaction has ended.
 */
export async function writeRecords(edits: RecordEdit[], transaction: Transaction) {
  const byKey = groupBy(edits, ([value]) => recordKey(value));
  const [author, stored] = await Promise.all([loadAuthor(transaction), readStored([...byKey.keys()], transaction)]);
  const changes = [...byKey.values()].map((same, at) => {
    const before = asRecord((same[0] as RecordEdit)[0], stored[at]);
    return { before, after: same.reduce((record, [, edit]) => edit(record, author), before) };
  });
  const changed = changes.filter(({ before, after }) => !isSameJson(before, after));
  await Promise.all(changed.map(({ after }) => putRecord(after, transaction)));
  const judged = changed
    .map(({ before, after }) => ({ key: recordKey(after.value), before: verdictIn(before), after: verdictIn(after) }))
    .filter(({ before, after }) => !isSameJson(before, after));
  if (judged.length) await noteVerdictChanges(judged, transaction);
  return {
    changes,
    announce: () => Promise.all([recordChanges.announce(), judged.length && verdictChanges.announce()]),
  };
}

/** Stores all of the edits or none. */
export async function changeRecords(edits: RecordEdit[]) {
  const { changes, announce } = await transact(RECORD_STORES, (transaction) => writeRecords(edits, transaction));
  await announce();
  return changes;
}

/** The name of `*.name`, and a range in canonical form, which for `192.0.2.1/32` is that address. */
export const valueInPattern = (value: string) => parseCidr(value)?.value ?? withoutWildcard(value);

/** An internal name or a pattern counts as a domain. */
export const indicatorOfRecord = (value: string): Indicator =>
  canonicalOrRange(value)?.indicator ?? { type: 'domain', value };
