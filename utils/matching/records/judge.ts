// What the user says of values, and the way to undo it.
import { fail } from '../../base/failure';
import { counted } from '../../base/wording';
import { isAlarming, MOST_VERDICTS, type VerdictKind } from '../../formats/verdict';
import { parseCidr } from '../../indicators/cidr';
import { hostStoodFor, isSiteUrl } from '../../indicators/record-key';
import { loadPolicy } from '../../platform/settings/policy';
import { dismissNews } from '../seen';
import {
  type Author,
  editOwnNote,
  type GivenVerdict,
  mergeStatements,
  type Note,
  ownNoteIn,
  restateNote,
  restateVerdict,
} from './statements';
import {
  changeRecords,
  indicatorOfRecord,
  loadRecords,
  type RecordEdit,
  refuseAsTooMany,
  standingIn,
  type ValueRecord,
  valueInPattern,
  verdictIn,
} from './store';

export const BENIGN_IS_LOCKED = 'Your administrator decides what is benign';

export const mayMute = async () => !('allowlist' in (await loadPolicy()).values);

/** Colleagues' verdicts stay on show, but no longer apply: not even once this one is taken back. */
function withVerdict(record: ValueRecord, author: Author, kind?: VerdictKind, at?: number): ValueRecord {
  const setAside = (each: GivenVerdict): GivenVerdict =>
    each.isOwn || !each.kind || each.isSetAside ? each : { ...each, isSetAside: true, isOverruled: true };
  return { ...record, verdicts: restateVerdict(record.verdicts, author, kind, at).map(setAside) };
}

/** Gives an earlier verdict of the user's again, with the time and the name that it had. */
export const withEarlierVerdict = (record: ValueRecord, { author }: Author, { kind, at, name }: GivenVerdict) =>
  withVerdict(record, { author, ...(name && { name }) }, kind, at);

/** Makes the verdict with this id the only one that applies. */
export const withStanding = (record: ValueRecord, id?: string): ValueRecord => ({
  ...record,
  verdicts: record.verdicts.map((each) => {
    const { isSetAside, isOverruled, ...applied } = each;
    return each.id === id || !each.kind ? applied : { ...each, isSetAside: true };
  }),
});

function withParagraph(record: ValueRecord, author: Author, paragraph: string): ValueRecord {
  const own = ownNoteIn(record.notes);
  if (own.split('\n\n').includes(paragraph)) return record;
  return { ...record, notes: restateNote(record.notes, author, own ? `${own}\n\n${paragraph}` : paragraph) };
}

/** A site's URL needs none, since it has its host's record. */
const hostOfBareUrl = (value: string) => (isSiteUrl(value) ? undefined : hostStoodFor(value));

/**
 * The value that takes Malicious and Suspicious in place of this one. They reach as far as a listing does, and
 * `http://192.0.2.1:8080/` is listed under its host, `*.name` as that name, and `192.0.2.1/32` as that address.
 */
function alarmedValue(value: string): string {
  if (/^[^/]+\/\d+$/.test(value) && !parseCidr(value))
    fail('bad-input', `${value} is too wide to be Malicious or Suspicious. Nothing was changed.`);
  return hostOfBareUrl(value) ?? valueInPattern(value);
}

/** Where a value with no verdict of its own may have one to take back: on such a URL's host, or an address's `/32`. */
function otherSpelling(value: string): string {
  const { type, value: plain } = indicatorOfRecord(value);
  if (type === 'ipv4') return `${plain}/32`;
  if (type === 'ipv6') return `${plain}/128`;
  return hostOfBareUrl(value) ?? value;
}

/** Benign is always given on the value itself, so on a URL with no path it mutes only that URL. */
async function verdictEdits(values: string[], kind?: VerdictKind): Promise<RecordEdit[]> {
  const giving = (value: string, given?: VerdictKind): RecordEdit => [
    value,
    (record, author) => withVerdict(record, author, given),
  ];
  const records = kind ? [] : await loadRecords(values);
  function findTarget(value: string, record?: ValueRecord) {
    if (kind) return isAlarming(kind) ? alarmedValue(value) : value;
    return record && standingIn(record) ? value : otherSpelling(value);
  }
  return values.flatMap((value, at) => {
    const target = findTarget(value, records[at]);
    return target === value ? [giving(value, kind)] : [giving(value), giving(target, kind)];
  });
}

/** What the user last said of a value's verdict, or took from a colleague. Undo gives a verdict its old time back. */
const lastWordOn = (record: ValueRecord) =>
  JSON.stringify([
    { ...verdictIn(record), dissent: undefined, assent: undefined },
    record.verdicts.findLast(({ isOwn }) => isOwn)?.at,
  ]);

/** A value that another window has judged since stays as it is. So does what has been typed into the note. */
function undoing({ before, after }: { before: ValueRecord; after: ValueRecord }): RecordEdit {
  const [oldNote, newNote] = [ownNoteIn(before.notes), ownNoteIn(after.notes)];
  const earlier = standingIn(before);
  const ownAt = before.verdicts.findLast(({ isOwn }) => isOwn)?.at;
  function undo(current: ValueRecord, author: Author) {
    if (lastWordOn(current) !== lastWordOn(after)) return current;
    const notes = oldNote === newNote ? current.notes : editOwnNote(current.notes, author, newNote, oldNote);
    if (before.verdicts === after.verdicts) return { ...current, notes };
    if (earlier?.isOwn) return withEarlierVerdict({ ...current, notes }, author, earlier);
    return withStanding(withVerdict({ ...current, notes }, author, undefined, ownAt), earlier?.id);
  }
  return [before.value, undo];
}

/**
 * Gives these values a verdict, or with no kind takes theirs back, and adds `note` to the user's note on each. It is
 * all stored or none of it. Gives the function that undoes it.
 */
export async function judge(values: string[], kind: VerdictKind | undefined, note = '') {
  if (kind && values.length > MOST_VERDICTS) refuseAsTooMany();
  if (kind === 'benign' && !(await mayMute())) fail('bad-input', `${BENIGN_IS_LOCKED}.`);
  const noting = (value: string): RecordEdit => [value, (record, author) => withParagraph(record, author, note)];
  const changes = await changeRecords([...(await verdictEdits(values, kind)), ...(note ? values.map(noting) : [])]);
  const undismiss = kind && (await dismissNews(changes.map(({ after }) => valueInPattern(after.value))));
  return async () => {
    await undismiss?.();
    const undone = await changeRecords(changes.map(undoing));
    const kindIn = (record?: ValueRecord) => record && standingIn(record)?.kind;
    const { length } = undone.filter(({ after }, at) => kindIn(after) !== kindIn(changes[at]?.before));
    return length ? { leftAlone: `Not undone: ${counted(length, 'value')} judged since` } : undefined;
  };
}

export const editNote = (value: string, before: string, after: string) =>
  changeRecords([
    [value, (record, author) => ({ ...record, notes: editOwnNote(record.notes, author, before, after) })],
  ]);

/** Deletes the chosen notes outright, so a case file can bring them again. Gives the function that puts them back. */
export async function removeNotes(values: string[], isChosen: (note: Note) => boolean = () => true) {
  const changes = await changeRecords(
    values.map((value) => [value, (record) => ({ ...record, notes: record.notes.filter((note) => !isChosen(note)) })]),
  );
  const puttingBack = ({ value, notes }: ValueRecord): RecordEdit => [
    value,
    (record) => ({ ...record, notes: mergeStatements(record.notes, notes.filter(isChosen)) }),
  ];
  return () => changeRecords(changes.map(({ before }) => puttingBack(before)));
}
