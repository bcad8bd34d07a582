// Pages that load unread, and are read on cue.
import { setTimeout as sleep } from 'node:timers/promises';

const setMode = (options, defaultSiteMode) =>
  options.evaluate(
    async (change) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const store = (await done(indexedDB.open('spoor'))).transaction('user', 'readwrite').objectStore('user');
      await done(store.put({ ...(await done(store.get('settings'))), ...change }, 'settings'));
      await chrome.storage.session.set({ 'changed:settings': { stamp: Math.random(), detail: Object.keys(change) } });
    },
    { defaultSiteMode },
  );

export const inContentWorld = (page, code) => page.extensionRealms()[0].evaluate(code);

/** The page loads while Spoor is off, and its script is ended before it can hear that Spoor is on again. */
export async function openUnread(rig, url) {
  await setMode(rig.options, 'off');
  const page = await rig.open(url);
  await sleep(500);
  await inContentWorld(page, 'spoorInstance.abort()');
  await setMode(rig.options, 'on');
  await sleep(1000);
  return page;
}

export const startReading = (rig) =>
  rig.options.evaluate(async () => {
    const [{ id }] = await chrome.tabs.query({ url: 'http://*/*' });
    await chrome.scripting.executeScript({ target: { tabId: id }, files: ['/content-scripts/content.js'] });
  });

/** All of a page's main-thread time while `work` goes on: script, style, layout and paint. */
export async function taskTime(page, work) {
  const before = await page.metrics();
  await work();
  return ((await page.metrics()).TaskDuration - before.TaskDuration) * 1000;
}
