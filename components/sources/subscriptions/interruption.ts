import { Failed } from '@/utils/base/attempt';
import { fail } from '@/utils/base/failure';

/** The worker answers every request, if only with a failure. If the browser rejects one instead, it stopped the worker. */
export const unlessInterrupted = <T>(answer: Promise<T>): Promise<T> =>
  answer.catch((error) => (error instanceof Failed ? Promise.reject(error) : fail('interrupted')));
