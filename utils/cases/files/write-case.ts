// From a stored case to its record, in parts, so that only one question's replies are in memory at a time.

import { inBatches } from '../../base/slices';
import { openingOf } from '../../formats/json-stream';
import type { Reply } from '../../providers/answer';
import { keyOfAnswer } from '../../providers/replies';
import { type Evidence, loadEvidence } from '../evidence';
import { type Case, type CaseValue, loadCaseAnswers } from '../store';
import type { WrittenEvidence, WrittenValue } from './record';

export const writtenValue = ({
  indicator,
  addedAt,
  foundIn,
  listings,
  unkeptListings,
  isUnchecked,
}: CaseValue): WrittenValue => ({
  value: indicator.value,
  addedAt,
  foundIn,
  listings: listings.map(({ indicator: listed, host, ...rest }) => ({ value: listed.value, ...rest })),
  unkeptListings,
  isUnchecked,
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

/** One JSON object, which starts with the members of `top`. The browser can move a blob out of memory. */
export async function writeCase(stored: Case, values: WrittenValue[], top: object = {}): Promise<Blob> {
  const { size, ...about } = stored;
  const caseId = about.id;
  const parts: BlobPart[] = [openingOf({ ...top, ...about }, 'values')];
  let separator = '\n';
  for await (const batch of inBatches(values)) {
    parts.push(new Blob([separator, batch.map((value) => JSON.stringify(value)).join(',\n')]));
    separator = ',\n';
  }
  parts.push('],"answers":[');
  separator = '\n';
  for (const answer of await loadCaseAnswers(caseId)) {
    const evidence = await loadEvidence(keyOfAnswer(caseId, answer));
    if (!evidence) continue;
    parts.push(new Blob([separator, JSON.stringify(writtenEvidence(evidence))]));
    separator = ',\n';
  }
  return new Blob([...parts, ']}']);
}
