// The values that a STIX pattern compares with.

import { STIX_CERTIFICATE, STIX_TYPES } from './own-files';

/** `hostname` and `x-opencti-hostname` are not in the standard, but OpenCTI writes them. */
export const OBSERVABLES = new Set([
  ...Object.values(STIX_TYPES).map(([type]) => type),
  STIX_CERTIFICATE,
  'hostname',
  'x-opencti-hostname',
]);

/** `type:path = 'value'` or `type:path IN ('a', 'b')`. Some publishers write `==`. */
const COMPARISON =
  /(?<![\w-])([a-z\d-]+):([\w.'"*[\]-]{1,200})\s*(?:(?:==?|ISSUBSET)\s*('(?:[^'\\]|\\.)*')|IN\s*\(((?:[\s,]|'(?:[^'\\]|\\.)*')*)\))/gi;
const LITERAL = /'((?:[^'\\]|\\.)*)'/g;
const MATCHED_PATH = /^(?:(?:\w+_refs?(?:\[[*\d]\])?\.)?value|(?:hashes|cert)\.['"]?(?:MD5|SHA-?(?:1|256|512))['"]?)$/i;

export function valuesInPattern(pattern: string): { value: string; type: string }[] {
  return [...pattern.matchAll(COMPARISON)]
    .filter(([, type = '', path = '']) => MATCHED_PATH.test(path) && (OBSERVABLES.has(type) || /_ref|^cert/.test(path)))
    .flatMap(([, type = '', path = '', one, several = '']) =>
      [...(one ?? several).matchAll(LITERAL)].map(([, literal = '']) => ({
        value: literal.replace(/\\(.)/g, '$1'),
        type: path.startsWith('cert') ? STIX_CERTIFICATE : type,
      })),
    );
}
