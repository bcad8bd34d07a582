// One GET: its secret, retries, silence, the wait after a 429, and what each status means.

import { throwIfCancelled } from '../../base/attempt';
import { Failed, type Failure, fail, failure } from '../../base/failure';
import { DAY, isInFuture, MINUTE, SECOND, sleep } from '../../base/time';
import { hasSiteAccess } from '../browser/platform';
import { hider } from '../secrets/hide';
import { sessionItem } from '../storage/session';
import { redirectGuard } from './redirect-guard';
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

export interface Call {
  url: string;
  accept: string;
  /** None may be a secret. With a condition among them, the reply may be a 304. */
  headers?: Record<string, string>;
  /** Sent to the origin of `url`, and to no other that it redirects to. Each try loads it, as it may have been removed. */
  secret?: { header: string; load(): Promise<string> };
  /** No step of a redirect may go over plain HTTP, except to loopback. */
  isHttpsOnly?: boolean;
  /** How long the server may say nothing, before the headers or within the body. */
  longestSilence: number;
  /** Added to the message if the server answers 401 or 403. */
  refusalHints?: string[];
  signal?: AbortSignal;
}

export interface HttpReply {
  /** A 404, which has no body worth reading. */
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

function refusal(status: number, { refusalHints = [] }: Call): Failure {
  if (status === 400) return failure('bad-request');
  if (status === 401 || status === 403) return failure('unauthorized', status, refusalHints);
  return failure(status >= 500 ? 'server-error' : 'odd-status', status);
}

async function send(call: Call, abort: AbortController, secretHeaders?: Record<string, string>): Promise<Response> {
  const { url, accept, signal } = call;
  const hasAccess = await hasSiteAccess();
  const sent = fetch(url, {
    headers: { ...call.headers, ...secretHeaders, accept },
    // Without access to the target, no rule could take the secret off or block the request.
    redirect: (secretHeaders || call.isHttpsOnly) && !hasAccess ? 'error' : 'follow',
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

async function requestOnce(call: Call): Promise<HttpReply> {
  const { origin } = new URL(call.url);
  const secret = call.secret && { header: call.secret.header, value: await call.secret.load() };
  await failIfCooling(origin);
  const abort = new AbortController();
  const rules = [
    ...(call.isHttpsOnly ? HTTPS_ONLY : []),
    ...(secret ? redirectGuard(origin, secret.header, secret.value) : []),
  ];
  const response = await withRules(rules, () => send(call, abort, secret && { [secret.header]: secret.value }));
  const { status, headers } = response;
  if (!response.ok) abort.abort();
  if (status === 429) await startCoolDown(origin, headers.get('retry-after'));
  const isAnswer = response.ok || status === 404 || (status === 304 && call.headers);
  if (!isAnswer) throw new Failed({ ...refusal(status, call), status });
  await forgetStrikes(origin);
  return {
    missing: status === 404,
    status,
    sample: headers.has('x-spoor-sandbox'),
    url: response.url,
    headers,
    length: (!headers.has('content-encoding') && Number(headers.get('content-length'))) || undefined,
    body: streamBody(response, call, abort),
    secrets: secret ? [secret.value] : [],
  };
}

export async function request(call: Call): Promise<HttpReply> {
  const started = Date.now();
  for (const pause of RETRY_PAUSES) {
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

export async function replyBlob({ body, length = 0 }: Body, mostMegabytes: number): Promise<Blob> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (Math.max(bytes, length) > mostMegabytes * 1e6) fail('too-large', 'The reply', mostMegabytes, 'MB');
    chunks.push(chunk);
  }
  return new Blob(chunks as BlobPart[]);
}

export const replyText = async (reply: HttpReply, mostMegabytes: number) =>
  hider(reply.secrets)(await (await replyBlob(reply, mostMegabytes)).text());
