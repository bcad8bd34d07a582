import { CAMPAIGN } from '../../sandbox/campaign';
import { button, expect, exported, lastRun, region, show, test } from './support/fixtures';
import { ENRICH, hosts, reply } from './support/stage';

const resultsIn = (panel) => panel.getByRole('list', { name: 'Results' }).locator('> li');

test('the rows fit a narrow panel, say what the export says, and can be kept as a case', async ({ spoor, stage }) => {
  await spoor.connect();
  const long = `${'a'.repeat(60)}.${'b'.repeat(60)}.example`;
  stage.on(`${ENRICH}domain/broken`, reply(500));
  const panel = await spoor.lookUp(
    [CAMPAIGN.payload, CAMPAIGN.lure, CAMPAIGN.sha256, long, 'broken.example'].join(' '),
  );
  await panel.setViewportSize({ width: 320, height: 720 });
  await expect(panel.getByRole('list', { name: 'Checklist' })).toContainText(/label\.zipListed/);
  await button(panel, 'Enrich 4').click();
  const rows = {
    url: /label\.zipListed.*No data/,
    lure: /^parcel-tracking.*Listed.*Phishing: 3/,
    hash: new RegExp(`^${CAMPAIGN.sha256}Listed.*SHA-256`),
    long: /^aaa(?!.*Listed)/,
    broken: /^broken.*Lookup failed.*500/,
  };
  await expect(resultsIn(panel)).toHaveText(Object.values(rows));
  await expect(panel.getByRole('status')).toHaveText('Enriched 3 of 4 hosts: 1 failed');
  expect((await panel.getByTitle(/Phishing: 3/).boundingBox()).width).toBeGreaterThan(150);
  const overflows = (selector) => panel.locator(selector).evaluate((box) => box.scrollWidth > box.clientWidth);
  expect([await overflows('html'), await overflows('.virtual:has([aria-label=Results])')]).toEqual([false, false]);
  expect((await resultsIn(panel).nth(3).boundingBox()).height).toBeLessThan(100);
  async function expectExported() {
    const csv = await exported(panel, 'CSV');
    for (const row of [/label\.zip,url,known/, `${CAMPAIGN.sha256},sha256,known`, /^broken.*Lookup failed.*500/m])
      expect(csv).toMatch(row);
    expect(await exported(panel, 'Markdown')).toContain('1 failed');
    await panel.keyboard.press('Escape');
  }
  await expectExported();

  await button(panel, 'Keep as a case').click();
  await panel.getByLabel('Case name').fill('Parcel lures');
  await panel.keyboard.press('Enter');
  const kept = panel.getByRole('list', { name: 'Values' }).locator('> li');
  await expect(kept).toHaveText(Object.values(rows));
  await expect(panel.getByRole('status')).toHaveText('Enriched 3 of 4 hosts: 1 failed');
  await expectExported();
  stage.off(`${ENRICH}domain/broken`);
  await button(panel, 'Enrich the rest').click();
  await expect(panel.getByRole('status')).toHaveText('Enriched 4 of 4 hosts');
  expect(stage.seen(ENRICH).filter(({ url }) => !url.includes('broken'))).toHaveLength(3);
  await show(panel, 'Lookup');
  await expect(panel.getByRole('heading', { name: 'Recent' })).toBeVisible();
  await expect(button(panel, /^Last run/)).toBeHidden();
});

test('ticks survive a change of tab, and a run says when its results are gone', async ({ spoor, stage }) => {
  await spoor.connect();
  const panel = await spoor.lookUp([CAMPAIGN.lure, CAMPAIGN.lureAddress, 'spared.example'].join(' '));
  await panel.getByRole('checkbox', { name: 'spared' }).uncheck();
  await show(panel, 'Feed');
  await show(panel, 'Lookup');
  await button(panel, 'Enrich 2').click();
  await expect(region(panel, 'Overlaps')).toContainText('a name and its own address');

  const history = await spoor.panel('Lookup');
  await button(history, 'Clear history').click();
  await button(history, 'Clear 3 lookups').click();
  await panel.bringToFront();
  await expect(resultsIn(panel)).toHaveText([/no longer stored/, /no longer stored/]);
  await button(panel, 'Enrich the rest').click();
  await expect(region(panel, 'Overlaps')).toContainText('a name and its own address');
  expect(stage.seen(ENRICH)).toHaveLength(4);

  await button(panel, 'Forget this run').click();
  await button(panel, 'Forget its list of values').click();
  await expect(panel.getByRole('heading', { name: 'Recent' })).toBeVisible();
});

test('a run survives a restart of the browser, and waits to be told to go on', async ({ launch, stage }, info) => {
  const profile = info.outputPath('profile');
  const before = await launch({ profile });
  await before.connect(['a.example']);
  stage.on(ENRICH, reply(200, { ips: ['192.0.2.1'] }));
  const release = stage.hold(`${ENRICH}domain/held`);
  const first = await before.lookUp([...hosts(3), ...hosts(2, 'held')].join(' '));
  await button(first, 'Enrich 5').click();
  await expect(first.getByText('Enriching 3 of 5 hosts')).toBeVisible();
  await expect.poll(() => stage.seen(ENRICH).length).toBe(5);
  await before.context.close();
  release();

  const after = await launch({ profile });
  const panel = await lastRun(after);
  await expect(panel.getByText('Stopped after 3 of 5 hosts')).toBeVisible();
  await expect(panel.getByRole('alert')).toContainText('restarted during this run');
  await expect(resultsIn(panel).first()).toContainText('Addresses: 1');
  expect(stage.seen(ENRICH)).toHaveLength(5);
  await button(panel, 'Enrich the rest').click();
  await expect(panel.getByText('Enriched 5 of 5 hosts')).toBeVisible();
  expect(stage.seen(ENRICH)).toHaveLength(7);
});
