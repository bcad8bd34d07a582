// Each way into a lookup, from a real private window, with a real pointer and keyboard.
import { resolve } from 'node:path';
import { CAMPAIGN } from '../../sandbox/campaign';
import { test as base } from './support/desk';
import { connect as connectFirefox, expectText, press } from './support/firefox';
import { expect, turnOnDeveloperMode } from './support/fixtures';
import { pdfOf } from './support/pdf';
import { ENRICH, reply } from './support/stage';

const { lure, control, unlisted } = CAMPAIGN;

/** The pointer and keyboard block this process, which also serves the page, so the page must have loaded first. */
async function untilLoaded(options, url) {
  const isLoaded = async (wanted) =>
    (await chrome.tabs.query({})).some((tab) => tab.url === wanted && tab.status === 'complete');
  await expect.poll(() => options.evaluate(isLoaded, url)).toBe(true);
}

/** Opens a private window over the whole display, and gives its id. */
async function openPrivateWindow(options, url) {
  const details = { url, incognito: true, left: 0, top: 0, width: 1400, height: 900 };
  const id = await options.evaluate(async (wanted) => (await chrome.windows.create(wanted)).id, details);
  await untilLoaded(options, url);
  return id;
}

/** How many lookups, answers, replies, records and cases are on disk. This runs in an extension's page. */
async function countStored() {
  const result = (request) => new Promise((done) => request.addEventListener('success', () => done(request.result)));
  const db = await result(indexedDB.open('spoor'));
  const counts = ['lookups', 'answers', 'replies', 'records', 'cases'].map((name) =>
    result(db.transaction(name).objectStore(name).count()),
  );
  return Promise.all(counts).finally(() => db.close());
}

/** Whether each tab that shows the panel is in a private window. This runs in an extension's page. */
const panelTabs = async () =>
  (await chrome.tabs.query({})).filter(({ url }) => url?.includes('/sidepanel.html')).map(({ incognito }) => incognito);

/** Serves a PDF, and with it a cookie by which a later request shows what kind of window it is from. */
function servePdf(stage) {
  const headers = { 'content-type': 'application/pdf', 'set-cookie': 'window=private' };
  stage.on('/report', reply(200, pdfOf(['It calls bad.example.']), headers));
  return `${stage.url}/report`;
}

function enterKeyword(desktop, text, key) {
  desktop.run('mousemove', 500, 700, 'sleep', 1, 'click', 1, 'sleep', 0.5);
  desktop.press('ctrl+l');
  desktop.run('type', '--delay', 100, `spoor ${text}`);
  desktop.run('sleep', 1, 'key', key);
}

const test = base.extend({
  chromium: async ({ desk: { spoor } }, use) => {
    const settings = await turnOnDeveloperMode(spoor);
    // Allowing it in private windows reloads the extension.
    const reloaded = spoor.context.waitForEvent('serviceworker');
    await settings.evaluate(
      (extensionId) => chrome.developerPrivate.updateExtensionConfiguration({ extensionId, incognitoAccess: true }),
      new URL(spoor.urlOf('/')).host,
    );
    const worker = await reloaded;
    // Only a debugger can stop a worker that is still being installed, and Chromium then has none to wake.
    await expect.poll(() => worker.evaluate(() => self.serviceWorker.state)).toBe('activated');
    await spoor.regainControl();
    const options = spoor.control;
    await use({
      options,
      /** The side panel and the popup are no pages to Playwright, but another page of the extension can see them. */
      textOf: (path) =>
        options.evaluate(
          (wanted) =>
            chrome.extension.getViews().find(({ location }) => location.pathname === wanted)?.document.body
              ?.textContent ?? 'closed',
          path,
        ),
      stopWorker: spoor.stopWorker,
    });
  },
});

test("in Chromium the keyword opens a private window's side panel", async ({ chromium, desktop, stage }) => {
  const { options, textOf } = chromium;
  await options.evaluate(() => profile.judge('noted.example', 'benign', 'Ticket 4711'));
  await openPrivateWindow(options, stage.page(''));
  await chromium.stopWorker();
  enterKeyword(desktop, unlisted, 'Return');
  await expect.poll(() => textOf('/sidepanel.html')).toMatch(/depot-notice\[\.\]example.*Findings/s);
  enterKeyword(desktop, control, 'alt+Return');
  await expect.poll(() => textOf('/sidepanel.html')).toMatch(/reed-cdn.*Malware was seen/s);
  const usable = await options.evaluate(() => {
    const panel = chrome.extension.getViews().find(({ location }) => location.pathname === '/sidepanel.html');
    const buttons = [...panel.document.querySelectorAll('button')];
    return ['Malicious', 'Suspicious', 'Benign', 'Add to case'].map((name) =>
      buttons.find((each) => (each.ariaLabel ?? each.textContent.trim()) === name).matches(':enabled'),
    );
  });
  expect(usable).toEqual([false, false, false, false]);
  await options.evaluate(() => {
    const panel = chrome.extension.getViews().find(({ location }) => location.pathname === '/sidepanel.html');
    panel.document.querySelector('nav button').click();
  });
  await expect.poll(() => textOf('/sidepanel.html')).toMatch(/Recent.*noted\[\.\]example/s);
  expect(await textOf('/sidepanel.html')).not.toContain('Clear notes too');
  expect(await options.evaluate(panelTabs)).toEqual([]);
  expect(await options.evaluate(countStored)).toEqual([0, 0, 0, 1, 0]);
});

