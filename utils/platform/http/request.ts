// One request: its secret, retries, silence, and the wait after a 429.

import { throwIfCancelled } from '../../base/attempt';
import { Failed, type Failure, fail, failure } from '../../base/failure';
import { DAY, isInFuture, MINUTE, SECOND, sleep } from '../../base/time';
import { hasSiteAccess } from '../browser/platform';
import { hider } from '../secrets/hide';
import { sessionItem } from '../storage/session';
import { type Call, refusal, withSecret } from './call';
import { redirectGuard, secretFor } from './redirect-guard';
import { HTTPS_ONLY, withRules } from './rules';

/** After a 429, every caller waits for the same moment. */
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

export const endCoolDown = (origin: string) => coolDown(origin).clear();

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
async function forgetStrikes(origin: string) {
  const state = await coolDown(origin).get();
  if (state && (isInFuture(state.at) || state.until <= Date.now())) await coolDown(origin).clear();
}

export interface HttpReply {
  /** A 404. */
  missing: boolean;
  status: number;
  /** The sandbox marks its replies, which is how Spoor knows sample data. */
  sample: boolean;
  /** Where any redirects led. */
  url: string;
  headers: Headers;
  /** As announced, in bytes. */
  length?: number;
  body: AsyncIterable<Uint8Array>;
  /** What was sent in secret, which the body may echo. */
  secrets: string[];
}

const RETRY_PAUSES = [300, 900];
const WORTH_RETRYING: Failure['kind'][] = ['server-error', 'unreachable', 'silent'];

/** No retry starts later than this, so that nobody waits long for bad news. */
const LAST_RETRY = 20 * SECOND;

/** Waits for `step`, and aborts the request if the server stays silent for too long. */
async function abortIfSilent<T>(step: Promise<T>, call: Call, abort: AbortController, otherwise: Failure): Promise<T> {
  const timer = setTimeout(() => abort.abort(), call.longestSilence);
  try {
    return await step;
  } catch {
    throwIfCancelled(call.signal);
    throw new Failed(abort.signal.aborted ? failure('silent', call.longestSilence / SECOND) : otherwise);
  } finally {
    clearTimeout(timer);
  }
}

async function* streamBody(response: Response, call: Call, abort: AbortController) {
  const reader = response.body?.getReader();
  try {
    while (reader) {
      const { value } = await abortIfSilent(reader.read(), call, abort, failure('dropped'));
      if (!value) return;
      yield value;
    }
  } finally {
    abort.abort();
  }
}

function rulesFor({ url, secret, account, isHttpsOnly }: Call, value = '') {
  const { origin, pathname } = new URL(url);
  const header = secret && 'header' in secret && secret.header;
  const guard =
    header && (account ? [secretFor(origin + pathname, header, value)] : redirectGuard(origin, header, value));
  return [...(isHttpsOnly ? HTTPS_ONLY : []), ...(guard || [])];
}

async function send(call: Call, abort: AbortController, secret?: string): Promise<Response> {
  const { url, body, signal } = call;
  const hasAccess = await hasSiteAccess();
  const { target, headers } = withSecret(call, secret);
  // Without access to the target, no rule could take the secret off or block the request.
  const usualRedirect = (secret || call.isHttpsOnly) && !hasAccess ? 'error' : 'follow';
  const sent = fetch(target, {
    method: body === undefined ? 'GET' : 'POST',
    headers,
    body,
    redirect: call.account ? 'manual' : usualRedirect,
    credentials: 'omit',
    cache: 'no-store',
    referrerPolicy: 'no-referrer',
    signal: AbortSignal.any(signal ? [abort.signal, signal] : [abort.signal]),
  });
  const noConnection =
    navigator.onLine === false
      ? failure('offline')
      : failure(hasAccess ? 'unreachable' : 'no-site-access', new URL(url).host);
  return abortIfSilent(sent, call, abort, noConnection);
}

/** An account that names no wait is given a minute, since its shortest limit is seldom less and each try may count. */
const askedWait = (headers: Headers, { account }: Call) =>
  headers.get('retry-after') ?? headers.get('x-rate-limit-reset-after') ?? (account ? '60' : null);

async function requestOnce(call: Call): Promise<HttpReply> {
  const limited = call.account ?? new URL(call.url).origin;
  const secret = await call.secret?.load();
  await failIfCooling(limited);
  const abort = new AbortController();
  const response = await withRules(rulesFor(call, secret), () => send(call, abort, secret));
  const { status, headers } = response;
  if (!response.ok && !(status === 404 && call.account)) abort.abort();
  if (status === 429) await startCoolDown(limited, askedWait(headers, call));
  const isAnswer = response.ok || status === 404 || (status === 304 && call.headers && !call.account);
  if (!isAnswer) throw new Failed({ ...refusal(status, call), status });
  await forgetStrikes(limited);
  return {
    missing: status === 404,
    status,
    sample: headers.has('x-spoor-sandbox'),
    url: response.url,
    headers,
    length: (!headers.has('content-encoding') && Number(headers.get('content-length'))) || undefined,
    body: streamBody(response, call, abort),
    secrets: secret ? [secret, secret.replace(/^Bearer /, '')] : [],
  };
}

export async function request(call: Call): Promise<HttpReply> {
  const started = Date.now();
  for (const pause of call.account ? [] : RETRY_PAUSES) {
    try {
      return await requestOnce(call);
    } catch (error) {
      const mayPass = error instanceof Failed && WORTH_RETRYING.includes(error.failure.kind);
      if (!mayPass || Date.now() - started > LAST_RETRY) throw error;
      await sleep(pause);
    }
  }
  return requestOnce(call);
}

type Body = Pick<HttpReply, 'body' | 'length'>;

async function readChunks({ body, length = 0 }: Body, mostMegabytes: number) {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (Math.max(bytes, length) > mostMegabytes * 1e6) fail('too-large', 'The reply', mostMegabytes, 'MB');
    chunks.push(chunk);
  }
  return chunks;
}

export const replyBlob = async (reply: Body, mostMegabytes: number) =>
  new Blob((await readChunks(reply, mostMegabytes)) as BlobPart[]);

/** Not by way of a blob, which would go to the browser's process and back. */
export async function replyText(reply: HttpReply, mostMegabytes: number) {
  const decoder = new TextDecoder();
  const texts = (await readChunks(reply, mostMegabytes)).map((chunk) => decoder.decode(chunk, { stream: true }));
  return hider(reply.secrets)(texts.join('') + decoder.decode());
}
