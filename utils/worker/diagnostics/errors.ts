// The latest unexpected errors. They are redacted before they are kept, and kept only until the browser closes.

import { logIfUnexpected } from '../../base/attempt';
import { keepErrorsWith, type LoggedError } from '../../base/error-log';
import { sessionItem } from '../../platform/storage/session';
import { loadAnyKey } from '../../service/key';
import { listStore } from '../../sources/store';

// An error can quote whatever the code was working on. Only what cannot be a value, a secret or an address is kept.

const PLAIN_WORD = /^[([]?'?(?:[A-Za-z][a-z]{0,19}(?:[A-Z][a-z]{1,19}){0,3}|[A-Z]{2,5}|\d{1,3})'?[)\]]?[.,:;]?$/;

/** Browsers put data in double quotes, and the names of properties and methods in single ones. */
const QUOTED = /["`“].*["`”]|(?<!\w)'[^']*\s[^']*'(?!\w)/gs;

/** A place in one of our own scripts, less the extension's id, which in Firefox is unique to the user. */
const OWN_FRAME = /(?:chrome|moz)-extension:\/\/[^/]+(\/[\w/.-]+\.js:\d+:\d+)/g;

const MOST_FRAMES = 12;
const MOST_WORDS = 40;

/** `Invalid URL: https://a.example/x` becomes `Invalid URL: …`. */
export function redactMessage(message: string, secrets: string[]): string {
  const withoutSecrets = secrets.reduce((text, secret) => text.replaceAll(secret, '…'), message.slice(0, 2000));
  return withoutSecrets
    .replace(QUOTED, '…')
    .split(/\s+/, MOST_WORDS)
    .map((word) => (PLAIN_WORD.test(word) ? word : '…'))
    .join(' ');
}

export const ownFrames = (stack: string) =>
  [...stack.matchAll(OWN_FRAME)].slice(0, MOST_FRAMES).map(([, place]) => place as string);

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
