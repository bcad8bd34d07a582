// `fetch` carries a custom header across a redirect to any origin, and hides the target if asked not to follow.
// So the browser is told to strip the key from all of our own requests, except those to the service's exact origin.
import { browser } from 'wxt/browser';
import { hasSiteAccess } from '../browser/site-access';

const STRIP = 1;
const ALLOW = 2;

/** Puts the rules in place and says how a request to `origin` may treat redirects. */
export async function guardRedirects(origin: string): Promise<RequestRedirect> {
  const ours = { initiatorDomains: [new URL(browser.runtime.getURL('/')).hostname] };
  await browser.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [STRIP, ALLOW],
    addRules: [
      {
        id: STRIP,
        priority: 1,
        condition: ours,
        action: { type: 'modifyHeaders', requestHeaders: [{ header: 'token', operation: 'remove' }] },
      },
      { id: ALLOW, priority: 2, condition: { ...ours, urlFilter: `|${origin}/` }, action: { type: 'allow' } },
    ],
  });
  // The rules reach only hosts that we have access to. Without that, no redirect is safe to follow.
  return (await hasSiteAccess()) ? 'follow' : 'error';
}
