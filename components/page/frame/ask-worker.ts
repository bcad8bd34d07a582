import { attempt, logIfUnexpected, throwIfCancelled } from '@/utils/base/attempt';
import { keepErrorsWith } from '@/utils/base/error-log';
import { Failed } from '@/utils/base/failure';
import { type RequestOf, runtime } from '@/utils/platform/browser/messaging';
import { ask, type FromPage, type ToWorker } from '@/utils/worker/messages/to-worker';
import { element } from './card-view';

/** The notice is a line in a corner of the page. It is for when the worker cannot be asked, and so can say nothing. */
const NOTICE_ID = 'spoor-notice';

let wasNoticeShown = false;

/** It may be that of an earlier script, which a reload of the extension has ended. */
export const removePageNotice = () => document.getElementById(NOTICE_ID)?.remove();

/** Shows once, until a click or Escape. */
function showPageNotice(text: string) {
  if (wasNoticeShown) return;
  wasNoticeShown = true;
  const notice = Object.assign(element('div', '', text), { id: NOTICE_ID, role: 'alert', onclick: removePageNotice });
  document.documentElement.append(notice);
}

/** Like `ask`, for a question whose failure leaves nothing to do but to log it. */
export type AskOrLog = <Name extends keyof FromPage>(
  name: Name,
  ...request: RequestOf<ToWorker[Name]>
) => Promise<ToWorker[Name][1] | undefined>;

/** A script whose extension was updated or removed can no longer ask the worker, and then ends its `instance`. */
export function connectToWorker(instance: AbortController) {
  const askOrFail: typeof ask = async (name, ...request) => {
    try {
      const answer = await ask(name, ...request);
      throwIfCancelled(instance.signal);
      return answer;
    } catch (error) {
      if (!runtime()?.id) instance.abort();
      throwIfCancelled(instance.signal);
      // Nothing will be highlighted, and the page must not pass for clean.
      const isOtherBuild = error instanceof Failed && error.failure.kind === 'other-build';
      if (isOtherBuild && window === window.top) showPageNotice(error.message);
      throw error;
    }
  };
  const askOrLog: AskOrLog = async (name, ...request) => (await attempt(() => askOrFail(name, ...request))).value;
  removePageNotice();
  keepErrorsWith((error) => ask('logError', error));
  // The page's own errors can arrive here too.
  const ownAddress = runtime().getURL('/');
  const logIfOurs = (error?: Error) => error?.stack?.includes(ownAddress) && logIfUnexpected(error);
  addEventListener('error', (event) => event.isTrusted && logIfOurs(event.error), instance);
  addEventListener('unhandledrejection', (event) => event.isTrusted && logIfOurs(event.reason), instance);
  return { askOrFail, askOrLog };
}
