// A server may echo the secret that it was sent, and what it says is shown, stored and exported.

export const HIDDEN = '[the key]';

/** A shorter one could well be an ordinary word of the text, which must not be damaged. */
const SHORTEST = 8;

/** `\u002f` is the longest spelling of one character. */
const LONGEST_SPELLING = 6;

/** A sign may be escaped for JSON or for an address. */
function spellingsOf(sign: string) {
  const code = sign.charCodeAt(0).toString(16).padStart(2, '0');
  const eitherCase = code.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
  return String.raw`(?:\\?\x${code}|(?:\\u00|%)${eitherCase})`;
}

/** Gives a function that takes these secrets out of a text. */
export function hider(secrets: string[] = []): (text: string) => string {
  const spellings = secrets
    .filter(({ length }) => length >= SHORTEST)
    .sort((a, b) => b.length - a.length)
    .map((secret) => secret.replace(/[^a-z\d]/gi, spellingsOf));
  const pattern = new RegExp(spellings.join('|'), 'g');
  return (text) => (spellings.length ? text.replace(pattern, HIDDEN) : text);
}

/** The same for a text that comes in pieces, any of which may end inside a secret. */
export async function* hiddenIn(pieces: AsyncIterable<string>, secrets: string[] = []): AsyncGenerator<string> {
  const hide = hider(secrets);
  const longest = Math.max(0, ...secrets.map(({ length }) => length * LONGEST_SPELLING));
  let held = '';
  for await (const piece of pieces) {
    const text = hide(held + piece);
    const end = Math.max(0, text.length - longest);
    held = text.slice(end);
    yield text.slice(0, end);
  }
  yield held;
}
