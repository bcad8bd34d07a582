// The real context menu, side panel, shortcuts and address bar, driven by a real pointer and keyboard.
import { CAMPAIGN } from '../../sandbox/campaign';
import { test } from './support/desk';
import { cardOn, expect, expectPainted, pointAt } from './support/fixtures';
import { pdfOf } from './support/pdf';
import { read } from './support/reader';
import { ENRICH, reply } from './support/stage';

const { lure, control, unlisted } = CAMPAIGN;

const COVERED_ROW = `<div style="position:relative"><span>${lure}</span><a href=/alerts/7 style="position:absolute;inset:0"></a></div>`;

test('a right-click on an unselected domain, a link, a selection or nothing opens the real side panel', async ({
  desk,
  stage,
}) => {
  const page = await desk.spoor.visit(
    `<p>Seen: <span id=a>depot-<b>notice</b>[.]example</span>, not other.example.<p><a href="https://${control}/x">a link</a>
    <p><span id=b>(${lure}),</span><p id=c style="height:80px">`,
    { site: 'console' },
  );
  expect(await desk.panel()).toBe('closed');
  await desk.spoor.stopWorker();
  await desk.pick(await desk.pointOf(page, '#a'), 'enrich', 3);
  await expect.poll(desk.panel).toMatch(/depot-notice\[\.\]example.*Findings/s);
  await desk.pick(await desk.pointOf(page, 'a'), 'enrich', 2);
  await expect.poll(desk.panel).toMatch(/hxxps:\/\/sync\[\.\]reed-cdn.*Malware was seen/s);
  await desk.pick(await desk.pointOf(page, '#c'), 'enrich', 3);
  await expect.poll(desk.panel).toMatch(/^Look up .*Recent.*depot-notice/s);
  await desk.pick(await desk.pointOf(page, '#c'), 'site', 3);
  await expect.poll(desk.panel).toMatch(/console\[\.\]site\[\.\]test.*no data/s);
  await page.locator('#b').selectText();
  await desk.pick(await desk.pointOf(page, '#b'), 'enrich', 2);
  await expect.poll(desk.panel).toMatch(/parcel-tracking\[\.\]example.*phishing/s);
  expect(stage.seen(ENRICH).map(({ url }) => url.split('/').at(-1))).toEqual([
    unlisted,
    control,
    'console.site.test',
    lure,
  ]);
});

test('a selection in the PDF viewer is looked up', async ({ desk, stage }) => {
  const text = `BT /F 30 Tf 20 330 Td 34 TL ${`(${unlisted})' `.repeat(9)}ET`;
  const pdf = `%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
    3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 330 360]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
    4 0 obj<</Length ${text.length}>>stream\n${text}\nendstream endobj\ntrailer<</Root 1 0 R>>`;
  stage.on('/report.pdf', reply(200, pdf, { 'content-type': 'application/pdf' }));
  const page = await desk.spoor.open(`${stage.url}/report.pdf#toolbar=0`);
  // A PDF's text is in no document, so only the viewer's own fields tell when it has loaded and what is selected.
  const viewerFrame = () => page.frames().find((frame) => frame.url().startsWith('chrome-extension://'));
  await expect.poll(viewerFrame).toBeTruthy();
  const viewer = viewerFrame().locator('pdf-viewer');
  await expect(viewer).toHaveJSProperty('loadState_', 'success');
  await expect(async () => {
    desk.run('mousemove', 700, 345, 'click', 1, 'key', 'ctrl+a');
    const { selectedText } = await viewer.evaluate((element) => element.pluginController_.getSelectedText());
    expect(selectedText).toContain(unlisted);
  }).toPass({ timeout: 20_000 });
  await desk.pick({ x: 700, y: 345 }, 'enrich', 2);
  await expect.poll(desk.panel).toMatch(/depot-notice\[\.\]example.*Findings/s);
});

