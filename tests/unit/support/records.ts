import { parsePattern } from '../../../utils/indicators/patterns';
import { editNote, judge } from '../../../utils/matching/records/judge';
import { ownNoteIn, textOfNotes } from '../../../utils/matching/records/statements';
import { loadRecord, recordedVerdicts } from '../../../utils/matching/records/store';

/** Those that stand in the records. */
export const loadVerdicts = async () => [...(await (await recordedVerdicts()).all()).values()];

export const muteList = async () =>
  (await loadVerdicts()).filter(({ kind }) => kind === 'benign').map(({ value }) => value);

/** Makes these the only Benign verdicts. */
export async function setMuteList(entries) {
  await judge(await muteList(), undefined);
  await judge(entries.map(parsePattern), 'benign');
}

export const note = async (value, text) => editNote(value, ownNoteIn((await loadRecord(value)).notes), text);
export const noteOn = async (value) => textOfNotes((await loadRecord(value)).notes);
