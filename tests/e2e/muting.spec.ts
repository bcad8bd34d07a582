import { button, expect, expectPainted, region, test } from './support/fixtures';

const mutedIn = (options) => region(options, 'Muted values').getByRole('listitem');

test('muting a URL with no path leaves its address known, and can be undone', async ({ spoor, options }) => {
  await spoor.connect(['203.0.113.24']);
  const page = await spoor.visit('<p>203.0.113.24<p>hxxp://203.0.113[.]24:8080/');
  const panel = await spoor.lookUp('hxxp://203.0.113[.]24:8080/');
  await button(panel, 'Benign').click();
  await expect(panel.locator('.toast')).toContainText(/^Benign: hxxp:.*24:8080\//);
  await page.bringToFront();
  await expectPainted(page, ['203.0.113.24']);
  await button(panel, 'Undo').click();
  await expectPainted(page, ['203.0.113.24', '203.0.113[.]24']);
  await expect(mutedIn(options)).toHaveCount(0);
});

test('an entry of the mute list shows as Benign, and one press lifts it', async ({ spoor, options }) => {
  await spoor.connect(['a.bad.example']);
  await options.getByLabel('Mute list').fill('*.bad[.]example\nnot one!');
  await button(options, 'Mute').click();
  await expect(options.getByRole('alert')).toContainText('"one!" is not an indicator');
  await options.getByLabel('Mute list').fill('*.bad[.]example');
  await button(options, 'Mute').click();
  await expect(mutedIn(options)).toHaveText(['*.bad[.]example']);
  const panel = await spoor.lookUp('a.bad.example');
  await expect(button(panel, 'Benign')).toHaveAttribute('aria-pressed', 'true');
  await expect(panel.getByRole('group', { name: 'Your verdict' })).toContainText('on *.bad[.]example');
  await button(panel, 'Benign').click();
  await expect(panel.getByText('Known', { exact: true })).toBeVisible();
  await expect(mutedIn(options)).toHaveCount(0);
  await button(panel, 'Undo').click();
  await expect(mutedIn(options)).toHaveText(['*.bad[.]example']);
  await button(options, 'Unmute *.bad[.]example').click();
  await expect(panel.getByText('Known', { exact: true })).toBeVisible();
});

test('a pasted mute list does not replace a Malicious verdict', async ({ spoor, options }) => {
  await spoor.connect([]);
  const panel = await spoor.lookUp('bad.example');
  await button(panel, 'Malicious').click();
  await expect(button(panel, 'Malicious')).toHaveAttribute('aria-pressed', 'true');
  await options.getByLabel('Mute list').fill('good.example\nbad.example');
  await button(options, 'Mute').click();
  await expect(options.getByRole('alert')).toContainText('First take back Malicious or Suspicious on bad[.]example');
  await expect(mutedIn(options)).toHaveCount(0);
});
