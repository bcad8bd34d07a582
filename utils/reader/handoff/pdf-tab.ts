// Whether a tab shows a PDF, and how its bytes can be had. Nothing here reads them or asks the site.
import { browser } from 'wxt/browser';
import { isWebAddress, withoutCredentials } from '../../base/uri';
import { tabState } from '../../page/tab-state';
import { canShowViewInTab, isInContainer, showsClosedPdfViewer } from '../../platform/browser/platform';

export interface TabPdf {
  tabId: number;
  url: string;
  /** The document that a script can be run in. Firefox's viewer has none. */
  documentId?: string;
  /** The browser has no copy to give, so the site has to be asked again. */
  needsDownload: boolean;
  /** Why it cannot be handed over at all. */
  obstacle?: string;
}

export const SAVE_INSTEAD = 'Save the PDF, and open that file in the reader.';

const OBSTACLES = {
  privateWindow:
    'This browser cannot show the reader in a private window. Save the PDF, and open that file in the reader from an ordinary window.',
  container: `Spoor cannot download it as this container would. ${SAVE_INSTEAD}`,
  dropped: `The page that made it no longer holds it. ${SAVE_INSTEAD}`,
};

/** Asks for the browser's own copy, however stale, and never for the network. */
export const FROM_CACHE: RequestInit = { cache: 'only-if-cached', mode: 'same-origin', redirect: 'manual' };

/** This runs in the tab, and so can use nothing from around it. */
async function lookForCopy(fromCache: RequestInit) {
  if (document.contentType !== 'application/pdf') return null;
  const copy = await fetch(location.href, location.protocol === 'blob:' ? {} : fromCache).catch(() => undefined);
  await copy?.body?.cancel();
  return { url: location.href, hasCopy: Boolean(copy?.ok) };
}

export const trimAddress = (url: string) => withoutCredentials(url).replace(/#.*/s, '');

export async function pdfInTab(tabId: number): Promise<TabPdf | undefined> {
  const tab = await browser.tabs.get(tabId).catch(() => undefined);
  if (!tab) return;
  if (showsClosedPdfViewer(tab) && isWebAddress(tab.url)) {
    const obstacle = isInContainer(tab) ? OBSTACLES.container : undefined;
    return { tabId, url: trimAddress(tab.url), needsDownload: true, obstacle };
  }
  if (!(await tabState(tabId).get())?.gaps.includes('pdf')) return;
  const [{ result, documentId } = {}] = await browser.scripting
    .executeScript({ target: { tabId }, func: lookForCopy, args: [FROM_CACHE], injectImmediately: true })
    // The tab has moved on, to a page that is closed to us.
    .catch(() => []);
  if (!result) return;
  const pdf = { tabId, documentId, url: trimAddress(result.url), needsDownload: !result.hasCopy };
  if (!canShowViewInTab(tab)) return { ...pdf, obstacle: OBSTACLES.privateWindow };
  return pdf.needsDownload && !isWebAddress(pdf.url) ? { ...pdf, obstacle: OBSTACLES.dropped } : pdf;
}
