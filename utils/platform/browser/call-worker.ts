// An unpacked extension that is built again in its folder gets its new pages and content scripts, but keeps its old
// worker until it is reloaded. So each message and each reply names its build, and neither side takes another's.

import type { Outcome } from '../../base/attempt';
import { Failed, GENERAL_MESSAGES } from '../../base/failure';
import { runtime } from './runtime';

export const BUILD_ID: string = import.meta.env.BUILD_ID;

export type WorkerReply<Value> = Outcome<Value> & { build: string };

/** A failure is thrown as `Failed`. */
export async function callWorker<Value>(name: string, request: unknown): Promise<Value> {
  const message = { name, request, build: BUILD_ID, ancestors: Array.from(location.ancestorOrigins ?? []) };
  const { value, failure, build }: WorkerReply<Value> = await runtime().sendMessage(message);
  if (build !== BUILD_ID) throw new Failed({ kind: 'other-build', message: GENERAL_MESSAGES['other-build']() });
  if (failure) throw new Failed(failure);
  return value;
}
