import { browser } from 'wxt/browser';
import { cancelBulk } from '@/utils/lookups/bulk-queue';
import { forgetPrivateLookups } from '@/utils/lookups/history';
import { askFrame } from '@/utils/messages';
import { refreshBadge } from '@/utils/page/badge';
import { rescanOpenTabs } from '@/utils/page/open-tabs';
import { tabState } from '@/utils/page/tab-state';
import { panelRoute } from '@/utils/route';
import { settingsChanges } from '@/utils/settings/store';
import { changes } from '@/utils/storage/session';

export function listenForTabs() {
  settingsChanges.watch(rescanOpenTabs);
  changes.sources.watch(rescanOpenTabs);
  browser.tabs.onUpdated.addListener((tabId, { url, status }) => {
    // A page can move to a listed URL without loading, and an error page has no content script to report.
    if (url) void askFrame({ tabId }, 'rescan', { ifModeChanged: true });
    if (url || status === 'complete') void refreshBadge(tabId, 0);
  });
  browser.tabs.onRemoved.addListener((tabId) => tabState(tabId).clear());
  browser.windows.onRemoved.addListener(async (windowId) => {
    await panelRoute(windowId).clear();
    if ((await browser.windows.getAll()).some(({ incognito }) => incognito)) return;
    await cancelBulk(true);
    await forgetPrivateLookups();
  });
}
