import { browser } from 'wxt/browser';
import type { Matcher } from '@/utils/matching/matcher';
import { MODE_SETTINGS, siteOf } from '@/utils/page/site';
import { addressOfTab, makerChanges } from '@/utils/page/tab-state';
import { hasSiteAccess } from '@/utils/platform/browser/site-access';
import type { Watchable } from '@/utils/platform/storage/session';
import { useMatching } from '../workspace/use-matching';
import { useSettings, useWorkspace } from '../workspace/workspace';

const tabEvents: Watchable = {
  watch(listener) {
    const events = [
      browser.tabs.onActivated,
      browser.tabs.onUpdated,
      browser.permissions.onAdded,
      browser.permissions.onRemoved,
    ];
    for (const event of events) event.addListener(listener);
    return () => {
      for (const event of events) event.removeListener(listener);
    };
  },
};

/** The tab in front in this window. `site` is absent unless it shows a web page whose address we may see. */
export function useActiveTab() {
  const { windowId } = useWorkspace();
  const settings = useSettings();
  const load = async (matcher: Matcher) => {
    const [[tab], hasAccess] = await Promise.all([browser.tabs.query({ active: true, windowId }), hasSiteAccess()]);
    const address = tab && (await addressOfTab(tab));
    const site = await siteOf(matcher, address);
    return {
      tabId: tab?.id ?? -1,
      url: tab?.url,
      address,
      title: tab?.title,
      isLoading: tab?.status === 'loading',
      hasAccess,
      site,
    };
  };
  return useMatching(
    load,
    MODE_SETTINGS.map((name) => settings[name]),
    [tabEvents, makerChanges],
  ).value;
}

export type ActiveTab = NonNullable<ReturnType<typeof useActiveTab>>;
