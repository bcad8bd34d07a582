import Papa from 'papaparse';
import { subscribe } from '../../sandbox/browser';
import { button, expect, exported, region, test } from './support/fixtures';

test('a missing key is a calm line, and never a failure', async ({ spoor }) => {
  const lookup = await spoor.lookUp('one.example');
  for (const view of [lookup, await spoor.open('/popup.html')]) {
    const line = view.getByText(/No API key is saved\. A key would add/);
    await expect(button(line, 'Add a key')).toBeVisible();
    await expect(view.getByRole('alert')).toHaveCount(0);
    await expect(button(view, '30 days')).toHaveCount(0);
  }
  const [row] = Papa.parse(await exported(lookup, 'CSV'), { header: true }).data;
  expect(row).toMatchObject({ lookup: 'not-asked', failure: '' });
});

test('a bulk run is not offered when there is nobody to ask', async ({ spoor, options }) => {
  const panel = await spoor.lookUp('one.example two.example');
  await expect(panel.getByText('Enriching needs a key, or a provider')).toBeVisible();
  await expect(button(panel, 'Enrich 0')).toBeDisabled();
  await options.getByLabel('Look up registration data (RDAP)').check();
  await expect(button(panel, 'Enrich 2')).toBeEnabled();
});

test('an export says what an unlisted value was checked against', async ({ spoor }) => {
  await spoor.addList('Own.txt', 'bad.example');
  const { coverage } = JSON.parse(await exported(await spoor.lookUp('one.example'), 'JSON'));
  expect(coverage).toBe('Unlisted means: Not on any of the lists in use. There is no feed.');
});

test('someone who has only lists is not reminded of the feed', async ({ spoor }) => {
  await spoor.addList('Own.txt', 'bad.example');
  const [popup, panel] = [await spoor.open('/popup.html'), await spoor.panel('Feed')];
  await expect(panel.getByText('1 listing,')).toBeVisible();
  await expect(region(popup, 'Open directories')).toBeVisible();
  for (const view of [popup, panel]) await expect(view.getByText('No feed is synced')).toHaveCount(0);
});

test('a harmless list is nothing to check against or to search, but can be sample data', async ({
  spoor,
  options,
  stage,
}) => {
  const row = await subscribe(options, `${stage.url}/lists/warning.json`, 'Shared');
  await expect(region(options, 'Add public lists').getByRole('img', { name: 'Step 1' })).toBeVisible();
  const panel = await spoor.panel('Feed');
  await expect(panel.getByText('Sample data')).toBeVisible();
  await expect(panel.getByText('Nothing to search yet')).toBeVisible();
  await row.getByRole('checkbox').first().click();
  await expect(panel.getByText('Sample data')).toBeHidden();
  await expect(panel.getByLabel('Source')).toHaveCount(0);
});
