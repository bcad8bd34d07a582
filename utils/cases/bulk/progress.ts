// How far a run has got.
import type { BulkJob, BulkRow } from './job';
import { lacksRegistration } from './registrations';

/** With no key, a run that asks the registries goes on without the service. */
const isKeyless = ({ failure }: BulkRow) => failure?.kind === 'no-key';

const isEnriched = (row: BulkRow) => (isKeyless(row) ? !lacksRegistration(row) : !row.failure);

export function progressOf({ rows, rdapFolder }: BulkJob, hasKey: boolean) {
  const done = rows.filter(({ isDone, registration }) => isDone && (!rdapFolder || registration));
  const enriched = rows.filter((row) => row.isDone && isEnriched(row)).length;
  const hasRest =
    enriched < rows.length || (hasKey && rows.some(isKeyless)) || (Boolean(rdapFolder) && rows.some(lacksRegistration));
  return { done: done.length, enriched, hasRest };
}
