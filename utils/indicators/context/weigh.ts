// The one rule for what starts ticked in a page, a file or pasted text.
//
// A list, a log or an alert is all values, so each is taken as given. A report is mostly other things, so there a name,
// a URL or a mailbox has to be shown as an indicator: by the indicator section, by a label, or by being defanged. An
// address or a hash is never cited for its own sake, so it is an indicator unless the text calls it something else.

import { subjectOf } from '../canonical';
import { isHash, isRange } from '../indicator';
import type { Context } from './context';
import { endsPath, isCutShort, isPlaceholder, mayBeTooWide, mayGoOn } from './doubts';
import { FINDINGS, type Finding, Grounds, ORDER } from './grounds';
import { namesOtherKind } from './other-kinds';
import { findingInReport } from './report';
import { isName, type Sighting, type Source, type Survey, survey } from './survey';

/** Why the value may not be what the text means, in any kind of document. */
function doubtAbout({ reading, owner, isPart }: Sighting, context: Context): Finding | undefined {
  const { indicator } = reading;
  if (context.doubt) return context.doubt;
  if (isRange(indicator)) return mayBeTooWide(indicator, context) ? 'wide' : undefined;
  if (!isPart && !reading.isDecoded && isCutShort(indicator, context)) return 'cutShort';
  if (mayGoOn(indicator, context)) return 'wrapped';
  if (isPlaceholder(subjectOf(reading))) return 'placeholder';
  if (!isName(indicator)) return;
  if (/\w–/.test(context.written) && !context.isDefanged && !context.isEntry) return 'dashed';
  // No registry gives out a name with an underscore.
  if (/^[^.]*_[^.]*\.[^.]+$/.test(owner)) return 'otherKind';
  const isFileInPath = context.isDefanged && context.label !== 'host' && endsPath(indicator, context, isPart);
  return isFileInPath ? 'unlikely' : undefined;
}

/** What its label or the words before it call it, in any kind of document. */
function calledOtherwise({ reading }: Sighting, context: Context, { isReport }: Survey): Finding | undefined {
  const { indicator, host } = reading;
  const { label, isDefanged, isEntry } = context;
  if (label === 'allowed') return 'harmless';
  if (label === 'bystander') return 'bystander';
  if (isDefanged) return;
  const isRuledOut = (label === 'no-file' && isHash(indicator)) || (label === 'file-name' && isName(indicator));
  if (label === 'other-kind' || isRuledOut) return 'otherKind';
  return !host && (isReport || !isEntry) && namesOtherKind(indicator, context) ? 'otherKind' : undefined;
}

function findingInList({ reading, owner, service }: Sighting, context: Context, document: Survey): Finding {
  const { label, section, isEntry, isDefanged } = context;
  if (isDefanged || (section === 'indicators' && isEntry)) return 'shown';
  if (section === 'references' || label === 'reference') return reading.host ? 'cited' : 'given';
  return owner === document.siteOwner && !service ? 'publisher' : 'given';
}

function weighSighting(sighting: Sighting, document: Survey, source: Source): Finding {
  const { reading, context, isLink } = sighting;
  if (sighting.isKnown) return 'known';
  if (sighting.isUnlikely) return 'unlikely';
  if (isLink) return document.isReport || source.site ? 'linked' : 'given';
  if (!context) return 'given';
  const doubt = doubtAbout(sighting, context);
  if (doubt) return doubt;
  if (source.isMail) return 'given';
  if (reading.host && sighting.service === 'authority') return 'cited';
  const findingIn = document.isReport ? findingInReport : findingInList;
  return calledOtherwise(sighting, context, document) ?? findingIn(sighting, context, document);
}

interface Weighed {
  sighting: Sighting;
  finding: Finding;
}

/** What holds for a value because of the one before it. */
function passedOn(last: Weighed | undefined, { reading, context, isPart }: Sighting): Finding | undefined {
  if (!last) return;
  const { sighting, finding } = last;
  // The hash in a link to a scanner is no more an indicator than that link is.
  if (isPart) return FINDINGS[finding].group === 'reference' ? finding : undefined;
  // In "the serial numbers A, B and C", the words stand only before the first.
  const isOfKind = finding === 'otherKind' && isHash(reading.indicator) && isHash(sighting.reading.indicator);
  return isOfKind && sighting.context && !context?.label && context?.follows(sighting.context) ? finding : undefined;
}

const BETWEEN_PAUSES = 500;

/** The grounds of each value that was sighted. Each `yield` is a place to pause. */
export function* weigh(sightings: Sighting[], source: Source): Generator<void, Map<string, Grounds>> {
  const document = yield* survey(sightings, source);
  const weighed = new Map<string, Grounds>();
  let last: Weighed | undefined;
  for (const [at, sighting] of sightings.entries()) {
    if ((at + 1) % BETWEEN_PAUSES === 0) yield;
    const { reading, isPart, isLink } = sighting;
    const own = weighSighting(sighting, document, source);
    // The file's name in a URL is shown with that URL, so it is not left out.
    if (isPart && own === 'unlikely') continue;
    const finding = own === 'known' || isLink ? own : (passedOn(last, sighting) ?? own);
    if (!isPart && !isLink) last = { sighting, finding };
    const { value } = reading.indicator;
    const earlier = weighed.get(value)?.finding;
    if (!earlier || ORDER.indexOf(finding) < ORDER.indexOf(earlier))
      weighed.set(value, new Grounds(finding, sighting, document));
  }
  return weighed;
}
