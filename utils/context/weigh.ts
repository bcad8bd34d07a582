// The one rule for what starts ticked in a page, a file or pasted text.
//
// A list, a log or an alert is all values, so each is taken as given. A report is mostly other things, so there a name,
// a URL or a mailbox has to be shown as an indicator: by the indicator section, by a label, or by being defanged. An
// address or a hash is never cited for its own sake, so it is an indicator unless the text calls it something else.

import { addToCount, entryOf } from '../base/maps';
import { canonicalHost, subjectOf } from '../indicators/canonical';
import type { Indicator } from '../indicators/indicator';
import { ownerOf } from '../indicators/links';
import type { Reading } from '../indicators/resolve';
import {
  accuses,
  callsHarmless,
  cites,
  endsPath,
  fetches,
  isCutShort,
  isFootnote,
  isInCode,
  isPlaceholder,
  namesOtherKind,
} from './cues';
import { callsIndicator } from './labeller';
import type { Context } from './outline';
import type { Sentence } from './sentences';

/** In the order in which they are listed. Only the first starts ticked, and the last is shown on request. */
export const GROUPS = {
  indicator: 'Indicators',
  doubtful: 'In doubt',
  other: 'Other values',
  reference: 'References and links',
  unlikely: 'Left out',
};

type Group = keyof typeof GROUPS;

interface Standing {
  group: Group;
  /** Why it starts unticked. */
  reason?: string;
}

/** What one place says of a value. Of all its places, the one that comes first here decides. */
const FINDINGS = {
  known: { group: 'indicator' },
  inSection: { group: 'indicator' },
  harmless: { group: 'other', reason: 'called legitimate' },
  shown: { group: 'indicator' },
  bystander: { group: 'other', reason: 'named as a victim or a user' },
  otherKind: { group: 'other', reason: 'labelled as something else' },
  given: { group: 'indicator' },
  cutShort: { group: 'doubtful', reason: 'the text has only a part of it' },
  placeholder: { group: 'doubtful', reason: 'it looks like a placeholder' },
  wrapped: { group: 'doubtful', reason: 'a line break may have changed it' },
  publisher: { group: 'reference', reason: "the publisher's own" },
  cited: { group: 'reference', reason: 'a reference' },
  mentioned: { group: 'other', reason: 'only mentioned' },
  linked: { group: 'reference', reason: 'only a link' },
  unlikely: { group: 'unlikely', reason: 'more likely a file, code or a version' },
} satisfies Record<string, Standing>;

type Finding = keyof typeof FINDINGS;

const ORDER = Object.keys(FINDINGS) as Finding[];

