import { CAMPAIGN } from '../../sandbox/campaign';
import { button, expect, region, show, test } from './support/fixtures';
import { ENRICH, reply, STATS } from './support/stage';

const { lure } = CAMPAIGN;

test("the popup shows the data with the panel's counts, and statistics are fetched once", async ({ spoor, stage }) => {
  await spoor.connect();
  const popup = await spoor.open(`/popup.html?q=${lure}`);
  const panel = await spoor.lookUp(lure);
  const data = {
    Certificates: /parcel-tracking\[\.\]example.*Issued by/,
    JARM: /07d14d.*Cobalt Strike/,
    Phishing: /Reschedule your delivery/,
    Honeypot: /scan/i,
  };
  for (const [name, text] of Object.entries(data)) {
    const digest = region(popup, 'Summary').getByRole('listitem', { name });
    await expect(digest).toContainText(text);
    await expect(digest.locator('b')).toHaveText(await region(panel, name).locator('h2 + div').innerText());
  }
  stage.on(ENRICH, reply(200, { jarm: [443, 8443, 9443].map((ScanPort) => ({ JARM: 'a'.repeat(62), ScanPort })) }));
  await popup.goto(spoor.urlOf('/popup.html?q=three-ports.example'));
  await expect(popup.getByRole('listitem', { name: 'JARM' }).locator('b')).toHaveText('3');
  await expect(popup.getByText(/^\d+ hosts$/)).toBeVisible();
  await show(panel, 'Directories');
  await expect(button(panel, 'Refresh the statistics')).toBeEnabled();
  expect(stage.seen(`${STATS}?days=30`)).toHaveLength(1);
  await button(panel, 'Refresh the statistics').click();
  await expect.poll(() => stage.seen(`${STATS}?days=30`)).toHaveLength(2);
});

test('changes are announced beside Refresh, and outlast a second one', async ({ spoor, stage }) => {
  await spoor.connect();
  const serve = (Status) => stage.on(ENRICH, reply(200, { phishing: [{ URL: 'https://a.example/', Status }] }));
  serve(200);
  const panel = await spoor.lookUp('a.example');
  const announced = panel.locator('p', { has: button(panel, 'Refresh') }).locator('[aria-live]');
  await button(panel, 'Refresh').click();
  await expect(announced).toContainText('No change');
  serve(404);
  await button(panel, 'Refresh').click();
  await expect(announced).toContainText('1 change');
  await expect(region(panel, 'Changed since the last lookup')).toContainText('Status: 200 → 404');
  await button(panel, 'Refresh').click();
  await expect(announced).toContainText(/Nothing new.*1 earlier change/);
  await expect(region(panel, 'Changed since an earlier lookup')).toContainText('Status: 200 → 404');
});

test('coming back joins the call, and Cancel aborts it once no other view waits', async ({ spoor, stage }) => {
  await spoor.connect();
  const held = [];
  stage.on(ENRICH, (_request, response) => held.push(response));
  const [panel, other] = [await spoor.lookUp(lure), await spoor.lookUp(lure)];
  await expect.poll(() => held.length).toBe(1);
  await show(panel, 'Cases');
  await expect(panel.getByText('No cases yet')).toBeVisible();
  await button(panel, 'Back').click();
  // A view waits from when it holds its lock, which is a moment after it is drawn.
  const waiting = async () =>
    (await navigator.locks.query()).held.filter(({ name }) => name.startsWith('lookup:')).length;
  await expect.poll(() => panel.evaluate(waiting)).toBe(2);
  await button(other, 'Cancel').click();
  await expect(other.getByText('You cancelled')).toBeVisible();
  await expect(panel.getByText('Asking the service')).toBeVisible();
  expect(held.map(({ destroyed }) => destroyed)).toEqual([false]);
  await button(panel, 'Cancel').click();
  await expect.poll(() => held[0].destroyed).toBe(true);
  stage.off(ENRICH);
  await button(panel, 'Ask the service').click();
  await expect(region(panel, 'Phishing')).toBeVisible();
  expect(stage.seen(ENRICH)).toHaveLength(2);
});

