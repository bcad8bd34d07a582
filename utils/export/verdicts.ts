// The file of verdicts that colleagues import or subscribe to. `sources/lists/formats/verdicts.ts` reads it.

import { VERDICTS_FORMAT, VERDICTS_VERSION } from '../formats/own-files';
import { loadAllVerdicts, loadSaid } from '../matching/records/said';
import { notesBeside } from '../matching/records/statements';
import { findAuthor, standingIn, type ValueRecord } from '../matching/records/store';
import { loadSettings } from '../platform/settings/store';
import type { VerdictFile } from '../sources/lists/formats/verdicts';

/** With its milliseconds, so that it equals the time of the same verdict in a case file. */
const exactTime = (time?: number) => (time ? new Date(time).toISOString() : undefined);

/** What the author of the standing verdict wrote on the value. */
function reasonsIn(record: ValueRecord) {
  const { isOwn, author, list, name } = standingIn(record) ?? {};
  const own = record.notes.filter((note) =>
    isOwn ? note.isOwn : note.author === author && note.list === list && note.name === name,
  );
  return notesBeside({ name, isColleagues: isOwn ? undefined : true }, own) || undefined;
}

/** It has the verdict that stands on each value. A list's are passed on only `withLists`, since that list is private. */
export async function writeVerdictFile({ withLists = false, withNotes = true } = {}): Promise<string> {
  const standing = (await loadAllVerdicts()).filter(({ list }) => withLists || !list);
  const records = withNotes ? await loadSaid(standing.map(({ value }) => value)) : [];
  const file: VerdictFile = {
    profile: await findAuthor(),
    savedAt: exactTime(Date.now()),
    savedBy: (await loadSettings()).analystName || undefined,
    verdicts: standing.map(({ value, kind, name, at }, place) => {
      const record = records[place];
      return { value, verdict: kind, author: name, at: exactTime(at), note: record && reasonsIn(record) };
    }),
  };
  return `${JSON.stringify({ format: VERDICTS_FORMAT, version: VERDICTS_VERSION, ...file }, null, 1)}\n`;
}
