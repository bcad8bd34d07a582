// A case's name, note and state.

import { fail } from '../base/failure';
import type { MailFacts } from '../formats/mail-facts';
import { type Author, editOwnNote, mergeStatements, type Note } from '../matching/records/statements';
import { loadAuthor, RECORD_STORES } from '../matching/records/store';
import { transact } from '../platform/storage/store';
import {
  CASE_LIMITS,
  type Case,
  caseChanges,
  caseNoteChanges,
  caseStore,
  changeCase,
  changeMails,
  recount,
} from './store';

export function checkedName(text: string) {
  const name = text.trim();
  if (!name) fail('bad-input', 'Give the case a name.');
  if (name.length > CASE_LIMITS.name) fail('too-large', 'The name', CASE_LIMITS.name, 'characters');
  return name;
}

async function edit(caseId: string, change: (stored: Case, author: Author) => Partial<Case>, changes = caseChanges) {
  await transact([caseStore, ...RECORD_STORES], async (transaction) => {
    const stored = (await caseStore.get(caseId, transaction)) ?? fail('no-case');
    const changed = change(stored, await loadAuthor(transaction));
    await caseStore.put(caseId, { ...stored, ...changed, changedAt: Date.now() }, transaction);
  });
  await changes.announce();
}

export async function createCase(blank: Case) {
  await changeCase(async (transaction) => {
    await caseStore.put(blank.id, blank, transaction);
    await recount(blank.id, blank.changedAt, transaction);
  });
}

/** Gives the function that takes it back, unless another window has renamed the case since. */
export async function renameCase(caseId: string, text: string) {
  const name = checkedName(text);
  let before = name;
  await edit(caseId, (stored) => {
    before = stored.name;
    return { name };
  });
  return async () => {
    let isRenamed = false;
    await edit(caseId, (stored) => {
      isRenamed = stored.name !== name;
      return isRenamed ? {} : { name: before };
    });
    return isRenamed ? { leftAlone: 'Not undone: renamed since' } : undefined;
  };
}

/** It is dated after the change before it, which may be from a colleague whose clock is ahead. */
export const setCaseClosed = (caseId: string, isClosed: boolean) =>
  edit(caseId, ({ state }, { name }) => ({
    state: { isClosed, at: Math.max(Date.now(), (state?.at ?? 0) + 1), name, isOwn: true },
  }));

/** Stores one keystroke's edit, merged with what another window has typed. */
export const editCaseNote = (caseId: string, before: string, after: string) =>
  edit(caseId, ({ notes }, author) => ({ notes: editOwnNote(notes, author, before, after) }), caseNoteChanges);

/** Its values stay. Gives the function that puts it back. */
export async function removeCaseMail(caseId: string, mail: MailFacts) {
  await changeCase((transaction) => changeMails(caseId, [], [mail.id], transaction));
  return async () => void (await changeCase((transaction) => changeMails(caseId, [mail], [], transaction)));
}

/** Removes a colleague's notes on the case, and gives the function that puts them back. */
export async function removeCaseNotes(caseId: string, removed: Note[]) {
  const ids = new Set(removed.map(({ id }) => id));
  await edit(caseId, ({ notes }) => ({ notes: notes.filter(({ id }) => !ids.has(id)) }), caseNoteChanges);
  return () => edit(caseId, ({ notes }) => ({ notes: mergeStatements(notes, removed) }), caseNoteChanges);
}
