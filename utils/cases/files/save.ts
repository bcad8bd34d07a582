// Writing a case file, and what the user is told that it will hold.

import { fail } from '../../base/failure';
import { inBatches, inParts } from '../../base/slices';
import { gatherInBlob, openingOf, restOfArray } from '../../formats/json-stream';
import { CASE_FORMAT } from '../../formats/own-files';
import { meantValue, recordKey } from '../../indicators/record-key';
import { forColleagues, isLive, sign, signed } from '../../matching/records/statements';
import { loadRecords, type ValueRecord } from '../../matching/records/store';
import { strictestTlp } from '../../platform/settings/schema';
import { loadSettings } from '../../platform/settings/store';
import type { Reply } from '../../providers/answer';
import { answerStore, keyOfAnswer, replyStore } from '../../providers/replies';
import { tlpOf } from '../../providers/wording';
import { type Evidence, loadEvidence, tlpOfEvidence } from '../evidence';
import { assessCase } from '../joined';
import { type Saved, savedNow } from '../saved';
import { privateListingTest } from '../standings';
import { type Case, type CaseValue, caseStore, firstReplyStore, loadCaseAnswers, loadCaseValues } from '../store';
import { CASE_FILE_VERSION, checkFileSize } from './format';
import type { WrittenEvidence, WrittenValue } from './record';
import { withWiderVerdict } from './wider';

export const writtenValue = ({
  indicator,
  addedAt,
  foundIn,
  listings,
  unkeptListings,
  isUnchecked,
  failures,
}: CaseValue): WrittenValue => ({
  value: indicator.value,
  addedAt,
  foundIn,
  listings: listings.map(({ indicator: listed, host, ...rest }) => ({ value: listed.value, ...rest })),
  unkeptListings,
  isUnchecked,
  failures,
});

/** The path of a proxy's address may be a secret. */
function writtenReply({ at, address, server, sample, raw, differences, changes }: Reply) {
  return { at, address: URL.parse(address)?.origin, server, sample, raw, differences, changes };
}

const writtenEvidence = ({ latest, first }: Evidence): WrittenEvidence => ({
  provider: latest.provider,
  question: latest.question.value,
  latest: writtenReply(latest),
  first: first && writtenReply(first),
});

/** Such an answer is for those who were given it, and for no colleague of theirs. */
const isRed = (evidence: Evidence) => tlpOfEvidence(evidence) === 'red';

/** A reply may have megabytes, so only so many are in memory at a time. */
const REPLIES_AT_ONCE = 20;

async function* writtenAnswers(caseId: string, isLeftOut?: (evidence: Evidence) => boolean) {
  const all = (await loadCaseAnswers(caseId)).map((answer) => keyOfAnswer(caseId, answer));
  for (const keys of inParts(all, REPLIES_AT_ONCE)) {
    const [answers, replies, firsts] = await Promise.all([
      answerStore.getMany(keys),
      replyStore.getMany(keys),
      firstReplyStore.getMany(keys),
    ]);
    yield answers
      .flatMap((answer, at) => (answer ? { latest: { ...answer, ...replies[at] }, first: firsts[at] } : []))
      .filter((evidence) => !isLeftOut?.(evidence))
      .map(writtenEvidence);
  }
}

/** One JSON object in pieces, which starts with the members of `top`. */
export async function* writeCase(
  { size, ...about }: Case,
  values: WrittenValue[],
  top: object = {},
  isLeftOut?: (evidence: Evidence) => boolean,
): AsyncGenerator<string> {
  yield openingOf({ ...top, ...about }, 'values');
  yield* restOfArray(inBatches(values));
  yield ',"answers":[';
  yield* restOfArray(writtenAnswers(about.id, isLeftOut));
  yield '}';
}

/** The records of a case's values, and of all else that its graph has, each under the case's own spelling. */
async function recordsInCase(caseId: string, saved: Saved): Promise<ValueRecord[]> {
  const [assessed, { analystName }] = await Promise.all([assessCase(caseId), loadSettings()]);
  const keys = new Set(assessed.map(({ indicator }) => recordKey(indicator.value)));
  const [own, wider] = await Promise.all([
    loadRecords(assessed.map(({ indicator }) => indicator.value)),
    loadRecords(assessed.map(({ indicator, verdict }) => (verdict && !verdict.list ? verdict : indicator).value)),
  ]);
  return assessed.flatMap(({ indicator }, at) => {
    const record = { verdicts: [], notes: [], ...own[at], value: meantValue(indicator.value) };
    const outside = wider[at] && !keys.has(recordKey(wider[at].value)) && wider[at];
    const { value, verdicts, notes } = outside ? withWiderVerdict(record, outside, saved) : record;
    return verdicts.length + notes.length
      ? {
          value,
          verdicts: forColleagues(signed(verdicts, analystName)),
          notes: forColleagues(signed(notes, analystName)),
        }
      : [];
  });
}

/** Without what concerns only the user's own copy of the case. */
export const withoutOwnMarks = <Kept extends Case>(
  { opened, hasPins, notes, state, ...shared }: Kept,
  ownName = '',
) => ({
  ...shared,
  notes: forColleagues(signed(notes, ownName)),
  ...(state && { state: { ...sign(state, ownName), isOwn: undefined } }),
});

export async function describeCaseFile(caseId: string) {
  const values = await loadCaseValues(caseId);
  const [records, isPrivate] = await Promise.all([recordsInCase(caseId, await savedNow()), privateListingTest()]);
  const answers = await loadCaseAnswers(caseId);
  const marked = await Promise.all(answers.filter(tlpOf).map((answer) => loadEvidence(keyOfAnswer(caseId, answer))));
  const levels = marked.map((evidence) => evidence && tlpOfEvidence(evidence));
  const privateListings = values.flatMap(({ listings }) => listings.filter(isPrivate));
  return {
    values: values.length,
    mails: (await caseStore.get(caseId))?.mails?.length ?? 0,
    verdicts: records.flatMap(({ verdicts }) => verdicts).filter(isLive).length,
    notes: records.filter(({ notes }) => notes.some(isLive)).length,
    results: answers.length,
    redResults: levels.filter((level) => level === 'red').length,
    /** Of the other results. */
    tlp: strictestTlp(levels.filter((level) => level !== 'red')),
    privateLists: [...new Set(privateListings.map(({ source }) => source.name))],
  };
}

/** What a private list says of a value is only counted, and TLP:RED is left out, unless the user chooses otherwise. */
export async function writeCaseFile(caseId: string, { withPrivateLists = false, withRed = false } = {}): Promise<Blob> {
  const stored = (await caseStore.get(caseId)) ?? fail('no-case');
  const [values, isPrivate] = await Promise.all([loadCaseValues(caseId), privateListingTest()]);
  const written = values.map(writtenValue).map((value) => {
    const listings = value.listings.filter((listing) => withPrivateLists || !isPrivate(listing));
    const unkept = (value.unkeptListings ?? 0) + value.listings.length - listings.length;
    return { ...value, listings, unkeptListings: unkept || undefined };
  });
  const saved = await savedNow();
  const top = { format: CASE_FORMAT, version: CASE_FILE_VERSION, saved, records: await recordsInCase(caseId, saved) };
  const shared = withoutOwnMarks(stored, (await loadSettings()).analystName);
  const file = await gatherInBlob(writeCase(shared, written, top, withRed ? undefined : isRed));
  // Better refused here than on the colleague's machine.
  checkFileSize(file);
  return file;
}
