// Finds what may be an indicator by its shape alone. This runs in every page, so it knows no suffix list.
//
// A search for anchors (a dot, a colon pattern, a run of hex digits) skips ordinary prose. From an anchor the edges
// are walked outwards, never back past the previous find, so each character is read a fixed number of times.

import { HASH_BY_LENGTH, QUAD } from './indicator';
import {
  continuesAsMailbox,
  isAfterInterface,
  isBesideArrow,
  isCall,
  isInNetstat,
  isInWindowsPath,
  isRedacted,
  isStringPiece,
  isVersion,
} from './name-context';
import { domainLength, isSpaced, mailboxStart, nameAround, pastPercentCode } from './name-edges';
import { refang } from './refang';
import { groupsAt, matchesAt, nextMatch, skip, textBefore } from './text';
import { hostAfter, portEnd, STAND_IN_SCHEME, schemeStart, tailEnd } from './url-edges';

/**
 * What the spelling and the surroundings say. `marked`: defanged, or has a scheme or a mailbox. `doubtful`: reads as
 * something else, such as a version or a call, and counts only if it is listed. `fragment`: likewise, even if it is
 * defanged, because it may be more or less than was meant. `encoded`: may be Base64, which holds the indicators.
 */
export const SPELLINGS = ['marked', 'plain', 'doubtful', 'fragment', 'encoded'] as const;

export interface Candidate {
  /** Refanged. */
  text: string;
  spelling: (typeof SPELLINGS)[number];
  /** It was in Base64. */
  isDecoded?: boolean;
  /** It is in the path or the query of the URL that was found before it. */
  isInUrl?: boolean;
}

/** Offsets are into the original text. Without a host of its own, a candidate's host span is the whole of it. */
export interface FoundCandidate extends Candidate {
  start: number;
  end: number;
  hostStart: number;
  hostEnd: number;
}

/** A longer URL is reduced to its host. */
export const LONGEST_CANDIDATE = 8192;
const SHORTEST_NAME = 'a.bc'.length;
const LONGEST_MAILBOX = 64;
const LONGEST_IPV6 = 45;

const HEX_RUN = /[\da-f]*/iy;
const IPV6_RUN = /[\da-f:]*(?:(?:\.\d{1,3}){3})?/iy;
const MORE_LABELS = /\.[\w-]{1,63}\.[a-z]/iy;
const AFTER_SEPARATOR = /[,;][^\s"<>]{1,100}(?![^\s"<>])/y;
const QUAD_IN_NAME = /(?<![^-_.]|\d\.)\d{1,3}(?:\.\d{1,3}){3}(?![^-_.]|\.\d)/g;
/** How tcpdump and BSD's netstat write an address and a port. */
const QUAD_AND_PORT = /\d{1,3}(?:\.\d{1,3}){3}(?=\.\d{1,5}$)/y;
/** A path, or a query with a parameter. A bare question mark ends a sentence, and `:443/tcp` is a port. */
const TAIL_START = /\/(?!(?:tcp|udp|icmp|tls|https?)(?![\w/?:-]|\.\w))|\?\w{1,30}=/iy;
const SLASHES = /:(?:\/\/?|\\{2,4})/y;
/** From the colon: the slashes, the host, and the rest, up to an encoded space, quote or angle bracket. */
const ENCODED_URL = /(%(?:25)?3a(?:%(?:25)?2f|\/){2})([\w.-]*)(?:[\w.~+/-]|%(?!0|2[027]|3[ce])){0,8000}(?<!\.)/iy;
/** A prefix length or a mask, or a last address. With spaces around the dash, most pairs are the two ends of a flow. */
const IPV4_RANGE =
  /(\d{1,3}\.\d{1,3}\.)\d{1,3}\.(?:\*|(?:0|64|128|192) [-–] \1\d+\.(?:63|127|191|255)|\d{1,3}(?:[-–](?:\1\d+\.)?\d{1,3}|\/(?:3[01]|[12]?\d|255\.\d+\.\d+\.\d+)))(?![\w/]|[.:-]\w)/y;
const IPV6_PREFIX = /(?<=[:0])\/\d{1,3}(?![\w/])/y;
/** After an address, a number is no path: `192.0.2.1/443`. */
const SLASH_AND_NUMBER = /^\/[\d.]+$/;

/** A dot within a word, or the colon of a scheme or an IPv6 address. */
const PUNCTUATION = /\.(?=[^\s.])|:(?:[/\\:]|[\da-f]{1,4}:)|%(?:25)?3a/gi;
const SHORTEST_HASH = 32;

