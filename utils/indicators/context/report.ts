// What a report shows a value to be. Each objection is a row of a table, and the first that holds decides.

import { subjectOf } from '../canonical';
import { type Indicator, isHash, isRange } from '../indicator';
import { hasNoPath } from '../record-key';
import type { Context } from './context';
import {
  accuses,
  asksForQuestions,
  cites,
  fetches,
  isFootnote,
  isFreeMailbox,
  isFrontDesk,
  isInCommand,
  isNeverCited,
  mayBeContact,
  namesAsAttackers,
  readsAsArticle,
} from './cues';
import { isExampleAddress } from './doubts';
import type { Finding } from './grounds';
import { callsHarmless, callsService, isOfGovernment, TAKEN_OVER } from './harmless';
import { callsIndicator } from './labels';
import { isInCode, isInToken, namesFileOfRow } from './other-kinds';
import { isName, type Sighting, type Survey } from './survey';

/** A value in its place in a report. */
interface Scene extends Sighting {
  context: Context;
  document: Survey;
  indicator: Indicator;
  /** It is an entry of the indicator section. */
  isListed: boolean;
}

type Objection = [Finding, (scene: Scene) => unknown];

const isWholeSite = ({ type, value }: Indicator) => type === 'domain' || hasNoPath(value);

const OWN_SITE = /^(?:(?:www|cdn|api|login|mail|my)\.)*$/;

/** A defanged entry may be one customer's name at a service, or a government's site that was taken over. */
function isPublicSite({ indicator, reading, owner, service, context, document, isListed }: Scene) {
  if (!isWholeSite(indicator)) return false;
  const host = subjectOf(reading);
  if (context.isDefanged && context.isEntry) return service && OWN_SITE.test(host.value.slice(0, -owner.length));
  if (service || !isOfGovernment(host)) return service;
  const { before, after } = context.sentence();
  return !TAKEN_OVER.test(before + after) && (document.isStrict || !isListed);
}

const isCalledService = ({ indicator, context }: Scene) =>
  isName(indicator) && !context.isEntry && callsService(context.sentence());

function isAuthorsMailbox({ indicator, owner, service, context, document }: Scene) {
  if (indicator.type !== 'email' || callsIndicator(context.label)) return false;
  // Authors write their own address with ` [at] ` to keep it from spammers.
  if (/\s\[at\]\s/.test(context.written) && !context.isInList) return true;
  if (context.section === 'indicators') return false;
  return (owner === document.siteOwner && !service) || asksForQuestions(context.sentence());
}

function isFootnoteUrl({ indicator, reading, context, document, isListed }: Scene) {
  if (indicator.type !== 'url' || !isName(subjectOf(reading)) || !isFootnote(context.sentence())) return false;
  if (context.isDefanged) return context.section === 'references';
  // A list of indicators may be numbered too.
  return !isListed || document.linked.has(indicator.value) || (document.isStrict && !context.isInList);
}

/** A report often tells in which provider's network an address is, or which ranges a program skips. */
function isOnlyNetwork({ indicator, context, document, isListed }: Scene) {
  if (!isRange(indicator) || context.isDefanged) return false;
  const isSingledOut = isListed && !context.otherCells().length;
  return document.listsPrivateRanges || (document.networks.has(indicator.value) && !isSingledOut);
}

/** These hold even if it is defanged, since many reports defang all that they name. */
const OBJECTIONS: Objection[] = [
  ['harmless', ({ indicator, context }) => callsHarmless(indicator, context)],
  ['banner', ({ context }) => context.place.isInBanner && !context.isDefanged],
  ['placeholder', ({ indicator, context }) => !context.isDefanged && isExampleAddress(indicator)],
  ['part', ({ indicator, isPart, context }) => isHash(indicator) && (isPart || isInToken(context))],
  ['service', isPublicSite],
  ['service', isCalledService],
  ['publisher', isAuthorsMailbox],
  ['cited', isFootnoteUrl],
  ['wide', isOnlyNetwork],
];

