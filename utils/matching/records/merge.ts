// Taking in the records of a colleague's case file or of a backup. A verdict that stands here always stays.

import { withEarlierVerdict, withStanding } from './judge';
import { type Author, type GivenVerdict, mergeStatements, restoreNotes } from './statements';
import { standingIn, type ValueRecord } from './store';

/** A verdict arrives set aside, unless it only repeats one that is here, which stays applied or not as it was. */
function arriving(sent: GivenVerdict, present: ValueRecord): GivenVerdict {
  const { isSetAside, isOverruled, ...said } = sent;
  const same = present.verdicts.find(({ id, kind }) => id === sent.id && kind === sent.kind);
  if (same) return { ...said, isSetAside: same.isSetAside, isOverruled: same.isOverruled };
  return sent.kind ? { ...sent, isSetAside: true } : said;
}

/** The record with all that the file has, and the verdict that stood there if it is still its author's last word. */
export function withSent(present: ValueRecord, sent: ValueRecord) {
  const verdicts = mergeStatements(
    present.verdicts,
    sent.verdicts.map((each) => arriving(each, present)),
  );
  const merged = { ...present, verdicts, notes: mergeStatements(present.notes, sent.notes) };
  return { merged, offered: verdicts.find(({ id, kind }) => kind && id === standingIn(sent)?.id) };
}

/** A restore removes no verdict and no note, and brings back those that were taken back. */
export function withRestored(present: ValueRecord, restored: ValueRecord, author: Author): ValueRecord {
  const notes = restoreNotes(present.notes, restored.notes, author);
  const merged = { ...withSent(present, restored).merged, notes };
  const wanted = standingIn(present) ?? standingIn(restored);
  if (!wanted || merged.verdicts.some(({ id, kind }) => id === wanted.id && kind === wanted.kind))
    return withStanding(merged, wanted?.id);
  return wanted.isOwn ? withEarlierVerdict(merged, author, wanted) : merged;
}
