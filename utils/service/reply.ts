import { fail } from '../base/failure';
import { isObject, tryJson } from '../base/json';
import { isBlank } from '../formats/fields';

// The specification gives no shape for an error, so these are the usual ones.

const LONGEST_MESSAGE = 200;

/** An object of nothing but these holds no data, so its message is about an error. */
const ENVELOPE = /^(?:message|msg|detail|title|type|code|status|status_?code|success|ok|request_?id)$/i;

function quoteError(error: unknown): string {
  if (Array.isArray(error)) return quoteError(error[0]);
  const words = isObject(error) ? (error.message ?? error.msg ?? error.detail ?? error) : error;
  return typeof words === 'string' ? words : JSON.stringify(words);
}

/** Fails with the service's own words if `wire` reports an error, whatever the status was. */
export function refuseErrorObject(wire: unknown) {
  if (!isObject(wire)) return;
  const isSaid = (member: unknown) => Boolean(member) && !isBlank(member);
  const [error, message] = [[wire.error, wire.errors].find(isSaid), [wire.message, wire.msg, wire.detail].find(isSaid)];
  const isEnvelope = Object.keys(wire).every((name) => ENVELOPE.test(name));
  if (!error && !(message && isEnvelope)) return;
  const words = [error !== true && error, message].filter(Boolean).map(quoteError).join(': ') || 'no reason given';
  fail('service-error', words.replace(/\s+/g, ' ').trim().slice(0, LONGEST_MESSAGE));
}

/** An object with members, yet none of those `expected`, is an error in disguise and not an empty result. */
export function parseReply(text: string, expected: string[]): Record<string, unknown> {
  if (/^\s*</.test(text)) fail('html');
  const value = tryJson(text);
  if (!isObject(value)) fail('malformed', 'a JSON object');
  if (expected.every((member) => isBlank(value[member]))) refuseErrorObject(value);
  const isOurs = Object.keys(value).length === 0 || expected.some((member) => member in value);
  return isOurs ? value : fail('malformed', `what was asked for, but ${text.trim().slice(0, 120)}`);
}
