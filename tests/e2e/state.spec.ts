// What a change sets in motion, and what it leaves alone.
import { CAMPAIGN } from '../../sandbox/campaign';
import {
  asContentScript,
  button,
  expect,
  expectPainted,
  expectToEmpty,
  paintOf,
  region,
  show,
  test,
} from './support/fixtures';

test('a TLP marking rescans no tab, and a verdict does', async ({ spoor }) => {
  await spoor.connect(['bad.example']);
  const panel = await spoor.lookUp(CAMPAIGN.lure);
  await expect(region(panel, 'Phishing')).toBeVisible();
  const page = await spoor.visit('bad.example');
  await expectPainted(page, ['bad.example']);
  await asContentScript(
    page,
    "rescans = 0; chrome.runtime.onMessage.addListener(({ name }) => { if (name === 'rescan') rescans++ })",
  );
  await button(panel, 'Export').click();
  await panel.getByLabel('Marking').selectOption('red');
  await panel.keyboard.press('Escape');
  await show(panel, 'Verdicts');
  await button(panel, 'Add verdicts').click();
  await panel.getByLabel('Values to judge').fill('bad.example');
  await expectToEmpty(paintOf(page), () => button(panel, 'Benign').click());
  expect(await asContentScript(page, 'rescans')).toBe(1);
});

test('typing a note reads one entry, in the lookup and in the history beside it', async ({ spoor }) => {
  await spoor.connect();
  const panel = await spoor.lookUp(CAMPAIGN.lure);
  await expect(region(panel, 'Findings')).toContainText('Honeypots');
  const history = await spoor.panel('Lookup');
  await expect(history.getByText('parcel-tracking')).toBeVisible();
  for (const view of [panel, history]) {
    await view.evaluate(() => {
      const { getAll } = IDBObjectStore.prototype;
      window.readWhole = [];
      IDBObjectStore.prototype.getAll = function (...parts) {
        window.readWhole.push(this.name);
        return getAll.apply(this, parts);
      };
    });
  }
  await panel.getByLabel('Note').pressSequentially('Ticket 4711');
  await expect(history.getByText('Ticket 4711')).toBeVisible();
  for (const view of [panel, history]) expect(await view.evaluate(() => window.readWhole)).toEqual([]);
});

test('the popup loads no exporter, CSV parser or virtual list', async ({ spoor }) => {
  await spoor.connect();
  const SIGNS = ['marking-definition', 'escapeFormulae', 'measureElement'];
  async function signsIn(path, text) {
    const page = await spoor.context.newPage();
    const scripts = [];
    page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()));
    await page.goto(spoor.urlOf(path));
    await expect(page.getByText(text).first()).toBeVisible();
    const code = (await Promise.all(scripts)).join();
    return SIGNS.filter((sign) => code.includes(sign));
  }
  expect(await signsIn(`/sidepanel.html?q=${CAMPAIGN.lure}`, 'Honeypot')).toEqual(SIGNS);
  expect(await signsIn(`/popup.html?q=${CAMPAIGN.lure}`, 'Honeypot')).toEqual([]);
  expect(await signsIn(`/popup.html?q=${'07d14d'.repeat(10)}b1`, 'This is a fingerprint')).toEqual([]);
});
