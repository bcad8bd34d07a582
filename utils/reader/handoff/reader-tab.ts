import { type Browser, browser } from 'wxt/browser';
import { isWebAddress } from '../../base/uri';
import { addressOfTab } from '../../page/tab-state';
import { askFrame } from '../../page/to-frame';
import type { Place } from '../../platform/secrets/place';

export const readerAddress = () => browser.runtime.getURL('/reader.html');

export async function showsReader(tabId: number) {
  const contexts = await browser.runtime.getContexts({ contextTypes: ['TAB'], tabIds: [tabId] });
  return contexts.some(({ documentUrl }) => documentUrl?.startsWith(readerAddress()));
}

/** Where a case says that a value from this tab was found: its web page, or the file in the reader. */
export async function placeOfTab(tab?: Browser.tabs.Tab): Promise<Place | undefined> {
  const { id: tabId = -1, title } = tab ?? {};
  const url = tab && (await addressOfTab(tab));
  if (isWebAddress(url)) return { title, url };
  return (await showsReader(tabId)) ? askFrame({ tabId }, 'place') : undefined;
}
