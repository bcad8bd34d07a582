// The registration data of a run. It has a lane of its own, so that a slow registry never holds up the service.
import { attempt } from '../../base/attempt';
import { MINUTE, SECOND, sleep } from '../../base/time';
import { STORED_ONLY } from '../../evidence/lookups/freshness';
import type { LookupHistory } from '../../evidence/lookups/history';
import { lookUpRegistration } from '../../evidence/lookups/look-up-registration';
import type { Indicator } from '../../indicators/indicator';
import { questionOn } from '../../providers/rdap/question';
import type { Registration } from '../../providers/rdap/registration';
import { type BulkJob, type BulkRow, dropIfRemoved } from './job';

/** A longer rate limit fails the row, and "Enrich the rest" asks again. */
const LONGEST_WAIT = MINUTE;
const WAITS_PER_HOST = 2;

/** A wait goes in steps, so that Cancel takes effect at once. */
const WAIT_STEP = SECOND / 4;

/** After this many failures in a row, a registry is left alone for the rest of the run. */
const OUTAGE = 3;

/** Hosts with the same top-level domain, or the same first number, have the same registry. */
const zoneOf = ({ type, value }: Indicator) => value.split(/[.:]/).at(type === 'domain' ? -1 : 0);

async function askPatiently(job: BulkJob, history: LookupHistory, row: BulkRow, folder: string) {
  const since = row.skipsRegistry ? STORED_ONLY : job.since;
  for (let waits = 0; job.state === 'running'; waits++) {
    const registration = await lookUpRegistration(history, { host: row.host, since, folder });
    const wait = (registration.failure?.retryAt ?? Number.POSITIVE_INFINITY) - Date.now();
    if (wait > LONGEST_WAIT || waits === WAITS_PER_HOST) return registration;
    for (let waited = 0; waited <= wait && job.state === 'running'; waited += WAIT_STEP) await sleep(WAIT_STEP);
  }
}

/** Fills in the rows that have no registration yet, one at a time, for as long as the job runs. */
export async function addRegistrations(job: BulkJob, history: LookupHistory, onProgress: () => void) {
  const { rdapFolder } = job;
  if (!rdapFolder) return;
  const failuresByZone = new Map<string | undefined, Registration['failure'][]>();
  for (const row of job.rows) {
    const question = questionOn(row.host);
    if (row.registration || !question || (await dropIfRemoved(job, row))) continue;
    const zone = zoneOf(row.host);
    const failures = failuresByZone.get(zone) ?? [];
    const { value, failure } =
      failures.length < OUTAGE
        ? await attempt(() => askPatiently(job, history, row, rdapFolder))
        : { value: undefined, failure: failures.at(-1) };
    if (job.state !== 'running') return;
    row.registration = value ?? { ...question, outcome: 'failed', failure };
    if (value) failuresByZone.set(zone, value.outcome === 'failed' ? [...failures, value.failure] : []);
    onProgress();
  }
}

/** Whether asking again could give the row a registration that it lacks. */
export const lacksRegistration = ({ registration }: BulkRow) => !registration || registration.outcome === 'failed';
