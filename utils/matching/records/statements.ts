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
import { mergeEdits } from '../../base/merge-edits';
import { VERDICT_KINDS } from '../../formats/verdict';
import { timeSchema } from '../../sources/listing';

const flag = z.optional(z.literal(true));
const statementShape = {
  id: z.string(),
  /** The profile that wrote it. It is empty if that was a version of Spoor that did not record it. */
  author: z.string(),
  /** 0 if that is not known. */
  at: timeSchema,
  revision: z.int().check(z.gte(0)),
  /** It is this user's: written here, or restored from their backup. A case file never says so. */
  isOwn: flag,
  /** The wider value that it was said of, where a case file carries it for a narrower one. */
  givenOn: z.optional(z.string()),
};

export const noteSchema = z.object({ ...statementShape, text: z.optional(z.string()) });
export const givenVerdictSchema = z.object({
  ...statementShape,
  kind: z.optional(z.enum(VERDICT_KINDS)),
  /** It is shown, but has no effect: it was declined, or another verdict stands. */
  isSetAside: flag,
});

export type Note = z.infer<typeof noteSchema>;
export type GivenVerdict = z.infer<typeof givenVerdictSchema>;
type Statement = Note & GivenVerdict;

export const isLive = ({ text, kind }: Statement) => Boolean(text || kind);

const emptied = ({ text, kind, isSetAside, ...statement }: Statement): Statement => statement;

/**
 * Makes `said` all that the user says in these statements. What they wrote on another profile may still be revised
 * there, so it is taken back at the revision that it has, and any later revision outlives that.
 */
export function restate(
  statements: Statement[],
  author: string,
  said: Pick<Statement, 'text' | 'kind'>,
  at = Date.now(),
): Statement[] {
  const written = statements.find((each) => each.author === author && !each.givenOn);
  const others = statements.filter((each) => each !== written).map((each) => (each.isOwn ? emptied(each) : each));
  const revision = (written?.revision ?? 0) + 1;
  const latest: Statement = { id: written?.id ?? crypto.randomUUID(), author, at, revision, isOwn: true, ...said };
  return written || isLive(latest) ? [...others, latest] : others;
}

const supersedes = (later: Statement, earlier: Statement) =>
  later.revision > earlier.revision || (later.revision === earlier.revision && !isLive(later) && isLive(earlier));

/** Each statement of both sides once, at its latest. Only the user's own backup can change one of their own. */
export function mergeStatements(present: Statement[], incoming: Statement[]): Statement[] {
  const byId = new Map(present.map((each) => [each.id, each]));
  for (const each of incoming) {
    const kept = byId.get(each.id) ?? each;
    if (kept.isOwn && !each.isOwn) continue;
    byId.set(each.id, { ...(supersedes(each, kept) ? each : kept), ...(each.isOwn && { isOwn: true }) });
  }
  return [...byId.values()];
}

/** As they go into a case file. */
export const forColleagues = (statements: Statement[]) => statements.map(({ isOwn, ...statement }) => statement);

export const textOfNotes = (notes: Note[] = []) => notes.flatMap(({ text }) => text || []).join('\n\n');

export const ownNoteIn = (notes: Note[] = []) => textOfNotes(notes.filter(({ isOwn }) => isOwn));

/** Applies one edit of the user's note, merged with what another window has typed since `before`. */
export const editOwnNote = (notes: Note[], author: string, before: string, after: string): Note[] =>
  restate(notes, author, { text: mergeEdits(before, after, ownNoteIn(notes)) });

/** The same as `mergeStatements`, but a restore removes no note, and brings back one that was removed. */
export function restoreNotes(present: Note[], restored: Note[], author: string): Note[] {
  const merged = mergeStatements(present, restored);
  const text = ownNoteIn(present) || ownNoteIn(restored);
  return text && !ownNoteIn(merged) ? restate(merged, author, { text }) : merged;
}
