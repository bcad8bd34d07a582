// From a stored case to its record, in parts, so that only one host's replies are in memory at a time.

import { inBatches } from '../../base/slices';
import type { Case } from '../../evidence/lookups/case-evidence';
import { differencesIn, type StoredReply } from '../../evidence/lookups/entry';
import { openingOf } from '../../formats/json-stream';
import { type CaseValue, loadCaseHosts } from '../store';
import { type HostEvidence, readEvidence } from '../whole';
import type { WrittenHost, WrittenValue } from './record';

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
function replyRecordOf(reply: StoredReply) {
  const { at, sample, raw, serviceAddress } = reply;
  return {
    at,
    sample,
    serviceAddress: serviceAddress && new URL(serviceAddress).origin,
    raw,
    differences: differencesIn(reply),
  };
}

function hostRecordOf({ host, entry, reply, firstReply, ...answers }: HostEvidence): WrittenHost {
  if (!entry || !reply) return { host: host.value, ...answers };
  const result = { origin: entry.origin, latest: replyRecordOf(reply), first: firstReply && replyRecordOf(firstReply) };
  return { host: host.value, result, ...answers };
}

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
  parts.push('],"hosts":[');
  for (const [at, host] of (await loadCaseHosts(caseId)).entries()) {
    const record = hostRecordOf(await readEvidence(caseId, host));
    parts.push(new Blob([at ? ',\n' : '\n', JSON.stringify(record)]));
  }
  return new Blob([...parts, ']}']);
}
