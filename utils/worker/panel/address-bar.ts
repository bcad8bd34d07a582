import { browser } from 'wxt/browser';
import { canShowViewInTab, openPanel, withFrontWindow } from '../../platform/browser/platform';
import { lookupRoute, steerPanel } from './route';

/**
 * Shows a lookup in the window in whose address bar it was entered: in a tab, or else in the side panel. Must be called
 * before any `await`, while the user's gesture still counts.
 */
export function showAddressBarLookup(text: string, disposition: string) {
  withFrontWindow((window) => {
    if (!canShowViewInTab(window)) return Promise.all([openPanel(window.id), steerPanel(window.id, lookupRoute(text))]);
    const url = browser.runtime.getURL(`/sidepanel.html?q=${encodeURIComponent(text)}`);
    if (disposition === 'currentTab') return browser.tabs.update({ url });
    return browser.tabs.create({ windowId: window.id, url, active: disposition === 'newForegroundTab' });
  });
}
