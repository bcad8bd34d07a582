import { CAMPAIGN } from '../../sandbox/campaign';
import { zipOf } from '../unit/support/lists';
import { componentPage, framesOfEachKind } from './support/components';
import { test } from './support/desk';
import { chooseFile, expectText, fill, press, textOf } from './support/firefox';
import { expect, expectPainted, expectToEmpty, pointAt } from './support/fixtures';
import { ENRICH, FEED, feedFile, reply, startStage } from './support/stage';

const { lure, control, unlisted } = CAMPAIGN;

test('Firefox syncs, paints, shows the card, and looks up from it', async ({ firefox, stage }) => {
  await firefox.connect(stage.url);
  const html = `<p><span id=a>parcel-<b>tracking</b>[.]example</span><div id=host></div><iframe srcdoc="203.0.113.24"></iframe>
    <script>root = host.attachShadow({ mode: 'closed' }); root.innerHTML = '<p>${control}'</script>`;
  const page = await firefox.open(stage.page(html, { headers: { 'content-security-policy': "style-src 'none'" } }));
  await expectPainted(page, ['parcel-tracking[.]example', control]);
  await expectPainted(page.frames()[1], ['203.0.113.24']);
  const colourInShadow = () =>
    page.evaluate(() => getComputedStyle(window.root.firstChild, '::highlight(spoor-known)').backgroundColor);
  await expect.poll(colourInShadow).toBe('rgb(255, 220, 216)');
  const badge = async () =>
    chrome.action.getBadgeText({ tabId: (await chrome.tabs.query({ url: 'http://*/*' }))[0].id });
  await expect.poll(() => firefox.options.evaluate(badge)).toBe('3');
  await page.evaluate(() => document.getElementById('host').remove());
  await expectPainted(page, ['parcel-tracking[.]example']);

  // The card's shadow root is closed, so it is measured by what lies under each point.
  await page.hover('#a');
  const cardBox = () =>
    page.evaluate(() => {
      const isCard = (x, y) => document.elementFromPoint(x, y) === document.body.nextElementSibling;
      const [xs, ys] = [
        [...Array(600).keys()].filter((x) => isCard(x, 80)),
        [...Array(500).keys()].filter((y) => isCard(100, y)),
      ];
      return { left: xs[0], width: Math.round(xs.length / 10) * 10, bottom: ys.at(-1) };
    });
  await expect.poll(async () => (await cardBox()).width).toBe(340);
  const found = () => ['Paper Heron', 'Enrich', 'tracking'].filter((word) => window.find(word, false, false, true));
  expect(await page.evaluate(found)).toEqual(['tracking']);
  const { left, bottom } = await cardBox();
  await page.mouse.click(left + 30, bottom - 26);
  await expectText(
    await firefox.pageAt('/sidepanel.html'),
    /parcel-tracking\[\.\]example.*Findings.*phishing pages.*Timeline/s,
  );
});

test('Firefox has faint marks for as long as the Page view is open', async ({ firefox, stage }) => {
  const panel = await firefox.open('/sidepanel.html');
  await press(panel, 'Page');
  const page = await firefox.open(stage.page('<span>fine.example</span>'));
  const faint = () => page.evaluate(() => [...CSS.highlights].map(([name, { size }]) => `${name} ${size}`));
  await expect.poll(faint).toEqual(['spoor-faint 1']);
  await page.hover('span');
  await expect.poll(() => page.evaluate(() => Boolean(document.body.nextElementSibling))).toBe(true);
  await expectToEmpty(faint, () => panel.close());
});

test('Firefox runs the popup, bulk, the feed view and an import', async ({ firefox, stage }) => {
  await firefox.connect(stage.url);
  await expectText(await firefox.open('/popup.html'), /\d+ hosts.*Ports.*Techniques/s);
  const panel = await firefox.open(`/sidepanel.html?q=${lure}+${unlisted}`);
  await expectText(panel, 'Spends 2 calls');
  await press(panel, 'Enrich 2');
  await expectText(panel, /Enriched 2 of 2.*Certificate[\da-f]{64}strong/s);
  await press(panel, 'Feed');
  await expectText(panel, /\d+ listings, newest first.*Domain/s);
  await chooseFile(firefox.options, 'mine.csv', 'value;note\nmine[.]example;seen');
  await expectText(firefox.options, '1 value to import');
  await press(firefox.options, 'Import');
  await expectPainted(await firefox.open(stage.page('mine.example')), ['mine.example']);
});

