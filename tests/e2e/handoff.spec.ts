// "Read in Spoor" on a PDF's tab.
import { expectText, press, textOf } from './support/firefox';
import { asContentScript, button, expect, test } from './support/fixtures';
import { pdfOf } from './support/pdf';
import { rowsIn } from './support/reader';
import { reply } from './support/stage';

const READ = 'Read in Spoor';
const AGAIN = 'Spoor will download it again';
const IS_READER = "This tab is Spoor's reader";
const MOVED_ON = 'was closed or has moved on';
const TYPE = { 'content-type': 'application/pdf' };
const UNCACHED = { ...TYPE, 'cache-control': 'no-store' };
/** Large enough to travel in several pieces. */
const REPORT = pdfOf(['It calls bad.example.'], { catalog: (addStream) => `/Padding ${addStream(' '.repeat(3e5))}` });

/** Gives the report once, and then answers as `later` does. */
function once(later) {
  let isSpent = false;
  return (request, response) => {
    (isSpent ? later : reply(200, REPORT, UNCACHED))(request, response);
    isSpent = true;
  };
}

/** What a site may answer when it is asked again, where that depends on how the browser is asked. */
const REFUSALS = [
  ['/moved', reply(302, '', { location: '/elsewhere' }), /now redirects.*does not follow.*Save the PDF/],
  ['/cut', (_, response) => response.writeHead(200).write('%PDF-', () => response.destroy()), /to its end/],
  ['/huge', (_, response) => response.writeHead(200, { ...TYPE, 'content-length': 2e8 }).write('%PDF-'), /100 MB/],
];

function serveReports(stage) {
  const behindCookie = (headers) => (request, response) =>
    (request.headers.cookie === 'session=1' ? reply(200, REPORT, headers) : reply(403))(request, response);
  stage.on('/cached', behindCookie(TYPE));
  stage.on('/uncached', behindCookie(UNCACHED));
  stage.on('/short', reply(302, '', { location: '/cached/weekly%20report?token=1' }));
  stage.on('/form', (request, response) =>
    (request.method === 'POST' ? reply(200, REPORT, TYPE) : reply(405))(request, response),
  );
  for (const [path, later] of REFUSALS) stage.on(path, once(later));
  const headers = { 'set-cookie': 'session=1; Path=/; HttpOnly; SameSite=Strict' };
  return stage.page('<form method=post action=/form></form>', { headers });
}

async function readerAfter(spoor, target) {
  const [reader] = await Promise.all([spoor.context.waitForEvent('page'), target.click()]);
  return reader;
}

/** As a click would have left it, had the tab gone elsewhere before the reader opened. */
const leaveTicket = (view, pdf) =>
  view.evaluate((found) => chrome.storage.session.set({ 'handoff:stale': { ...found, needsDownload: true } }), pdf);

async function expectToFit(popup) {
  for (const text of [READ, 'Techniques']) await expect(popup.getByText(text)).toBeVisible();
  expect((await popup.getByRole('main').boundingBox()).height).toBeLessThanOrEqual(600);
}

/** Runs in a view, and gathers each text that it shows from now on. */
function noteWhatIsShown() {
  window.shown = new Set();
  const note = () => window.shown.add(document.body.textContent);
  new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
  note();
}

const expectReport = (reader) => expect(rowsIn(reader)).toContainText(['bad[.]example']);

