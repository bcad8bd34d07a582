import { CAMPAIGN } from '../../sandbox/campaign';
import { expectText, press } from './support/firefox';
import {
  button,
  cardOn,
  chooseLevel,
  currentText,
  expect,
  expectPainted,
  expectTexts,
  expectToEmpty,
  PRIVATE_TOO,
  paintOf,
  pointAt,
  region,
  show,
  test,
} from './support/fixtures';
import { addSite, sitesIn } from './support/options';
import { ENRICH, reply, STATS } from './support/stage';

const verdictIn = (panel) => panel.getByRole('group', { name: 'Your verdict' });

async function give(spoor, value, verdict) {
  const panel = await spoor.lookUp(value);
  await button(verdictIn(panel), verdict).click();
  await expect(button(verdictIn(panel), verdict)).toHaveAttribute('aria-pressed', 'true');
  return panel;
}

const suspiciousTexts = () =>
  [...(CSS.highlights.get('spoor-suspicious') ?? [])].map(({ startContainer, startOffset, endOffset }) =>
    startContainer.textContent.slice(startOffset, endOffset),
  );

const suspiciousOf = (frame) => () => frame.evaluate(suspiciousTexts);

const expectSuspicious = (frame, texts) => expectTexts(suspiciousOf(frame), texts);

async function cardAt(page, text) {
  const [{ x, y }, card] = [await pointAt(page, text), await cardOn(page)];
  await page.mouse.move(0, 700);
  await page.mouse.move(x, y);
  await expect.poll(card.text).toContain(text.replace('.', '[.]'));
  return card.text();
}

test('a value takes a verdict with no key and no source, and a second press takes it back', async ({ spoor }) => {
  const range = await give(spoor, '192.0.2.0/24', 'Malicious');
  await expect(range.locator('.tag.known')).toHaveText('Malicious');
  await expect(verdictIn(range).locator('time')).toBeVisible();
  await button(range, 'Malicious').click();
  await expect(verdictIn(range).getByRole('button', { pressed: true })).toHaveCount(0);
  await button(range, 'Undo').click();
  await expect(button(range, 'Malicious')).toHaveAttribute('aria-pressed', 'true');

  const panel = await spoor.lookUp('192.0.2.7');
  await expect(verdictIn(panel)).toContainText(/Malicious, by you.*on the range 192/);
  await expect(panel.getByText('Only your verdicts are checked so far.')).toBeVisible();
});

test('a listed value that is Suspicious shows both', async ({ spoor }) => {
  await spoor.addList('Own.txt', 'bad.example');
  const panel = await give(spoor, 'bad.example', 'Suspicious');
  await expect(panel.locator('.tag')).toHaveText(['Listed', 'Suspicious', 'Domain']);
});

test("verdicts show in a lookup's evidence and among the open directories", async ({ spoor, stage }) => {
  await spoor.connect();
  stage.on(ENRICH, reply(200, { ips: ['203.0.113.201', '203.0.113.202'] }));
  stage.on(STATS, reply(200, { hostnames: ['http://203.0.113.201:8000', 'http://203.0.113.202:8000'] }));
  await spoor.judge('203.0.113.201', 'malicious');
  await spoor.judge('203.0.113.202', 'suspicious');
  const panel = await spoor.lookUp(CAMPAIGN.unlisted);
  await expect(panel.locator('#addresses li .tag')).toHaveText(['Malicious', 'Suspicious']);
  await show(panel, 'Directories');
  await expect(region(panel, 'Hosts').locator('.tag')).toHaveText(['Malicious', 'Suspicious']);
});

test('on an untrusted site the keyboard does not scroll to a verdict or a private match', async ({ spoor }) => {
  await spoor.addList('Open.txt', 'open.example');
  await spoor.addList('Case 12.txt', 'secret.example', { isPrivateList: true });
  await spoor.judge('evil.example', 'malicious');
  const page = await spoor.visit('<p>secret.example<p>evil.example<p style="margin-top:300vh">open.example');
  await expect.poll(() => spoor.badge(page)).toBe('3');
  await spoor.nextMatch(page);
  await expect.poll(() => currentText(page)).toBe('open.example');
});

