import { CAMPAIGN } from '../../sandbox/campaign';
import {
  asContentScript,
  button,
  cardOn,
  expect,
  expectPainted,
  region,
  sendFromPage,
  show,
  test,
} from './support/fixtures';
import { setText } from './support/options';
import { ENRICH, record, reply, STATS } from './support/stage';

test('a content script gets nothing that it may not have', async ({ spoor, stage }) => {
  await spoor.connect(['bad.example']);
  const page = await spoor.visit('<p>bad.example');
  await expectPainted(page, ['bad.example']);
  const send = (name, request) => sendFromPage(page, name, request);
  const before = stage.seen('/v1').length;
  const subject = { type: 'domain', value: CAMPAIGN.lure };
  const refused = [
    ['lookUp', { provider: 'service', subject, since: 0, address: stage.url }],
    ['rawReply', { provider: 'service', subject }],
    ['links', subject],
    ['stats', { range: { days: 1 } }],
    ['sync', { restart: true }],
    ['startRun', { tasks: [{ provider: 'service', subject }] }],
    ['checkKey'],
    ['read', { store: 'sources', method: 'getAll' }],
    ['editNeverSend', { original: '', before: '', after: 'bad.example' }],
    ['constructor'],
    ['match', 'not a list'],
  ];
  for (const [name, request] of refused)
    expect((await send(name, request)).failure.message).toBe('This message is not allowed.');
  // Playwright's own evaluating counts as a click for a few seconds.
  await expect.poll(() => asContentScript(page, 'navigator.userActivation.isActive')).toBe(false);
  expect((await send('enrichFromCard', { text: 'bad.example', spelling: 'plain' })).failure.message).toContain(
    'user gesture',
  );
  expect(await send('siteMode')).toEqual({ value: 'on' });
  expect(await asContentScript(page, 'chrome.storage.local.get()')).toEqual({});
  expect(await asContentScript(page, '(async () => chrome.storage.session.get())().catch(() => "closed")')).toBe(
    'closed',
  );
  expect(stage.seen('/v1').length).toBe(before);
});

test('a page with no match gets no event and no highlight, and no page can load the panel', async ({ spoor }) => {
  await spoor.connect(['bad.example']);
  const id = new URL(spoor.urlOf('/')).host;
  const page = await spoor.visit(`<p>fine.example<script>heard = 0; addEventListener('message', () => heard++);
    document.addEventListener('${id}:content:wxt:content-script-started', () => heard++)</script>`);
  const panel = await spoor.panel('Page', page);
  await expect(panel.getByText('fine[.]example')).toBeVisible();
  await panel.close();
  await page.waitForFunction(() => !CSS.highlights.has('spoor-faint'));
  const traces = await page.evaluate(async (url) => {
    return [
      window.heard,
      CSS.highlights.size,
      await fetch(url).then(
        () => 'loaded',
        () => 'refused',
      ),
    ];
  }, spoor.urlOf('/sidepanel.html'));
  expect(traces).toEqual([0, 0, 'refused']);
});

test('markup and javascript: URLs from the service stay text in every view', async ({ spoor, stage }) => {
  const markup = `<img src="${stage.url}/leak" onerror="alert(1)">`;
  const script = 'javascript:alert(1)';
  const actor = { name: markup, description: markup, synonyms: [[markup, null]] };
  await spoor.connect([
    record('bad.example', {
      publication_title: markup,
      publication_url: script,
      malware_name: markup,
      threat_actor: actor,
    }),
  ]);
  stage.on(
    STATS,
    reply(200, { hostnames: [script, markup], mitre_tags: [{ name: script, description: markup, count: 1 }] }),
  );
  stage.on(
    ENRICH,
    reply(200, {
      ips: [markup],
      certificates: [{ SubjectCommonName: markup, IssuingCertificateURL: [script] }],
      malware: [{ [markup]: markup }],
      http: [{ HeaderRaw: markup }],
      opendir: [{ Hostname: script }],
      phishing: [{ URL: script, Title: markup }, { URL: `${stage.url}/leak` }],
    }),
  );
  const panel = await spoor.lookUp('bad.example');
  await expect(region(panel, 'Phishing')).toContainText('<img src=');
  for (const toggle of await button(panel, /^All fields/).all()) await toggle.click();
  const live = panel.locator('img, a:not([href^="https://"])');
  await expect(live).toHaveCount(0);
  for (const view of ['Feed', 'Directories']) {
    await show(panel, view);
    await expect(panel.getByRole('main')).toContainText('<img src=');
    await expect(live).toHaveCount(0);
  }
  const page = await spoor.visit('<span>bad.example</span>');
  await expectPainted(page, ['bad.example']);
  await page.locator('span').hover();
  await expect.poll((await cardOn(page)).text).toContain('<img src=');
  expect(stage.seen('/leak')).toEqual([]);
});

