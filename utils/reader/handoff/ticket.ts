// What a click on "Read in Spoor" leaves for the reader. The reader's address carries only a random name for it, and it
// lies in session storage, which neither a page nor a content script can write. So no link can make the reader fetch.
import { browser } from 'wxt/browser';
import { sessionItem } from '../../platform/storage/session';
import type { TabPdf } from './pdf-tab';
import { readerAddress } from './reader-tab';

const PARAMETER = 'handoff';

const ticket = (name: string) => sessionItem<TabPdf>(`handoff:${name}`);

/** Opens the reader in a new tab, on a tab's PDF if one is given. */
export async function openReader(windowId: number, pdf?: TabPdf) {
  const name = crypto.randomUUID();
  if (pdf) await ticket(name).set(pdf);
  const query = pdf ? `?${PARAMETER}=${name}` : '';
  await browser.tabs.create({ windowId, url: readerAddress() + query, openerTabId: pdf?.tabId });
}

/** For the reader. A ticket is good once, so that reloading never asks a site again. */
export async function redeemTicket(): Promise<TabPdf | undefined> {
  const name = new URLSearchParams(location.search).get(PARAMETER);
  if (!name) return;
  history.replaceState(null, '', location.pathname);
  const pdf = await ticket(name).get();
  await ticket(name).clear();
  return pdf;
}
