// These put a policy where every browser on the machine reads it, so they run alone.
import { createHash } from 'node:crypto';
import { BUILD } from '../../sandbox/browser';
import { button, expect, expectPainted } from './support/fixtures';
import { test } from './support/policy';
import { ENRICH, FEED } from './support/stage';

/** Chromium names an unpacked extension after its folder. */
const EXTENSION_ID = createHash('sha256')
  .update(BUILD)
  .digest('hex')
  .slice(0, 32)
  .replace(/./g, (digit) => 'abcdefghijklmnop'[Number.parseInt(digit, 16)]);

test("the manual's policy sets and locks the settings", async ({ launch, stage, installPolicy }) => {
  installPolicy('Chromium', {
    EXTENSION_ID,
    'hr.example.com': 'hr.site.test',
    '"defaultSiteMode"': '"analystName": "Desk 4", "trustedSites": ["http://siem.site.test"], "defaultSiteMode"',
  });
  const spoor = await launch({ readsPolicy: true });
  const options = await spoor.open('/options.html');
  await expect(options.getByLabel('Service address')).toHaveValue(stage.url);
  for (const label of [
    'Service address',
    'Feed window',
    'Publication filter',
    'Sync interval',
    'On any site',
    'Never-send list',
    'Your name',
  ]) {
    await expect(options.getByLabel(label)).not.toBeEditable();
  }
  await expect(button(options, 'Add the site')).toBeHidden();
  await expect(button(options, 'Remove hr.site.test')).toBeDisabled();
  await expect(button(options.getByRole('group', { name: 'urlscan.io' }), 'Set up')).toBeDisabled();
  for (const [name, label] of [
    ['VirusTotal', /scans them/],
    ['MISP', 'Address'],
  ]) {
    const group = options.getByRole('group', { name, exact: true });
    await button(group, 'Set up').click();
    await expect(group.getByLabel(label)).toBeDisabled();
  }
  const pushed = options.getByRole('group', { name: 'Team list' });
  await expect(pushed).toContainText(/Set by your administrator.*23 values/);
  await expect(button(pushed, 'Delete')).toBeHidden();
  stage.serveFeed(['bad.example', 'cdn.example.org']);
  await options.getByLabel('API key').fill('sandbox');
  await button(options, 'Save').click();
  await expectPainted(await spoor.visit('bad.example cdn.example.org'), ['bad.example']);
  expect(stage.seen(FEED)[0].url).toContain('days=90');
  await expect((await spoor.lookUp('vpn.example.com')).getByText('never-send list')).toBeVisible();
  const panel = await spoor.panel('Page', await spoor.visit('bad.example', { site: 'hr' }));
  await expect(panel.getByText('Spoor is off for this site')).toBeVisible();
  await button(panel, 'On this site: Off').click();
  await expect(button(panel, 'Highlight')).toBeDisabled();
  await panel.keyboard.press('Escape');
  const lookup = await spoor.lookUp('evil.example');
  await expect(button(lookup, 'Benign')).toBeDisabled();
  await button(lookup, 'Malicious').click();
  await expectPainted(await spoor.visit('evil.example', { site: 'siem' }), ['evil.example']);
  await button(panel, 'On this site: Highlight private too').click();
  await expect(button(panel, 'Highlight')).toBeDisabled();
  await expect(lookup.getByText('Malicious, by Desk 4')).toBeVisible();
  await expect((await spoor.panel('Verdicts')).getByText('decides what is benign: 1 entry')).toBeVisible();
});
test("the manual's Firefox policy sets and locks the settings", async ({ launchFirefox, stage, installPolicy }) => {
  installPolicy('Firefox');
  const { options } = await launchFirefox();
  const address = () =>
    options.evaluate(() =>
      [...document.querySelectorAll('#service input:first-of-type')]
        .flatMap((box) => [box.value, box.disabled])
        .slice(0, 2),
    );
  await expect.poll(address).toEqual([stage.url, true]);
});

test('the last policy holds from the first second of a start, and a newer one takes its place', async ({
  launch,
  stage,
  installPolicy,
  startStalled,
}, info) => {
  const profile = info.outputPath('profile');
  installPolicy('Chromium', { EXTENSION_ID });
  const before = await launch({ profile, readsPolicy: true });
  await expect.poll(() => before.keysIn('sources')).toHaveLength(1);
  await before.connect(['bad.example', 'cdn.example.org', 'cdn.example.net']);
  await before.context.close();

  installPolicy('Chromium', { EXTENSION_ID, '*.example.org': '*.example.net' });
  const started = await startStalled(profile, 'bad.example cdn.example.org cdn.example.net');
  await expectPainted(started.front, ['bad.example', 'cdn.example.net']);
  await expect.poll(await started.openBehind('/sidepanel.html?q=vpn.example.com')).toContain('never-send list');
  await expect.poll(await started.openBehind('/options.html')).toMatch(/Team list.*Set by your administrator/);
  expect([await started.hasPolicyCome(), stage.seen(ENRICH)]).toEqual([false, []]);
  started.finishLoading();
  await expectPainted(started.front, ['bad.example', 'cdn.example.org']);
});
