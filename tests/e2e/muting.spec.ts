import { button, expect, expectPainted, test } from './support/fixtures';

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
  await expect(options.getByLabel('Mute list')).toHaveValue('');
});

test('an entry of the mute list shows as Benign, and one press lifts it', async ({ spoor, options }) => {
  await spoor.connect(['a.bad.example']);
  await spoor.set({ allowlist: ['*.bad.example'] });
  const panel = await spoor.lookUp('a.bad.example');
  await expect(button(panel, 'Benign')).toHaveAttribute('aria-pressed', 'true');
  await expect(panel.getByRole('group', { name: 'Your verdict' })).toContainText('your mute list has *.bad[.]example');
  await button(panel, 'Benign').click();
  await expect(panel.getByText('Known', { exact: true })).toBeVisible();
  await expect(options.getByLabel('Mute list')).toHaveValue('');
  await button(panel, 'Undo').click();
  await expect(options.getByLabel('Mute list')).toHaveValue('*.bad.example');
});

test('a full mute list is said to be full', async ({ spoor, options }) => {
  await spoor.connect(['bad.example']);
  const entries = Array.from({ length: 10_000 }, (_, at) => `h${at}.example`).join('\n');
  // Typing this much into the box takes the browser very long.
  await options
    .getByLabel('Mute list')
    .evaluate((box, value) => Object.assign(box, { value }).dispatchEvent(new Event('input')), entries);
  await expect(options.getByText('Stored', { exact: true })).toBeVisible();
  const panel = await spoor.lookUp('bad.example');
  await button(panel, 'Benign').click();
  await expect(panel.getByRole('alert')).toContainText('Nothing was changed. A list holds at most 10,000');
  await button(panel, 'Dismiss').click();
  await expect(panel.getByRole('alert')).toBeHidden();
});
