// What an analyst said: a verdict or a note. Statements are merged by their ids, and never by their text.
//
// Only the profile that wrote a statement revises it, so of two copies the higher revision is the right one, whichever
// way they travelled. Say Ana writes "Block it", sends the case to Bo, and goes on typing:
//
//   Ana   { id: 1, revision: 2, text: "Block it today" }
//   Bo    { id: 1, revision: 1, text: "Block it" }, { id: 2, revision: 1, text: "Done" }
//
// Whoever opens the other's file ends up with revision 2 of the first note and the second note, once each. A statement
// that is taken back stays, empty, so that an older copy cannot bring it back.
import * as z from 'zod/mini';
import { groupBy } from '../../base/maps';
import { mergeEdits } from '../../base/merge-edits';
import { tidyName, VERDICT_KINDS, type Verdict, type VerdictKind } from '../../formats/verdict';
import { timeSchema } from '../../sources/listing';

const flag = z.optional(z.literal(true));
const statementShape = {
  id: z.string(),
  /** The profile that wrote it. It is empty if that was a version of Spoor that did not record it. */
  author: z.string(),
  /** What its author went by. */
  name: z.optional(z.pipe(z.string(), z.transform(tidyName))),
  /** 0 if that is not known. */
  at: timeSchema,
  revision: z.int().check(z.gte(0)),
  /** It is this user's: written here, or restored from their backup. A case file never says so. */
  isOwn: flag,
  /** The wider value that it was said of, where a case file carries it for a narrower one. */
  givenOn: z.optional(z.string()),
  /** The profile whose case file did so, and when that was saved. */
  narrowedBy: z.optional(z.string()),
  narrowedAt: z.optional(timeSchema),
};

export const noteSchema = z.object({ ...statementShape, text: z.optional(z.string()) });
export const givenVerdictSchema = z.object({
  ...statementShape,
  kind: z.optional(z.enum(VERDICT_KINDS)),
  /** It is shown, but has no effect: it was declined, or another verdict stands. */
  isSetAside: flag,
  /** It applied until the user had their own say, so no later file offers it again. */
  isOverruled: flag,
});

/** What a list of verdicts says has that list's name. It is never stored in a record. */
type FromList = { list?: string };

export type Note = z.infer<typeof noteSchema> & FromList;
export type GivenVerdict = z.infer<typeof givenVerdictSchema> & FromList;
export type Statement = Note & GivenVerdict;

/** This profile, and the name that its user goes by. */
export type Author = Pick<Statement, 'author' | 'name'>;

/** What the user said before they gave a name has the one that they have now. */
export const sign = <Said extends Pick<Statement, 'isOwn' | 'name'>>(said: Said, name: string): Said =>
  name && said.isOwn && !said.name ? { ...said, name } : said;

export const signed = (statements: Statement[], name: string) => statements.map((each) => sign(each, name));

export const isLive = ({ text, kind }: Statement) => Boolean(text || kind);

export const emptied = ({ text, kind, isSetAside, isOverruled, ...statement }: Statement): Statement => statement;

/** What the user wrote on another profile may still be revised there, and any later revision outlives this. */
const withdrawnIfOwn = (statement: Statement) => (statement.isOwn ? emptied(statement) : statement);

const writtenBy = (statements: Statement[], { author }: Author) =>
  statements.findLast((each) => each.isOwn && each.author === author);

/** Nothing, if there is neither anything to say nor anything to take back. */
function revise(written: Statement | undefined, said: Author & Pick<Statement, 'at' | 'text' | 'kind'>): Statement[] {
  const latest = { id: written?.id ?? crypto.randomUUID(), revision: (written?.revision ?? 0) + 1, ...said };
  return written || isLive(latest) ? [{ ...latest, isOwn: true }] : [];
}

/** Makes this the user's only verdict among these, and the last of them. */
export function restateVerdict(verdicts: GivenVerdict[], author: Author, kind?: VerdictKind, at = Date.now()) {
  const written = writtenBy(verdicts, author);
  const others = verdicts.filter((each) => each !== written).map(withdrawnIfOwn);
  return [...others, ...revise(written, { ...author, at, kind })];
}

/**
 * Makes `text` all that the user says in these notes, in the place that their note has. What they wrote elsewhere stays
 * as it is for as long as `text` only goes on below it, since a colleague may have the same note as their own.
 */
