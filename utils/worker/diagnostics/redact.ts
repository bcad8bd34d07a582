// An error can quote whatever the code was working on. Only what cannot be a value, a secret or an address is kept.

const PLAIN_WORD = /^[([]?'?(?:[A-Za-z][a-z]{0,19}(?:[A-Z][a-z]{1,19}){0,3}|[A-Z]{2,5}|\d{1,3})'?[)\]]?[.,:;]?$/;

/** Browsers put data in double quotes, and the names of properties and methods in single ones. */
const QUOTED = /["`“].*["`”]|(?<!\w)'[^']*\s[^']*'(?!\w)/gs;

/** A place in one of our own scripts, less the extension's id, which in Firefox is unique to the user. */
const OWN_FRAME = /(?:chrome|moz)-extension:\/\/[^/]+(\/[\w/.-]+\.js:\d+:\d+)/g;

const MOST_FRAMES = 12;
const MOST_WORDS = 40;

/** `Invalid URL: https://a.example/x` becomes `Invalid URL: …`. */
export function redactMessage(message: string, secrets: string[]): string {
  const withoutSecrets = secrets.reduce((text, secret) => text.replaceAll(secret, '…'), message.slice(0, 2000));
  return withoutSecrets
    .replace(QUOTED, '…')
    .split(/\s+/, MOST_WORDS)
    .map((word) => (PLAIN_WORD.test(word) ? word : '…'))
    .join(' ');
}

export const ownFrames = (stack: string) =>
  [...stack.matchAll(OWN_FRAME)].slice(0, MOST_FRAMES).map(([, place]) => place as string);
