// What a line of a hosts file, an Adblock list or the like blocks, and what it only names.

import { matchRuleLine, type RuleKind } from '../../../formats/rule-syntax';
import { type Cell, type Label, type Row, stated } from '../cells';
import type { Reason } from '../limits';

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

const READERS: Record<RuleKind, (match: string[]) => Row> = {
  hosts: hostsLine,
  adblock: adblockRule,
  dnsmasq: dnsmasqLine,
  zone: zoneLine,
  bind: bindZone,
  access: accessRule,
  exception: setAside('exception'),
  cosmetic: setAside('cosmetic'),
  authority: setAside('beside'),
  detection: setAside('rule'),
};

/** Nothing if the line is no rule. */
export function readRuleLine(line: string): Row | undefined {
  const rule = matchRuleLine(line);
  return rule && READERS[rule.kind](rule.match);
}
