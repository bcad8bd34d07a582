import { CAMPAIGN } from '../../sandbox/campaign';
import { button, expect, exported, region, show, test } from './support/fixtures';
import { ENRICH, hosts, reply } from './support/stage';

const resultsIn = (panel) => panel.getByRole('list', { name: 'Results' }).locator('> li');

test('the rows fit a narrow panel, and say what the export says', async ({ spoor, stage }) => {
  await spoor.connect();
  const long = `${'a'.repeat(60)}.${'b'.repeat(60)}.example`;
  stage.on(`${ENRICH}domain/broken`, reply(500));
  const panel = await spoor.lookUp([CAMPAIGN.payload, CAMPAIGN.lure, long, 'broken.example'].join(' '));
  await panel.setViewportSize({ width: 320, height: 720 });
  await expect(panel.getByRole('list', { name: 'Checklist' })).toContainText(/label\.zipKnownURL/);
  await button(panel, 'Enrich 4').click();
  await expect(resultsIn(panel)).toHaveText([
    /^files.*Related.*label\.zipKnown/,
    /^parcel-tracking.*Known.*Phishing: 3/,
    /^aaa.*Unlisted/,
    /^broken.*Lookup failed.*500/,
  ]);
  const overflows = (selector) => panel.locator(selector).evaluate((box) => box.scrollWidth > box.clientWidth);
  expect([await overflows('html'), await overflows('.results .virtual')]).toEqual([false, false]);
  expect((await resultsIn(panel).nth(2).boundingBox()).height).toBeLessThan(60);
  await panel.getByRole('checkbox', { name: /^files/ }).check();
  const csv = await exported(panel, 'CSV');
  for (const row of [/^files\.example\.org,domain,related/m, /label\.zip,url,known/, /^broken.*Lookup failed/m])
    expect(csv).toMatch(row);
});

test('ticks survive a change of tab, and a run says when its results are gone', async ({ spoor, stage }) => {
  await spoor.connect();
  const panel = await spoor.lookUp([CAMPAIGN.lure, CAMPAIGN.lureAddress, 'spared.example'].join(' '));
  await panel.getByRole('checkbox', { name: 'spared' }).uncheck();
  await show(panel, 'Feed');
  await show(panel, 'Bulk');
  await button(panel, 'Enrich 2').click();
  await expect(region(panel, 'Overlaps')).toContainText('a name and its own address');

  const history = await spoor.panel('Lookup');
  await button(history, 'Clear history').click();
  await button(history, 'Clear 2 lookups').click();
  await panel.bringToFront();
  await expect(region(panel, 'Overlaps')).toContainText('no longer stored');
  await button(panel, 'Enrich the rest').click();
  await expect(region(panel, 'Overlaps')).toContainText('a name and its own address');
  expect(stage.seen(ENRICH)).toHaveLength(4);

  await button(panel, 'Forget this run').click();
  await button(panel, 'Forget its list of hosts').click();
  await expect(panel.getByText('Check many at once')).toBeVisible();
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
  const panel = await after.panel('Bulk');
  await expect(panel.getByText('Stopped after 3 of 5 hosts')).toBeVisible();
  await expect(panel.getByRole('alert')).toContainText('restarted during this run');
  await expect(resultsIn(panel).first()).toContainText('Addresses: 1');
  expect(stage.seen(ENRICH)).toHaveLength(5);
  await button(panel, 'Enrich the rest').click();
  await expect(panel.getByText('Enriched 5 of 5 hosts')).toBeVisible();
  expect(stage.seen(ENRICH)).toHaveLength(7);
});
