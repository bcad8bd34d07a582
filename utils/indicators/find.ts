// Finds what may be an indicator by its shape alone. This runs in every page, so it knows no suffix list.
//
// A search for anchors (a dot, a colon pattern, a run of hex digits) skips ordinary prose. From an anchor the edges
// are walked outwards, never back past the previous find, so each character is read a fixed number of times.
import { nextHexRun, nextPunctuation } from './anchors';
import { HASH_BY_LENGTH } from './indicator';
import { kindAt, mailboxStart, nameAround, pastPercentCode } from './name-edges';
import { refang } from './refang';
import { hostAfter, portEnd, schemeStart, skip, tailEnd } from './url-edges';

/**
 * What the spelling and the surroundings say. `marked`: defanged, or has a scheme or a mailbox. `doubtful`: reads as
 * something else, such as a version or a call, and counts only if it is listed.
 */
export const SPELLINGS = ['marked', 'plain', 'doubtful'] as const;

export interface Candidate {
  /** Refanged. */
  text: string;
  spelling: (typeof SPELLINGS)[number];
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
const LONGEST_NAME = 253;

const HEX_RUN = /[\da-f]*/iy;
const IPV6_RUN = /[\da-f:]*(?:(?:\.\d{1,3}){3})?/iy;
const REST_OF_MAILBOX = /[\w.+'-]{0,64}@[\p{L}\d][\p{L}\d_-]{0,63}\.[\p{L}\d]/uy;
const MORE_LABELS = /\.[\w-]{1,63}\.[a-z]/iy;
const AFTER_SEPARATOR = /[,;][^\s"<>]{1,100}(?![^\s"<>])/y;
const QUAD = /(?<![^-_.]|\d\.)\d{1,3}(?:\.\d{1,3}){3}(?![^-_.]|\.\d)/g;
const VERSION_BEFORE = /\b(?:versions?|ver|build|release|firmware|sdk)\W{1,3}$/i;
const PRODUCT_BEFORE = /[a-z]{2}(?<!host|addr|tcp|udp|side)\/$/;
/** How tcpdump and BSD's netstat write an address and a port. */
const QUAD_AND_PORT = /^\d{1,3}(?:\.\d{1,3}){3}(?=\.\d{1,5}$)/;

type Report = (spelling: Candidate['spelling'], start: number, end: number, hostStart: number, hostEnd: number) => void;

/** One pass over `text`. Each `read` method takes an anchor and returns where the search goes on. */
class Scan {
  /** The end of the last name or URL. */
  private floor = 0;

  constructor(
    private readonly text: string,
    private readonly report: Report,
    /** Where `text` starts, if it is the path of a URL. */
    private readonly offset = 0,
  ) {}

  /** A path can hold addresses, hashes and names of its own, but no further path. */
  private get isPath() {
    return this.offset > 0;
  }

  private emit(spelling: Candidate['spelling'], start: number, end: number, hostStart = start, hostEnd = end) {
    const { offset } = this;
    if (end - start <= LONGEST_CANDIDATE)
      this.report(spelling, offset + start, offset + end, offset + hostStart, offset + hostEnd);
  }

  run() {
    const { text } = this;
    for (let next = 0, mark = -1, hex = -1; ; ) {
      if (mark < next) mark = nextPunctuation(text, next);
      if (hex < next) hex = nextHexRun(text, next);
      if (hex < mark) next = this.readHash(hex);
      else if (mark === text.length) return;
      else if (text[mark] === '.') next = this.readName(mark);
      else next = text.startsWith('://', mark) ? this.readUrl(mark) : this.readIpv6(mark);
    }
  }

  private readHash(run: number) {
    const { text } = this;
    const end = skip(HEX_RUN, text, run);
    const anchor = pastPercentCode(text, run);
    const before = text.slice(Math.max(0, anchor - 2), anchor);
    const stands =
      (anchor > run || kindAt(text, anchor - 1) !== 'spaced' || /\\[nrt]/.test(before)) &&
      kindAt(text, end) !== 'spaced';
    if (stands && HASH_BY_LENGTH[end - anchor]) {
      const isLabelOrNumber = skip(MORE_LABELS, text, end) > end || /^\d+$/.test(text.slice(anchor, end));
      this.emit(isLabelOrNumber ? 'doubtful' : 'plain', anchor, end);
    }
    return end;
  }

  private readIpv6(anchor: number) {
    const { text } = this;
    let start = anchor;
    while (start > this.floor && anchor - start < 5 && /[\da-f]/i.test(text.charAt(start - 1))) start--;
    // In `src:2001:db8::1` the first group is the end of a word.
    if (start === anchor || kindAt(text, start - 1) === 'spaced')
      start = text[anchor + 1] === ':' ? anchor : anchor + 1;
    const runEnd = skip(IPV6_RUN, text, anchor);
    const end = text[runEnd - 1] === ':' && text[runEnd - 2] !== ':' ? runEnd - 1 : runEnd;
    const found = text.slice(start, end);
    const stands = kindAt(text, start - 1) !== 'spaced' && kindAt(text, end) !== 'spaced';
    if (stands && found.length <= 45 && /\d/.test(found) && /::|(?::\w+){6}/.test(found)) {
      this.emit(/^(?:\w\w:){7}\w\w$|^\d{0,3}::\d{0,3}$/.test(found) ? 'doubtful' : 'plain', start, end);
    }
    // The last group may be the start of a name or a hash, as in `10:15:30:abc.example.com`.
    return anchor + text.slice(anchor, runEnd).lastIndexOf(':') + 1;
  }

