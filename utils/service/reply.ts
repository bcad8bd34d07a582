import { fail } from '../base/failure';
import { isObject, tryJson } from '../base/json';
import { isBlank } from '../formats/fields';
import { refuseErrorObject } from './error-object';

/** An object with members, yet none of those `expected`, is an error in disguise and not an empty result. */
export function parseReply(text: string, expected: string[]): Record<string, unknown> {
  if (/^\s*</.test(text)) fail('html');
  const value = tryJson(text);
  if (!isObject(value)) fail('malformed', 'a JSON object');
  if (expected.every((member) => isBlank(value[member]))) refuseErrorObject(value);
  const isOurs = Object.keys(value).length === 0 || expected.some((member) => member in value);
  return isOurs ? value : fail('malformed', `what was asked for, but ${text.trim().slice(0, 120)}`);
}
