// The one rule for what starts ticked in a page, a file or pasted text.
//
// A list, a log or an alert is all values, so each is taken as given. A report is mostly other things, so there a name,
// a URL or a mailbox has to be shown as an indicator: by the indicator section, by a label, or by being defanged. An
// address or a hash is never cited for its own sake, so it is an indicator unless the text calls it something else.

import { subjectOf } from '../indicators/canonical';
import { isRange } from '../indicators/indicator';
import {
  accuses,
  callsHarmless,
  cites,
  endsPath,
  fetches,
  isCutShort,
  isFootnote,
  isFrontDesk,
  isInCode,
  isPlaceholder,
  mayBeContact,
  mayBeTooWide,
  namesOtherKind,
} from './cues';
import { FINDINGS, type Finding, Grounds, ORDER } from './grounds';
import { callsIndicator } from './labeller';
import type { Context } from './outline';
import { isName, type Sighting, type Source, type Survey, survey } from './survey';

/** What speaks against a name, a URL or a mailbox that a report does not defang, wherever it stands. */
function objectionTo({ reading, owner, service }: Sighting, context: Context, document: Survey): Finding | undefined {
  const { section, label, isEntry } = context;
  const { type, value } = reading.indicator;
  const sentence = context.sentence();
  const isListed = section === 'indicators' && isEntry;
  // Where nothing is defanged, a word processor links the attacker's URLs too.
  const isOftenLinked = document.publishers.has(owner) && (document.isStrict || !isListed);
  if (document.footers.has(value) || (!service && (isOftenLinked || owner === document.siteOwner))) return 'publisher';
  if (!service && section !== 'indicators' && isFrontDesk(reading.indicator, context)) return 'publisher';
  if (section === 'references' || label === 'reference' || cites(sentence, type)) return 'cited';
  if (type === 'url' && isFootnote(sentence) && (document.linked.has(value) || !isListed)) return 'cited';
  if (type === 'url' && service && (document.isStrict || !callsIndicator(label))) return 'cited';
  return isInCode(sentence) || (service && type === 'domain' && !isListed) ? 'mentioned' : undefined;
}

/** What speaks for it. */
function supportFor({ reading, owner }: Sighting, context: Context, document: Survey): Finding | undefined {
  const { section, label, isEntry, isInList } = context;
  const { type, value } = reading.indicator;
  const isLinked = document.linked.has(value);
  const isAccused = () => (type === 'url' ? fetches(context.sentence()) : accuses(context.sentence()));
  if (document.defangedOwners.has(owner) && !isLinked) return 'given';
  // A report that defangs leaves a URL live to cite it, unless that is one of a list of indicators.
  if (document.isStrict && type === 'url') {
    if (section === 'indicators' && isEntry && (isInList || (!isLinked && document.linked.size > 0)))
      return 'inSection';
    return !isLinked && isEntry && (callsIndicator(label) || isAccused()) ? 'given' : undefined;
  }
  if (section === 'indicators' && isEntry) return 'inSection';
  if (isEntry && (callsIndicator(label) || (isInList && !isLinked))) return 'given';
  if (document.isStrict) return;
  // A console has long descriptions too. It gives its values a cell or a line each, and does not link its URLs.
  const isOnlyText =
    !isLinked && (isEntry ? !mayBeContact(reading.indicator) : type === 'url' && document.linked.size > 0);
  return isOnlyText || section === 'indicators' || isAccused() ? 'given' : undefined;
}

/** Why the value may not be what the text means, in any kind of document. */
function doubtAbout({ reading, owner, isPart }: Sighting, context: Context): Finding | undefined {
  const { indicator } = reading;
  if (context.doubt) return context.doubt;
  if (isRange(indicator)) return mayBeTooWide(indicator, context) ? 'wide' : undefined;
  if (!isPart && !reading.isDecoded && isCutShort(indicator, context)) return 'cutShort';
  if (isPlaceholder(subjectOf(reading))) return 'placeholder';
  if (!isName(indicator)) return;
  if (/\w–/.test(context.written) && !context.isDefanged && !context.isEntry) return 'dashed';
  // No registry gives out a name with an underscore.
  if (/^[^.]*_[^.]*\.[^.]+$/.test(owner)) return 'otherKind';
  return context.isDefanged && context.label !== 'host' && endsPath(indicator, context, isPart)
    ? 'unlikely'
    : undefined;
}

function findingOf(sighting: Sighting, document: Survey, source: Source): Finding {
  const { reading, context, owner, isLink } = sighting;
  if (sighting.isKnown) return 'known';
  if (sighting.isUnlikely) return 'unlikely';
  if (isLink) return document.isReport || source.site ? 'linked' : 'given';
  if (!context) return 'given';
  const { label, section, isEntry, isDefanged } = context;
  const doubt = doubtAbout(sighting, context);
  if (doubt) return doubt;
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
    return owner === document.siteOwner && !sighting.service ? 'publisher' : 'given';
  }
  const sentence = context.sentence();
  if (callsHarmless(sentence)) return 'harmless';
  if (!isDefanged && !reading.isDecoded && isName(subjectOf(reading)))
    return (
      objectionTo(sighting, context, document) ??
      supportFor(sighting, context, document) ??
      (reading.indicator.type === 'url' ? 'cited' : 'mentioned')
    );
  if (section === 'indicators' && isEntry) return 'inSection';
  if (isDefanged) return 'shown';
  // A report often tells in which provider's network an address is.
  return document.networks.has(reading.indicator.value) ? 'wide' : 'given';
}

/** The grounds of each value that was sighted. Each `yield` is a place to pause. */
export function* weigh(sightings: Sighting[], source: Source): Generator<void, Map<string, Grounds>> {
  const document = yield* survey(sightings, source);
  const weighed = new Map<string, Grounds>();
  let outer = 'given' as Finding;
  for (const [at, sighting] of sightings.entries()) {
    if (at % 500 === 499) yield;
    const { reading, isPart, isLink } = sighting;
    const own = findingOf(sighting, document, source);
    // The file's name in a URL is shown with that URL, so it is not left out.
    if (isPart && own === 'unlikely') continue;
    // The hash in a link to a scanner is no more an indicator than that link is.
    const finding: Finding =
      isPart && own !== 'known' && !isLink && FINDINGS[outer].group === 'reference' ? outer : own;
    if (!isPart && !isLink) outer = finding;
    const { value } = reading.indicator;
    const earlier = weighed.get(value)?.finding;
    if (!earlier || ORDER.indexOf(finding) < ORDER.indexOf(earlier))
      weighed.set(value, new Grounds(finding, sighting, document));
  }
  return weighed;
}