test("in Chromium a private window's PDF is not handed over, and the popup says why", async ({ chromium, stage }) => {
  const windowId = await openPrivateWindow(chromium.options, servePdf(stage));
  await expect
    .poll(() =>
      chromium.options.evaluate((details) => chrome.action.openPopup(details).then(() => 'open', String), { windowId }),
    )
    .toBe('open');
  await expect.poll(() => chromium.textOf('/popup.html')).toMatch(/in a private window\. Save the PDF/);
  expect(await chromium.textOf('/popup.html')).not.toContain('Read in Spoor');
});

test('in Chromium the menu, the shortcut, the card and the popup leave nothing on disk', async ({
  chromium: { options, textOf },
  desktop,
  stage,
}) => {
  const panel = () => textOf('/sidepanel.html');
  const html = `<p style="margin:0;font:30px/400px monospace">${unlisted}<p>${lure}
    <script>ondblclick = () => getSelection().selectAllChildren(document.links[0])</script><p><a href=#>${control}</a>`;
  await openPrivateWindow(options, stage.page(html));

  desktop.run('mousemove', 500, 800, 'sleep', 1, 'click', 1, 'sleep', 1);
  await desktop.openMenu({ x: 100, y: 290 });
  desktop.press('Up', 'Up', 'Up', 'Right', 'Return');
  await expect.poll(panel).toMatch(/depot-notice\[\.\]example.*Findings/s);

  desktop.run('mousemove', 500, 800, 'click', 1, 'sleep', 1, 'click', '--repeat', 2, 1, 'sleep', 0.5);
  desktop.press('alt+shift+l');
  await expect.poll(panel).toMatch(/reed-cdn.*Malware was seen/s);

  desktop.run('click', 1, 'sleep', 0.5, 'key', 'alt+shift+j', 'sleep', 1.5, 'key', 'Return');
  await expect.poll(panel).toMatch(/parcel-tracking\[\.\]example.*phishing pages/s);

  await options.evaluate(() => chrome.action.openPopup());
  await expect.poll(() => textOf('/popup.html')).toContain('Spoor');
  await options.evaluate((text) => {
    chrome.extension.getViews({ type: 'popup' })[0].location.search = `?q=${text}`;
  }, CAMPAIGN.sharedHost);
  await expect.poll(() => stage.seen(ENRICH)).toHaveLength(4);
  await expect.poll(() => textOf('/popup.html')).toContain('Certificates');
  expect(await options.evaluate(countStored)).toEqual([0, 0, 0, 0, 0]);
});

test("in Firefox a private window's tabs, sidebar and popup show what is stored, and add nothing", async ({
  launchFirefox,
  desktop,
  stage,
}) => {
  const firefox = await launchFirefox({ env: desktop.env, headless: false });
  // Installing it again, now for private windows too, closes the options page, which must not be the last tab.
  const browser = firefox.options.browser();
  await browser.newPage();
  await browser.connection.send('webExtension.install', {
    extensionData: { type: 'path', path: resolve('.output/firefox-mv3') },
    'moz:allowPrivateBrowsing': true,
  });
  const options = await firefox.open('/options.html');
  await connectFirefox(options, stage.url);

  const windowId = await openPrivateWindow(options, stage.page(''));
  enterKeyword(desktop, lure, 'Return');
  await expectText(await firefox.pageAt(`q=${lure}`), /parcel-tracking\[\.\]example.*Listed.*phishing pages/s);
  enterKeyword(desktop, unlisted, 'alt+Return');
  const tab = await firefox.pageAt(`q=${unlisted}`);
  await expectText(tab, /depot-notice\[\.\]example.*Findings/s);
  await press(tab, 'Feed');
  await expectText(tab, /\d+ listings, newest first.*Domain/s);

  const textOf = (type) =>
    tab.evaluate((kind) => chrome.extension.getViews({ type: kind })[0]?.document.body?.textContent ?? 'closed', type);
  const url = stage.page(`<p>${control}`);
  await options.evaluate((details) => chrome.tabs.create(details), { windowId, url });
  await untilLoaded(options, url);
  desktop.run('click', 1, 'sleep', 0.5);
  desktop.press('ctrl+a', 'alt+shift+l');
  await expect.poll(() => textOf('sidebar')).toMatch(/reed-cdn.*Malware was seen/s);
  await options.evaluate((details) => chrome.action.openPopup(details), { windowId });
  await expect.poll(() => textOf('popup')).toMatch(/\d+ hosts.*Ports/s);
  expect(await options.evaluate(panelTabs)).toEqual([true, true]);

  await options.evaluate((details) => chrome.tabs.create(details), { windowId, url: servePdf(stage) });
  await tab.evaluate(() => chrome.extension.getViews({ type: 'popup' })[0]?.close());
  await expect.poll(() => textOf('popup')).toBe('closed');
  await options.evaluate((details) => chrome.action.openPopup(details), { windowId });
  await expect.poll(() => textOf('popup')).toContain('Read in Spoor');
  await tab.evaluate(() =>
    chrome.extension.getViews({ type: 'popup' })[0].document.querySelector('.pdf-offer button').click(),
  );
  const reader = await firefox.pageAt('/reader.html');
  await expectText(reader, 'bad[.]example');
  await expect.poll(() => textOf('popup')).toBe('closed');
  expect(await reader.evaluate(() => chrome.extension.inIncognitoContext)).toBe(true);
  expect(stage.seen('/report').map(({ headers }) => headers.cookie)).toEqual([undefined, 'window=private']);
  expect(await options.evaluate(countStored)).toEqual([0, 0, 0, 0, 0]);
});
