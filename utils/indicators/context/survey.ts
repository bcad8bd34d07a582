// What a document shows as a whole: whether it is a report, whether it defangs, and whose it is.

import { addToCount, entryOf } from '../../base/maps';
import { canonicalHost, subjectOf } from '../canonical';
import { type Indicator, isAddress, isRange } from '../indicator';
import { ownerOf } from '../links';
import { compilePatterns } from '../patterns';
import { isPrivateRange } from '../private-addresses';
import type { Reading } from '../resolve';
import type { Context, Setting } from './context';
import { mayBeContact } from './cues';
import { hasCells } from './lines';

export interface Sighting {
  reading: Reading;
  /** Absent for the values of a page that lie past `PAGE_LIMITS`. */
  context?: Context;
  /** It is a link's target. */
  isLink: boolean;
  /** The owner of its host. */
  owner: string;
  /** Its host is a service that many use, or a security vendor's or an authority's. */
  service?: 'popular' | 'authority';
  /** A source lists it, or the user called it Malicious or Suspicious. */
  isKnown: boolean;
  /** It is spelled as a file, code or a version is, and nothing says otherwise. */
  isUnlikely: boolean;
  /** It is within the value before it, as an address in a path or a URL in a redirect is. */
  isPart: boolean;
}

export interface Source {
  /** The host of a page. */
  site?: string;
  /** An e-mail is the attacker's own text, however much it reads like a report. */
  isMail?: boolean;
}

/** In characters of prose. The first makes any text a report, and the second one that defangs or has sections. */
const LONG_PROSE = 3000;
const SOME_PROSE = 60;
/** A report links to its publisher's site again and again, and has its address on each page. */
const PLACES_OF_PUBLISHER = 3;
/** A server may be named alone many times too, but not once to each page of prose. */
const FOOTER = { pages: 6, prosePerPage: 700 };

const BETWEEN_PAUSES = 2000;

export const isName = (host: Indicator) => host.type === 'domain';

export interface Survey {
  isReport: boolean;
  isMail?: boolean;
  /** It is long, and defangs its indicators as a rule. A ticket that defangs one value may well leave the next. */
  isStrict: boolean;
  /** It defangs them, or has sections for them or for its references. */
  namesIndicators: boolean;
  defangedOwners: Set<string>;
  /** The targets of its links. */
  linked: Set<string>;
  /** The owners to which it links again and again, and that of the page itself. */
  publishers: Set<string>;
  siteOwner?: string;
  /** The addresses that it repeats with no label, as a footer does. */
  footers: Set<string>;
  /** It names several private ranges, as the list of what a program skips does. */
  listsPrivateRanges: boolean;
  /** The ranges of a report that hold one of its addresses. */
  networks: Set<string>;
}

const mayBeFooter = ({ isEntry, isInList, label, line }: Context) => isEntry && !isInList && !label && !hasCells(line);

function* findNetworks(sightings: Sighting[]): Generator<void, Set<string>> {
  const networks = new Set<string>();
  const ranges = sightings.flatMap(({ reading: { indicator } }) => (isRange(indicator) ? indicator.value : []));
  if (!ranges.length) return networks;
  const findRange = compilePatterns(ranges);
  for (const [at, { reading, isUnlikely }] of sightings.entries()) {
    if ((at + 1) % BETWEEN_PAUSES === 0) yield;
    const network = !isUnlikely && isAddress(subjectOf(reading)) && findRange(subjectOf(reading));
    if (network) networks.add(network);
  }
  return networks;
}

/** Each `yield` is a place to pause. */
export function* survey(sightings: Sighting[], { site, isMail }: Source): Generator<void, Survey> {
  const [defangedHosts, defangedOwners] = [new Set<string>(), new Set<string>()];
  const linked = new Set<string>();
  const linksTo = new Map<string, Set<string>>();
  const outlines = new Set<Setting['outline']>();
  const liveInSection = new Set<string>();
  const [contacts, namesAlone] = [new Map<string, number>(), new Map<string, number>()];
  let hasSections = false;
  let privateRanges = 0;
  for (const [at, { reading, context, owner, service, isLink, isUnlikely }] of sightings.entries()) {
    if ((at + 1) % BETWEEN_PAUSES === 0) yield;
    const host = subjectOf(reading);
    if (context) outlines.add(context.setting.outline);
    hasSections ||= context?.section === 'indicators' || context?.section === 'references';
    if (isLink) {
      linked.add(reading.indicator.value);
      entryOf(linksTo, owner, () => new Set()).add(reading.indicator.value);
    }
    if (context?.isDefanged && !defangedHosts.has(host.value)) {
      defangedHosts.add(host.value);
      if (!service) defangedOwners.add(owner);
    }
    if (!isLink && isName(host) && reading.indicator.type !== 'url' && context && mayBeFooter(context))
      addToCount(mayBeContact(reading.indicator) ? contacts : namesAlone, reading.indicator.value, 1);
    if (isPrivateRange(reading.indicator)) privateRanges++;
    const isListedName = context?.section === 'indicators' && context.isEntry && !context.overlaps && isName(host);
    if (isListedName && !isLink && !isUnlikely && !service && !context.isDefanged) liveInSection.add(host.value);
  }
  const prose = [...outlines].reduce((sum, outline) => sum + outline.prose, 0);
  const defangs = defangedHosts.size >= Math.max(1, liveInSection.size);
  const publishers = new Set([...linksTo].flatMap(([owner, { size }]) => (size < PLACES_OF_PUBLISHER ? [] : owner)));
  const footers = [
    ...[...contacts].filter(([, count]) => count >= PLACES_OF_PUBLISHER),
    ...[...namesAlone].filter(([, count]) => count >= FOOTER.pages && prose >= count * FOOTER.prosePerPage),
  ];
  const siteHost = site ? canonicalHost(site) : undefined;
  const isReport = !isMail && prose >= (defangs || hasSections ? SOME_PROSE : LONG_PROSE);
  return {
    isReport,
    isMail,
    namesIndicators: defangs || hasSections,
    isStrict: defangs && (prose >= LONG_PROSE || hasSections),
    defangedOwners,
    linked,
    publishers,
    footers: new Set(footers.map(([value]) => value)),
    listsPrivateRanges: privateRanges > 1,
    networks: isReport ? yield* findNetworks(sightings) : new Set(),
    siteOwner: siteHost && ownerOf(siteHost),
  };
}
