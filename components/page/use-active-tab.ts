import { browser } from 'wxt/browser';
import { hasSiteAccess } from '@/utils/browser/site-access';
import { matching } from '@/utils/feed/matcher';
import { siteOf } from '@/utils/page/site';
import type { Watchable } from '@/utils/storage/session';
import { useLoaded } from '../ui/use-loaded';
import { useWorkspace } from '../ui/workspace';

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
  const workspace = useWorkspace();
  const load = async () => {
    const [[tab], hasAccess] = await Promise.all([
      browser.tabs.query({ active: true, windowId: workspace.windowId }),
      hasSiteAccess(),
    ]);
    const site = await matching(async (matcher) => siteOf(matcher, tab?.url));
    return { tabId: tab?.id ?? -1, url: tab?.url, isLoading: tab?.status === 'loading', hasAccess, site };
  };
  return useLoaded(load, [workspace], [tabEvents]).value;
}

export type ActiveTab = NonNullable<ReturnType<typeof useActiveTab>>;