test('verdicts and private lists are counted everywhere, and painted only while the site is trusted', async ({
  spoor,
}) => {
  await spoor.addList('Open.txt', 'open.example');
  await spoor.addList('Case 12.txt', 'secret.example', { isPrivateList: true });
  const page = await spoor.visit(
    ['open', 'secret', 'evil', 'odd']
      .map((name) => `<p style="height:40px;float:left;width:300px">${name}.example`)
      .join(''),
  );
  const lookup = await give(spoor, 'evil.example', 'Malicious');
  await lookup.getByLabel('Note').fill('Same key as the lure');
  await spoor.judge('odd.example', 'suspicious');
  const popup = await spoor.open('/popup.html');
  await page.bringToFront();
  await expect.poll(() => spoor.badge(page)).toBe('3');
  await expect(popup.getByRole('list', { name: 'First matches' })).toContainText('Malicious, by you');
  await expectPainted(page, ['open.example']);
  await expect(popup.getByText('1 Suspicious')).toBeVisible();
  expect(await suspiciousOf(page)()).toEqual([]);
  const title = (tabId) => chrome.action.getTitle({ tabId });
  expect(await popup.evaluate(title, await spoor.tabIdOf(page))).toContain('3 listed indicators · 1 suspicious');
  const panel = await spoor.panel('Page', page);
  await expect(panel.getByText('3 private matches are not highlighted')).toBeVisible();
  await panel.close();

  await chooseLevel(popup, PRIVATE_TOO);
  await expectPainted(page, ['open.example', 'secret.example', 'evil.example']);
  await expectSuspicious(page, ['odd.example']);
  expect(await cardAt(page, 'evil.example')).toMatch(/Malicious, by you · \d{4}-.*Same key as the lure/s);
  expect(await cardAt(page, 'secret.example')).toContain('Case 12');
  expect(await cardAt(page, 'odd.example')).toContain('Suspicious, by you');

  await button(lookup, 'Suspicious').click();
  await expectSuspicious(page, ['odd.example', 'evil.example']);
  await expectPainted(page, ['open.example', 'secret.example']);

  await expectToEmpty(suspiciousOf(page), () => chooseLevel(popup, 'Highlight'));
  await expectPainted(page, ['open.example']);
});

test("trust reaches a site's own frames, but no other site's and none within one", async ({ spoor, stage }) => {
  await spoor.addList('Open.txt', 'open.example');
  await spoor.judge('evil.example', 'malicious');
  const text = '<p>open.example evil.example</p>';
  const frame = (name, attributes) => `<iframe name="${name}" ${attributes}></iframe>`;
  const own = `src="${stage.page(text)}"`;
  const other = stage.page(text + frame('within', own), { site: 'other' });
  const page = await spoor.visit(
    text +
      frame('own', own) +
      frame('srcdoc', `srcdoc="${text}"`) +
      frame('other', `src="${other}"`) +
      frame('sandboxed', `sandbox ${own}`),
  );
  const popup = await spoor.open('/popup.html');
  await page.bringToFront();
  await chooseLevel(popup, PRIVATE_TOO);
  await expectPainted(page, ['open.example', 'evil.example']);
  await page.reload();
  for (const name of ['own', 'srcdoc']) await expectPainted(page.frame(name), ['open.example', 'evil.example']);
  for (const name of ['other', 'within', 'sandboxed']) await expectPainted(page.frame(name), ['open.example']);

  await page.goto(other);
  for (const each of page.frames()) await expectPainted(each, ['open.example']);
});

test('a console on plain HTTP is trusted only in so many words, and loses that once judged', async ({
  spoor,
  options,
}) => {
  await spoor.addList('Open.txt', 'open.example');
  await spoor.judge('evil.example', 'malicious');
  await addSite(options, 'siem.site.test', PRIVATE_TOO);
  const page = await spoor.visit('open.example evil.example', { site: 'siem' });
  await expectPainted(page, ['open.example']);
  const panel = await spoor.panel('Page', page);
  await chooseLevel(panel, PRIVATE_TOO);
  await expectPainted(page, ['open.example', 'evil.example']);
  await expect(sitesIn(options)).toHaveText([/^http:\/\/siem.site.testHighlight private too/]);
  await button(panel, 'Undo').click();
  await expect(sitesIn(options)).toHaveText([/^siem.site.testHighlight private too/]);
  await expectPainted(page, ['open.example']);
  await chooseLevel(panel, PRIVATE_TOO);
  await expectPainted(page, ['open.example', 'evil.example']);

  // Its paint is that of any untrusted site, so it cannot tell that it was judged.
  await spoor.judge('siem.site.test', 'malicious');
  await page.bringToFront();
  await expect(panel.getByText('This site is Malicious, by you.')).toBeVisible();
  await button(panel, 'On this site: Highlight').click();
  await expect(button(panel, PRIVATE_TOO)).toBeDisabled();
  await expectPainted(page, ['open.example']);
  await expect.poll(() => spoor.badge(page)).toBe('!2');
});

test('Firefox paints verdicts on a trusted site', async ({ firefox, stage }) => {
  for (const [value, verdict] of Object.entries({ 'evil.example': 'Malicious', 'odd.example': 'Suspicious' })) {
    const panel = await firefox.open(`/sidepanel.html?q=${value}`);
    await press(panel, verdict);
    await expectText(panel, `${verdict}, by you`);
  }
  const popup = await firefox.open('/popup.html');
  const page = await firefox.open(stage.page('<p>evil.example<p>odd.example<p><iframe srcdoc=evil.example></iframe>'));
  await expectText(popup, '1 listed indicator');
  expect(await paintOf(page)()).toEqual([]);
  await press(popup, 'On this site: Highlight');
  await press(popup, PRIVATE_TOO);
  await expectPainted(page, ['evil.example']);
  await expectSuspicious(page, ['odd.example']);
  await expectPainted(page.frames()[1], ['evil.example']);
});
