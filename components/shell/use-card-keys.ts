import { useEffect, useRef } from 'preact/hooks';
import { type Browser, browser } from 'wxt/browser';
import { askFrame } from '@/utils/page/to-frame';
import { placeOfTab } from '@/utils/reader/handoff/reader-tab';
import type { Route } from '@/utils/worker/panel/route';
import { lookupRoute } from '@/utils/worker/panel/route';

const STEPS = ['next-match', 'previous-match'];

/**
 * A page cannot take the keyboard from the panel. So after a shortcut has opened a card there, the panel lets go of the
 * control that Enter would press, and acts for the card until the user turns to the panel again.
 */
export function useCardKeys(windowId: number, go: (route: Route) => void) {
  const latestGo = useRef(go);
  latestGo.current = go;
  useEffect(() => {
    const closing = new AbortController();
    let steppedIn: Browser.tabs.Tab | undefined;

    function onCommand(name: string, tab?: Browser.tabs.Tab) {
      if (!STEPS.includes(name) || tab?.windowId !== windowId) return;
      (document.activeElement as HTMLElement | null)?.blur();
      steppedIn = tab;
    }

    async function onKey({ key, target }: KeyboardEvent) {
      const tab = steppedIn;
      if (!tab || target !== document.body || (key !== 'Enter' && key !== 'Escape')) return;
      const value = await askFrame({ tabId: tab.id ?? -1 }, 'takeCard');
      if (value && key === 'Enter') latestGo.current(lookupRoute(value, await placeOfTab(tab)));
    }

    browser.commands.onCommand.addListener(onCommand);
    addEventListener('keydown', onKey, closing);
    return () => {
      browser.commands.onCommand.removeListener(onCommand);
      closing.abort();
    };
  }, [windowId]);
}
