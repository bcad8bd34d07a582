import { CAMPAIGN } from '../../sandbox/campaign';
import { audit } from './support/audit';
import { button, expect, expectToEmpty, exported, pointAt, region, show, test } from './support/fixtures';
import { ENRICH, hosts, reply, startStage } from './support/stage';

const { lure, portal, unlisted, payload, sha256 } = CAMPAIGN;

const rowsOf = (panel) => panel.getByRole('list', { name: 'Values' }).locator('> li');
const costOf = (panel) => panel.getByRole('group', { name: 'Cost' }).filter({ visible: true });

async function newCase(spoor, name, values) {
  const panel = await spoor.panel('Cases');
  await panel.setViewportSize({ width: 320, height: 720 });
  await button(panel, 'New case').click();
  await panel.getByLabel('Case name').fill(name);
  await panel.keyboard.press('Enter');
  await expect(panel.getByText('No values yet')).toBeVisible();
  await button(panel, 'Add values').click();
  await panel.getByLabel('Values to add').fill(values.join('\n'));
  await button(panel, new RegExp(`^Add ${values.length} value`)).click();
  await expect(rowsOf(panel).first()).toBeVisible();
  return panel;
}

async function run(panel, opener, count) {
  await button(panel, opener).click();
  await button(costOf(panel), new RegExp(` ${count} hosts?$`)).click();
}

test('a case keeps its evidence with no history, no key and no service', async ({ spoor, stage }) => {
  await spoor.connect();
  await spoor.turnOnRdap();
  const lookup = await spoor.lookUp(lure);
  await expect(region(lookup, 'Registration')).toContainText('4 days ago');
  await lookup.getByLabel('Note', { exact: true }).fill('Block it');
  await button(lookup, 'Add to case').click();
  await lookup.getByLabel('New case').fill('Parcel lures');
  await lookup.keyboard.press('Enter');
  await expect(lookup.getByText('Added 1 value to Parcel lures')).toBeVisible();

  const panel = await spoor.lookUp(unlisted);
  await panel.setViewportSize({ width: 320, height: 720 });
  await expect(region(panel, 'Registration')).toContainText('From ');
  await expect(region(panel, 'Addresses')).toBeVisible();
  await button(panel, 'Add to case').click();
  await expect(button(panel, 'Parcel lures')).toBeFocused();
  await panel.keyboard.press('Enter');
  await show(panel, 'Lookup');
  await button(panel, 'Clear notes too').click();
  await expectToEmpty(
    async () => (await spoor.keysIn('replies')).filter(([shelf]) => shelf === stage.url),
    () => button(panel, /^Clear all/).click(),
  );
  await expect(panel.getByRole('list', { name: 'Lookups' })).toHaveText(/Block it/);
  await expect(button(panel, 'Clear notes too')).toBeHidden();
  const other = await startStage();
  await spoor.set({ rdap: false, serviceAddress: other.url });
  stage.close();

  await show(panel, 'Cases');
  await expect(button(panel, /^Parcel lures/)).toContainText('Sample data2 values');
  await audit(panel);
  await button(panel, /^Parcel lures/).click();
  await expect(rowsOf(panel)).toHaveText([
    /parcel-tracking.*Listed earlier: ReedLoader.*Phishing: 3.*Block it/,
    /depot/,
  ]);
  await expect(region(panel, 'Overlaps')).toContainText(/SSH/);
  await audit(panel);
  await button(rowsOf(panel).first(), 'parcel-tracking[.]example').click();
  await expect(panel.getByRole('group', { name: 'In the case' })).toContainText(CAMPAIGN.title);
  await expect(region(panel, 'Malware')).toContainText('ReedLoader');
  await expect(region(panel, 'Registration')).toContainText('4 days ago');
  await audit(panel);
  await expect(region(panel, 'Overlaps')).toContainText('depot-notice');
  await button(panel, 'Raw JSON').click();
  await expect(region(panel, 'Raw JSON')).toContainText('203.0.113.24');
  expect(other.seen('/v1/enrich')).toEqual([]);
  other.close();
});

