// The types by which a table of messages, each `[request, reply]`, becomes its handlers and its calls.

import type { Browser } from 'wxt/browser';
import type { Outcome } from '../../base/attempt';
import { Failed, GENERAL_MESSAGES } from '../../base/failure';

export type Nothing = undefined;

export type Handlers<Table extends Record<keyof Table, [unknown, unknown]>, Context> = {
  [Name in keyof Table]: (request: Table[Name][0], context: Context) => Table[Name][1] | Promise<Table[Name][1]>;
};

export type RequestOf<Entry extends [unknown, unknown]> = Entry[0] extends Nothing ? [] : [Entry[0]];

/** Messaging without the polyfill, which would add 10 KB to every page. Both browsers' `chrome` gives promises. */
export const runtime = () => (globalThis as unknown as { chrome: typeof Browser }).chrome.runtime;

// An unpacked extension that is built again in its folder gets its new pages and content scripts, but keeps its old
// worker until it is reloaded. So each message and each reply names its build, and neither side takes another's.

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