const isHex = (code: number) => (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 102);

/**
 * The start of a run of hex digits as long as a hash. The text's length if there is none. Each window is read from its
 * end, so in prose one look passes over 32 characters, where a regular expression would try at every one.
 */
function nextHexRun(text: string, from: number): number {
  for (let start = from; start + SHORTEST_HASH <= text.length; ) {
    let at = start + SHORTEST_HASH - 1;
    while (at >= start && isHex(text.charCodeAt(at))) at--;
    if (at < start) return start;
    start = at + 1;
  }
  return text.length;
}

const doubtfulIf = (isDoubtful: boolean) => (isDoubtful ? 'doubtful' : 'plain');

type Report = (
  spelling: Candidate['spelling'],
  start: number,
  end: number,
  hostStart: number,
  hostEnd: number,
  isInUrl: boolean,
) => void;

/** One pass over a text. Each `read` method takes an anchor and returns where the search goes on. */
class Scan {
  /** The end of the last name or URL. */
  #floor = 0;
  readonly #text: string;
  readonly #report: Report;
  /** Where the text starts, if it is the path of a URL. */
  readonly #offset: number;

  constructor(text: string, report: Report, offset = 0) {
    this.#text = text;
    this.#report = report;
    this.#offset = offset;
  }

  /** A path can hold addresses, hashes and names of its own, but no further path. */
  get #isPath() {
    return this.#offset > 0;
  }

  #emit(spelling: Candidate['spelling'], start: number, end: number, hostStart = start, hostEnd = end) {
    if (end - start > LONGEST_CANDIDATE) return;
    const offset = this.#offset;
    const meant = isStringPiece(this.#text, hostStart, hostEnd) ? 'fragment' : spelling;
    this.#report(meant, offset + start, offset + end, offset + hostStart, offset + hostEnd, this.#isPath);
  }

  run() {
    const text = this.#text;
    for (let next = 0, mark = -1, hex = -1; ; ) {
      if (mark < next) mark = nextMatch(PUNCTUATION, text, next);
      if (hex < next) hex = nextHexRun(text, next);
      if (hex < mark) next = this.#readHash(hex);
      else if (mark === text.length) return;
      else if (text[mark] === '.') next = this.#readName(mark);
      else if (text[mark] === '%') next = this.#readEncodedUrl(mark);
      else next = '/\\'.includes(text.charAt(mark + 1)) ? this.#readUrl(mark) : this.#readIpv6(mark);
    }
  }

  #readHash(run: number) {
    const text = this.#text;
    const end = skip(HEX_RUN, text, run);
    const anchor = pastPercentCode(text, run);
    const before = textBefore(text, anchor, 2);
    const startsWord = anchor > run || !isSpaced(text, anchor - 1) || /\\[nrt]/.test(before);
    if (startsWord && !isSpaced(text, end) && HASH_BY_LENGTH[end - anchor]) {
      const isLabelOrNumber = matchesAt(MORE_LABELS, text, end) || /^\d+$/.test(text.slice(anchor, end));
      this.#emit(doubtfulIf(isLabelOrNumber), anchor, end);
    }
    return end;
  }

  #readIpv6(anchor: number) {
    const text = this.#text;
    let start = anchor;
    while (start > this.#floor && anchor - start < 5 && isHex(text.charCodeAt(start - 1))) start--;
    // In `src:2001:db8::1` the first group is the end of a word.
    if (start === anchor || isSpaced(text, start - 1)) start = text[anchor + 1] === ':' ? anchor : anchor + 1;
    const runEnd = skip(IPV6_RUN, text, anchor);
    const end = text[runEnd - 1] === ':' && text[runEnd - 2] !== ':' ? runEnd - 1 : runEnd;
    const found = text.slice(start, end);
    const standsAlone = !isSpaced(text, start - 1) && !isSpaced(text, end);
    if (standsAlone && found.length <= LONGEST_IPV6 && /\d/.test(found) && /::|(?::\w+){6}/.test(found)) {
      // Eight pairs are more often a hardware address, and `1::2` is more often code.
      const isDoubtful = /^(?:\w\w:){7}\w\w$|^\d{0,3}::\d{0,3}$/.test(found);
      this.#emit(doubtfulIf(isDoubtful), start, skip(IPV6_PREFIX, text, end));
    }
    // The last group may be the start of a name or a hash, as in `10:15:30:abc.example.com`.
    return anchor + text.slice(anchor, runEnd).lastIndexOf(':') + 1;
  }

  #readUrl(colon: number) {
    const text = this.#text;
    const slashesEnd = skip(SLASHES, text, colon);
    const known = schemeStart(text, colon, this.#floor);
    // Only a known scheme is forgiven its slashes: `C:\\Temp` and `file:/a.zip` are paths.
    const needsSlashes = known === undefined || /^file$/i.test(text.slice(known, colon));
    if (slashesEnd === colon || (needsSlashes && !text.startsWith('://', colon))) return colon + 1;
    const host = hostAfter(text, slashesEnd);
    if (host.end === host.start) return slashesEnd;
    const start = known ?? schemeStart(text, colon, this.#floor, STAND_IN_SCHEME);
    if (start !== undefined && !this.#isPath) {
      const pathStart = portEnd(text, host.end);
      // The path is written with the same kind of slash as the scheme.
      const end = tailEnd(text, pathStart, text.charAt(start - 1), text[colon + 1]);
      if (start === known || end > pathStart + 1) return this.#emitUrl('marked', start, end, host.start, host.end);
    }
    this.#emit(known === undefined ? 'plain' : 'marked', host.start, host.end);
    return this.#resumeAt(host.end);
  }

  /** The candidate stays encoded. Within a URL, it is found when that one is unwrapped. */
  #readEncodedUrl(colon: number) {
    const start = schemeStart(this.#text, colon, this.#floor);
    if (start === undefined || this.#isPath) return colon + 1;
    const [whole = '', slashes = '', host] = groupsAt(ENCODED_URL, this.#text, colon);
    if (!host) return colon + 1;
    const hostStart = colon + slashes.length;
    return this.#emitUrl('marked', start, colon + whole.length, hostStart, hostStart + host.length);
  }

  #readName(dot: number) {
    const text = this.#text;
    const { start, end, runEnd } = nameAround(text, dot, this.#floor);
    // The floor stays where it is, so that the domain after the `@` can reach back for its mailbox.
    if (continuesAsMailbox(text, runEnd)) return text.indexOf('@', runEnd);
    const name = text.slice(start, end);
    if (name.length < SHORTEST_NAME || !name.includes('.')) return this.#resumeAt(runEnd);
    // Most names have no numbers, and this one test spares them all those for addresses.
    const hasNumbers = /\d\.\d/.test(name);
    const rangeEnd = hasNumbers && !this.#isPath ? skip(IPV4_RANGE, text, start) : start;
    if (rangeEnd > start && !isVersion(text, start) && !isAfterInterface(text, start)) {
      this.#emit('plain', start, rangeEnd);
      return this.#resumeAt(rangeEnd);
    }
    const findEnd =
      hasNumbers && QUAD.test(name) ? this.#emitQuad(start, end) : this.#emitPartsOfName(name, start, hasNumbers);
    return this.#resumeAt(Math.max(findEnd, runEnd));
  }

  /** Four numbers are a version, the host of a URL, or an address. Returns the end of the find. */
  #emitQuad(start: number, end: number) {
    const isDoubtful = !this.#isPath && isVersion(this.#text, start);
    const tail = !isDoubtful && this.#tailAfter(start, end);
    if (tail && !SLASH_AND_NUMBER.test(this.#text.slice(tail.start, tail.end))) {
      return this.#emitUrl('plain', start, tail.end, start, end);
    }
    this.#emit(doubtfulIf(isDoubtful), start, end);
    return end;
  }

  /** Any other name may hold a domain, addresses, or both. Returns the end of the domain's find, if there is one. */
  #emitPartsOfName(name: string, start: number, hasNumbers: boolean) {
    if (hasNumbers) this.#emitQuadBeforePort(name, start);
    const end = start + domainLength(name);
    if (end > start && isRedacted(this.#text, start)) {
      // What is left of the first label is nobody's name, but the labels after it may be.
      this.#emit('plain', start + name.indexOf('.') + 1, end);
      return start;
    }
    const findEnd = end > start ? this.#emitDomain(start, end) : start;
    if (hasNumbers) this.#emitQuadsInName(name, start);
    return findEnd;
  }

  /** `192.0.2.1.443` may as well be a version or an object identifier, unless tcpdump or netstat wrote it. */
  #emitQuadBeforePort(name: string, start: number) {
    const length = skip(QUAD_AND_PORT, name, 0);
    if (!length) return;
    const isSocket = isBesideArrow(this.#text, start, start + name.length) || isInNetstat(this.#text, start);
    this.#emit(doubtfulIf(!isSocket), start, start + length);
  }

  /** Addresses also come in pairs and inside file names: `192.0.2.1-203.0.113.9`, `192.0.2.1.log`. */
  #emitQuadsInName(name: string, start: number) {
    // A reverse name has them backwards.
    if (/\.arpa$/i.test(name)) return;
    for (const { 0: quad, index } of name.matchAll(QUAD_IN_NAME)) {
      this.#emit('plain', start + index, start + index + quad.length);
    }
  }

  /** A domain ends an e-mail address, starts a URL, or stands alone. Returns the end of the find. */
  #emitDomain(start: number, end: number) {
    const text = this.#text;
    const mailbox = this.#mailboxBefore(start);
    if (mailbox !== undefined) {
      this.#emit('marked', mailbox, end, start, end);
      return end;
    }
    const tail = this.#tailAfter(start, end);
    if (tail) return this.#emitUrl('plain', start, tail.end, start, end);
    const isFileOrCode = this.#isPath || isInWindowsPath(text, start) || isCall(text, start, end);
    this.#emit(doubtfulIf(isFileOrCode), start, end);
    return end;
  }

  /** Where the e-mail address starts, if the domain at `domainStart` is part of one. */
  #mailboxBefore(domainStart: number) {
    const atSign = domainStart - 1;
    if (this.#text.charAt(atSign) !== '@') return;
    const start = mailboxStart(this.#text, atSign, this.#floor);
    return start < atSign && atSign - start <= LONGEST_MAILBOX && !isRedacted(this.#text, start) ? start : undefined;
  }

  /** The path and query that make a URL of a host with no scheme: `/a?b=1` in `example.com:8080/a?b=1`. */
  #tailAfter(hostStart: number, hostEnd: number) {
    if (this.#isPath) return;
    const text = this.#text;
    const start = portEnd(text, hostEnd);
    if (!matchesAt(TAIL_START, text, start)) return;
    const end = tailEnd(text, start, text.charAt(hostStart - 1));
    // A slash alone is no path.
    return end > start + 1 ? { start, end } : undefined;
  }

  #emitUrl(spelling: Candidate['spelling'], start: number, end: number, hostStart: number, hostEnd: number) {
    if (end - start > LONGEST_CANDIDATE) {
      this.#emit(spelling, hostStart, hostEnd);
      return this.#resumeAt(end);
    }
    this.#emit(spelling, start, end, hostStart, hostEnd);
    // A comma or a semicolon ends a cell more often than it is part of a path, but a listing can show that it is.
    const wordEnd = end > hostEnd ? skip(AFTER_SEPARATOR, this.#text, end) : end;
    const rest = wordEnd > end ? tailEnd(`/${this.#text.slice(end, wordEnd)}`, 0, '', ',;') - 1 : 0;
    if (rest > 0) this.#emit('fragment', start, end + rest, hostStart, hostEnd);
    new Scan(this.#text.slice(hostEnd, end), this.#report, this.#offset + hostEnd).run();
    return this.#resumeAt(end);
  }

  #resumeAt(position: number) {
    this.#floor = position;
    return position;
  }
}

export function findCandidates(original: string): FoundCandidate[] {
  const refanged = refang(original);
  const found: FoundCandidate[] = [];
  const hasDash = original.includes('–');
  new Scan(refanged.text, (spelling, start, end, hostStart, hostEnd, isInUrl) => {
    const candidate: FoundCandidate = {
      text: refanged.text.slice(start, end),
      spelling: spelling !== 'fragment' && refanged.isDefanged(start, end) ? 'marked' : spelling,
      start: refanged.startOf(start),
      end: refanged.endOf(end),
      hostStart: refanged.startOf(hostStart),
      hostEnd: refanged.endOf(hostEnd),
      isInUrl,
    };
    found.push(candidate);
    // The dash may be the sentence's own, and then what follows it is the name.
    const dash = hasDash && original.slice(candidate.hostStart, candidate.hostEnd).search(/–[a-z]/) + 1;
    if (dash) {
      const from = candidate.hostStart + dash;
      const text = refanged.text.slice(hostStart + dash, hostEnd);
      found.push({ ...candidate, text, spelling: 'fragment', start: from, hostStart: from, end: candidate.hostEnd });
    }
  }).run();
  return found;
}