export function restateNote(notes: Note[], author: Author, text: string): Note[] {
  const last = writtenBy(notes, author);
  // People may take turns on one profile.
  const written = last?.name && last.name !== author.name ? undefined : last;
  const place = written ? notes.indexOf(written) : notes.length;
  const [above, below] = [notes.slice(0, place), notes.slice(place + 1)];
  const isUntouched = (_: Note, at: number) => `${text}\n`.startsWith(`${ownNoteIn(above.slice(0, at + 1))}\n`);
  const kept = above.slice(0, above.findLastIndex(isUntouched) + 1);
  return [
    ...kept,
    ...above.slice(kept.length).map(withdrawnIfOwn),
    ...revise(written, { ...author, at: Date.now(), text: text.slice(ownNoteIn(kept).length) }),
    ...below.map(withdrawnIfOwn),
  ];
}

const isNarrowedByAuthor = ({ author, narrowedBy }: Statement) => author === narrowedBy;

/** A wider statement can also cease to apply with no new revision. On that its author's file counts, then the latest. */
const supersedes = (later: Statement, earlier: Statement) =>
  (later.revision - earlier.revision ||
    Number(isNarrowedByAuthor(later)) - Number(isNarrowedByAuthor(earlier)) ||
    (later.narrowedAt ?? 0) - (earlier.narrowedAt ?? 0) ||
    Number(isLive(earlier)) - Number(isLive(later))) > 0;

/** Each statement of both sides once, at its latest. Only the user's own backup can change one of their own. */
export function mergeStatements(present: Statement[], incoming: Statement[]): Statement[] {
  const byId = new Map(present.map((each) => [each.id, each]));
  for (const each of incoming) {
    const kept = byId.get(each.id) ?? each;
    if (kept.isOwn && !each.isOwn) continue;
    const later = supersedes(each, kept) ? each : kept;
    // Its author may have given a name since the first copy.
    const name = later.name || (each.revision === later.revision && each.name);
    byId.set(each.id, { ...later, ...(name && { name }), ...(each.isOwn && { isOwn: true }) });
  }
  return [...byId.values()];
}

const LATER = ' later';

/** The profile whose backup the user restored may have revised one of their own since. That copy is kept beside it. */
export const besideOwn = (present: Statement[], sent: Statement[]) =>
  sent.map((each) =>
    present.some(({ id, isOwn, revision }) => isOwn && id === each.id && revision < each.revision)
      ? { ...each, id: each.id + LATER }
      : each,
  );

/** As they go into a case file. Of two verdicts that were both the user's, the one that is set aside is not their word. */
export const forColleagues = (statements: Statement[]) =>
  statements.flatMap(({ isOwn, isOverruled, ...statement }) => {
    const isLater = statement.id.endsWith(LATER);
    if (statement.isSetAside && (isOwn || isLater)) return [];
    return isLater ? { ...statement, id: statement.id.slice(0, -LATER.length) } : statement;
  });

/** Each is a paragraph, unless it brings its own line break. */
export const textOfNotes = (notes: Note[] = []) =>
  notes
    .flatMap(({ text }) => text || [])
    .map((text, at) => (at && !text.startsWith('\n') ? `\n\n${text}` : text))
    .join('');

/** The notes of each author apart, which are shown as one. */
export const byAuthor = (notes: Note[]) => [
  ...groupBy(
    notes.filter(({ text }) => text?.trim()),
    ({ author, name, givenOn, isOwn, list }) => JSON.stringify([isOwn ?? [author, givenOn, list], name]),
  ).values(),
];

/** With each author's name before their words. `someone` stands for a colleague who gave none. */
export const signedText = (notes: Note[] = [], someone = 'A colleague') =>
  byAuthor(notes)
    .map((same) => {
      const { name, isOwn } = same[0] as Note;
      const who = name || (isOwn ? '' : someone);
      return (who && `${who}: `) + textOfNotes(same).replace(/^\n+/, '');
    })
    .join('\n\n');

/** As they show beside a verdict: with names only if they are not all its author's. */
export const notesBeside = ({ name, isColleagues }: Pick<Verdict, 'name' | 'isColleagues'>, notes: Note[]) =>
  notes.every((note) => !note.text || (note.name === name && !note.isOwn === Boolean(isColleagues)))
    ? textOfNotes(notes).trim()
    : signedText(notes);

export const ownNoteIn = (notes: Note[] = []) => textOfNotes(notes.filter(({ isOwn }) => isOwn));

/** Applies one edit of the user's note, merged with what another window has typed since `before`. */
export const editOwnNote = (notes: Note[], author: Author, before: string, after: string): Note[] =>
  restateNote(notes, author, mergeEdits(before, after, ownNoteIn(notes)));

/** The same as `mergeStatements`, but a restore removes no note, and brings back one that was removed. */
export function restoreNotes(present: Note[], restored: Note[], author: Author): Note[] {
  const merged = mergeStatements(present, restored);
  const text = ownNoteIn(present) || ownNoteIn(restored);
  return text && !ownNoteIn(merged) ? restateNote(merged, author, text) : merged;
}
