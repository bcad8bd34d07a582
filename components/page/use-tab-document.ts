import { browser } from 'wxt/browser';
import { tabState } from '@/utils/page/tab-state';
import { addressOf, pdfInTab } from '@/utils/reader/handoff/pdf-tab';
import { showsReader } from '@/utils/reader/handoff/reader-tab';
import { useLoaded } from '../ui/use-loaded';
import type { ActiveTab } from './use-active-tab';

export const TAB_TEXTS = {
  reader: "This tab is Spoor's reader",
  inReader: "It lists a file's indicators itself.",
  notWeb: 'For a PDF or another file on this computer, use the reader: the book at the top opens it.',
};

/** Empty where the browser does not tell it, as for a PDF that a page made. */
const addressIn = (tab?: { url?: string }) => addressOf(tab?.url ?? '');

/** The tab may have moved on since its address was read, and what is there now must not be offered as that site's. */
async function pdfAt(tabId: number, address: string) {
  const pdf = await pdfInTab(tabId);
  const now = pdf && (await browser.tabs.get(tabId).catch(() => undefined));
  return now && addressIn(now) === address ? pdf : undefined;
}

/** Whether the tab in front shows a PDF, or the reader. It loads apart from the tab, since a busy page cannot answer. */
export function useTabDocument(tab: ActiveTab | undefined) {
  const { tabId = -1, site } = tab ?? {};
  const address = addressIn(tab);
  const { value } = useLoaded(
    async () =>
      tab && {
        tabId,
        address,
        pdf: site?.mode === 'off' ? undefined : await pdfAt(tabId, address),
        isReader: !site && (await showsReader(tabId)),
      },
    [tab],
    [tabState(tabId)],
  );
  // What was found for the tab before must not be offered for this one. The reader, though, rewrites its own address.
  const found = value?.tabId === tabId ? value : undefined;
  return { pdf: found?.address === address ? found.pdf : undefined, isReader: !site && found?.isReader };
}
