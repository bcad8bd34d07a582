// What a right-click means. The name of the console that the analyst works in must not be sent by accident.

import type { Browser } from 'wxt/browser';
import { SECOND, sleep } from '../base/time';
import { isWebAddress } from '../base/uri';
import { subjectOf } from '../indicators/canonical';
import { decodedIn } from '../indicators/decoded';
import { defang } from '../indicators/defang';
import { findCandidates } from '../indicators/find';
import type { Indicator } from '../indicators/indicator';
import { ownerOf } from '../indicators/links';
import { isReferenceId } from '../indicators/references';
import { type Reading, resolveCandidate } from '../indicators/resolve';
import { forwards } from '../indicators/unwrap';
import { KEEPS_SELECTION } from '../platform/browser/platform';
import { askFrame, type RightClicked } from './to-frame';

interface Click extends RightClicked {
  link: string;
  /** The addresses of the tab and of the frame. */
  ownUrls: string[];
}

export interface Target {
  /** Several values lead to the checklist, where the user chooses. */
  text: string;
  /** It is the page's own site, so it is only shown. */
  isOwnSite?: boolean;
}

const resolveText = (text: string) => resolveCandidate({ text, spelling: 'marked' });

const withoutWww = ({ value }: Indicator) => value.replace(/^www\./, '');

/** The selection, else the indicator under the pointer and the outside target of its link. */
export function targetOf({ selection, candidate: pointed, link, linkText = '', ownUrls }: Click): Target {
  if (isReferenceId(selection)) return { text: selection };
  const isEncoded = pointed?.spelling === 'encoded';
  if (isEncoded && !findCandidates(selection).length && decodedIn(pointed.text).length) return { text: pointed.text };
  const candidate = isEncoded ? undefined : pointed;
  const id = candidate && isReferenceId(candidate.text) ? candidate.text : undefined;
  const shown =
    (id ? undefined : candidate) ??
    findCandidates(linkText).find((each) => resolveCandidate(each).some(({ doubtful }) => !doubtful));
  const [named] = shown ? resolveCandidate(shown) : [];
  // On macOS a right-click selects the word under the pointer, which is only a part of a name.
  const isStrayWord = (link || named || id) && !/\s/.test(selection) && !findCandidates(selection).length;
  if (selection && !isStrayWord) return { text: selection };

  const ownHosts = ownUrls.flatMap((url) => resolveText(url)[0]?.host ?? []);
  const isOwnHost = (reading: Reading) => ownHosts.some((host) => withoutWww(host) === withoutWww(subjectOf(reading)));
  const isOwnOwner = (reading: Reading) => ownHosts.some((host) => ownerOf(host) === ownerOf(subjectOf(reading)));
  // A link may pass through the console, or through a gateway, on its way out.
  const outside = resolveText(link.replace(/^mailto:([^?]*).*/i, '$1')).findLast(({ via }) => via.every(forwards));

  if (!outside || isOwnOwner(outside)) {
    if (id) return { text: id };
    return named && shown
      ? { text: shown.text, isOwnSite: isOwnHost(named) }
      : { text: link, isOwnSite: Boolean(outside) };
  }
  const linked = resolveText(link).some(isOwnOwner) ? outside.indicator.value : link;
  const namesAnother = named && !named.doubtful && withoutWww(subjectOf(named)) !== withoutWww(subjectOf(outside));
  return { text: namesAnother ? `${defang(named.indicator)}\n${linked}` : linked };
}

export async function rightClickTarget(click: Browser.contextMenus.OnClickData, tab?: Browser.tabs.Tab) {
  const { selectionText = '', linkUrl = '', frameId, pageUrl, frameUrl } = click;
  // A page that is busy or shows a dialog cannot answer, and the browser's PDF viewer has nobody to ask.
  const seen = await Promise.race([askFrame({ tabId: tab?.id ?? -1, frameId }, 'rightClicked'), sleep(SECOND)]);
  // The browser may cut a long selection short.
  const isCut = selectionText && (seen?.selection.length ?? 0) > selectionText.length;
  const isLeftOver = KEEPS_SELECTION && seen?.isBesideSelection;
  return targetOf({
    ...seen,
    selection: isLeftOver ? '' : ((isCut && seen?.selection) || selectionText).trim(),
    link: /^(?:https?|ftp|mailto):/i.test(linkUrl) ? linkUrl : '',
    ownUrls: [tab?.url, pageUrl, frameUrl].filter(isWebAddress),
  });
}
