// Whether a name, an address or a URL runs on from one line into the next, judged by its spelling.

import { extractIndicators } from '../../indicators';
import { findCandidates } from '../../indicators/find';
import { HASH_BY_LENGTH } from '../../indicators/indicator';

export interface Break {
  /** The last word before it, with all that was already joined to that. */
  tail: string;
  /** The first word after it. */
  head: string;
  /** The first words of the lines after that, for as long as each line before them is a single word. */
  more: string[];
  /** The tail fills its line, which is when a word is cut at any letter. */
  isAlone: boolean;
  /** The tail has already run on from an earlier line. */
  isCarried: boolean;
  /** Both lines are in a table's cell that has no spaces, so the head is no word of a sentence. */
  isValueCell: boolean;
  /** The head is followed by more words. */
  leadsProse: boolean;
  /** Whether so many more characters would have fitted on the line. */
  hasRoomFor(characters: number): boolean;
}

/**
 * `certain`: the spelling leaves no doubt. `likely`: the line is full, and its halves make more sense together.
 * `possible`: a list would look the same, so the line has to end where others are known to wrap.
 */
type Odds = 'certain' | 'likely' | 'possible' | undefined;

const STARTS_URL = /^[[("'<]?(?:h[tx]{2}ps?|s?f[tx]ps?)\[?:/i;
const STARTS_OTHER_VALUE = /^(?:www\[?\.|\d{4}-\d\d-\d\d$|\d\d?[/.]\d\d?[/.]\d{4}$|\d{1,2}[.)]$|[–•*]$|\[\d+\]$|CVE-)/;
/** No value ends in half a defanged dot, in `://` or in `@`. */
const OPEN_END = /(?:\w[[({](?:[.:@]|dot|at)?|[[({](?:[.:@]|dot|at)[\])}]|:\]?\/\/?|\w@|(?:h[tx]{2}ps?):)$/i;
const OPEN_START = /^(?:[[({]?(?:[.:@]|:\/\/|dot|at)[\])}]|[\])}][\w/]|:?\/\/\w|@[\w-]+\[?\.)/i;
const HYPHEN_END = /[\p{L}\d]-{0,2}[-\u2010]$/u;
/** Where a line may break within a URL. */
const URL_BREAK = /[-/?&=_.%#+~]/;
const FILE_NAME =
  /\.(?:exe|dll|sys|bat|ps1|vbs|js|hta|lnk|docx?|xlsx?|pdf|zip|rar|txt|php|aspx?|html?|bin|dat|png|jpe?g|gif|svg|css|json)$/i;
const SMALL_WORD = /^(?:an?|and|as|at|by|for|from|in|is|of|on|or|the|to|was|which|with)$/;
const ABBREVIATION = /^\(?(?:\p{L}\.){2,}$/u;
const ADDRESS_RANGE = /^(?:\d{1,3}\[?\.\]?){3}\d{1,3}\/\d\d?$/;
const BASE64 = /^(?=.*[a-z])(?=.*[A-Z])[A-Za-z\d+/]{40,}$/;

/** `ws4411` or `Xk29fa`, as against a word of a sentence. */
const TOKEN = /^(?=.*\d)(?=.*[a-z])\w{6,}$/i;
/** `Domains` or `C2:`. */
const HEADING = /^\p{Lu}[\p{Ll}\d]*[.:]?$/u;
/** Letters with no dot, hyphen or digit may be a word over a value. From this length on, they are too long for one. */
const TOO_LONG_FOR_A_WORD = 16;
const LONGEST_EXTENSION = 4;

const isDefanged = (word: string) => /[[({](?:\.|dot)[\])}]/i.test(word);
const bare = (word: string) => word.replace(/^[("'<“‘]+|[.,;:)"'>”’]+$/g, '');

export const startingValue = (word: string) => extractIndicators(word).find(({ start }) => start === 0);
const endingValue = (word: string) => extractIndicators(word).find(({ end }) => end === word.length);

/** The value that starts after the break, which may wrap too, if its first piece shows that it is one. */
function nextValue({ head, more }: Break, sign: RegExp) {
  let value = startingValue(bare(head));
  if (!sign.test(head) && !isDefanged(head + more[0])) return value;
  for (let count = 1; !value && count <= more.length; count++)
    value = startingValue(head + more.slice(0, count).join(''));
  return value;
}

/** Whether an indicator lies across the break, once this line or some of the next are joined. */
function makesValue({ tail, head, more }: Break) {
  let text = tail;
  return [head, ...more].some((word) => {
    text += word;
    return extractIndicators(text).some(({ start, end }) => start < tail.length && end > tail.length);
  });
}

function isInPath(tail: string) {
  return findCandidates(`${tail}a`).some(({ end, hostEnd }) => end > tail.length && hostEnd < tail.length);
}

function oddsInPath(at: Break): Odds {
  const { tail, head, more, isAlone, isCarried, isValueCell, leadsProse, hasRoomFor } = at;
  const word = bare(head);
  // A name that runs into an escape, as in `example.com%2F`, is within this URL.
  const value = /^[\w.-]+%/.test(head) ? undefined : nextValue(at, /-$/);
  const startsParameter = /[?&]$/.test(tail) && /^[\w-]+=/.test(head);
  const isLeftOpen = /[-_%]$/.test(tail) && !value;
  if (startsParameter || isLeftOpen) return 'certain';
  if (/[-_=&]$/.test(tail) && !hasRoomFor(head.length)) return 'likely';
  if (head === '-') return 'likely';
  if (value && !FILE_NAME.test(word)) {
    const isHashInPath = tail.endsWith('/') && /^[\da-f]+(?:[/?]|$)/i.test(word);
    if (isHashInPath && isValueCell && !hasRoomFor(head.length)) return 'likely';
    const isCutAgain = isCarried && value.type !== 'ipv4' && /^[\w-]+\.\w+(?:\?|$)/.test(word) && !FILE_NAME.test(tail);
    return isHashInPath || (isCutAgain && (more.length > 0 || word.includes('?'))) ? 'possible' : undefined;
  }
  const isAtBreak = URL_BREAK.test(tail.slice(-1)) || URL_BREAK.test(head.charAt(0));
  // A line that had room for the head, up to its next hyphen or query, was ended on purpose.
  const firstPiece = /^.[^-?]*[-?]/s.exec(head)?.[0] ?? head;
  if (hasRoomFor(isAtBreak ? firstPiece.length : 1)) return;
  const isPathLike = /[/=&%_?]|\w\.\w|\w-\w+-\w/.test(word) && !/^(?:and\/or|n\/a|e\.g|i\.e)$/i.test(word);
  const isOtherPath = isPathLike && !/^\w{1,3}\?/.test(head);
  if (FILE_NAME.test(tail) && /^\w/.test(head)) return leadsProse || isOtherPath ? undefined : 'possible';
  if (isValueCell || (/^[-.]\w/.test(head) && !leadsProse)) return 'likely';
  if (isPathLike) return isAlone || isAtBreak ? 'likely' : 'possible';
  const endsExtension = FILE_NAME.test(tail + word) && word.length <= LONGEST_EXTENSION && !tail.endsWith('/');
  if (endsExtension) return 'likely';
  if (tail.endsWith('.')) return;
  if (isAtBreak && TOKEN.test(word)) return 'likely';
  const isProse = /^\p{Lu}\p{Ll}+$/u.test(word) || (leadsProse && (isAtBreak || SMALL_WORD.test(word)));
  return !isProse && isAlone && /^\w/.test(head) ? 'possible' : undefined;
}

function oddsInName(at: Break): Odds {
  const { tail, head, isAlone, isCarried, leadsProse, hasRoomFor } = at;
  const isMarked = /:\]?\/\/|^www\.|@/.test(tail) || isDefanged(tail);
  const isAtDot = tail.endsWith('.') || /^[./]/.test(head);
  if (!isAlone && !(isMarked && isAtDot) && hasRoomFor(1)) return;
  if (hasRoomFor(isAtDot && isMarked ? head.length : 1) || !makesValue(at)) return;
  const name = tail.replace(/\.$/, '');
  const isWhole = Boolean(endingValue(name)) || FILE_NAME.test(name);
  const next = isWhole ? nextValue(at, /^\w.*[-@.]/) : startingValue(bare(head));
  const startsSentence = /^\p{Lu}\p{Ll}/u.test(head) && (isWhole || tail.endsWith('.'));
  const startsOtherKind = isWhole && next && !['domain', 'url'].includes(next.type);
  if (startsSentence || startsOtherKind || HEADING.test(tail)) return;
  if (!isAlone && !isMarked) return !isWhole && !next && /[-.]\w/.test(tail) ? 'possible' : undefined;
  const mayBeWord = !/[-.\d]/.test(name) && name.length < TOO_LONG_FOR_A_WORD;
  if (!isWhole) return next && mayBeWord ? 'possible' : 'likely';
  const startsMailbox = isCarried && head.includes('@');
  if (startsMailbox || (leadsProse && SMALL_WORD.test(head))) return;
  const isRestOfName = /^[-./:]/.test(head) || (/^[a-z]/.test(head) && !leadsProse);
  if (!next) return isRestOfName ? 'likely' : 'possible';
  // Whoever defangs one name defangs them all, so a whole name that is not defanged is the start of this one.
  if (isDefanged(head)) return isDefanged(tail) || !isAlone ? undefined : 'likely';
  const hasUsualEnding = /\.(?:com|net|org)$/.test(tail);
  return isAlone && (at.isValueCell || !hasUsualEnding) ? 'possible' : undefined;
}

export function oddsOfWrap(at: Break): Odds {
  const { tail, head, isAlone, hasRoomFor } = at;
  if (STARTS_URL.test(head)) return /[?&][\w-]+=$/.test(tail) ? 'likely' : undefined;
  if (OPEN_END.test(tail) || OPEN_START.test(head)) return makesValue(at) ? 'certain' : undefined;
  if (STARTS_OTHER_VALUE.test(head) || (head === '-' && at.more.length === 0) || /[,;]$/.test(tail)) return;
  // A column of numbers, such as 4.5 over 4.6, is narrower than any that holds addresses.
  if (isAlone && /^[\d.]{1,6}$/.test(tail)) return;
  // These look like the start of a name and of a URL, but after other words they are whole.
  if (!isAlone && (ABBREVIATION.test(tail) || ADDRESS_RANGE.test(tail))) return;
  // A whole hash ends where it ends.
  if (/^[\da-f]+$/i.test(tail) && HASH_BY_LENGTH[tail.length]) return;
  if (BASE64.test(tail)) return !hasRoomFor(1) && /^[A-Za-z\d+/=]+$/.test(bare(head)) ? 'likely' : undefined;
  // Most breaks are between two words of prose, and end here.
  if (!/\w[[({]?[.@:][\])}]?[\w/]/.test(tail + head + at.more.join(''))) return;
  if (tail.includes('/') && isInPath(tail)) return oddsInPath(at);
  if (!HYPHEN_END.test(tail)) return isAlone || /\w/.test(head) ? oddsInName(at) : undefined;
  const isAfterLabel = /^(?:domain|host|site|url|ip)s?-$/i.test(tail) || /^(?:\d{1,3}\[?\.\]?){3}\d+\W*$/.test(head);
  return !isAfterLabel && makesValue(at) ? 'certain' : undefined;
}

/**
 * Whether a break could as well be read the other way, so that the value at it may not be the one that was meant.
 * Such a value starts unticked, unless the file also has it in one piece. There are three such breaks: after a `/` that
 * ends a full line, at a hyphen on a page that breaks its words (`isHyphenated`), and between two whole names.
 */
export function readsEitherWay(at: Break, isJoined: boolean, isHyphenated: boolean): boolean {
  const { tail, head, isAlone, isValueCell, hasRoomFor } = at;
  const word = bare(head);
  if (!isJoined) {
    const mayEndPath = /^[a-z][\w.-]*$/.test(word) && !SMALL_WORD.test(word) && !startingValue(word);
    return tail.endsWith('/') && mayEndPath && isInPath(tail) && !hasRoomFor(head.length);
  }
  if (tail.includes('/') && isInPath(tail)) return false;
  if (/\p{Ll}{2}-$/u.test(tail)) return isHyphenated && !isValueCell && /^\p{Ll}{2}/u.test(head);
  return isAlone && !isDefanged(tail + head) && Boolean(endingValue(tail) && startingValue(word));
}
