// A case file comes from outside. None of it is used until all of it has been checked.

import { throwIfCancelled } from '../../base/attempt';
import { fail } from '../../base/failure';
import { isObject } from '../../base/json';
import { climb } from '../../base/ladder';
import { DAY, isoTime } from '../../base/time';
import { streamJson } from '../../formats/json-stream';
import { forColleagues } from '../../matching/records/statements';
import { CASE_FILE_MIGRATIONS, checkFileSize, checkVersion, refuseDamaged, refuseOtherKind } from './format';
import { type ReadCase, readCase } from './read-case';

const MEMBERS = ['values', 'hosts', 'answers', 'records', 'notes'];

const refuseSyntax = () =>
  fail('bad-input', 'This file is not valid JSON in UTF-8, so it is not a whole Spoor case file.');

/** No Refresh could replace evidence that is dated in the future, and such a verdict's indicator is not yet valid. */
function checkDates({ whole, records }: ReadCase) {
  const verdicts = records.flatMap((record) => record.verdicts);
  const evidence = whole.evidence.map(({ latest }) => latest);
  const times = [whole.createdAt, whole.changedAt, ...[...evidence, ...verdicts].map((each) => each.at)];
  const ahead = times.find((time = 0) => time > Date.now() + DAY);
  if (ahead)
    fail('bad-input', `This case file has a date in the future, ${isoTime(ahead)}. Check your clock and the sender's.`);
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
  // Nothing in a file can pass for the user's own word.
  const { whole, records } = read;
  return {
    whole: { ...whole, notes: forColleagues(whole.notes) },
    records: records.map((each) => ({
      ...each,
      verdicts: forColleagues(each.verdicts),
      notes: forColleagues(each.notes),
    })),
  };
}
