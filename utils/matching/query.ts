// From what the user typed, selected or clicked to the indicators that they mean.

import { fail } from '../base/failure';
import { entryOf } from '../base/maps';
import { inSlices, nextTask } from '../base/slices';
import { isAlarming } from '../formats/verdict';
import { base64Runs } from '../indicators/base64-runs';
import { canonicalHost, subjectOf } from '../indicators/canonical';
import type { Context, Placed } from '../indicators/context/context';
import type { Grounds } from '../indicators/context/grounds';
import { Outline } from '../indicators/context/outline';
import type { Sighting, Source } from '../indicators/context/survey';
import { weigh } from '../indicators/context/weigh';
import { findWithDecoded } from '../indicators/decoded';
import { fingerprintIn } from '../indicators/fingerprint';
import { isAddress, isRange } from '../indicators/indicator';
import { destinationOf, ownerOf } from '../indicators/links';
import { parseListed, parseListedAll } from '../indicators/listed';
import { refang } from '../indicators/refang';
import { idAlone } from '../indicators/references';
import { spellName } from '../indicators/text';
import { forwards } from '../indicators/unwrap';
import { isInternalName } from '../platform/settings/never-send';
import { assessFinds, withOwnNamesCut } from './as-given';
import { type Assessed, assessAll, assessCandidates, counts } from './candidates';
import type { Matcher } from './matcher';
import { serviceOf } from './shared-hosts';

/** What starts ticked among the finds of a page, a file or a text. `assessed` has all readings of each find, doubtful or not. */
export async function groundsOf(
  finds: { context?: Context; linkText?: string }[],
  assessed: Assessed[][],
  source: Source = {},
): Promise<Map<string, Grounds>> {
  const owners = new Map<string, string>();
  const sightings: Sighting[] = [];
  for (const [at, { context, linkText }] of finds.entries()) {
    if (at % 2000 === 1999) await nextTask();
    const readings = assessed[at] ?? [];
    for (const [nth, reading] of readings.entries()) {
      const host = subjectOf(reading);
      const owner = host.type === 'domain' ? entryOf(owners, host.value, () => ownerOf(host)) : host.value;
      const isUnlikely = !counts(reading);
      sightings.push({
        reading,
        context,
        owner,
        service: serviceOf(host, owner, Boolean(reading.muting)),
        isLink: linkText !== undefined,
        isKnown: !isUnlikely && (reading.status === 'known' || isAlarming(reading.verdict?.kind)),
        isUnlikely,
        isPart: Boolean(context?.overlaps) || (nth > 0 && !reading.isDecoded),
      });
    }
  }
  return inSlices(weigh(sightings, source));
}

const LONGEST_TEXT = 2_000_000;

/** An internal name is no indicator, but the user deserves to hear why it is not looked up. */
function internalHost(text: string): Assessed[] {
  const plain = refang(text.trim()).text.replace(/^[^\p{L}\d]+|[^\p{L}\d]$/gu, '');
  if (/\s/.test(plain)) return [];
  const hostname = URL.parse(plain.includes('://') ? plain : `http://${plain}`)?.hostname;
  const value = spellName(hostname ?? '');
  if (!value || !/^[\w.-]+$/.test(value) || !isInternalName(value) || canonicalHost(value)) return [];
  // An id and a run of Base64 are single words too.
  if (idAlone(plain) || base64Runs(plain).some(({ start }) => start === 0 && plain.length > 20)) return [];
  return [{ indicator: { type: 'domain', value }, status: 'unlisted', hits: [], doubtful: false, via: [] }];
}

/** One value alone was meant as an indicator, even if it looks like a file, and what is in its path is not another. */
function candidatesIn(text: string): Placed[] {
  const plain = refang(text).text;
  const found = findWithDecoded(text);
  const [first] = found;
  // Only a link alone keeps its Base64 to itself, as it does the rest of its path.
  if (found.at(-1)?.isDecoded && (first?.isDecoded || first?.start !== 0)) return found;
  const isOneUrl = /^\w+:\/\/(?!.*[,;@*]\w+:\/\/|[^?]+\/[^/?]+\.\w{2,4},)\S*[\w/=]$/.test(plain);
  if (!isOneUrl && (/\s/.test(plain) || found.some(({ end }) => end > (first?.end ?? 0)))) return found;
  if (first && !isOneUrl) {
    const spelling = first.spelling === 'fragment' ? 'fragment' : 'marked';
    return [{ text: first.text, spelling, start: first.start, end: first.end }];
  }
  const alone = parseListed(text)?.indicator.value ?? first?.text;
  return alone ? [{ text: alone, spelling: 'marked', start: 0, end: text.length }] : [];
}

/** Of a wrapped link: the first hop that is known, else where it ends. */
const meantBy = (readings: Assessed[]) =>
  readings.find(({ status }) => status === 'known') ?? readings.findLast(({ via }) => via.every(forwards));

/** A value of a text. A fingerprint or a range that is all of the text needs no grounds. */
export type Value = Assessed & { grounds?: Grounds };

/** A range from a first to a last address is several blocks. */
const isSeveral = ([first]: Assessed[]) => first && (isRange(first.indicator) || isAddress(first.indicator));

async function read(matcher: Matcher, text: string, isList: boolean): Promise<Value[]> {
  if (text.length > LONGEST_TEXT) fail('too-large', 'The text', LONGEST_TEXT, 'characters');
  // Nothing around a fingerprint is looked up, such as the host in a key's comment. Only a hash is an indicator too.
  const fingerprint = await fingerprintIn(text);
  if (fingerprint) {
    if (!fingerprint.kinds.includes('certificate')) return [];
    return (await assessCandidates(matcher, [{ text: fingerprint.value, spelling: 'marked' }])).flat();
  }
  // A range alone is meant as one, however it is spelled.
  const blocks = parseListedAll(text.trim()).map(({ indicator }) => indicator);
  if (blocks.some(isRange)) return assessAll(matcher, blocks);
  const candidates = candidatesIn(text.trim()).sort((a, b) => a.start - b.start);
  const given = await inSlices(new Outline().read(text.trim(), candidates));
  const readings = await assessFinds(matcher, given);
  const [finds, assessed] = isList ? await withOwnNamesCut(matcher, given, readings) : [given, readings];
  const groundsByValue = await groundsOf(finds, assessed);
  const choose = (all: Assessed[]) => (isList ? [destinationOf(all), meantBy(all)] : [meantBy(all)]);
  const meant = new Map<string, Value>();
  for (const reading of assessed.flatMap((all) => (isSeveral(all) ? all : choose(all)))) {
    const grounds = reading && groundsByValue.get(reading.indicator.value);
    if (grounds) entryOf(meant, reading.indicator.value, () => ({ ...reading, grounds }));
  }
  return meant.size ? [...meant.values()] : internalHost(text);
}

export const isLeftOut = ({ grounds }: Pick<Value, 'grounds'>) => grounds?.group === 'unlikely';

/** The distinct indicators in `text`, in order, with their standing. A link is one of them, as a lookup needs it. */
export async function readQuery(matcher: Matcher, text: string) {
  const all = await read(matcher, text, false);
  const values = all.filter((value) => !isLeftOut(value));
  return { values, leftOut: all.length - values.length };
}

/** The same for a list. It keeps what is left out, and a wrapper that is no known gateway, since what that wraps may be a decoy. */
export const readValues = (matcher: Matcher, text: string) => read(matcher, text, true);
