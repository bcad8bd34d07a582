// A page's hover card, in the reader. A page asks the worker for it, and the reader, being a view, does that work itself.

import { attempt } from '@/utils/base/attempt';
import { offeredLinks } from '@/utils/evidence/lookups/outside-links';
import type { Candidate } from '@/utils/indicators/find';
import { matching } from '@/utils/matching/matcher';
import { cardFor } from '@/utils/page/card';
import type { Handlers } from '@/utils/platform/browser/messaging';
import { openLinks } from '@/utils/platform/browser/open-links';
import type { Place } from '@/utils/platform/secrets/place';
import type { FromPage } from '@/utils/worker/messages/to-worker';
import type { AskOrLog } from '../page/frame/ask-worker';
import { CardLayer } from '../page/frame/card-layer';
import { CARD_STYLE } from '../page/frame/card-style';
import { Cards } from '../page/frame/cards';

export interface CardSurroundings {
  /** The file's name, and its address if it came from a tab. */
  place: Place;
  windowId: number;
  onEnrich(value: string): void;
}

/** Our own policy bars a style element, but not a sheet that a script has made. */
function adoptStyle(root: ShadowRoot, style: string) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style);
  root.adoptedStyleSheets = [sheet];
}

export function readerCards({ place, windowId, onEnrich }: CardSurroundings): Cards {
  /** Kept, because the panel opens only if nothing is awaited after the click. */
  const shown = new WeakMap<Candidate, { value: string; links: { href: string }[] }>();
  const handlers: Handlers<Pick<FromPage, 'card' | 'enrichFromCard' | 'openFromCard'>, void> = {
    card: (candidate) =>
      matching(async (matcher) => {
        const card = await cardFor(matcher, candidate, { pageUrl: place.url ?? '', showsFaint: true, isTrusted: true });
        if (!card) return null;
        const links = await offeredLinks(card.indicator);
        shown.set(candidate, { value: card.facts.value, links });
        return { ...card.facts, links: links.map(({ name }) => name), style: CARD_STYLE };
      }),
    enrichFromCard: (candidate) => onEnrich(shown.get(candidate)?.value ?? ''),
    openFromCard({ candidate, link }) {
      const { links = [] } = shown.get(candidate) ?? {};
      return openLinks(link === undefined ? links : links.slice(link, link + 1), windowId);
    },
  };
  // The other requests are for a frame within a frame, which the reader never is.
  const answer = async (name: keyof typeof handlers, request: never) =>
    (await attempt<unknown>(() => handlers[name](request))).value;
  return new Cards(answer as unknown as AskOrLog, async () => CardLayer, adoptStyle);
}
