import { defineBackground } from 'wxt/utils/define-background';
import { keepErrorsOf } from '@/utils/worker/diagnostics/errors';
import { listenForAlarms } from './alarms';
import { listenForCommands } from './commands';
import { listenForInstall } from './install';
import { listenForMenu } from './menu';
import { listenForMessages } from './messages';
import { listenForOmnibox } from './omnibox';
import { listenForPolicy } from './policy';
import { listenForKeys } from './secrets';
import { listenForTabs } from './tabs';

// Listeners are registered synchronously, or the event that woke the worker would be lost.
export default defineBackground(() => {
  keepErrorsOf('worker');
  listenForPolicy();
  listenForInstall();
  listenForMessages();
  listenForMenu();
  listenForCommands();
  listenForOmnibox();
  listenForTabs();
  listenForAlarms();
  listenForKeys();
});
