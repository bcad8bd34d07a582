// What differs between Chromium and Firefox.

import { browser } from 'wxt/browser';

declare const chrome: typeof browser;

const isFirefox = import.meta.env.FIREFOX;

interface Sidebar {
  open(): Promise<void>;
  isOpen(details: { windowId: number }): Promise<boolean>;
}

const sidebar = () => (browser as unknown as { sidebarAction: Sidebar }).sidebarAction;

/** Must be called before any `await`, while the user's gesture still counts. */
export const openPanel = (windowId: number): Promise<void> =>
  isFirefox ? sidebar().open() : browser.sidePanel.open({ windowId });

/** Firefox does not take a click in a page as a gesture, so a closed sidebar gives way to a tab. */
export async function openPanelFromPage(windowId: number, isReady: Promise<unknown>): Promise<void> {
  if (!isFirefox) return openPanel(windowId);
  await isReady;
  if (await sidebar().isOpen({ windowId })) return;
  await browser.tabs.create({ windowId, url: browser.runtime.getURL('/sidepanel.html') });
}

/** Calls `use` with the window in front. In Chromium the user's gesture survives this callback, though not a promise. */
export function withFrontWindow(use: (window: { id: number; incognito: boolean }) => void) {
  chrome.windows.getLastFocused(({ id, incognito }) => id !== undefined && use({ id, incognito }));
}

/** Calls `use` with a tab's window while the user's gesture still counts. Chromium's PDF viewer reports no window. */
export function withWindowOf(tab: { windowId?: number } | undefined, use: (windowId: number) => void) {
  if (tab?.windowId !== undefined && tab.windowId >= 0) use(tab.windowId);
  else withFrontWindow(({ id }) => use(id));
}

/** Chromium does not load an extension's page in a private window's tab, though it does in the side panel. */
export const canShowViewInTab = ({ incognito }: { incognito: boolean }) => isFirefox || !incognito;

/** Firefox's PDF viewer runs no script of ours. Only its icon tells it from an error page. */
export const showsClosedPdfViewer = ({ favIconUrl }: { favIconUrl?: string }) =>
  isFirefox && favIconUrl === 'chrome://global/skin/icons/pdf.svg';

/** A Firefox container has its own cookies, and may have its own proxy, which our requests would not use. */
export const isInContainer = (tab: object) =>
  'cookieStoreId' in tab && String(tab.cookieStoreId).startsWith('firefox-container-');

/**
 * Firefox keeps a view in a private window apart from the worker's storage, and gives it no IndexedDB at all. If it is
 * set never to remember history, the worker is in private mode too, and the two are not kept apart.
 */
export const lacksDatabase = async () =>
  isFirefox && browser.extension.inIncognitoContext && !(await browser.runtime.getBackgroundPage());

/** The administrator's policy. With none set, Firefox rejects, and only its words tell that from a failure. */
export const readManagedStorage = (): Promise<Record<string, unknown>> =>
  browser.storage.managed.get().catch((error: Error) => {
    if (error.message.includes('Managed storage manifest not found')) return {};
    throw error;
  });

/** Chromium reads an address-bar suggestion as XML, and Firefox as text. */
export function omniboxText(text: string): string {
  const line = text.toWellFormed().replace(/\p{Cc}/gu, ' ');
  return isFirefox ? line : line.replace(/[<>&"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** In Firefox only a user style sheet reaches into shadow roots. In Chromium only an author's may colour a highlight. */
export const PAINT_ORIGIN = isFirefox ? 'USER' : 'AUTHOR';

/** Chromium drops a selection when something else is right-clicked. Firefox keeps it, and reports it to the menu. */
export const KEEPS_SELECTION = isFirefox;

const ALL_SITES = { origins: ['http://*/*', 'https://*/*'] };

/** Both browsers let the user withhold or revoke the host permissions in the manifest. */
export const hasSiteAccess = () => browser.permissions.contains(ALL_SITES);

/** Must be called from a click. */
export const requestSiteAccess = () => browser.permissions.request(ALL_SITES);

/** Opens each in a tab with no opener and no referrer. Several open behind the tab in front. */
export async function openLinks(links: { href: string }[], windowId: number) {
  for (const { href } of links) await browser.tabs.create({ windowId, url: href, active: links.length === 1 });
}
