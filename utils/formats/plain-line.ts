// Rewrites a line so that its values stand as they would in a plain list.

import ipaddr from 'ipaddr.js';
import { parseCidr } from '../indicators/cidr';
import { LOST_CHARACTER } from '../indicators/lost-characters';

/** The halves of a word that lost a character are not values. */
function withoutDamagedWords(line: string) {
  if (!line.includes(LOST_CHARACTER)) return line;
  return line.replace(/\S+/g, (word) => (word.includes(LOST_CHARACTER) ? LOST_CHARACTER : word));
}

/** Markdown's and AsciiDoc's marks for code and bold text. The stars in `h**p` are a disguise. */
const EMPHASIS = /`\+*|\+\+`|\*\*(?!p)/g;
const LINK_TEXT = /\[([^[\]]{2,2000})\]\((?=\w+:\/\/)/g;
/** The brackets of `['a.example', 'b.example']`. */
const ARRAY_BRACKET = /^\[(?=['"])|(?<=['"])\]$/g;

const withoutMarkup = (line: string) =>
  line
    .replace(EMPHASIS, '')
    .replace(LINK_TEXT, '$1 (')
    .replace(/<br ?\/?>/gi, ' ')
    .replace(ARRAY_BRACKET, '');

const WITH_NETMASK = /(?<![\w./])(\d{1,3}(?:\.\d{1,3}){3})(?:\/|\s+)(255(?:\.\d{1,3}){3})(?![\w.])/g;

/** `192.0.2.0 255.255.255.0` is a range. `192.0.2.7 255.255.255.0` is a machine's settings, and stays as it is. */
function asCidr(written: string, address: string, mask: string) {
  const prefix = ipaddr.IPv4.isValid(mask) ? ipaddr.IPv4.parse(mask).prefixLengthFromSubnetMask() : null;
  const range = parseCidr(`${address}/${prefix}`)?.value;
  return range?.split('/')[0] === address ? range : written;
}

export const plainLine = (written: string) =>
  withoutMarkup(withoutDamagedWords(written.trim())).replace(WITH_NETMASK, asCidr).trim();