test("the shortcuts step through matches, and the card's Enrich opens the panel", async ({ desk }) => {
  const page = await desk.spoor.visit(`<p>${lure}<p id=far style="margin-top:3000px">${control}`);
  await expectPainted(page, [lure, control]);
  await expect.poll(() => desk.spoor.badge(page)).toBe('2');
  const card = await cardOn(page);
  await desk.clickInto(page, 900, 500);
  for (const [key, value] of [
    ['j', 'parcel-tracking'],
    ['j', 'reed-cdn'],
    ['j', 'parcel-tracking'],
    ['k', 'reed-cdn'],
  ]) {
    desk.press(`alt+shift+${key}`);
    await expect.poll(card.text).toContain(value);
  }
  await expect(page.locator('#far')).toBeInViewport();
  desk.press('Return');
  await expect.poll(desk.panel).toMatch(/reed-cdn.*Malware was seen/s);

  // A real click gives the panel the keyboard, which no page can take back.
  const inPanel = (act) =>
    desk.spoor.control.evaluate(
      `(${act})(chrome.extension.getViews().find(({ location }) => location.pathname === '/sidepanel.html'))`,
    );
  desk.run('mousemove', 1385, 600, 'click', 1);
  await expect.poll(() => inPanel((view) => view.document.hasFocus())).toBe(true);
  await inPanel((view) => view.document.querySelector('.verdict .malicious').focus());
  desk.press('Return');
  await expect.poll(desk.panel).toContain('Malicious, by you');
  desk.press('alt+shift+j');
  await expect.poll(card.text).toContain('parcel-tracking');
  desk.press('Return');
  await expect.poll(desk.panel).toMatch(/parcel-tracking\[\.\]example.*phishing/s);
  expect(await desk.spoor.valuesIn('records')).toMatchObject([{ value: control, verdict: { kind: 'malicious' } }]);
});

test('the real menu reaches a value under a link that covers its row, and one in the PDF reader', async ({ desk }) => {
  const page = await desk.spoor.visit(COVERED_ROW);
  await desk.pick(await desk.pointOf(page, 'span'), 'enrich', 2);
  await expect.poll(desk.panel).toMatch(/parcel-tracking\[\.\]example.*phishing/s);
  const reader = await read(desk.spoor, 'report.pdf', pdfOf([unlisted]));
  await expect(reader.getByRole('article')).toHaveAttribute('aria-busy', 'false');
  await desk.pick(await desk.pointOf(reader, '.pdf-text >> text=depot-notice'), 'enrich', 3);
  await expect.poll(desk.panel).toMatch(/depot-notice\[\.\]example.*Findings/s);
});

test('in Firefox the menu sends what was clicked, and a selection only if that was', async ({
  desktop,
  launchFirefox,
  stage,
}) => {
  const firefox = await launchFirefox({ headless: false, env: desktop.env });
  await firefox.connect(stage.url);
  const page = await firefox.open(stage.page(`${COVERED_ROW}<p id=old>${unlisted}`));
  await expectPainted(page, [lure]);
  await page.evaluate(() => getSelection().selectAllChildren(window.old));
  for (const [at, value] of [lure, unlisted].entries()) {
    const { x, y } = await pointAt(page, value);
    const [left, top] = await page.evaluate(() => [window.mozInnerScreenX, window.mozInnerScreenY]);
    await desktop.openMenu({ x: left + x, y: top + y });
    desktop.press('Up', 'Right', 'Return');
    await expect.poll(() => stage.seen(ENRICH)[at]?.url).toContain(value);
  }
});

test('the shortcuts open the panel and look up the selection, and the keyword suggests from history', async ({
  desk,
}) => {
  const page = await desk.spoor.visit(`<p>${unlisted}`);
  await desk.clickInto(page, 500, 500);
  desk.press('alt+shift+s');
  await expect.poll(desk.panel).toContain('Look something up');
  await desk.clickInto(page, 500, 500);
  await page.locator('p').selectText();
  desk.press('alt+shift+l');
  await expect.poll(desk.panel).toMatch(/depot-notice\[\.\]example.*Findings/s);

  desk.press('ctrl+l');
  desk.run('type', '--delay', 120, 'spoor depo');
  // The address bar's suggestions are drawn by the browser, where neither a page nor the extension can see them.
  await page.waitForTimeout(1500);
  desk.press('Down', 'Return');
  await expect.poll(() => decodeURIComponent(page.url())).toContain('/sidepanel.html?q=depot-notice[.]example');
});
