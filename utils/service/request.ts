// One GET to the service: the key, retries, silence, and what each status means.
import { Failed, type Failure, fail, failure, failureOf } from '../failure';
import { originOf, type Settings } from '../settings/schema';
import { SECOND, sleep } from '../time';
import { failIfCooling, forgetStrikes, startCoolDown } from './cool-down';
import { loadKey } from './key';
import { guardRedirects } from './redirect-guard';

export interface Call {
  service: Pick<Settings, 'serviceAddress'>;
  path: string;
  /** How long the service may say nothing, before the headers or within the body. */
  patience: number;
  /** Added to the message when the key is refused. */
  keyHint?: string;
  signal?: AbortSignal;
}

export interface Reply {
  /** A 404, which has no body worth reading. */
  missing: boolean;
  /** From the sandbox. */
  sample: boolean;
  /** As announced, in bytes. */
  length?: number;
  body: AsyncIterable<Uint8Array>;
}

const RETRY_PAUSES = [300, 900];
const WORTH_RETRYING: Failure['kind'][] = ['server-error', 'unreachable', 'silent'];

/** No retry starts later than this, so that nobody waits long for bad news. */
const LAST_RETRY = 20 * SECOND;

/** Waits for `step`, and aborts the request if the service stays silent for too long. */
async function patiently<T>(step: Promise<T>, call: Call, abort: AbortController, otherwise: Failure): Promise<T> {
  const timer = setTimeout(() => abort.abort(), call.patience);
  try {
    return await step;
  } catch {
    if (call.signal?.aborted) fail('cancelled');
    throw new Failed(abort.signal.aborted ? failure('silent', call.patience / SECOND) : otherwise);
  } finally {
    clearTimeout(timer);
  }
}

async function* chunksOf(response: Response, call: Call, abort: AbortController) {
  const reader = response.body?.getReader();
  try {
    while (reader) {
      const { value } = await patiently(reader.read(), call, abort, failure('dropped'));
      if (!value) return;
      yield value;
    }
  } finally {
    abort.abort();
  }
}

function refusal(status: number, key: string, { keyHint }: Call): Failure {
  if (status === 400) return failure('bad-request');
  if (status >= 500) return failure('server-error', status);
  if (status !== 401 && status !== 403) return failure('odd-status', status);
  const newerApi =
    key.startsWith('ak_') && 'A key that starts with ak_ may belong to the newer API, which is not this one.';
  return failure('unauthorized', status, [newerApi, keyHint].filter(Boolean) as string[]);
}

async function requestOnce(call: Call): Promise<Reply> {
  const origin = originOf(call.service);
  const { key } = (await loadKey(origin)) ?? fail('no-key');
  await failIfCooling(origin);
  const redirect = await guardRedirects(origin);
  const abort = new AbortController();
  const sent = fetch(call.service.serviceAddress + call.path, {
    headers: { token: key, accept: 'application/json' },
    redirect,
    credentials: 'omit',
    cache: 'no-store',
    referrerPolicy: 'no-referrer',
    signal: AbortSignal.any(call.signal ? [abort.signal, call.signal] : [abort.signal]),
  });
  const noConnection =
    navigator.onLine === false
      ? failure('offline')
      : failure(redirect === 'error' ? 'no-site-access' : 'unreachable', new URL(origin).host);
  const response = await patiently(sent, call, abort, noConnection);
  const { status, headers } = response;
  if (!response.ok) abort.abort();
  if (status === 429) await startCoolDown(origin, headers.get('retry-after'));
  if (!response.ok && status !== 404) throw new Failed(refusal(status, key, call));
  await forgetStrikes(origin);
  return {
    missing: status === 404,
    sample: headers.has('x-spoor-sandbox'),
    length: (!headers.has('content-encoding') && Number(headers.get('content-length'))) || undefined,
    body: chunksOf(response, call, abort),
  };
}

export async function request(call: Call): Promise<Reply> {
  const started = Date.now();
  for (const pause of RETRY_PAUSES) {
    try {
      return await requestOnce(call);
    } catch (error) {
      if (!WORTH_RETRYING.includes(failureOf(error).kind) || Date.now() - started > LAST_RETRY) throw error;
      await sleep(pause);
    }
  }
  return requestOnce(call);
}
