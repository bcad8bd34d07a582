// Which parts of a list's address are secret. The user has the last word, and a part that we cannot tell is secret.

import { wordsOf } from '../base/wording';
import { percentDecode } from '../indicators/encodings';
import { holdsSecret, looksRandom, MASK, mayNameSecret, namesSecret } from '../secrets/signs';

/** A folder or the file of the path, or a parameter of the query. */
export interface AddressPart {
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

/** A parameter with one of these words in its name only narrows or shapes the list. */
const DESCRIBES =
  /\b(?:formats?|output|types?|mimetype|country|lang|language|days|hours|since|from|to|last|age|limit|size|page|sort|order|tags?|category|list|feed|level|score|confidence|version|match|ref|export|download|sheet|gid)\b/;

const SWITCH = /^(?:true|false|yes|no|on|off|[01]|)$/i;

/** Words have their numbers at the end, as `office365` has. `hunter2hunter` and a long number may be anything. */
const UNLIKE_WORDS = /[a-z]{3}\d+[a-z]{4}|\d{9}/i;

/** A TAXII collection, and a gist or a commit whose raw file is asked for. Their ids look random, and open nothing. */
function isPublicId(value: string, before: string, after: string, { hostname }: URL) {
  const isOfRawFile = before === 'raw' || after === 'raw' || hostname.endsWith('.githubusercontent.com');
  return before === 'collections' || (isOfRawFile && /^[\da-f]+$/.test(value));
}

type Guess = 'secret' | 'unclear' | 'public';

function guessOfParameter({ lead, value }: AddressPart): Guess {
  if (SWITCH.test(value)) return 'public';
  if (namesSecret(lead) || looksRandom(value) || /key/i.test(lead)) return 'secret';
  if (DESCRIBES.test(wordsOf(lead))) return 'public';
  return mayNameSecret(lead) ? 'secret' : 'unclear';
}

function guessesOf(address: string): Guess[] {
  const [url, parts] = [new URL(address), partsOfAddress(address)];
  return parts.map((part, at) => {
    const [{ lead, value }, before = '', after = ''] = [part, parts[at - 1]?.value, parts[at + 1]?.value];
    if (lead !== '/') return guessOfParameter(part);
    if (!value || isPublicId(value, before, after, url)) return 'public';
    if (looksRandom(value) || holdsSecret(before)) return 'secret';
    return value.includes('=') || UNLIKE_WORDS.test(value) ? 'unclear' : 'public';
  });
}

/** With `***` in place of each part for which `isSecret` holds. */
export function maskParts(address: string, isSecret: (at: number) => boolean): string {
  const parts = partsOfAddress(address).map(({ lead, value }, at) => lead + (isSecret(at) ? MASK : value));
  return new URL(address).origin + parts.join('');
}

export function maskAddress(address: string) {
  const guesses = guessesOf(address);
  return maskParts(address, (at) => guesses[at] !== 'public');
}

/** The same for an address that has only been given a new key. */
export function withoutKeys(address: string) {
  const guesses = guessesOf(address);
  return maskParts(address, (at) => guesses[at] === 'secret');
}

/** The parts that are surely secrets. One that is unclear may be a word that the list itself has, such as a tag. */
export function keysIn(address: string): string[] {
  const guesses = guessesOf(address);
  return partsOfAddress(address).flatMap(({ value }, at) => (guesses[at] === 'secret' ? percentDecode(value) : []));
}
