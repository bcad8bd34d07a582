// Which parts of a list's address are secret. The user has the last word, and a part that we cannot tell is secret.

import { wordsOf } from '../../base/wording';
import { changesOften, holdsSecret, looksRandom, MASK, mayNameSecret, namesSecret } from '../../platform/secrets/hide';

/** A folder or the file of the path, or a parameter of the query. */
interface AddressPart {
  /** What leads up to its value, such as `/` or `&key=`. */
  lead: string;
  value: string;
}

/** The `=` at the end of a value in Base64 ends no name. */
const IN_QUERY = /([?&](?:[^&=]*=(?!=*(?:&|$)))?)([^&]*)/g;

export function partsOfAddress(address: string): AddressPart[] {
  const { pathname, search } = new URL(address);
  const found = [...pathname.matchAll(/(\/)([^/]*)/g), ...search.matchAll(IN_QUERY)];
  return found.map(([, lead = '', value = '']) => ({ lead, value }));
}

/** For each part of a masked address, whether it is secret. */
export const flagSecretParts = (masked: string) => partsOfAddress(masked).map(({ value }) => value === MASK);

/** A parameter whose name ends in one of these words only narrows or shapes the list. */
const DESCRIBES =
  /\b(?:formats?|output|mode|raw|view|types?|mimetype|country|lang|language|days|hours|since|from|to|last|age|limit|size|page|sort|order|tags?|category|list|feed|level|score|confidence|v|version|ref|export|download|sheet|gid|keywords?)$/;

/** Too short to be a secret, as a switch, a small number or a country's code is. */
const TRIVIAL = /^(?:true|false|yes|no|on|off|\d{0,3}|[A-Z]{2}(?:,[A-Z]{2})*)$/;

/** Words have their numbers at the end, as `office365` has. `hunter2hunter` and a long number may be anything. */
const isUnlikeWords = (text: string) =>
  /[a-z]{3}\d+[a-z]{4}(?!\w*\.[a-z]{2,6}$)|\d{9}/i.test(text) || changesOften(text);

/** A TAXII collection, and a gist or a commit whose raw file is asked for. Their ids look random, and open nothing. */
function isPublicId(path: string[], at: number, { hostname }: URL) {
  const [value = '', before, after] = [path[at], path[at - 1], path[at + 1]];
  const isGist = at === 1 && after === 'raw' && /^[\da-f]{20,32}$/.test(value) && !holdsSecret(before ?? '');
  const isCommit =
    at > 1 && (before === 'raw' || hostname === 'raw.githubusercontent.com') && /^[\da-f]{40}$/.test(value);
  return before === 'collections' || isGist || isCommit;
}

type Guess = 'secret' | 'unclear' | 'public';

function guessParameter({ lead, value }: AddressPart): Guess {
  if (namesSecret(lead) || looksRandom(value)) return /^(?:true|false|[01]|)$/.test(value) ? 'public' : 'secret';
  if (TRIVIAL.test(value)) return 'public';
  if (mayNameSecret(lead)) return 'secret';
  // A parameter with no value is only a name.
  const name = wordsOf(lead) || value;
  return DESCRIBES.test(name) && !isUnlikeWords(value) ? 'public' : 'unclear';
}

function guessParts(address: string): Guess[] {
  const [url, parts] = [new URL(address), partsOfAddress(address)];
  const values = parts.map(({ value }) => value);
  return parts.map((part, at) => {
    const { lead, value } = part;
    if (lead !== '/') return guessParameter(part);
    if (!value || isPublicId(values, at, url)) return 'public';
    if (looksRandom(value) || holdsSecret(values[at - 1] ?? '')) return 'secret';
    return value.includes('=') || isUnlikeWords(value) ? 'unclear' : 'public';
  });
}

/** With `***` in place of each part for which `isSecret` holds. */
export function maskParts(address: string, isSecret: (at: number) => boolean): string {
  const parts = partsOfAddress(address).map(({ lead, value }, at) => lead + (isSecret(at) ? MASK : value));
  return new URL(address).origin + parts.join('');
}

export function maskAddress(address: string) {
  const guesses = guessParts(address);
  return maskParts(address, (at) => guesses[at] !== 'public');
}

/** Masks only the parts that are surely secret, so that two addresses which differ only in their key are equal. */
export function withoutKeys(address: string) {
  const guesses = guessParts(address);
  return maskParts(address, (at) => guesses[at] === 'secret');
}
