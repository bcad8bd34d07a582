import { asContentScript, button, expect, expectPainted, test } from './support/fixtures';

test('a scan that keeps failing stops, says so, and leaves its error in diagnostics that name nothing', async ({
  spoor,
  options,
}) => {
  await spoor.connect(['bad.example']);
  await spoor.addList('Operation Heron.txt', 'mine.example');
  const page = await spoor.visit('bad.example', { site: 'console' });
  await expectPainted(page, ['bad.example']);
  await asContentScript(
    page,
    "tries = 0; StaticRange = function () { tries++; throw new TypeError('No range for bad.example at ' + location.href + ' with sandbox') }; 0",
  );
  await page.evaluate(() => document.body.append(' mine.example'));
  await expect((await spoor.panel('Page', page)).getByText('could not finish reading')).toBeVisible();
  await expect.poll(() => asContentScript(page, 'tries'), { timeout: 30_000 }).toBe(4);

  await options.evaluate(() => {
    navigator.clipboard.writeText = async (text) => Object.assign(window, { copied: text });
  });
  await button(options, 'Copy diagnostics').click();
  await expect(options.getByText('Copied')).toBeVisible();
  const copied = await options.evaluate(() => window.copied);
  expect(copied).toMatch(/^Spoor \d.*Formats: database \d.*Feed: 1 row.*Last sync: succeeded.*List 1: 1 row/s);
  expect(copied).toMatch(
    /in a page: TypeError: No range for … at … with …\n +at \/content-scripts\/content\.js:\d+:\d+/,
  );
  expect(copied).not.toMatch(/example|site\.test|sandbox|Heron|127\.0/);
});
