// The ways in which one URL is written inside another.

import { fromHexCode } from './text';

const BASE64URL = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

/** Unlike `decodeURIComponent`, this leaves a malformed code as it is. */
export const percentDecode = (text: string) =>
  new URLSearchParams(`v=${text.replace(/[+&]/g, encodeURIComponent)}`).get('v') ?? '';

/** Gives a character for each byte. It reads both alphabets, and drops a last digit that completes no byte. */
export const decodeDigits = (digits: string) =>
  atob((digits.length % 4 === 1 ? digits.slice(0, -1) : digits).replaceAll('-', '+').replaceAll('_', '/'));

export const decodeBytes = (digits: string) => Uint8Array.from(decodeDigits(digits), (char) => char.charCodeAt(0));

/** Stops at the first character that is no digit of Base64. A query's parser makes a space of `+`. */
function base64Decode(text: string): string {
  return new TextDecoder().decode(decodeBytes((/^[\w+/ -]*/.exec(text)?.[0] ?? '').replaceAll(' ', '+')));
}

/** The URL that `value` spells: plainly, percent-encoded once or twice, or in Base64, where `http` is `aHR0c`. */
export function decodeUrl(value: string): string | undefined {
  let text = value.startsWith('aHR0c') ? base64Decode(percentDecode(value)) : value;
  // With only its colon encoded, the rest of a URL is as it was written.
  text = text.replace(/^(https?)%3a(?=\/)/i, '$1:');
  for (let round = 0; round < 2 && /^(?:https?|ftp):?%/i.test(text); round++) text = percentDecode(text);
  // Servers merge the slashes in a path.
  return /^(?:https?|ftp):\/+[^/]/i.test(text) ? text.replace(/:\/+/, '://') : undefined;
}

/** Version 2 writes `%` as `-` and `/` as `_`. */
export const proofpointV2 = (value: string) => percentDecode(value.replaceAll('-', '%').replaceAll('_', '/'));

/**
 * Version 3 keeps the URL between `__` and `__;`, with special characters moved to a Base64 tail. `*` stands for one
 * of them, and `**` with a Base64 digit for a run of two or more UTF-8 bytes: `**B` is three, such as `ü+`.
 */
export function proofpointV3(path: string): string {
  const [, body = '', tail = ''] = /^\/v3\/__(.+?)__;([\w-]*)/.exec(path) ?? [];
  const moved = [...base64Decode(tail)];
  const encoder = new TextEncoder();
  let next = 0;
  // A long run can be cut within a character, whose remaining bytes then count towards the next run.
  let owed = 0;
  return body.replace(/\*\*([\w-])|\*/g, (_, run?: string) => {
    if (!run) return moved[next++] ?? '';
    owed += BASE64URL.indexOf(run) + 2;
    const first = next;
    for (; next < moved.length; next++) {
      const bytes = encoder.encode(moved[next]).length;
      if (bytes > owed) break;
      owed -= bytes;
    }
    return moved.slice(first, next).join('');
  });
}

/** Undoes percent-encoding byte by byte, even if it was applied more than once: `%2540` is `@`. */
export const withoutPercentCodes = (text: string) =>
  text.replace(/%(?:25)*([\da-f]{2})/gi, (_, code) => fromHexCode(code));
