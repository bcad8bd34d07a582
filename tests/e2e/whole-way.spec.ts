import { CAMPAIGN } from '../../sandbox/campaign';
import {
  button,
  chooseLevel,
  downloaded,
  expect,
  expectPainted,
  PRIVATE_TOO,
  region,
  show,
  test,
} from './support/fixtures';
import { clickNode, drawnIn, expectDrawn } from './support/graph';

const { lure, unlisted } = CAMPAIGN;

test("from a report to a verdict, a console, a query and a colleague's Spoor", async ({ spoor, stage }) => {
  await spoor.connect();
  const report = await spoor.open(`${stage.url}/report`);
  const panel = await spoor.panel('Page', report);
  let graphAddress;

  await test.step("add the report's values to a case, and enrich them", async () => {
    await expect(panel.getByRole('list', { name: 'Indicators on this page' })).toContainText('depot-notice');
    await button(panel, 'Add to case').click();
    await panel.getByLabel('New case').fill('Parcel lures');
    await button(panel, 'Create').click();
    await expect(panel.getByText(/^Added \d+ values to Parcel lures/)).toBeVisible();
    await show(panel, 'Cases');
    await button(panel, /^Parcel lures/).click();
    await button(panel, 'Enrich').click();
    await button(panel, /^Enrich \d+ hosts$/).click();
    await expect(panel.getByText(/^Enriched \d/)).toBeVisible({ timeout: 60_000 });
  });

  await test.step('find the unlisted domain in the graph, and mark it malicious', async () => {
    const [graph] = await Promise.all([spoor.context.waitForEvent('page'), button(panel, 'Graph').click()]);
    await expectDrawn(graph);
    graphAddress = graph.url();
    const sshKey = (await drawnIn(graph)).nodes[lure].joined.find((id) => id.startsWith('ssh'));
    await clickNode(graph, sshKey);
    const stranger = region(graph, 'Shared by')
      .getByRole('listitem')
      .filter({ hasText: /^depot/ });
    await stranger.getByRole('button').click();
    await button(graph.getByRole('group', { name: 'Your verdict' }), 'Malicious').click();
    await graph.getByLabel('Note', { exact: true }).fill('Same SSH key as the lure');
    await expect(panel.getByRole('list', { name: 'Values' })).toContainText('Same SSH key as the lure');
  });

  await test.step('see it highlighted on a console, once that is trusted', async () => {
    const siem = await spoor.visit(`<table><tr><td>${lure}<tr><td>${unlisted}</table>`);
    await expect.poll(() => spoor.badge(siem)).toBe('2');
    await expectPainted(siem, [lure]);
    await chooseLevel(await spoor.panel('Page', siem), PRIVATE_TOO);
    await expectPainted(siem, [lure, unlisted]);
  });

  await test.step('copy a query', async () => {
    await panel.bringToFront();
    await panel.evaluate(() => {
      navigator.clipboard.writeText = async (text) => Object.assign(window, { copied: text });
    });
    await button(panel, 'Export').click();
    await button(panel, 'Copy KQL for Defender').click();
    await expect.poll(() => panel.evaluate(() => window.copied)).toContain(`"${unlisted}"`);
    await panel.keyboard.press('Escape');
  });

  await test.step('open the case file in an empty profile, with no key and no service', async () => {
    const size = await panel.getByRole('list', { name: 'Values' }).locator('> li').first().getAttribute('aria-setsize');
    await button(panel, 'Case file').click();
    const buffer = Buffer.from(await downloaded(panel, button(panel, 'Download the case file')));
    stage.close();

    await spoor.startAfresh();
    const theirs = await spoor.panel('Cases');
    await theirs.getByLabel('Open a case file').setInputFiles({ name: 'case.json', mimeType: 'text/plain', buffer });
    await expect(region(theirs, 'Preview')).toContainText(`${size} values`);
    await button(theirs, 'Import').click();
    const row = theirs.getByRole('list', { name: 'Values' }).locator('> li', { hasText: 'depot-notice' });
    await expect(row).toHaveText([/depot-notice.*Malicious.*Same SSH key as the lure/]);
    await button(row, 'depot-notice[.]example').click();
    await expect(theirs.getByRole('group', { name: 'In the case' })).toContainText(CAMPAIGN.title);
    await expect(region(theirs, 'Overlaps')).toContainText(/parcel-tracking\[\.\]example.*?Listed earlier/);
    await expect(theirs.getByRole('list', { name: 'Grave findings' }).getByRole('listitem').first()).toHaveText(
      /^Shares a certificate and an SSH key with \d hosts that were listed earlier/,
    );
    const graph = await spoor.open(graphAddress);
    await expectDrawn(graph);
    expect((await drawnIn(graph)).nodes[lure].label).toBe('parcel-tracking[.]example\nListed earlier');
  });
});