test('Firefox subscribes to a list, and refreshes it', async ({ firefox, stage }) => {
  const { options, open } = firefox;
  stage.on('/team', reply(200, 'old.example'));
  await fill(options, 'List address', `${stage.url}/team`);
  await press(options, 'Subscribe');
  await expectText(options, '1 value to import');
  await press(options, 'Import');
  await expectText(options, '1 value, checked');
  stage.on('/team', reply(200, Buffer.from(zipOf({ list: 'new.example' }))));
  await press(options, 'Refresh');
  await expectPainted(await open(stage.page('old.example new.example')), ['new.example']);
});

test('in Firefox the key stays home on a redirect, and revoked site access is pointed out', async ({
  launchFirefox,
  stage,
}) => {
  const files = await startStage();
  files.on('/', reply(200, feedFile(['a.example', 'b.example'])));
  stage.on(FEED, reply(302, '', { location: `${files.url}/feed.json.gz` }));
  const firefox = await launchFirefox();
  await firefox.connect(stage.url);
  expect(await textOf(firefox.options, '[role=status]')).toBe('2 indicators');
  expect([stage.seen(FEED)[0].headers.token, files.seen('/').map(({ headers }) => headers.token)]).toEqual([
    'sandbox',
    [undefined],
  ]);
  files.close();
  await firefox.options.evaluate(() => chrome.permissions.remove({ origins: ['http://*/*', 'https://*/*'] }));
  await expectText(await firefox.open('/popup.html'), 'Allow site access');
});

test('in Firefox a right-click on an unselected domain opens the real sidebar', async ({
  desktop,
  launchFirefox,
  stage,
}) => {
  const firefox = await launchFirefox({ headless: false, env: desktop.env });
  await firefox.connect(stage.url);
  const page = await firefox.open(
    stage.page(`<p style="margin:40px">Seen: <span>depot-notice[.]example</span> and ${lure}`),
  );
  await expectPainted(page, [lure]);
  const point = await page.$eval('span', (span) => {
    const { x, y } = span.getBoundingClientRect();
    return { x: window.mozInnerScreenX + x + 30, y: window.mozInnerScreenY + y + 8 };
  });
  await desktop.openMenu(point);
  desktop.press('Up', 'Right', 'Return');
  const sidebar = () =>
    firefox.options.evaluate(() => chrome.extension.getViews({ type: 'sidebar' })[0]?.document.body?.textContent ?? '');
  await expect.poll(sidebar).toMatch(/depot-notice\[\.\]example.*Findings/s);
  expect(stage.seen(ENRICH)).toHaveLength(1);
});

test('in Firefox a right-click finds an unselected value in Ace', async ({ firefox, stage }) => {
  const url = await componentPage(stage, 'ace', ['query for other.example']);
  const page = await firefox.open(url.replace('siem.site.test', '127.0.0.1'));
  const pointed = async () => {
    const point = await pointAt(page, 'other.example');
    await page.mouse.click(point.x, point.y, { button: 'right' });
    return firefox.options.evaluate(async () => {
      const [{ id }] = await chrome.tabs.query({ url: 'http://*/*' });
      return (await chrome.tabs.sendMessage(id, { name: 'rightClicked' })).candidate?.text;
    });
  };
  await expectText(page, 'other.example', '.ace_line');
  await expect.poll(pointed).toBe('other.example');
});

test('a row leads to its places in sandboxed, blank and blob frames', async ({ firefox, stage }) => {
  await firefox.connect(stage.url);
  const page = await firefox.open(stage.page(framesOfEachKind(CAMPAIGN.lure)));
  const panel = await firefox.open('/sidepanel.html');
  await press(panel, 'Page');
  await page.bringToFront();
  await expectText(panel, '4×');
  for (let count = 1; count <= 4; count++) {
    await press(panel, 'parcel-tracking[.]example');
    await expect.poll(() => page.evaluate(() => Math.round(scrollY / 2000))).toBe(count);
  }
});
