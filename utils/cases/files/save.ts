// Writing a case file, and what the user is told that it will hold.

import { CASE_FORMAT } from '../../formats/own-files';
import { defangText } from '../../indicators/defang';
import { meantValue } from '../../indicators/site-urls';
import { loadNotes } from '../../matching/annotations/store';
import { privateListingTest } from '../private-lists';
import { type CaseValue, loadCaseEntries, loadCaseValues } from '../store';
import { CASE_FILE_VERSION, checkFileSize } from './format';
import type { ValueRecord } from './record';
import { verdictsOn } from './verdicts';
import { valueRecordOf, writeCase } from './write-case';

/** A verdict on a host, a parent or a range goes with the value, unless the case has that too. */
async function recordsOf(values: CaseValue[]): Promise<ValueRecord[]> {
  const verdicts = await verdictsOn(values.map(({ indicator }) => indicator));
  const notes = await loadNotes();
  const inCase = new Set(values.map(({ indicator }) => indicator.value));
  function verdictOf(value: string, verdict: (typeof verdicts)[number]): ValueRecord['verdict'] {
    if (!verdict) return;
    const { kind, at, value: givenOn } = verdict;
    if (givenOn === value) return { kind, at };
    if (inCase.has(givenOn)) return;
    const note = notes.get(givenOn);
    return { kind, at, note: note ? `On ${defangText(givenOn)}: ${note}` : undefined };
  }
  return values.map((each, at) => ({
    ...valueRecordOf(each),
    note: notes.get(meantValue(each.indicator.value)) || undefined,
    verdict: verdictOf(meantValue(each.indicator.value), verdicts[at]),
  }));
}

export async function describeCaseFile(caseId: string) {
  const [records, isPrivate] = await Promise.all([loadCaseValues(caseId).then(recordsOf), privateListingTest()]);
  const privateListings = records.flatMap(({ listings }) => listings.filter(isPrivate));
  return {
    values: records.length,
    verdicts: records.filter(({ verdict }) => verdict).length,
    notes: records.filter(({ note, verdict }) => note || verdict?.note).length,
    results: (await loadCaseEntries(caseId)).length,
    privateLists: [...new Set(privateListings.map(({ source }) => source.name))],
  };
}

/** What a private list says of a value is only counted, unless the user chooses to send it. */
export async function writeCaseFile(caseId: string, { withPrivateLists = false } = {}): Promise<Blob> {
  const isPrivate = await privateListingTest();
  const records = (await recordsOf(await loadCaseValues(caseId))).map((record) => {
    const listings = record.listings.filter((listing) => withPrivateLists || !isPrivate(listing));
    const unkept = (record.unkeptListings ?? 0) + record.listings.length - listings.length;
    return { ...record, listings, unkeptListings: unkept || undefined };
  });
  const file = await writeCase(caseId, records, { format: CASE_FORMAT, version: CASE_FILE_VERSION });
  // Better refused here than on the colleague's machine.
  checkFileSize(file);
  return file;
}
