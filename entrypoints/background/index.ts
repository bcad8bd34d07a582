import { defineBackground } from 'wxt/utils/define-background';
import { waitingCalls } from '@/utils/providers/allowance';
import { keepErrorsOf } from '@/utils/worker/diagnostics/errors';
import { listenForCommands, listenForMenu, listenForOmnibox } from './controls';
import { listenForAlarms, listenForInstall, listenForKeys, listenForNews, listenForPolicy } from './lifecycle';
import { listenForMessages } from './messages';
import { listenForTabs } from './tabs';

// Listeners are registered synchronously, or the event that woke the worker would be lost.
export default defineBackground(() => {
  keepErrorsOf('worker');
  // No wait outlives the worker.
  void waitingCalls.clear();
  listenForPolicy();
  listenForInstall();
  listenForMessages();
  listenForMenu();
  listenForCommands();
  listenForOmnibox();
  listenForTabs();
  listenForAlarms();
  listenForKeys();
  listenForNews();
});
