import { browser } from 'wxt/browser';
import { openHistory } from '@/utils/cases/evidence';
import { forgetRun } from '@/utils/cases/runs/queue';
import { forgetPrivateHistory } from '@/utils/evidence/lookups/private-answers';
import { MATCHING_SETTINGS } from '@/utils/matching/matcher';
import { verdictChanges } from '@/utils/matching/records/store';
import { countOnLoad, forgetTab } from '@/utils/page/badge';
import { rescanAfterTyping, rescanOpenTabs } from '@/utils/page/open-tabs';
import { MODE_SETTINGS } from '@/utils/page/site';
import { askFrame } from '@/utils/page/to-frame';
import { originOf } from '@/utils/platform/settings/schema';
import { changesTo, loadSettings } from '@/utils/platform/settings/store';
import { forgetLookUps } from '@/utils/providers/runner';
import { sourceChanges } from '@/utils/sources/store';
import { panelRoute } from '@/utils/worker/panel/route';

export function listenForTabs() {
  changesTo([...MATCHING_SETTINGS, ...MODE_SETTINGS]).watch(rescanAfterTyping);
  sourceChanges.watch(rescanOpenTabs);
  verdictChanges.watch(rescanAfterTyping);
  browser.tabs.onUpdated.addListener((tabId, change) => {
    // A page can move to a listed URL without loading.
    if (change.url) void askFrame({ tabId }, 'rescan', { ifModeChanged: true });
    void countOnLoad(tabId, change);
  });
  browser.tabs.onRemoved.addListener(forgetTab);
  browser.windows.onRemoved.addListener(async (windowId) => {
    await panelRoute(windowId).clear();
    if ((await browser.windows.getAll()).some(({ incognito }) => incognito)) return;
    const history = openHistory({ origin: originOf(await loadSettings()), isPrivateWindow: true });
    await Promise.all([forgetRun(history), forgetLookUps(history)]);
    await forgetPrivateHistory();
  });
}
