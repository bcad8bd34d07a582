// What typed text asks for, and which rows of a block have it.

import { type Canonical, subjectOf } from '../indicators/canonical';
import { blockOf, rangesAround } from '../indicators/cidr';
import { INDICATOR_TYPES, isAddress, isRange } from '../indicators/indicator';
import { parseListedAll } from '../indicators/listed';
import { refang } from '../indicators/refang';
import { keyOf } from './generations/keys';
import type { RowBlock } from './generations/layout';
import type { Actor, Publication } from './listing';

interface Term {
  /** Refanged, in lower case and with no scheme. */
  typed: string;
  /** If it is a whole value, canonical and less what matching ignores. Otherwise as typed. */
  key: string;
  /** From `host:port`. It rules out the rows that list another port. */
  port?: number;
  /** If it is an address or a range, or a URL on an address, every range that would hold it. */
  ranges: Set<string>;
}

/** What rows point to. In each array, the entry at 0 stands for "none". */
export interface SharedItems {
  publications: Publication[];
  actors: (Actor | undefined)[];
  names: string[];
}

const RANGE_TYPES = [INDICATOR_TYPES.indexOf('ipv4-range'), INDICATOR_TYPES.indexOf('ipv6-range')];

function rangesHolding(listed: Canonical): string[] {
  const subject = subjectOf(listed);
  if (!isAddress(subject) && !isRange(subject)) return [];
  const block = blockOf(subject.value);
  const wider = rangesAround(block, [...Array(block.prefix).keys()]);
  return isRange(subject) ? [subject.value, ...wider] : wider;
}

function parseTerm(text: string): Term {
  const typed = text.replace(/^https?:\/\//i, '').toLowerCase();
  const all = parseListedAll(text);
  const listed = all.length === 1 ? all[0] : undefined;
  const key = listed && (isRange(listed.indicator) ? listed.indicator.value : keyOf(listed).toLowerCase());
  return { typed, key: key ?? typed, port: listed?.port, ranges: new Set(all.flatMap(rangesHolding)) };
}

/** Words, and phrases in double quotes. Refanging comes first, since `bad [.] example` is one word. */
export const parseTerms = (text: string): Term[] =>
  [...refang(text).text.matchAll(/"([^"]*)"?|\S+/g)].map(([word, phrase = word]) => parseTerm(phrase));

/** Tests an item when a row first points to it, and not again. */
function onceEach<T>(items: T[], test: (item: T) => boolean) {
  const answers = new Map<number, boolean>();
  return (id = 0) => {
    if (!answers.has(id)) answers.set(id, test(items[id] as T));
    return answers.get(id);
  };
}

/** Gives a function that keeps those `rows` of a block that have the term in any field. */
export function termFilter({ typed, key, port, ranges }: Term, { publications, actors, names }: SharedItems) {
  const spellings = [...new Set(port ? [typed] : [typed, key])];
  const has = (text?: string) => Boolean(text) && spellings.some((spelling) => text?.toLowerCase().includes(spelling));
  const inPublication = onceEach(publications, ({ title, publisher, url }) => [title, publisher, url].some(has));
  const inDescription = onceEach(publications, ({ description }) => has(description));
  const inActor = onceEach(actors, (actor) => [actor?.name, actor?.description, ...(actor?.synonyms ?? [])].some(has));
  const inName = onceEach(names, has);

  return (block: RowBlock, rows: number[]) => {
    const lower = block.values.toLowerCase();
    // Most blocks have no such value, no port and no range, and need not be split.
    const mayHave = lower.includes(key) || lower.includes(typed) || block.port.some(Boolean);
    const mayHold = ranges.size > 0 && RANGE_TYPES.some((type) => block.type.includes(type));
    const values = mayHave || mayHold ? lower.split('\n') : [];
    function inValue(at: number) {
      const [value, listedPort] = [values[at], block.port[at]];
      if (!value) return false;
      if (mayHold && ranges.has(value)) return true;
      if (port && listedPort) return listedPort === port && value.includes(key);
      return value.includes(key) || (listedPort ? `${value}:${listedPort}` : value).includes(typed);
    }
    return rows.filter(
      (at) =>
        inValue(at) ||
        inPublication(block.publication[at]) ||
        inActor(block.actor[at]) ||
        inName(block.malware[at]) ||
        // A publication is stored with its first record's description. A record that has another keeps it as a note.
        (block.notes.has(at) ? has(block.notes.get(at)) : inDescription(block.publication[at])),
    );
  };
}
