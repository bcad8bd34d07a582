import {
  button,
  cardOn,
  expect,
  expectPainted,
  expectToEmpty,
  exported,
  sendFromPage,
  show,
  test,
} from './support/fixtures';
import { unfold } from './support/options';

const UNTRUE = /Not checked|Not listed|Listed|\b0 listed/;

test('with no source, indicators are counted and no status is claimed', async ({ spoor }) => {
  const page = await spoor.visit('one.example 192.0.2.7 one.example <a href="https://link.example/">more</a>');
  const [popup, panel] = [await spoor.open('/popup.html'), await spoor.panel('Page', page)];
  async function expectSaidOnce(view) {
    await expect(view.getByText(/nothing to check against.*public lists.*file.*key/)).toHaveCount(1);
    await expect(view.getByRole('main')).not.toContainText(UNTRUE);
  }
  await expect(popup.getByText('2 indicators on this page')).toBeVisible();
  await expectSaidOnce(popup);
  await expect(button(panel, 'one[.]example')).toBeVisible();
  await expectSaidOnce(panel);
  await button(panel, 'Enrich in bulk').click();
  await expect(panel.getByRole('checkbox').first()).toBeVisible();
  await expectSaidOnce(panel);
  await show(panel, 'Feed');
  await expect(panel.getByText(/public lists.*file.*key/)).toBeVisible();
  await expectSaidOnce(await spoor.lookUp('one.example'));
  await expectSaidOnce(await spoor.open('/popup.html?q=one.example'));
});

test('the popup lists the first few matches', async ({ spoor }) => {
  const names = ['d.example', 'a.example', 'c.example', 'b.example', 'e.example'];
  await spoor.addList('Case 12.txt', names.toSorted().join('\n'));
  const page = await spoor.visit(`fine.example ${names.join(' ')}`);
  const popup = await spoor.open('/popup.html');
  await page.bringToFront();
  const rows = popup.getByRole('list', { name: 'First matches' }).getByRole('listitem');
  await expect(rows).toHaveText(['d[.]exampleCase 12', 'a[.]exampleCase 12', 'c[.]exampleCase 12']);
  await expect(popup.getByText('5 listed indicators on this page')).toBeVisible();
  await expect(popup.getByRole('main')).not.toContainText('Not checked');
});

test('a value that a private list gains takes its place among the first matches', async ({ spoor }) => {
  await spoor.addList('Open.txt', 'a.example\nb.example\nc.example\nd.example');
  const popup = await spoor.open('/popup.html');
  const page = await spoor.visit(['top', 'a', 'a', 'b', 'c', 'd'].map((name) => `<p>${name}.example</p>`).join(''));
  const rows = popup.getByRole('list', { name: 'First matches' }).getByRole('listitem');
  const expectFirst = (...names) => expect(rows).toHaveText(names.map((name) => new RegExp(`^${name}\\[`)));
  await expectFirst('a', 'b', 'c');

  await spoor.addList('Case 12.txt', 'top.example', { isPrivateList: true });
  await page.bringToFront();
  await expectFirst('top', 'a', 'b');

  await page.evaluate(() => document.querySelector('p').remove());
  await expectFirst('a', 'b', 'c');
});

