// Throwing a failure and catching it as a value. This loads into every page, so the table of messages is apart.
import { logError } from './error-log';
import type { Failure } from './failure';

/** The failures that any work can meet. */
export const GENERAL_MESSAGES = {
  'disk-full': () => 'There is not enough disk space to store this. Free some space and try again.',
  cancelled: () => 'Cancelled.',
  'other-build': () =>
    "Spoor was updated, and may miss indicators until you reload it on the browser's extensions page.",
  unexpected: (detail: string) => `Something went wrong: ${detail}`,
};

export type Outcome<T> = { value: T; failure?: undefined } | { value?: undefined; failure: Failure };

/** Carries a failure up to the `attempt` that turns it back into a value. */
export class Failed extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export function throwIfCancelled(signal?: AbortSignal) {
  if (signal?.aborted) throw new Failed({ kind: 'cancelled', message: GENERAL_MESSAGES.cancelled() });
}

/** What is not one of the expected failures is logged. */
function failureOf(error: unknown): Failure {
  if (error instanceof Failed) return error.failure;
  if (error instanceof Error && error.name === 'QuotaExceededError')
    return { kind: 'disk-full', message: GENERAL_MESSAGES['disk-full']() };
  logError(error);
  return {
    kind: 'unexpected',
    message: GENERAL_MESSAGES.unexpected(error instanceof Error ? error.message : String(error)),
  };
}

export function logIfUnexpected(error: unknown) {
  if (error && !(error instanceof Failed)) logError(error);
}

export async function attempt<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}