test('a refresh says its cost, obeys the never-send list, says what changed and keeps the first', async ({
  spoor,
  stage,
}) => {
  await spoor.connect(['a.example']);
  stage.on(ENRICH, reply(200, { ips: ['192.0.2.1'] }));
  const panel = await newCase(spoor, 'Week one', [
    'a.example',
    'b.example',
    'c.example',
    'https://c.example/x',
    sha256,
  ]);
  await run(panel, 'Enrich', 3);
  await expect(panel.getByRole('status')).toHaveText('Enriched 3 of 3 hosts');

  await spoor.set({ neverSend: ['c.example'] });
  await spoor.connect(['a.example', 'b.example']);
  await button(panel, 'Listed since: 1').click();
  await expect(rowsOf(panel)).toHaveText([/^b\[\.\]example.*Listed since/]);
  await button(panel, 'Listed since: 1').click();

  stage.on(`${ENRICH}domain/a.`, reply(200, { ips: ['192.0.2.2'] }));
  await button(panel, 'Refresh all').click();
  await expect(costOf(panel)).toContainText('This costs 2 calls to the service.Left out: 1 never sent.');
  expect(stage.seen(ENRICH)).toHaveLength(3);
  await button(panel, 'Refresh 2 hosts').click();
  await expect(panel.getByRole('status')).toHaveText('Refreshed 2 of 2 hosts: 1 changed · 1 unchanged');
  expect(stage.seen(ENRICH)).toHaveLength(5);
  await button(panel, 'Changed: 1').click();
  await button(rowsOf(panel), 'a[.]example').click();
  await expect(region(panel, 'Addresses')).toContainText('192[.]0[.]2[.]2');
  await button(panel, 'As first kept').click();
  await expect(region(panel, 'Addresses')).toContainText('192[.]0[.]2[.]1');
  await button(panel, 'Refresh').click();
  await expect(button(panel, 'Latest')).toHaveAttribute('aria-pressed', 'true');
  await expect.poll(() => stage.seen(ENRICH).length).toBe(6);
});

test("a case's run survives a stopped worker, and can be cancelled", async ({ spoor, stage }) => {
  await spoor.connect(['a.example']);
  stage.on(ENRICH, reply(200, { ips: ['192.0.2.1'] }));
  const release = stage.hold(`${ENRICH}domain/late`);
  const panel = await newCase(spoor, 'Slow', [...hosts(3), ...hosts(5, 'late')]);
  await run(panel, 'Enrich', 8);
  await expect(panel.getByRole('status')).toHaveText('Enriching 3 of 8 hosts');
  await expect.poll(() => stage.seen(ENRICH).length).toBe(5);
  await spoor.stopWorker();
  await expect.poll(() => stage.seen(ENRICH).length).toBe(7);
  await button(panel, 'Cancel').click();
  await expect(panel.getByRole('status')).toHaveText('Cancelled after 3 of 8 hosts');
  expect(stage.seen(`${ENRICH}domain/late2`)).toEqual([]);
  release();
  stage.on(`${ENRICH}domain/late`, reply(200, { ips: ['192.0.2.1'] }));
  await button(panel, 'Enrich the rest').click();
  await expect(panel.getByRole('status')).toHaveText('Enriched 8 of 8 hosts');
  expect(stage.seen(`${ENRICH}domain/host`)).toHaveLength(3);
});

test('two windows edit one case, and each removal can be undone', async ({ spoor, stage }) => {
  await spoor.connect();
  const panel = await newCase(spoor, 'Draft', [lure, portal, payload]);
  await run(panel, 'Enrich', 3);
  await expect(panel.getByRole('status')).toContainText('Enriched 3 of 3');
  const other = await spoor.panel('Cases');
  await button(other, /^Draft/).click();
  await other.getByLabel('Case note').pressSequentially('Ticket 4711');
  await panel.bringToFront();
  await button(panel, 'Rename the case').click();
  await panel.getByLabel('Case name').fill('Parcel lures');
  await panel.keyboard.press('Enter');
  await expect(other.getByRole('heading', { name: 'Parcel lures' })).toBeVisible();
  await expect(panel.getByLabel('Case note')).toHaveValue('Ticket 4711');

  await panel.getByRole('checkbox', { name: 'parcel-tracking[.]example' }).uncheck();
  await button(panel, 'Remove from the case').click();
  await button(panel, 'Remove 2 values').click();
  await expect(rowsOf(other)).toHaveText([/parcel-tracking/]);
  await button(panel, 'Undo').click();
  await expect(rowsOf(other).filter({ hasText: 'customs-fees' })).toContainText('Phishing: 1');
  expect(await exported(panel, 'CSV')).not.toMatch(/^parcel-tracking/m);
  await panel.keyboard.press('Escape');

  await button(panel, 'Remove the case').click();
  await button(panel, 'Remove it').click();
  await expect(panel.getByText('No cases yet')).toBeVisible();
  await expect(other.getByText('This case has been removed')).toBeVisible();
  for (const store of ['answers', 'replies', 'first-replies'])
    expect((await spoor.keysIn(store)).filter(([shelf]) => shelf !== stage.url)).toEqual([]);
  await button(panel, 'Undo').click();
  await expect(rowsOf(other)).toHaveCount(3);
  await expect(other.getByLabel('Case note')).toHaveValue('Ticket 4711');
});

