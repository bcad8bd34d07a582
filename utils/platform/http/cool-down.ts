// After a 429, every caller waits for the same moment.
import { Failed } from '../../base/attempt';
import { failure } from '../../base/failure';
import { DAY, isInFuture, MINUTE, SECOND } from '../../base/time';
import { sessionItem } from '../storage/session';

const coolDown = (origin: string) => sessionItem<{ at: number; until: number; strikes: number }>(`cool-down:${origin}`);

async function loadCoolDown(origin: string) {
  const state = await coolDown(origin).get();
  return state && !isInFuture(state.at) ? state : undefined;
}

const rateLimited = (retryAt: number) => new Failed({ ...failure('rate-limited'), retryAt });

/** How long to wait: what `Retry-After` says, in seconds or as a date, else exponentially longer with jitter. */
export function waitAfter(retryAfter: string | null, strikes: number, now: number): number {
  const header = retryAfter?.trim() ?? '';
  const asked = /^\d+(?:\.\d+)?$/.test(header) ? Number(header) * SECOND : Date.parse(header) - now;
  if (!Number.isNaN(asked)) return Math.min(Math.max(asked, SECOND), DAY);
  return Math.min(2 * SECOND * 2 ** strikes, 5 * MINUTE) * (1 + Math.random() / 2);
}

export async function failIfCooling(origin: string) {
  const until = (await loadCoolDown(origin))?.until ?? 0;
  if (until > Date.now()) throw rateLimited(until);
}

export async function startCoolDown(origin: string, retryAfter: string | null): Promise<never> {
  const { until: earlier = 0, strikes = 0 } = (await loadCoolDown(origin)) ?? {};
  const until = Math.max(earlier, Date.now() + waitAfter(retryAfter, strikes, Date.now()));
  await coolDown(origin).set({ at: Date.now(), until, strikes: strikes + 1 });
  throw rateLimited(until);
}

/** A reply to a request that was sent before the 429 does not end the wait. */
export async function forgetStrikes(origin: string) {
  const state = await coolDown(origin).get();
  if (state && (isInFuture(state.at) || state.until <= Date.now())) await coolDown(origin).clear();
}
