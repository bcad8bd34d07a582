// Lines that a program reads: hosts files, Adblock filters, the settings of name servers, and access rules.

import { type Cell, type Label, type Row, stated } from '../cells';
import type { Reason } from '../reasons';
import { NETWORK_RULE } from './detection-rules';

const BLOCKED = stated('Blocked names and addresses');
const OTHER_RULES: Label = { title: 'Other rules', names: [], kind: 'text' };
const SINKHOLES: Label = { title: 'Sinkhole addresses', names: [], kind: 'text' };

const blocked = (text: string): Cell => ({ label: BLOCKED, text });
const sinkhole = (text = ''): Cell => ({ label: SINKHOLES, text, aside: 'sinkhole' });
const remark = (text = ''): Cell => ({ label: OTHER_RULES, text, aside: 'comment' });

/** A rule's punctuation would hide its names from the search for values. */
const otherRule = (rule: string, aside: Reason): Cell => ({
  label: OTHER_RULES,
  text: rule.replace(/[|@^$,~=]+|#[@?$%]*#/g, ' '),
  aside,
});

const SINKHOLE = String.raw`0\.0\.0\.0|127\.0\.[01]\.1|255\.255\.255\.255|::1?|f[ef]0\d::\d|fe80::1%\w+|0(?=(?:\s+[\w-]+\.[\w.-]+)+\s*(?:#|$))`;
const MACHINE_NAME = /^(?:localhost|local|broadcasthost|ip6-\w+|0\.0\.0\.0)(?:\.localdomain)?$/i;

function hostsLine([, address, names = '', comment = '']: string[]): Row {
  const cells = names
    .split(/\s+/)
    .filter((name) => !MACHINE_NAME.test(name))
    .map(blocked);
  return { cells: [...cells, sinkhole(address), remark(comment)], context: { note: comment.trim() || undefined } };
}

/** These limit a rule to some sites, or make it do something other than block. */
const NOT_A_BLOCK = /\b(?:domain|from|badfilter|csp|removeparam|redirect-rule|replace|permissions|denyallow)\b/;

function adblockRule([whole = '', pattern = '', options = '']: string[]): Row {
  const value = pattern.replace(/[\^|]+$/, '');
  const isPlain = !/[*^]/.test(value) && !NOT_A_BLOCK.test(options);
  return { cells: [isPlain ? blocked(value) : otherRule(whole, 'cosmetic')], skipAs: 'a rule that names no host' };
}

/** `server=/a.example/192.0.2.1` only says whom to ask. */
function dnsmasqLine([whole = '', directive, names = '', target, comment]: string[]): Row {
  if (directive === 'server' && target) return { cells: [otherRule(whole.replaceAll('/', ' '), 'exception')] };
  return { cells: [...names.split('/').map(blocked), sinkhole(target), remark(comment)] };
}

function zoneLine([whole = '', name = '', action = '', comment]: string[]): Row {
  const isException = /passthru|transparent|nodefault/i.test(action);
  return { cells: isException ? [otherRule(whole, 'exception')] : [blocked(name), sinkhole(action), remark(comment)] };
}

const bindZone = ([, name = '', settings = '']: string[]): Row => ({
  cells: [blocked(name), otherRule(settings, 'beside')],
});

const accessRule = ([, action = '', value = '']: string[]): Row => ({
  cells: [/deny/i.test(action) ? blocked(value) : otherRule(value, 'exception')],
});

const setAside =
  (aside: Reason) =>
  ([whole = '']: string[]): Row => ({
    cells: [otherRule(whole, aside)],
    skipAs: 'a rule that names no host',
  });

const SYNTAXES: [format: string, pattern: RegExp, read: (match: string[]) => Row][] = [
  ['Hosts file', new RegExp(`^(${SINKHOLE})\\s+([^\\s#][^#]*)(?:#(.*))?$`, 'i'), hostsLine],
  ['Adblock list', /^\|\|?(?=[\w*])([^\s$|]+\|?)(?:\$(\S*|.*\bcsp=.*))?$/s, adblockRule],
  ['Adblock list', /^@@.*/, setAside('exception')],
  ['Adblock list', /^[\w.,*~-]+#[@?$%]{0,2}#\S.*/, setAside('cosmetic')],
  ['Adblock list', /^[^\s$]*\$(?:.*,)?(?:domain|from)=[\w~].*/, setAside('cosmetic')],
  ['dnsmasq list', /^(address|local|server)=\/(\S+)\/([^/\s]*)(?:\s+(#.*))?$/, dnsmasqLine],
  ['Unbound list', /^local-(?:zone|data):\s*"?([^\s"]+)"?\s+([^\s"][^"]*)"?$/, zoneLine],
  ['Response policy zone', /^(\S+)\s+(?:\d+\s+)?(?:IN\s+)?CNAME\s+(\*?\.|rpz-\S+)\s*(?:;(.*))?$/, zoneLine],
  ['Zone file', /^(?:\S+\s+)?(?:\d+\s+)?(?:IN\s+)?(?:SOA|NS)\s+\S+\.(?:\s.*)?$/, setAside('beside')],
  ['Zone file', /^zone\s+"([^"]+)"\s+(?:IN\s+)?(\{.*)$/, bindZone],
  ['Access rules', /^(allow|deny)\s+(?:from\s+)?([\w-]*[.:][\w.:/-]*);?$/i, accessRule],
  ['Detection rules', NETWORK_RULE, setAside('rule')],
];

const PLAIN_WORD = /^[\w.-]*$/;

/** Nothing if the line is in none of these syntaxes. */
export function readRuleLine(line: string): { format: string; row: Row } | undefined {
  if (PLAIN_WORD.test(line)) return;
  for (const [format, pattern, read] of SYNTAXES) {
    const match = pattern.exec(line);
    if (match) return { format, row: read(match) };
  }
}

export const isRuleLine = (line: string) => readRuleLine(line.trim()) !== undefined;