test('all sources are searched at once, and a match names each that lists it', async ({ spoor }) => {
  await spoor.connect(['both.example', 'feed.example']);
  const lists = ['Alpha', 'Beta', 'Gamma', 'Delta'];
  for (const name of lists) await spoor.addList(`${name}.txt`, `both.example\nonly-${name}.example`);
  await spoor.addList('Secret.txt', 'both.example', { isPrivateList: true });
  const everySource = 'Listed in Feed, Alpha, Beta, Gamma, Delta and Secret';

  const panel = await spoor.panel('Feed');
  await expect(panel.getByText('11 listings')).toBeVisible();
  await panel.getByRole('searchbox').fill('only-');
  await expect(panel.getByText('4 listings')).toBeVisible();
  const csv = await exported(panel, 'CSV');
  expect(csv.match(/only-\w+/g)).toEqual(lists.map((name) => `only-${name.toLowerCase()}`));
  expect(csv).not.toContain('both');
  await panel.keyboard.press('Escape');
  await panel.getByRole('searchbox').fill('both');
  await panel.getByLabel('Source').selectOption('Beta');
  await expect(panel.getByText('1 listing,')).toBeVisible();
  await expect(panel.getByText('Listed in Beta · also in Feed, Alpha, Gamma, Delta and Secret')).toBeVisible();

  await expect((await spoor.lookUp('both.example')).getByText(everySource, { exact: true })).toBeVisible();
  const page = await spoor.visit('<span>both.example</span>');
  await expectPainted(page, ['both.example']);
  await page.locator('span').hover();
  await expect.poll((await cardOn(page)).text).toMatch(/Listed in\s+Feed, Alpha, Beta, Gamma and Delta\n/);
  await expect((await spoor.panel('Page', page)).getByText(everySource)).toBeVisible();
});

test('a card and a lookup open one link or all, and never for a withheld value', async ({ spoor, options, stage }) => {
  await spoor.connect(['bad.example', 'ours.example']);
  await spoor.set({ neverSend: ['ours.example'] });
  await spoor.set({ links: [{ name: 'Gone', kind: 'domain', template: 'https://gone.example/{value}' }] });
  await unfold(options, '“Open in” links');
  await button(options, 'Remove Gone for Domains').click();
  for (const name of ['One', 'Two']) {
    await options.getByLabel('Tool', { exact: true }).fill(name);
    await options.getByLabel('Link', { exact: true }).fill(`${stage.url}/tool/${name}/{value}`);
    await button(options, 'Add the link').click();
    await expect(button(options, `Change ${name} for Domains`)).toBeVisible();
  }
  const opened = () =>
    stage
      .seen('/tool/')
      .map(({ url }) => url.slice(6))
      .sort();
  const page = await spoor.visit('<span>bad.example</span><p style="margin-top:400px"><b>ours.example</b>');
  await expectPainted(page, ['bad.example', 'ours.example']);
  const card = await cardOn(page);

  await page.locator('b').hover();
  await expect.poll(card.text).toContain('not opened in other tools');
  const request = { candidate: { text: 'ours.example', spelling: 'plain' } };
  expect(await sendFromPage(page, 'openFromCard', request)).toEqual({});

  async function centreOf(selector) {
    await page.bringToFront();
    await page.locator('span').hover();
    await expect.poll(card.text).toMatch(/Open in\s*One\s*Two\s*Open all/);
    const { x, y, width, height } = await card.boxOf(selector);
    return [x + width / 2, y + height / 2];
  }
  const all = await centreOf('nav button:last-child');
  expect(await card.html()).not.toContain('/tool/');
  expect(await page.evaluate(() => window.find('Open all'))).toBe(false);
  await page.evaluate(([clientX, clientY]) => {
    document
      .elementFromPoint(clientX, clientY)
      .dispatchEvent(new MouseEvent('click', { clientX, clientY, bubbles: true }));
  }, all);
  const second = await centreOf('nav button:nth-of-type(2)');
  await expectToEmpty(card.text, () => page.mouse.click(...second));
  await expect.poll(opened).toEqual(['Two/bad.example']);
  await page.mouse.click(...(await centreOf('nav button:last-child')));
  await expect.poll(opened).toEqual(['One/bad.example', 'Two/bad.example', 'Two/bad.example']);

  await button(await spoor.lookUp('other.example'), 'Open all').click();
  await expect
    .poll(() => opened().filter((path) => path.includes('other')))
    .toEqual(['One/other.example', 'Two/other.example']);
  expect(stage.seen('/tool/').filter(({ headers }) => headers.referer)).toEqual([]);
});
