// A case file comes from outside. None of it is used until all of it has been checked.

import { throwIfCancelled } from '../../base/attempt';
import { fail } from '../../base/failure';
import { isObject } from '../../base/json';
import { climb } from '../../base/ladder';
import { groupBy } from '../../base/maps';
import { DAY, isoTime } from '../../base/time';
import { streamJson } from '../../formats/json-stream';
import { meantValue, recordKey } from '../../indicators/record-key';
import { forColleagues, mergeStatements } from '../../matching/records/statements';
import type { ValueRecord } from '../../matching/records/store';
import { hashesOfMails, withJoined } from '../joined';
import {
  CASE_FILE_MIGRATIONS,
  checkFileSize,
  checkVersion,
  refuseDamaged,
  refuseOtherKind,
  refuseSyntax,
} from './format';
import { type ReadCase, readCase } from './read-case';
import { withoutOwnMarks } from './save';

const MEMBERS = ['values', 'hosts', 'answers', 'records', 'notes', 'mails'];

/** No Refresh could replace evidence that is dated in the future, and such a verdict's indicator is not yet valid. */
function checkDates({ whole, records, saved }: ReadCase) {
  const verdicts = records.flatMap((record) => record.verdicts);
  const evidence = whole.evidence.map(({ latest }) => latest);
  const failures = whole.values.flatMap((value) => value.failures ?? []);
  const dated = [saved, whole.state, ...evidence, ...verdicts, ...failures];
  const times = [whole.createdAt, whole.changedAt, ...dated.map((each) => each?.at)];
  const ahead = times.find((time = 0) => time > Date.now() + DAY);
  if (ahead)
    fail('bad-input', `This case file has a date in the future, ${isoTime(ahead)}. Check your clock and the sender's.`);
}

/** One for each value that the case has, if only an empty one. A file judges no other, nor passes for the user's word. */
function recordsOnCase({ whole, records }: ReadCase): ValueRecord[] {
  const indicators = [...whole.values.map(({ indicator }) => indicator), ...hashesOfMails(whole)];
  const answers = whole.evidence.flatMap(({ latest, first }) => (first ? [latest, first] : latest));
  const values = withJoined(indicators, answers).map(({ value }) => value);
  const sent = groupBy(records, ({ value }) => recordKey(value));
  return [...groupBy(values, recordKey)].map(([key, [value = '']]) => {
    const same = sent.get(key) ?? [];
    const statements = (part: 'verdicts' | 'notes') =>
      mergeStatements([], forColleagues(same.flatMap((record) => record[part])));
    return { value: meantValue(value), verdicts: statements('verdicts'), notes: statements('notes') };
  });
}

export async function readCaseFile(file: Blob, signal?: AbortSignal): Promise<ReadCase> {
  if (!file.size) fail('no-bytes');
  checkFileSize(file);
  let version: number | undefined;
  const json = await streamJson(file, {
    checkTop(top) {
      version = checkVersion(top);
    },
    onItem(_items, [member, ...deeper]) {
      // A STIX bundle or a MISP event may be large, and has no `format` to go by.
      if (!version && !MEMBERS.includes(String(member))) refuseOtherKind();
      return !deeper.length;
    },
    afterChunk: () => throwIfCancelled(signal),
    refuseSyntax,
  });
  const top = isObject(json) ? json : {};
  const read = await readCase(climb(CASE_FILE_MIGRATIONS, checkVersion(top), top), refuseDamaged, signal);
  checkDates(read);
  return { ...read, whole: withoutOwnMarks(read.whole), records: recordsOnCase(read) };
}
