import { browser } from 'wxt/browser';
import { startInOpenTabs } from '@/utils/page/open-tabs';

export function listenForInstall() {
  browser.runtime.onInstalled.addListener(async ({ reason }) => {
    if (reason === 'install') await browser.runtime.openOptionsPage();
    await startInOpenTabs();
  });
  browser.permissions.onAdded.addListener(startInOpenTabs);
}