export interface Sighting {
  reading: Reading;
  /** A page is given one only up to a limit. */
  context?: Context;
  /** It is a link's target. */
  isLink: boolean;
  /** Its host is a service that many use, a name under a popular site's, or a security vendor's or an authority's. */
  service?: 'popular' | 'under popular' | 'authority';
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

/** Characters of prose that make a report of any text, and of one that defangs or has sections. */
const LONG_PROSE = 3000;
const SOME_PROSE = 60;
/** A report links to its publisher's site again and again, and has its address on each page. */
const PLACES_OF_PUBLISHER = 3;

const isName = (host: Indicator) => host.type === 'domain';

/** What the document as a whole shows. */
function* survey(sightings: Sighting[], { site, isMail }: Source) {
  const [defangedHosts, defangedOwners] = [new Set<string>(), new Set<string>()];
  const linked = new Set<string>();
  const linksTo = new Map<string, Set<string>>();
  const outlines = new Set<Context['outline']>();
  const liveInSection = new Set<string>();
  const contacts = new Map<string, number>();
  let hasSections = false;
  for (const [at, { reading, context, service, isLink, isUnlikely }] of sightings.entries()) {
    if (at % 2000 === 1999) yield;
    const host = subjectOf(reading);
    if (context) outlines.add(context.outline);
    hasSections ||= context?.section === 'indicators' || context?.section === 'references';
    if (isLink) {
      linked.add(reading.indicator.value);
      entryOf(linksTo, ownerOf(host), () => new Set()).add(reading.indicator.value);
    }
    if (context?.isDefanged && !defangedHosts.has(host.value)) {
      defangedHosts.add(host.value);
      if (!service) defangedOwners.add(ownerOf(host));
    }
    const isContact = reading.indicator.type === 'email' || reading.indicator.value.startsWith('www.');
    if (isContact && context?.isEntry && !context.isInList && !isLink) addToCount(contacts, reading.indicator.value, 1);
    const isListedName = context?.section === 'indicators' && context.isEntry && !context.overlaps && isName(host);
    if (isListedName && !isLink && !isUnlikely && !service && !context.isDefanged) liveInSection.add(host.value);
  }
  const prose = [...outlines].reduce((sum, outline) => sum + outline.prose, 0);
  const defangs = defangedHosts.size >= Math.max(1, liveInSection.size);
  const publishers = new Set([...linksTo].flatMap(([owner, { size }]) => (size < PLACES_OF_PUBLISHER ? [] : owner)));
  const siteHost = site && canonicalHost(site);
  return {
    isReport: !isMail && prose >= (defangs || hasSections ? SOME_PROSE : LONG_PROSE),
    namesIndicators: defangs || hasSections,
    defangs,
    defangedOwners,
    linked,
    publishers,
    isInFooter: (value: string, isLabelled: boolean) =>
      (contacts.get(value) ?? 0) >= PLACES_OF_PUBLISHER * (isLabelled ? 2 : 1),
    siteOwner: siteHost && ownerOf(siteHost),
  };
}

type Survey = ReturnType<typeof survey> extends Generator<unknown, infer Found> ? Found : never;

/** For a name, a URL or a mailbox that a report writes as it is, with no defanging. */
function findingOfLiveName({ reading, service }: Sighting, context: Context, document: Survey): Finding {
  const { section, label, isEntry } = context;
  const { type, value } = reading.indicator;
  const owner = ownerOf(subjectOf(reading));
  const sentence = context.sentence();
  const isListed = section === 'indicators' && isEntry;
  const isLabelled = callsIndicator(label);
  const isLinked = document.linked.has(value);
  const isPublishers = document.publishers.has(owner) && (document.defangs || !isListed);
  if (!service && (isPublishers || owner === document.siteOwner)) return 'publisher';
  if (section === 'references' || label === 'reference' || label === 'link' || cites(sentence)) return 'cited';
  if (type === 'url' && isFootnote(sentence) && (isLinked || !isListed)) return 'cited';
  if (document.isInFooter(value, isLabelled)) return 'publisher';
  if (isInCode(sentence)) return 'mentioned';
  if (type === 'url' && service && (document.defangs || !isLabelled)) return 'cited';
  if (document.defangedOwners.has(owner) && !isLinked) return 'given';
  // Pasted text has lost its links, so there any URL with a scheme may have been one.
  const mayBeLink = isLinked || !isListed || (!document.linked.size && /^http/i.test(context.written));
  if (document.defangs && type === 'url' && mayBeLink) return 'cited';
  if (isListed) return 'inSection';
  if (service && type !== 'email') return 'mentioned';
  if (isEntry && (isLabelled || (type === 'domain' && context.isInList))) return 'given';
  // A console has long descriptions too, and gives its values a cell or a line each.
  const isContact = type === 'email' || value.startsWith('www.');
  if (isEntry && !document.defangs && !isLinked && !isContact) return 'given';
  const isAccused = section === 'indicators' || (type === 'url' ? fetches(sentence) : accuses(sentence));
  if (isAccused && !document.defangs) return 'given';
  return type === 'url' ? 'cited' : 'mentioned';
}

function findingOf(sighting: Sighting, document: Survey, source: Source): Finding {
  const { reading, context, isLink } = sighting;
  if (sighting.isKnown) return 'known';
  if (sighting.isUnlikely) return 'unlikely';
  if (isLink) return document.isReport || source.site ? 'linked' : 'given';
  if (!context) return 'given';
  const host = subjectOf(reading);
  const { label, section, isEntry, isDefanged } = context;
  if (context.isWrapDoubtful) return 'wrapped';
  if (!sighting.isPart && !reading.isDecoded && isCutShort(reading.indicator, context)) return 'cutShort';
  if (isName(host) && ownerOf(host).includes('_') && !reading.host) return 'otherKind';
  if (isPlaceholder(host)) return 'placeholder';
  if (isDefanged && isName(reading.indicator) && label !== 'host' && endsPath(reading.indicator, context))
    return 'unlikely';
  if (source.isMail) return 'given';
  if (reading.host && sighting.service === 'authority') return 'cited';
  if (label === 'allowed') return 'harmless';
  if (label === 'bystander') return 'bystander';
  if (label === 'other-kind' || (label === 'file-name' && isName(reading.indicator) && !isDefanged)) return 'otherKind';
  const mayBeOtherKind = !reading.host && !isDefanged && (document.isReport || !isEntry);
  if (mayBeOtherKind && namesOtherKind(reading.indicator, context)) return 'otherKind';
  if (!document.isReport) {
    if (isDefanged || (section === 'indicators' && isEntry)) return 'shown';
    if (section === 'references' || label === 'reference') return reading.host ? 'cited' : 'given';
    return ownerOf(host) === document.siteOwner && !sighting.service ? 'publisher' : 'given';
  }
  const sentence = context.sentence();
  if (callsHarmless(sentence)) return 'harmless';
  if (!isDefanged && !reading.isDecoded && isName(host)) return findingOfLiveName(sighting, context, document);
  if (section === 'indicators' && isEntry) return 'inSection';
  return isDefanged ? 'shown' : 'given';
}

export interface Weighed extends Standing {
  /** Around the place that decided. */
  sentence?(): Sentence;
  /** The document defangs it, or lists it in its indicator section. */
  isShown: boolean;
  /** It is a reference of a report. */
  isCited: boolean;
  /** Whether the document holds it against the attacker, or names it in passing as it would its own or a victim's. */
  stance(): 'accused' | 'vouched' | undefined;
}

function stanceOf(finding: Finding, { reading, context, isLink }: Sighting, isReport: boolean, isMail?: boolean) {
  // A sender's address is as often forged as it is the attacker's.
  if (reading.indicator.type === 'email' && !context?.isDefanged) return;
  if (finding === 'known' || finding === 'inSection' || finding === 'shown') return 'accused';
  if (finding === 'harmless' || finding === 'bystander') return 'vouched';
  if (isLink || !context) return;
  if (finding === 'given' && (isReport || (!isMail && accuses(context.sentence())))) return 'accused';
  return context.isEntry || reading.host ? undefined : 'vouched';
}

/** The standing of each value that was sighted. Each `yield` is a place to pause. */
export function* weigh(sightings: Sighting[], source: Source): Generator<void, Map<string, Weighed>> {
  const document = yield* survey(sightings, source);
  const ranks = new Map<string, number>();
  const weighed = new Map<string, Weighed>();
  let outer = 'given' as Finding;
  for (const [at, sighting] of sightings.entries()) {
    if (at % 500 === 499) yield;
    const { reading, context, isPart, isLink } = sighting;
    const own = findingOf(sighting, document, source);
    // The file's name in a URL is shown with that URL, so it is not left out.
    if (isPart && own === 'unlikely') continue;
    // The hash in a link to a scanner is no more an indicator than that link is.
    const finding: Finding =
      isPart && own !== 'known' && !isLink && FINDINGS[outer].group === 'reference' ? outer : own;
    if (!isPart && !isLink) outer = finding;
    const { value } = reading.indicator;
    const rank = ORDER.indexOf(finding);
    if (rank >= (ranks.get(value) ?? ORDER.length)) continue;
    ranks.set(value, rank);
    const stance = () => stanceOf(finding, sighting, document.isReport, source.isMail);
    const isCited = document.isReport && document.namesIndicators && FINDINGS[finding].group === 'reference';
    weighed.set(value, {
      ...FINDINGS[finding],
      isShown: finding === 'inSection' || finding === 'shown',
      isCited,
      sentence: context?.sentence,
      stance,
    });
  }
  return weighed;
}
