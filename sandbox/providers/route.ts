// What the imitated providers share: the shape of a route, and the two traps.

import type { IncomingHttpHeaders } from 'node:http';
import { TRAPS } from '../alert';
import { digest } from '../random';
import type { Facts } from './facts';

export interface Call {
  /** What the route's path captured, decoded. */
  parts: string[];
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: string;
  /** The key that the sandbox accepts. */
  key: string;
}

/** A body that is text is sent as HTML, and any other as JSON. */
export type Reply = [status: number, body: object | string, headers?: Record<string, string>];

export type Route = [method: 'GET' | 'POST', path: RegExp, answer: (call: Call, facts: Facts) => Reply];

export const RETRY_SECONDS = '5';

export const seconds = (time: number) => Math.floor(time / 1000);

export const hostOf = (value: string) =>
  /^https?:/.test(value) && URL.canParse(value) ? new URL(value).hostname : value;

export const isWithin = (name: string, domain: string) => `.${name}`.endsWith(`.${domain}`);

export const serial = (text: string) => String(Number.parseInt(digest(text).slice(0, 6), 16));

export function parseJson(body: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(body));
  } catch {
    return {};
  }
}

function renamed(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(renamed);
  if (!value || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [`${name}_v2`, renamed(member)]));
}

/** The reply to a trap among the values, if there is one. `hit` gives the reply whose members are to be renamed. */
export function trap(values: string[], quota: Reply, hit: () => Reply): Reply | undefined {
  const asks = (trapped: object) => values.some((value) => Object.values(trapped).includes(hostOf(value)));
  if (asks(TRAPS.quota)) return quota;
  if (asks(TRAPS.changedShape)) return [200, renamed(hit()[1]) as object];
}
