// From a stored case to its record, in parts, so that only one host's replies are in memory at a time.

import { fail } from '../../base/failure';
import { inBatches } from '../../base/slices';
import { differencesIn, type StoredReply } from '../../evidence/lookups/entry';
import { openingOf } from '../../formats/json-stream';
import { type CaseValue, caseStore, loadCaseHosts } from '../store';
import { type HostEvidence, readEvidence } from '../whole';
import type { HostRecord, ValueRecord } from './record';

export const valueRecordOf = ({ indicator, addedAt, foundIn, listings, unkeptListings }: CaseValue): ValueRecord => ({
  value: indicator.value,
  addedAt,
  foundIn,
  listings: listings.map(({ indicator: listed, host, ...rest }) => ({ value: listed.value, ...rest })),
  unkeptListings,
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

function hostRecordOf({ host, entry, reply, firstReply, ...answers }: HostEvidence): HostRecord {
  if (!entry || !reply) return { host: host.value, ...answers };
  const result = { origin: entry.origin, latest: replyRecordOf(reply), first: firstReply && replyRecordOf(firstReply) };
  return { host: host.value, result, ...answers };
}

/** One JSON object, which starts with the members of `top`. The browser can move a blob out of memory. */
export async function writeCase(caseId: string, values: ValueRecord[], top: object = {}): Promise<Blob> {
  const { id, name, note, createdAt, changedAt, sample } = (await caseStore.get(caseId)) ?? fail('no-case');
  const parts: BlobPart[] = [openingOf({ ...top, id, name, note, createdAt, changedAt, sample }, 'values')];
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