test('a never-send value is not sent, not even through a link', async ({ spoor, options, stage }) => {
  await spoor.connect();
  await setText(options, 'Never-send list', 'Ours[.]example');
  const panel = await spoor.lookUp('https://vpn.ours.example/login');
  await expect(panel.getByText('ours.example is on your never-send list')).toBeVisible();
  expect(stage.seen(ENRICH)).toEqual([]);

  const links = (await spoor.lookUp('https://bad.example/?to=me%40ours.example')).getByRole('navigation', {
    name: 'Open in',
  });
  await expect(links.getByRole('link', { name: 'crt.sh' })).toHaveAttribute('href', 'https://crt.sh/?q=bad.example');
  await expect(links.locator('[href*=ours]')).toHaveCount(0);
  // The first panel asked for its links before this one did.
  await expect(panel.getByRole('navigation', { name: 'Open in' })).toHaveCount(0);
});

test('a mistake in a list is pointed out, and what was typed and stored stays', async ({ options }) => {
  const box = options.getByLabel('Never-send list');
  await setText(options, 'Never-send list', 'ours.example');
  await box.fill('ours.example\n10.0.0.0/99');
  await box.blur();
  await expect(options.getByRole('alert')).toContainText('"10.0.0.0/99" is not a domain');
  await expect(box).toHaveValue('ours.example\n10.0.0.0/99');
  await options.reload();
  await expect(box).toHaveValue('ours.example');
});

test('lookups, bulk runs and statistics for a private window leave nothing on disk', async ({ spoor, stage }) => {
  await spoor.connect();
  const state = await spoor.keysIn('state');
  // In a private window Chromium shows the panel only at the side, out of Playwright's reach. So this one says it is.
  const panel = await spoor.context.newPage();
  await panel.addInitScript(() => {
    const { windows } = globalThis.browser ?? chrome;
    const { getCurrent } = windows;
    windows.getCurrent = (callback = (window) => window) =>
      getCurrent().then((window) => callback({ ...window, incognito: true }));
  });
  await panel.goto(spoor.urlOf(`/sidepanel.html?q=${CAMPAIGN.lure}`));
  await expect(region(panel, 'Phishing')).toBeVisible();
  await expect(panel.getByLabel('Note')).toHaveCount(0);
  await expect(panel.getByRole('group', { name: 'Your verdict' }).getByRole('button', { disabled: true })).toHaveCount(
    3,
  );
  await show(panel, 'Directories');
  await expect(region(panel, 'Hosts')).toBeVisible();
  await show(panel, 'Lookup');
  await panel.getByLabel('Look up', { exact: true }).fill(`${CAMPAIGN.lure} ${CAMPAIGN.unlisted}`);
  await button(panel, 'Look up').click();
  await button(panel, 'Enrich 2').click();
  await expect(region(panel, 'Overlaps')).toContainText('Certificate');
  expect(stage.seen(ENRICH)).toHaveLength(2);
  for (const store of ['lookups', 'answers', 'replies']) expect(await spoor.keysIn(store)).toEqual([]);
  expect(await spoor.keysIn('state')).toEqual(state);
});