test("Chromium hands over its own copy, with no request, and only on a view's click", async ({ spoor, stage }) => {
  await spoor.connect(['bad.example']);
  const home = await spoor.open(serveReports(stage));
  const [popup, panel] = [await spoor.open('/popup.html'), await spoor.panel('Page')];
  const page = await spoor.open(`${stage.url}/short#page=1`);
  await expect(button(panel, READ)).toBeVisible();
  await expect(popup.getByText("takes the browser's own copy")).toBeVisible();
  await expectToFit(popup);

  const reader = await readerAfter(spoor, button(popup, READ));
  await expectReport(reader);
  await expect(reader).toHaveTitle(/weekly report\.pdf/);
  expect(stage.seen('/cached')).toHaveLength(1);
  expect(reader.url()).toBe(spoor.urlOf('/reader.html'));
  for (const view of [popup, panel]) await expect(view.getByText(IS_READER)).toBeVisible();
  expect(Object.keys(await reader.evaluate(() => chrome.storage.session.get())).join()).not.toContain('handoff');

  const wanted = `${stage.url}/wanted`;
  const forged = JSON.stringify({ 'handoff:forged': { tabId: await spoor.tabIdOf(page), url: wanted } });
  const forge = `(async () => chrome.storage.session.set(${forged}))().then(() => 'written', () => 'refused')`;
  expect(await asContentScript(home, forge)).toBe('refused');
  for (const query of ['handoff=forged', `handoff=${wanted}&url=${wanted}`]) {
    const plain = await spoor.open(`/reader.html?${query}`);
    await expect(plain).toHaveURL(spoor.urlOf('/reader.html'));
    await expect(button(plain, 'Choose a file')).toBeVisible();
  }
  expect(stage.seen('/wanted')).toEqual([]);

  await home.bringToFront();
  await expect(button(panel, READ)).toBeHidden();
  for (const view of [popup, panel])
    await expect(await readerAfter(spoor, button(view, /^Read a file/))).toHaveURL(spoor.urlOf('/reader.html'));

  const openMade = async () => void open(URL.createObjectURL(await (await fetch('/cached')).blob()));
  await Promise.all([spoor.context.waitForEvent('page'), home.evaluate(openMade)]);
  await expectReport(await readerAfter(spoor, button(panel, READ)));
});

test('with no copy, Chromium says so, asks the site once, and takes nothing but the PDF', async ({ spoor, stage }) => {
  await spoor.connect(['bad.example', 'listed.site.test']);
  const home = await spoor.open(serveReports(stage));
  const panel = await spoor.panel('Page');
  async function offerAt(url) {
    await expect(button(panel, READ)).toBeHidden();
    const page = await spoor.open(url);
    await expect(panel.getByText(AGAIN)).toBeVisible();
    return page;
  }
  const refusal = async () => (await readerAfter(spoor, button(panel, READ))).getByRole('alert');

  await offerAt(`${stage.url}/uncached`);
  expect(stage.seen('/uncached')).toHaveLength(1);
  await expectReport(await readerAfter(spoor, button(panel, READ)));
  expect(stage.seen('/uncached')).toHaveLength(2);

  for (const [path, , message] of REFUSALS) {
    await offerAt(stage.url + path);
    await expect(await refusal()).toContainText(message);
    expect(stage.seen(path)).toHaveLength(2);
  }
  expect(stage.seen('/elsewhere')).toEqual([]);

  await home.bringToFront();
  await home.evaluate(() => document.forms[0].submit());
  await expect(await refusal()).toContainText(/\(405\).*from a form/);

  stage.on(
    '/slow',
    once((_, response) => response.writeHead(200, TYPE).write('%PDF-')),
  );
  const leaving = await offerAt(`${stage.url}/slow`);
  const left = await refusal();
  await expect.poll(() => stage.seen('/slow')).toHaveLength(2);
  await leaving.goto(stage.page('other.example'));
  await expect(left).toContainText('has moved on');
  await leaveTicket(panel, { tabId: await spoor.tabIdOf(leaving), url: leaving.url(), documentId: '0'.repeat(31) + 1 });
  await expect((await spoor.open('/reader.html?handoff=stale')).getByRole('alert')).toContainText(MOVED_ON);

  stage.on('/lure', reply(200, REPORT, UNCACHED));
  const popup = await spoor.open('/popup.html');
  await offerAt(`${stage.url.replace('127.0.0.1', 'listed.site.test')}/lure`);
  await expectToFit(popup);
  await button(panel, READ).click();
  await expect(button(panel, 'Contact this site again')).toBeVisible();
  expect(stage.seen('/lure')).toHaveLength(1);
  await expectReport(await readerAfter(spoor, button(panel, 'Contact this site again')));
});

