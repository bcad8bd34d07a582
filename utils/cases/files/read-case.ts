// From a case's record to a case that can be stored. Types, hosts, counts and fingerprints are all worked out anew.

import type * as z from 'zod/mini';
import { Failed } from '../../base/attempt';
import { fail } from '../../base/failure';
import { inSlices } from '../../base/slices';
import { changesIn } from '../../evidence/lookups/case-evidence';
import { digestOf, resultOf } from '../../evidence/lookups/digest';
import { blankEntry, type StoredReply } from '../../evidence/lookups/entry';
import type { ValueRecord } from '../../matching/records/store';
import { placeWithoutSecrets } from '../../platform/secrets/place';
import type { ReplyCleaner } from '../clean';
import { loadReplyCleaner } from '../clean';
import { CASE_LIMITS, hostsOf } from '../store';
import type { HostEvidence, WholeCase } from '../whole';
import { caseHostSchema, caseOutlineSchema, caseValueSchema, recordSchema } from './record';

export interface ReadCase {
  whole: WholeCase;
  records: ValueRecord[];
}

export type RefuseAt = (path: PropertyKey[]) => never;

export function checked<Schema extends z.ZodMiniType>(
  schema: Schema,
  json: unknown,
  refuseAt: RefuseAt,
): z.infer<Schema> {
  const { success, data, error } = schema.safeParse(json);
  return success ? data : refuseAt(error.issues[0]?.path ?? []);
}

const within =
  (refuseAt: RefuseAt, ...place: PropertyKey[]): RefuseAt =>
  (path) =>
    refuseAt([...place, ...path]);

function readReply(reply: StoredReply, refuseAt: RefuseAt) {
  try {
    return resultOf(reply);
  } catch (error) {
    if (error instanceof Failed) refuseAt(['raw']);
    throw error;
  }
}

function readHost(json: unknown, listed: Set<string>, clean: ReplyCleaner, refuseAt: RefuseAt): HostEvidence {
  const {
    host: { indicator: host },
    result,
    ...answers
  } = checked(caseHostSchema, json, refuseAt);
  if (!result) return { host, ...answers };
  const { origin, latest, first } = result;
  const [reply, firstReply] = [clean(latest), first && clean(first)];
  if (firstReply) readReply(firstReply, within(refuseAt, 'result', 'first'));
  const entry = {
    ...blankEntry(origin, host),
    at: reply.at,
    wasKnown: listed.has(host.value),
    ...digestOf(host, reply, readReply(reply, within(refuseAt, 'result', 'latest'))),
    ...(firstReply && { changes: changesIn(reply) }),
  };
  return { host, ...answers, entry, reply, firstReply };
}

function* reading(json: unknown, clean: ReplyCleaner, refuseAt: RefuseAt): Generator<void, ReadCase> {
  const { values, hosts, records: sent = [], ...about } = checked(caseOutlineSchema, json, refuseAt);
  if (Math.max(values.length, hosts.length) > CASE_LIMITS.values)
    fail('too-large', 'The case', CASE_LIMITS.values, 'values');
  const whole: WholeCase = { ...about, values: [], hosts: [] };
  const seen = new Set<string>();
  for (const [at, record] of values.entries()) {
    const {
      value: { indicator },
      foundIn,
      listings,
      ...rest
    } = checked(caseValueSchema, record, within(refuseAt, 'values', at));
    if (seen.has(indicator.value)) refuseAt(['values', at, 'value']);
    seen.add(indicator.value);
    whole.values.push({
      indicator,
      ...rest,
      foundIn: foundIn.map(placeWithoutSecrets),
      listings: listings.map(({ value, ...more }) => ({ ...value, ...more })),
    });
    yield;
  }
  const listed = new Set(whole.values.flatMap(({ indicator, listings }) => (listings.length ? indicator.value : [])));
  const needed = hostsOf(whole.values);
  for (const [at, record] of hosts.entries()) {
    const evidence = readHost(record, listed, clean, within(refuseAt, 'hosts', at));
    // A value may have been taken out while the file was being written.
    if (needed.has(evidence.host.value)) whole.hosts.push(evidence);
    yield;
  }
  const records: ValueRecord[] = [];
  for (const [at, record] of sent.entries()) {
    records.push(checked(recordSchema, record, within(refuseAt, 'records', at)));
    yield;
  }
  return { whole, records };
}

/** Checks all of it, in slices. `refuseAt` is given the path of the first thing that is wrong. */
export const readCase = async (json: unknown, refuseAt: RefuseAt, signal?: AbortSignal) =>
  inSlices(reading(json, await loadReplyCleaner(), refuseAt), signal);
