import { type Browser, browser } from 'wxt/browser';
import { stepThroughMatches } from '@/utils/page/stepping';
import { askFrame } from '@/utils/page/to-frame';
import { openPanel, withWindowOf } from '@/utils/platform/browser/platform';
import { placeOfTab } from '@/utils/reader/handoff/ticket';
import { lookupRoute, steerPanel } from '@/utils/worker/panel/route';

const COMMANDS: Record<string, (windowId: number, tabId: number, tab?: Browser.tabs.Tab) => Promise<unknown>> = {
  'open-panel': openPanel,
  async 'look-up-selection'(windowId, tabId, tab) {
    const [, selection = ''] = await Promise.all([openPanel(windowId), askFrame({ tabId }, 'selection')]);
    await steerPanel(windowId, lookupRoute(selection, await placeOfTab(tab)));
  },
  'next-match': (_, tabId) => stepThroughMatches(tabId, 1),
  'previous-match': (_, tabId) => stepThroughMatches(tabId, -1),
};

export function listenForCommands() {
  browser.commands.onCommand.addListener((name, tab) =>
    withWindowOf(tab, (windowId) => COMMANDS[name]?.(windowId, tab?.id ?? -1, tab)),
  );
}