test("a PDF is never offered under the name and the standing of the tab's last site", async ({ spoor, stage }) => {
  await spoor.connect(['listed.site.test']);
  stage.on('/lure', reply(200, REPORT, UNCACHED));
  const [popup, panel] = [await spoor.open('/popup.html'), await spoor.panel('Page')];
  const page = await spoor.visit('other.example');
  await expect(panel.getByText('other[.]example')).toBeVisible();
  // The panel is slow to learn where the tab is now.
  await panel.evaluate(() => {
    const [query, held] = [chrome.tabs.query, new Promise((release) => Object.assign(window, { release }))];
    chrome.tabs.query = (...asked) => held.then(() => query(...asked));
  });
  await page.goto(`${stage.url.replace('127.0.0.1', 'listed.site.test')}/lure`);
  await expect(button(popup, READ)).toBeVisible();
  await panel.waitForTimeout(500);
  expect(await button(panel, READ).count()).toBe(0);

  await panel.evaluate(() => window.release());
  await button(panel, READ).click();
  await expect(button(panel, 'Contact this site again')).toBeVisible();
});

test('the offer stays while the tab goes to another page of its PDF', async ({ spoor, stage }) => {
  stage.on('/report', reply(200, REPORT, TYPE));
  const panel = await spoor.panel('Page');
  const page = await spoor.open(`${stage.url}/report`);
  await expect(button(panel, READ)).toBeVisible();
  await panel.evaluate(noteWhatIsShown);
  await page.evaluate(() => location.assign('#page=2'));
  await panel.waitForTimeout(1000);
  expect((await panel.evaluate(() => [...window.shown])).filter((text) => !text.includes(READ))).toEqual([]);
});

test('in Firefox the panel does not blink when the reader tidies its address', async ({ firefox }) => {
  const panel = await firefox.open('/sidepanel.html');
  await press(panel, 'Page');
  const reader = await firefox.open('/reader.html?untidy');
  await expectText(panel, IS_READER);
  await panel.evaluate(noteWhatIsShown);
  await reader.evaluate(() => history.replaceState(null, '', '/reader.html?tidy'));
  await new Promise((resolve) => setTimeout(resolve, 2000));
  expect(await panel.evaluate(() => [...window.shown])).toEqual([expect.stringContaining(IS_READER)]);
});

test('Firefox downloads the PDF again, with its cookies, but not for a container', async ({ launchFirefox, stage }) => {
  const firefox = await launchFirefox();
  const home = await firefox.open(serveReports(stage));
  const [popup, panel] = [await firefox.open('/popup.html'), await firefox.open('/sidepanel.html')];
  await press(panel, 'Page');
  async function goTo(path, page = home) {
    await page.bringToFront();
    // Firefox never reports that its viewer has loaded.
    await page.evaluate((url) => void setTimeout(() => location.assign(url)), stage.url + path);
  }
  async function expectInReader(path, view, text) {
    await goTo(path, await firefox.open(stage.page('')));
    await expectText(view, AGAIN);
    await press(view, READ);
    const reader = await firefox.pageAt('/reader.html');
    await expectText(reader, text);
    for (const each of [popup, panel]) await expectText(each, IS_READER);
    await reader.evaluate(() => history.replaceState(null, '', '/done'));
  }

  await expectInReader('/short', popup, /weekly report\.pdf.*bad\[\.\]example/s);
  expect(stage.seen('/short')).toHaveLength(1);
  expect(stage.seen('/cached')).toHaveLength(2);
  for (const [path, , message] of REFUSALS) await expectInReader(path, panel, message);
  expect(stage.seen('/elsewhere')).toEqual([]);

  const tabId = await panel.evaluate(async () => (await chrome.tabs.query({ url: '*://*/page-0/' }))[0].id);
  await leaveTicket(panel, { tabId, url: `${stage.url}/earlier` });
  await expectText(await firefox.open('/reader.html?handoff=stale'), MOVED_ON);
  expect(stage.seen('/earlier')).toEqual([]);

  stage.on('/down', (request) => request.socket.destroy());
  await goTo('/down');
  await expectText(panel, 'keeps extensions out of this page');
  expect(await textOf(panel)).not.toContain(READ);

  stage.on('/open', reply(200, REPORT, TYPE));
  const container = await panel.browser().createBrowserContext();
  await goTo('/open', await container.newPage());
  await expectText(panel, /as this container would\. Save the PDF/);
});