test('a case keeps the page of a right-click, and gives most of its height to its values', async ({ spoor }) => {
  await spoor.connect();
  const page = await spoor.visit(`<title>Alert 4711</title><p>Blocked ${unlisted} twice`);
  const panel = await spoor.enrichAt(page, await pointAt(page, unlisted));
  await panel.setViewportSize({ width: 320, height: 720 });
  await expect(region(panel, 'Addresses')).toBeVisible();
  expect(await spoor.keysIn('case-values')).toEqual([]);
  await button(panel, 'Add to case').click();
  await button(panel, 'Create').click();
  await button(panel, 'Dismiss').click();
  await show(panel, 'Cases');
  await button(panel, /^Alert 4711/).click();
  await button(panel, 'Add values').click();
  await panel.getByLabel('Values to add').fill(hosts(20).join(' '));
  await button(panel, 'Add 20 values').click();
  await button(panel, 'Dismiss').click();
  expect((await rowsOf(panel).first().boundingBox()).y).toBeLessThan(720 / 3);
  await button(panel, 'Search this case').click();
  await panel.getByLabel('Search values and notes').fill('alert 47');
  await expect(rowsOf(panel)).toHaveText([/depot-notice/]);
  await button(rowsOf(panel), 'depot-notice[.]example').click();
  await panel.getByText('Found in 1 place').click();
  await expect(panel.getByText('Found in Alert 4711')).toBeVisible();
  await expect(panel.getByText(/^hxxp:.*page-0/)).toBeVisible();
});

test('a stored route to the History tab leads to the recent lookups', async ({ spoor }) => {
  await spoor.control.evaluate(async () => {
    const { id } = await chrome.windows.getCurrent();
    await chrome.storage.session.set({ [`panel:${id}`]: { route: { view: 'history' }, stamp: 'old' } });
  });
  await expect((await spoor.open('/sidepanel.html')).getByText('Look something up')).toBeVisible();
});

test('a narrow, keyless case shows a whole address, judges one row, and says why it cannot enrich', async ({
  spoor,
}) => {
  await spoor.addList('earlier.txt', 'other.example');
  const panel = await newCase(spoor, 'Фишинг 4711', ['203.0.113.245', 'z.example']);
  await spoor.addList('later.txt', '203.0.113.245');
  await panel.bringToFront();
  await button(panel, 'Refresh all').click();
  await expect.soft(costOf(panel)).toContainText('Enriching needs a key, or a provider');
  await panel.keyboard.press('Escape');

  await button(panel, 'Case file').click();
  const [download] = await Promise.all([panel.waitForEvent('download'), button(panel, /^Download the case/).click()]);
  expect.soft(download.suggestedFilename()).toMatch(/^spoor-case-фишинг-4711-[\d-]+\.case\.json$/);

  await panel.setViewportSize({ width: 320, height: 320 });
  await button(panel, 'Add values').click();
  const menu = await panel.getByRole('group', { name: 'Paste values' }).boundingBox();
  expect.soft(menu.y + menu.height).toBeLessThanOrEqual(320);
  await panel.keyboard.press('Escape');
  await panel.setViewportSize({ width: 320, height: 720 });

  await button(panel, 'Judge 203[.]0[.]113[.]245').click();
  await button(panel, 'Suspicious').click();
  await expect(rowsOf(panel)).toHaveText([/Listed since.*Listed.*Suspicious.*by you/, /^(?!.*Listed)/]);
  const address = button(rowsOf(panel), '203[.]0[.]113[.]245');
  expect(await address.evaluate((link) => link.scrollWidth - link.clientWidth)).toBe(0);
});

test('a tab that is clicked while the panel starts is not left for the stored route', async ({ spoor }) => {
  const panel = await spoor.context.newPage();
  await panel.addInitScript(() => {
    const held = new Promise((release) => Object.assign(window, { release }));
    const { getCurrent } = chrome.tabs;
    chrome.tabs.getCurrent = (...given) => held.then(() => getCurrent(...given));
  });
  await panel.goto(spoor.urlOf('/sidepanel.html'));
  await show(panel, 'Cases');
  await expect(panel.getByText('No cases yet')).toBeVisible();
  await panel.evaluate(() => window.release());
  await button(panel, 'New case').click();
  await panel.getByLabel('Case name').fill('Early');
  await expect(button(panel, 'Back')).toBeDisabled();
});