  private readUrl(colon: number) {
    const start = schemeStart(this.text, colon, this.floor);
    const host = hostAfter(this.text, colon + 3);
    if (host.end === host.start) return colon + 3;
    if (start === undefined || this.isPath) {
      this.emit(start === undefined ? 'plain' : 'marked', host.start, host.end);
      return this.resumeAt(host.end);
    }
    const pathStart = portEnd(this.text, host.end);
    const end = tailEnd(this.text, pathStart, this.text.charAt(start - 1));
    return this.emitUrl('marked', start, end, host.start, host.end);
  }

  private readName(dot: number) {
    const { text } = this;
    const { start, end, runEnd } = nameAround(text, dot, this.floor);
    if ("@+'".includes(text.charAt(runEnd)) && skip(REST_OF_MAILBOX, text, runEnd) > runEnd)
      return text.indexOf('@', runEnd);
    const name = text.slice(start, end);
    const suffix = name.slice(name.lastIndexOf('.') + 1);
    if (suffix === name || name.length < 4) return this.resumeAt(runEnd);
    const isQuad = /^\d{1,3}(?:\.\d{1,3}){3}$/.test(name);
    const before = text.slice(Math.max(0, start - 12), start);
    if (isQuad && !this.isPath && (VERSION_BEFORE.test(before) || PRODUCT_BEFORE.test(before))) {
      this.emit('doubtful', start, end);
      return this.resumeAt(runEnd);
    }
    const withPort = QUAD_AND_PORT.exec(name)?.[0];
    if (withPort)
      this.emit(
        before.endsWith('> ') || text.startsWith(' >', end) ? 'plain' : 'doubtful',
        start,
        start + withPort.length,
      );
    // A suffix has no hyphen, so `example.com-based` ends at it.
    const word = /^xn--/i.test(suffix) ? suffix : (/^[^-_]*/.exec(suffix)?.[0] ?? '');
    const nameEnd = end - suffix.length + word.length;
    const isName = word.length > 1 && !/^\d/.test(word) && nameEnd - start <= LONGEST_NAME;
    const next = isQuad || isName ? this.emitHost(start, nameEnd, isQuad) : runEnd;
    // Addresses also come as ranges and inside file names: `192.0.2.1-192.0.2.9`, `192.0.2.1.log`.
    if (!isQuad && /\d\.\d/.test(name)) {
      for (const quad of name.matchAll(QUAD)) {
        this.emit('plain', start + quad.index, start + quad.index + quad[0].length);
      }
    }
    return this.resumeAt(Math.max(next, runEnd));
  }

  private emitHost(start: number, end: number, isQuad: boolean) {
    const { text } = this;
    const before = text.charAt(start - 1);
    const mailbox = before === '@' && !isQuad ? mailboxStart(text, start - 1, this.floor) : start;
    if (mailbox < start - 1 && start - mailbox <= 65) {
      this.emit('marked', mailbox, end, start, end);
      return end;
    }
    const pathStart = portEnd(text, end);
    const hasTail = !this.isPath && /^(?:\/|\?\w{1,30}=)/.test(text.slice(pathStart, pathStart + 32));
    const urlEnd = hasTail ? tailEnd(text, pathStart, before) : pathStart;
    // After an address, a number is a prefix length or a port.
    const isUrl = urlEnd > pathStart + 1 && !(isQuad && /^\/[\d.]+$/.test(text.slice(pathStart, urlEnd)));
    const isInPath = this.isPath || (before === '\\' && text[start - 2] !== '\\');
    const isCall = text[end] === '(' && !/\.(?:com|net|org)$/i.test(text.slice(start, end));
    const spelling = !isQuad && (isInPath || isCall) ? 'doubtful' : 'plain';
    if (isUrl) return this.emitUrl('plain', start, urlEnd, start, end);
    this.emit(spelling, start, end);
    return end;
  }

  private emitUrl(spelling: Candidate['spelling'], start: number, end: number, hostStart: number, hostEnd: number) {
    if (end - start > LONGEST_CANDIDATE) {
      this.emit(spelling, hostStart, hostEnd);
      return this.resumeAt(end);
    }
    this.emit(spelling, start, end, hostStart, hostEnd);
    // A comma or a semicolon ends a cell more often than it is part of a path, but a listing can show that it is.
    const wordEnd = end > hostEnd ? skip(AFTER_SEPARATOR, this.text, end) : end;
    const rest = wordEnd > end ? tailEnd(`/${this.text.slice(end, wordEnd)}`, 0, '', true) - 1 : 0;
    if (rest > 0) this.emit('doubtful', start, end + rest, hostStart, hostEnd);
    new Scan(this.text.slice(hostEnd, end), this.report, this.offset + hostEnd).run();
    return this.resumeAt(end);
  }

  private resumeAt(position: number) {
    this.floor = position;
    return position;
  }
}

export function findCandidates(original: string): FoundCandidate[] {
  const refanged = refang(original);
  const found: FoundCandidate[] = [];
  new Scan(refanged.text, (spelling, start, end, hostStart, hostEnd) => {
    found.push({
      text: refanged.text.slice(start, end),
      spelling: refanged.isDefanged(start, end) ? 'marked' : spelling,
      start: refanged.startOf(start),
      end: refanged.endOf(end),
      hostStart: refanged.startOf(hostStart),
      hostEnd: refanged.endOf(hostEnd),
    });
  }).run();
  return found;
}
