// What the text around a name or an address says that it is.

import { JOINER } from './joins';
import { lazyPattern, matchesAt, raw, textBefore } from './text';

const restOfMailbox = lazyPattern(raw`[\w.+'-]{0,64}@[\p{L}\d][\p{L}\d_-]{0,63}\.[\p{L}\d]`, 'uy');
const VERSION_BEFORE = /\b(?:versions?|ver|build|release|firmware|sdk)\W{1,3}$/i;
/** A product's version is low or round. A field's name says that an address follows, however low. */
const AFTER_PRODUCT = /(?<=[a-z]{2}(?<!host|addr|tcp|udp|side|\bip|src|dst|dns)\/)(?:[12]?\d|\d+\.0\.0)\./iy;
const NETSTAT_ROW = /(?<=(?:tcp|udp)\d* +\d+ +\d+ .{0,50})./y;
/** The end of `[redacted]`, `<victim>-`, `[...]`, `a***` or `███`. An XML element has its end tag to come. */
const AFTER_REDACTION =
  /(?<=(?:[[<{(](?:redact|remov|victim|compan|target|xx|\.\.|\*\*|…)[\w .*-]{0,20}[\]>})]|\w\*{3,9}|█|●●)-?)(?![\w.]{1,99}<\/)./iy;
/** Within `%d` or `%02x`, or at the end of `{0}`, `${id}` or `$(id)`. */
const AFTER_PLACEHOLDER = /(?<=%)\d{0,2}[dsux][.-]|(?<=(?:\{\w{0,20}\}|\$\(\w{1,20}\))-?)./y;
const AFTER_ADDED_STRING = new RegExp(`(?<=[\\w'")\\]]${JOINER} ?['"]).`, 'y');
/** With a scheme and a long suffix, a host is whole, and it is a path that is added. */
const BEFORE_ADDED_STRING = new RegExp(`(?<!//[\\w.-]+\\.(?:[a-z]{3,}|\\d+))['"]${JOINER}(?![\\w-]+=)`, 'y');

/** Whether what ends at `end` goes on as a mailbox, as `first.last` does in `first.last+tag@example.com`. */
export const continuesAsMailbox = (text: string, end: number) =>
  "@+'".includes(text[end] ?? ' ') && matchesAt(restOfMailbox(), text, end);

/** Whether the numbers at `start` are a version, as in `build 1.2.3.4` and `Chrome/120.0.0.0`. */
export const isVersion = (text: string, start: number) =>
  VERSION_BEFORE.test(textBefore(text, start, 12)) || matchesAt(AFTER_PRODUCT, text, start);

/** Cisco's firewalls write a port after a slash: `outside:192.0.2.128/25`. */
export const isAfterInterface = (text: string, start: number) => /(?:side|dmz):$/.test(textBefore(text, start, 5));

/** Whether this is one side of tcpdump's `192.0.2.1.443 > 192.0.2.9.51000`. */
export const isBesideArrow = (text: string, start: number, end: number) =>
  text.endsWith('> ', start) || text.startsWith(' >', end);

/** Whether this is in a row of BSD's netstat. */
export const isInNetstat = (text: string, start: number) => matchesAt(NETSTAT_ROW, text, start);

/** Whether the word at `start` has lost its beginning to a redaction or a placeholder. */
export const isRedacted = (text: string, start: number) =>
  matchesAt(AFTER_REDACTION, text, start) || matchesAt(AFTER_PLACEHOLDER, text, start);

const isQuote = (char?: string) => char === '"' || char === "'";

/** Whether a script adds to either end of this name, as in `prefix + 'host.example'`. A hash is whole by its shape. */
export const isStringPiece = (text: string, start: number, end: number) =>
  ((isQuote(text[start - 1]) && matchesAt(AFTER_ADDED_STRING, text, start)) ||
    (isQuote(text[end]) && matchesAt(BEFORE_ADDED_STRING, text, end))) &&
  text.slice(start, end).includes('.');

/** One backslash comes before a file, as in `C:\Temp\setup.zip`. Two come before a host: `\\files.example\share`. */
export const isInWindowsPath = (text: string, start: number) => text[start - 1] === '\\' && text[start - 2] !== '\\';

/** `logger.info(` is code, but `example.com(` is a name with a remark after it. */
export const isCall = (text: string, start: number, end: number) =>
  text[end] === '(' && !/\.(?:com|net|org)$/i.test(text.slice(start, end));
