// What the lines that a program reads look like: comments, YARA, Suricata and Snort rules, hosts files, Adblock
// filters, the settings of name servers, access rules and STIX patterns.

import { STIX_CERTIFICATE, STIX_TYPES } from './own-files';

export const COMMENT = /^\s*"?(?:#(?![\w/]+\s*$)|\/\/(?![\w-]+\.)|;(?!\S*\.)|!|\[Adblock)/;

const YARA_NAME = String.raw`(?:(?:private|global)[ \t]+)*rule[ \t]+\w+\s{0,20}(?::[\w\s]{0,200})?`;

/** The first line of a rule, whose brace may be on the next. */
export const YARA_RULE = new RegExp(String.raw`^${YARA_NAME}(?:\{.*)?$`);
export const YARA_END = /^\s?\}|^(?=.*condition:).*\}\s*$/;
const NETWORK_RULE = /^(?:alert|drop|reject|pass)\s+\S+\s.*(?:->|<>)\s.*/;

const WHOLE_YARA_RULE = new RegExp(String.raw`^${YARA_NAME}\{`, 'm');

/** As in the cell of a table that shares rules among its indicators. */
export const isDetectionRule = (text: string) => WHOLE_YARA_RULE.test(text) || NETWORK_RULE.test(text);

const SINKHOLE = String.raw`0\.0\.0\.0|127\.0\.[01]\.1|255\.255\.255\.255|::1?|f[ef]0\d::\d|fe80::1%\w+|0(?=(?:\s+[\w-]+\.[\w.-]+)+\s*(?:#|$))`;

/** Each is the name of a format, a pattern, and the kind of line that fits it. The first that fits counts. */
const SYNTAXES = [
  ['Hosts file', new RegExp(`^(${SINKHOLE})\\s+([^\\s#][^#]*)(?:#(.*))?$`, 'i'), 'hosts'],
  ['Adblock list', /^\|\|?(?=[\w*])([^\s$|]+\|?)(?:\$(\S*|.*\bcsp=.*))?$/s, 'adblock'],
  ['Adblock list', /^@@.*/, 'exception'],
  ['Adblock list', /^[\w.,*~-]+#[@?$%]{0,2}#\S.*/, 'cosmetic'],
  ['Adblock list', /^[^\s$]*\$(?:.*,)?(?:domain|from)=[\w~].*/, 'cosmetic'],
  ['dnsmasq list', /^(address|local|server)=\/(\S+)\/([^/\s]*)(?:\s+(#.*))?$/, 'dnsmasq'],
  ['Unbound list', /^local-(?:zone|data):\s*"?([^\s"]+)"?\s+([^\s"][^"]*)"?$/, 'zone'],
  ['Response policy zone', /^(\S+)\s+(?:\d+\s+)?(?:IN\s+)?CNAME\s+(\*?\.|rpz-\S+)\s*(?:;(.*))?$/, 'zone'],
  ['Zone file', /^(?:\S+\s+)?(?:\d+\s+)?(?:IN\s+)?(?:SOA|NS)\s+\S+\.(?:\s.*)?$/, 'authority'],
  ['Zone file', /^zone\s+"([^"]+)"\s+(?:IN\s+)?(\{.*)$/, 'bind'],
  ['Access rules', /^(allow|deny)\s+(?:from\s+)?([\w-]*[.:][\w.:/-]*);?$/i, 'access'],
  ['Detection rules', NETWORK_RULE, 'detection'],
] as const;

export type RuleKind = (typeof SYNTAXES)[number][2];

const PLAIN_WORD = /^[\w.-]*$/;

/** Nothing if the line is in none of these syntaxes. */
export function matchRuleLine(line: string) {
  if (PLAIN_WORD.test(line)) return;
  for (const [format, pattern, kind] of SYNTAXES) {
    const match = pattern.exec(line);
    if (match) return { format, kind, match };
  }
}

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

/** The values that a STIX pattern compares with. */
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
