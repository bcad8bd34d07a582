// One request to a registry or for a bootstrap file, with failures worded for those and not for the service.
import { Failed } from '../../base/attempt';
import { type Failure, fail, failure } from '../../base/failure';
import { tryJson } from '../../base/json';
import { SECOND } from '../../base/time';
import { hasSiteAccess } from '../../platform/browser/site-access';
import { replyText, request } from '../../platform/http/request';

const LARGEST_REPLY_MB = 2;
const LONGEST_SILENCE = 10 * SECOND;

const WORDS: Partial<Record<Failure['kind'], (who: string) => string>> = {
  'rate-limited': (who) => `${who} is rate limiting requests (429).`,
  unauthorized: (who) => `${who} refused the request. Some servers do so after many lookups, so try again later.`,
  'bad-request': (who) => `${who} rejected the request as malformed (400).`,
  'server-error': (who) => `${who} had a server error. Try again in a while.`,
  'odd-status': (who) => `${who} answered with an unexpected status. Try again in a while.`,
  unreachable: (who) => `${who} could not be reached, or it redirected to plain HTTP. Check your network.`,
  silent: (who) => `${who} did not answer in time. Try again.`,
  dropped: (who) => `${who} dropped the connection before its reply was complete. Try again.`,
  'too-large': (who) => `${who} sent a reply of more than ${LARGEST_REPLY_MB} MB, which was not read.`,
};

/** `who` starts a sentence, as in "The registry at rdap.example". There is no `json` after a 404. */
export async function fetchJson(url: string, accept: string, who: string) {
  try {
    // Registries redirect to one another, which can be kept to HTTPS only with access to them.
    if (!(await hasSiteAccess())) fail('no-site-access', new URL(url).host);
    const reply = await request({ url, accept, isHttpsOnly: true, longestSilence: LONGEST_SILENCE });
    const { sample } = reply;
    if (reply.missing) return { sample };
    const json = tryJson(await replyText(reply, LARGEST_REPLY_MB));
    if (json === undefined) fail('rdap', `${who} sent no JSON. A proxy or a sign-in portal may be in the way.`);
    return { sample, json };
  } catch (error) {
    if (!(error instanceof Failed)) throw error;
    const { kind, retryAt } = error.failure;
    const words = WORDS[kind];
    throw words ? new Failed({ ...failure('rdap', words(who)), retryAt }) : error;
  }
}
