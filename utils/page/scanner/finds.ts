// From a run's text to candidates, and from their offsets back to the page's nodes.

import { asSent, findEncoded } from '../../indicators/encoded';
import { type Candidate, type FoundCandidate, findCandidates, LONGEST_CANDIDATE } from '../../indicators/find';
import { findReferenceIds } from '../../indicators/reference-ids';
import type { Field } from './fields';

export interface Find {
  candidate: Candidate;
  /** Every node that it touches. For a link's target, that is the link. */
  nodes: Node[];
  whole: StaticRangeInit;
  host: StaticRangeInit;
  link?: HTMLAnchorElement;
  /** The browser cannot paint a field's text, and the offsets are into its value. */
  field?: Field;
  isInUrl?: boolean;
}

/** A long text is read in pieces of about this size, cut at white space, so that no step takes long. */
const PIECE = 16_384;

function pieceEnd(text: string, from: number) {
  const reach = text.slice(from + PIECE, from + PIECE + 2 * LONGEST_CANDIDATE);
  // Spaces and brackets together can be a part of a defanged name. Minified data has only its punctuation.
  const cut = [/\n/, /(?<=\w) (?=\w)/, /[\s"<>]/, /[,;|]/].map((gap) => reach.search(gap)).find((at) => at >= 0);
  return from + PIECE + (cut ?? reach.length);
}

/** Gives the function that turns offsets into a run's text into a range and the nodes that it touches. */
function mapOffsets(nodes: Node[], texts: string[]) {
  const starts: number[] = [];
  for (let at = 0, start = 0; at < texts.length; start += texts[at++]?.length ?? 0) starts.push(start);
  let near = 0;

  /** Finds come nearly in order, so the search starts where the last one ended. */
  function nodeAt(offset: number) {
    while ((starts[near] as number) > offset) near--;
    while ((starts[near + 1] ?? Number.POSITIVE_INFINITY) <= offset) near++;
    return near;
  }

  return (start: number, end: number) => {
    const first = nodeAt(start);
    const last = nodeAt(end - 1);
    const range = {
      startContainer: nodes[first] as Node,
      startOffset: start - (starts[first] as number),
      endContainer: nodes[last] as Node,
      endOffset: end - (starts[last] as number),
    };
    return { range, nodes: nodes.slice(first, last + 1) };
  };
}

/** All that may be of use in a text, by its offsets. */
function findInText(text: string): FoundCandidate[] {
  const plain = findCandidates(text);
  const found = [...plain];
  // A CVE or an ATT&CK id is kept as a mark that is never painted, so it comes and goes with its text.
  for (const { id, start, end } of findReferenceIds(text))
    found.push({ text: id, spelling: 'plain', start, end, hostStart: start, hostEnd: end });
  for (const run of findEncoded(text)) {
    // A URL within a link is found when that link is unwrapped.
    const isWrapped =
      run.text.includes('aHR0c') && plain.some(({ start, end }) => start < run.start && run.start < end);
    if (!isWrapped) found.push({ ...run, spelling: 'encoded', hostStart: run.start, hostEnd: run.end });
  }
  return found;
}

/** Yields the finds in each piece of a run. */
export function* findsInRun(nodes: Node[], texts: string[]): Generator<{ found: Find[]; length: number }> {
  const text = texts.join('');
  if (text.length < 4) return;
  let span: ReturnType<typeof mapOffsets> | undefined;
  for (let from = 0, to = 0; from < text.length; from = to) {
    to = text.length - from > PIECE ? pieceEnd(text, from) : text.length;
    const found: Find[] = [];
    for (const { text: written, spelling, start, end, hostStart, hostEnd, isInUrl } of findInText(
      text.slice(from, to),
    )) {
      span ??= mapOffsets(nodes, texts);
      const whole = span(from + start, from + end);
      const host = hostEnd - hostStart === end - start ? whole : span(from + hostStart, from + hostEnd);
      found.push({
        candidate: { text: written, spelling },
        nodes: whole.nodes,
        whole: whole.range,
        host: host.range,
        isInUrl,
      });
    }
    yield { found, length: to - from };
  }
}

/** Adds a run to the Base64 that was found before it, if it is the next line of that. Gives whether it did. */
export function extendEncoded(find: Find | undefined, nodes: Node[], texts: string[]): boolean {
  const [node, text = ''] = [nodes[0], texts[0]];
  const isOpen = find?.candidate.spelling === 'encoded' && find.candidate.text.endsWith('…');
  if (!isOpen || !node || nodes.length > 1 || !/^\s*(?![\da-f]{32})[\w+/]+=*\s*$/i.test(text)) return false;
  find.candidate.text = asSent(`${find.candidate.text.slice(0, -1)}\n${text.trim()}`);
  find.nodes.push(node);
  Object.assign(find.whole, { endContainer: node, endOffset: text.length });
  return true;
}

/** What a link's address names, if it leads to a host or a mailbox. */
export function linkCandidate(address: string): Candidate | undefined {
  const target = /^(?:https?|ftp):\/\/.*|(?<=^mailto:(?:[ <]|%20)*)(?!%20)[^?,<> ]+/i.exec(address)?.[0];
  return target ? { text: target.slice(0, LONGEST_CANDIDATE), spelling: 'marked' } : undefined;
}

/** A link's target, which is painted over the link's text whatever that says. */
export function findInLink(link: HTMLAnchorElement): Find | undefined {
  const { href } = link;
  if (typeof href !== 'string' || link.getAttribute('href')?.startsWith('#')) return;
  const candidate = linkCandidate(href);
  if (!candidate) return;
  const whole = { startContainer: link, startOffset: 0, endContainer: link, endOffset: link.childNodes.length };
  return { candidate, nodes: [link], whole, host: whole, link };
}