test('Back restores the filters, what was opened and the place in the page and in a list', async ({ spoor, stage }) => {
  await spoor.connect();
  const protocol = Array.from({ length: 300 }, (_, at) => ({ IP: '192.0.2.5', Port: 8000 + at, Fingerprint: ['tls'] }));
  stage.on(`${ENRICH}domain`, reply(200, { protocol }));
  const panel = await spoor.lookUp('a.example');
  await panel.setViewportSize({ width: 320, height: 600 });
  await panel.getByLabel('Filter the evidence').fill('192[.]0[.]2[.]5:81');
  await button(panel, 'Filters').click();
  await panel.getByLabel('From', { exact: true }).fill('2026-02-02');
  await panel.getByLabel('To', { exact: true }).fill('2026-02-01');
  await expect(panel.getByRole('alert')).toContainText('The start date is after the end date');
  await button(panel, 'Show all 100').click();
  await button(panel, /^All fields of .*:8101/).click();
  await panel.locator('.virtual').evaluate((list) => list.scrollTo(0, 2000));
  const row = panel.locator('.virtual [aria-posinset="46"]');
  const pivot = button(row, /^192/);
  await pivot.hover();
  const place = await row.boundingBox();
  await pivot.click();
  await expect(panel.getByRole('heading', { name: '192[.]0[.]2[.]5' })).toBeInViewport();
  await button(panel, 'Back').click();
  await expect(panel.getByLabel('To', { exact: true })).toHaveValue('2026-02-01');
  await expect(region(panel, 'Protocols')).toContainText('100 of 300');
  await expect.poll(async () => Math.abs((await row.boundingBox()).y - place.y)).toBeLessThan(2);
  await panel.locator('.virtual').evaluate((list) => list.scrollTo(0, 0));
  await expect(button(panel, /^All fields of .*:8101/)).toHaveAttribute('aria-expanded', 'true');
});

test('grave findings stand apart from hints, and any section is a jump away at 320 px', async ({ spoor }) => {
  await spoor.connect();
  const panel = await spoor.lookUp(lure);
  await panel.setViewportSize({ width: 320, height: 600 });
  const findings = (name) => panel.getByRole('list', { name }).getByRole('listitem');
  await expect(findings('Grave findings')).toHaveText([
    /^A certificate also names/,
    /^Listed/,
    /^Malware/,
    /^2 phishing/,
  ]);
  await expect(findings('Hints')).toHaveText([/open directory/, /self-signed/]);
  for (const name of ['Phishing', 'Certificates']) {
    await button(panel, 'Jump to a section').press('Enter');
    await button(panel.getByRole('navigation', { name: 'Sections' }), new RegExp(`^${name}`)).press('Enter');
    await expect(region(panel, name)).toBeFocused();
    await expect(region(panel, name).getByRole('heading')).toBeInViewport();
  }
  expect(await panel.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);
});

test('an empty reply is "no data", and a section that could not be read is not "None seen"', async ({
  spoor,
  stage,
}) => {
  await spoor.connect(['bad.example']);
  stage.on(ENRICH, reply(200, {}));
  const empty = await spoor.lookUp('empty.example');
  await expect(empty.getByText('no data on this name')).toBeVisible();
  await expect(button(empty, 'Export')).toBeEnabled();
  await expect(empty.getByText('Nothing stands out')).toBeHidden();

  stage.on(ENRICH, reply(200, { phishing: 'lots' }));
  const panel = await spoor.lookUp('odd.example');
  await expect(panel.getByText(/^Could not be read.*: Phishing$/)).toBeVisible();
  await expect(panel.getByText(/^None seen/)).toHaveText(/SSH(?!.*Phishing)/);
  await expect(panel.getByText('no data on this name')).toBeHidden();
  await button(panel, 'Refresh').click();
  await expect(button(panel, 'No change, 1 section not compared')).toBeVisible();
  const popup = await spoor.open('/popup.html?q=odd.example');
  await expect(popup.getByRole('listitem', { name: 'Phishing' })).toContainText('Could not be read');
});
