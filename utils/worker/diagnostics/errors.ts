// The latest unexpected errors. They are redacted before they are kept, and kept only until the browser closes.

import { logIfUnexpected } from '../../base/attempt';
import { keepErrorsWith, type LoggedError } from '../../base/error-log';
import { sessionItem } from '../../platform/storage/session';
import { loadAnyKey } from '../../service/key';
import { listStore } from '../../sources/store';
import { ownFrames, redactMessage } from './redact';

type ExtensionPart = 'worker' | 'view' | 'page';

interface KeptError {
  at: number;
  /** The part of the extension that it came from. */
  part: ExtensionPart;
  text: string;
  frames: string[];
}

const ERRORS_KEPT = 20;

export const latestErrors = sessionItem<KeptError[]>('errors');

export async function keepError(part: ExtensionPart, { name, message, stack }: LoggedError) {
  // The error may be that the database cannot be opened.
  const [stored, lists = []] = await Promise.all([loadAnyKey(), listStore.getAll()]).catch(() => []);
  const secrets = [stored?.key, ...lists.map((list) => list.kind === 'list' && list.name)].filter(
    (text) => typeof text === 'string',
  );
  const text = redactMessage(`${name}: ${message}`, secrets);
  const error = { at: Date.now(), part, text, frames: ownFrames(stack) };
  await navigator.locks.request('errors', async () => {
    await latestErrors.set([error, ...((await latestErrors.get()) ?? [])].slice(0, ERRORS_KEPT));
  });
}

/** For the worker and the views: keeps what is logged, and logs what nothing caught. */
export function keepErrorsOf(part: ExtensionPart) {
  keepErrorsWith((logged) => keepError(part, logged));
  addEventListener('error', ({ error }) => logIfUnexpected(error));
  addEventListener('unhandledrejection', ({ reason }) => logIfUnexpected(reason));
}
