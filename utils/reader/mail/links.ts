// Every address that a body leads to or would load, unwrapped and compared with its text.

import { groupBy } from '../../base/maps';
import { type Candidate, findCandidates } from '../../indicators/find';
import { hidesTarget } from '../../indicators/gateways';
import type { Indicator } from '../../indicators/indicator';
import { destinationOf, posesAs } from '../../indicators/links';
import { resolveCandidate } from '../../indicators/resolve';
import { linkCandidate } from '../../page/scanner/finds';
import type { HtmlPart, TargetKind } from '../office/html';

export interface MailLink {
  kind: TargetKind;
  /** Where it leads, with the gateways taken off. */
  destination: string;
  /** Nothing, if it leads to no host, as a `javascript:` link does. */
  indicator?: Indicator;
  /** The gateways, outermost first. */
  via: string[];
  /** The URLs in the destination's own path or query, which it may pass the reader on to. */
  carries: string[];
  text: string;
  /** The other host that its text names. */
  posesAs?: Indicator;
  /** It ends at a mail gateway that does not tell where it leads. */
  isHidden: boolean;
}

function readLink(kind: TargetKind, target: string, text: string, candidate?: Candidate): MailLink {
  const readings = candidate ? resolveCandidate(candidate) : [];
  const destination = destinationOf(readings);
  const indicator = destination?.indicator;
  return {
    kind,
    destination: indicator?.value ?? target,
    indicator,
    via: destination?.via ?? [],
    carries: readings
      .filter(({ via }) => indicator && via.includes(indicator.value))
      .map((each) => each.indicator.value),
    text: text.replace(/\s+/g, ' ').trim(),
    posesAs: posesAs(text, readings),
    isHidden: Boolean(indicator && hidesTarget(indicator)),
  };
}

/** Mail programs make a link of a URL in the text, also of one with no scheme. */
const linksInText = (text: string) =>
  findCandidates(text)
    .filter(({ spelling }) => spelling !== 'doubtful')
    .filter((candidate) => /^(?:\w+:\/\/|www\.|[\w.-]+\.[a-z]+\/)/i.test(candidate.text))
    .map((candidate) => readLink('link', candidate.text, '', candidate));

/** It is loaded as a part of the body, and leads the reader nowhere. */
export const isEmbedded = ({ kind }: MailLink) => kind === 'image' || kind === 'resource';

const rank = (link: MailLink) => (link.posesAs ? 0 : isEmbedded(link) ? 2 : 1);

/** One for each destination: the misleading ones first, and pictures last. */
export function collectLinks(html: HtmlPart | undefined, text: string): MailLink[] {
  const inHtml = (html?.links ?? []).map(({ kind, target, start, end }) =>
    readLink(kind, target, html?.text.slice(start, end) ?? '', linkCandidate(target)),
  );
  // The text of a link leads nowhere, though the plain alternative repeats it.
  const labels = new Set(inHtml.flatMap((link) => linksInText(link.text)).map(({ destination }) => destination));
  const written = [html?.text ?? '', text].flatMap(linksInText).filter(({ destination }) => !labels.has(destination));
  const ranked = [...inHtml, ...written].sort((a, b) => rank(a) - rank(b));
  return [...groupBy(ranked, ({ destination }) => destination).values()].flatMap(
    (same) => same.find((link) => link.text) ?? same[0] ?? [],
  );
}