function isPublishers({ indicator, owner, service, context, document, isListed }: Scene) {
  if (document.footers.has(indicator.value) && !document.defangedOwners.has(owner)) return true;
  if (service) return false;
  // Where nothing is defanged, a word processor links the attacker's URLs too.
  const isOftenLinked = document.publishers.has(owner) && (document.isStrict || !isListed);
  if (isOftenLinked || owner === document.siteOwner) return true;
  return context.section !== 'indicators' && isFrontDesk(indicator, context);
}

const isCited = ({ indicator, context }: Scene) =>
  context.section === 'references' || context.label === 'reference' || cites(context.sentence(), indicator.type);

function isPageToRead({ indicator, service, context, document, isListed }: Scene) {
  if (indicator.type !== 'url' || isInCommand(context.sentence())) return false;
  const isInTheList = isListed && context.isInList;
  if (service) return (document.isStrict && !isInTheList) || !callsIndicator(context.label);
  return readsAsArticle(indicator) && !callsIndicator(context.label) && !isInTheList && !fetches(context.sentence());
}

/** These hold only for a name, a URL or a mailbox that is live, which means not defanged. */
const OBJECTIONS_TO_LIVE: Objection[] = [
  ['publisher', isPublishers],
  ['cited', isCited],
  ['cited', isPageToRead],
  ['otherKind', ({ indicator, context }) => isName(indicator) && namesFileOfRow(indicator, context)],
  ['part', ({ context }) => !/[:@]/.test(context.written) && isInCode(context)],
];

/** A report that defangs leaves a URL live to cite it, unless that is one of a list of indicators or is quoted in code. */
function supportForLiveUrl({ indicator, context, document, isListed }: Scene): Finding | undefined {
  const isLinked = document.linked.has(indicator.value);
  if (isListed && (context.isInList || (!isLinked && document.linked.size > 0))) return 'inSection';
  const isCalledFor = callsIndicator(context.label) || fetches(context.sentence()) || /= ?["']?$/.test(context.before);
  return !isLinked && context.isEntry && isCalledFor ? 'given' : undefined;
}

/** What speaks for a name, a URL or a mailbox that is not defanged. */
function supportFor(scene: Scene): Finding | undefined {
  const { indicator, reading, owner, context, document, isListed } = scene;
  const { section, label, isEntry, isInList } = context;
  const isUrl = indicator.type === 'url';
  const isLinked = document.linked.has(indicator.value);
  const sentence = context.sentence();
  if (isUrl ? isInCommand(sentence) : isFreeMailbox(indicator) && (isEntry || accuses(sentence))) return 'shown';
  if (!isLinked && (document.defangedOwners.has(owner) || isNeverCited(reading) || namesAsAttackers(sentence)))
    return 'given';
  if (document.isStrict && isUrl) return supportForLiveUrl(scene);
  if (isListed) return 'inSection';
  if (isEntry && (callsIndicator(label) || (isInList && !isLinked))) return 'given';
  if (document.isStrict) return;
  // A console has long descriptions too. It gives its values a cell or a line each, and does not link its URLs.
  const isOnlyText = !isLinked && (isEntry ? !mayBeContact(indicator) : isUrl && document.linked.size > 0);
  const isAccused = isUrl ? fetches(sentence) : accuses(sentence);
  return isOnlyText || section === 'indicators' || isAccused ? 'given' : undefined;
}

const firstObjection = (objections: Objection[], scene: Scene) => objections.find(([, holds]) => holds(scene))?.[0];

export function findingInReport(sighting: Sighting, context: Context, document: Survey): Finding {
  const { reading } = sighting;
  const isListed = context.section === 'indicators' && context.isEntry;
  const scene = { ...sighting, indicator: reading.indicator, context, document, isListed };
  const objection = firstObjection(OBJECTIONS, scene);
  if (objection) return objection;
  const isLiveName = !context.isDefanged && !reading.isDecoded && isName(subjectOf(reading));
  const unsupported = reading.indicator.type === 'url' ? 'cited' : 'mentioned';
  if (isLiveName) return firstObjection(OBJECTIONS_TO_LIVE, scene) ?? supportFor(scene) ?? unsupported;
  if (isListed) return 'inSection';
  return context.isDefanged ? 'shown' : 'given';
}
