import type { Candidate } from '../../indicators/find';
import { matching } from '../../matching/matcher';
import { cardFor } from '../../page/card';
import { isInPageView } from '../../page/faint';
import { type FrameAddress, frameMode, isTrustedFrame } from '../../page/site';
import { offeredLinks } from './outside-links';

/** What the card for a frame's candidate says and where it leads, if that frame may have one. */
export const frameCard = (candidate: Candidate, { tabId, address }: { tabId: number; address: FrameAddress }) =>
  matching(async (matcher) => {
    if ((await frameMode(matcher, address)) !== 'on') return null;
    const [showsFaint, isTrusted] = await Promise.all([isInPageView(tabId), isTrustedFrame(matcher, address)]);
    const card = await cardFor(matcher, candidate, { pageUrl: address.tabUrl, showsFaint, isTrusted });
    return card && { ...card, links: await offeredLinks(card.indicator) };
  });
