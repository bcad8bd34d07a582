// Chromium, started on a page with an image that does not arrive. Until that tab has loaded it gives no policy.
// Playwright can neither start on a page nor leave a tab hidden, so this is Puppeteer.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { BUILD, LOOPBACK_ONLY } from '../../../sandbox/browser';
import { launchWithPuppeteer } from '../../bench/rig';
import { test as base } from './fixtures';
import { skipUnless } from './programs';

/** Chromium's number for an extension that was added by "Load unpacked". */
const LOADED_UNPACKED = 4;

/** One that is named on the command line is installed anew at each start, and its options would take the front. */
function installForGood(profile) {
  skipUnless(process.platform === 'linux', "Linux, where Chromium's preferences can be edited");
  const path = `${profile}/Default/Preferences`;
  const preferences = JSON.parse(readFileSync(path, 'utf8'));
  const { extensions } = preferences;
  Object.values(extensions.settings).find(({ path }) => path === BUILD).location = LOADED_UNPACKED;
  extensions.ui = { developer_mode: true };
  writeFileSync(path, JSON.stringify(preferences));
}

export const test = base.extend({
  startStalled: async ({ stage }, use) => {
    let browser;
    await use(async (profile, html) => {
      const finishLoading = stage.hold('/image');
      installForGood(profile);
      const args = [...LOOPBACK_ONLY, stage.page(`${html}<img src=/image>`)];
      browser = await launchWithPuppeteer(args, { userDataDir: profile });
      const target = await browser.waitForTarget((each) => each.type() === 'service_worker');
      const worker = await target.worker();
      await expect.poll(() => stage.seen('/image')).toHaveLength(1);
      await expect.poll(() => worker.evaluate(() => Boolean(globalThis.chrome?.storage))).toBe(true);
      await worker.evaluate(() => void chrome.storage.managed.get().then(() => (globalThis.hasPolicyCome = true)));
      return {
        front: (await browser.pages())[0],
        finishLoading,
        hasPolicyCome: () => worker.evaluate(() => Boolean(globalThis.hasPolicyCome)),
        badge: () =>
          worker.evaluate(async () => {
            const [{ id }] = await chrome.tabs.query({ active: true });
            return chrome.action.getBadgeText({ tabId: id });
          }),
        /** Opens a view behind the tab in front, and gives a function that reads its text. */
        async openBehind(path) {
          const url = new URL(path, target.url()).href;
          await worker.evaluate((url) => void chrome.tabs.create({ url, active: false }), url);
          const view = await (await browser.waitForTarget((each) => each.url() === url)).asPage();
          return () => view.evaluate(() => document.body?.textContent);
        },
      };
    });
    await browser?.close();
  },
});
