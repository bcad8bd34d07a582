import { CAMPAIGN } from '../../sandbox/campaign';
import { workbookOf, zipOf } from '../unit/support/lists';
import {
  button,
  cardOn,
  downloaded,
  expect,
  expectPainted,
  expectToEmpty,
  exported,
  paintOf,
  region,
  test,
} from './support/fixtures';
import { chooseFile, importList } from './support/options';
import { feedFile, hosts } from './support/stage';

test('with no key, a list is matched, named on the card, switched off, exported and deleted', async ({
  spoor,
  options,
}) => {
  const page = await spoor.visit('<span>bücher.example</span> 192.0.2.7 blog.example');
  const file =
    '\ufeffCase 12\r\n\r\nIndicator\tNote\tReference\r\nBÜCHER[.]example\tfrom the café\thttps://blog.example/a\r\n192.0.2.7\t\t\r\nn/a\t\t\r\n';
  await chooseFile(options, 'Import a list', 'Case 12.tsv', Buffer.from(file, 'utf16le'));
  await expect(region(options, 'Preview')).toContainText(/TSV: 2 values to import.*1 skipped: not an indicator/);
  await button(options, 'Import').click();
  await expectPainted(page, ['bücher.example', '192.0.2.7']);
  await page.locator('span').hover();
  await expect.poll((await cardOn(page)).text).toMatch(/Listed in\s+Case 12\s+Note\s+from the café/);

  const list = options.getByRole('group', { name: 'Case 12' });
  expect(await downloaded(options, button(list, 'Export'))).toContain(
    'xn--bcher-kva.example,domain,,,from the café,https://blog.example/a',
  );
  await expectToEmpty(paintOf(page), () => list.getByLabel('On').click());
  await button(list, 'Delete').click();
  await expectToEmpty(
    () => spoor.keysIn('blocks'),
    () => button(options, 'Dismiss').click(),
  );
});

test('a private list is counted and listed, but never painted', async ({ spoor, options }) => {
  await spoor.addList('feed.json.gz', feedFile(['open.example']));
  await importList(options, 'secret.txt', 'secret.example\nhttps://open.example/secret', { isPrivateList: true });
  const page = await spoor.visit('secret.example https://open.example/secret');
  await expect.poll(() => spoor.badge(page)).toBe('2');
  const panel = await spoor.panel('Page', page);
  await expect(button(panel, 'secret[.]example')).toBeVisible();
  await expectPainted(page, ['open.example']);
  await expect.poll(() => page.evaluate(() => [...CSS.highlights.keys()])).toEqual(['spoor-known', 'spoor-faint']);
});

test('an ambiguous file asks, a bad one is refused, and pasted text is a list too', async ({ spoor, options }) => {
  await chooseFile(options, 'Import a list', 'flows.csv', 'src,dst\n192.0.2.1,198.51.100.1\n192.0.2.2,198.51.100.2');
  await expect(options.getByText('Which of these hold the indicators?')).toBeVisible();
  await expect(button(options, 'Import')).toBeDisabled();
  await options.getByLabel('Column "dst"').check();
  await button(options, 'Import').click();
  await chooseFile(options, 'Import a list', 'cut.json.gz', feedFile(['cut.example']).subarray(0, -4));
  await expect(options.getByRole('alert')).toContainText('corrupt or truncated');
  await options.getByLabel('Or paste text').fill('It called pasted[.]example twice.');
  await button(options, 'Preview the text').click();
  await button(options, 'Import').click();
  await expectPainted(await spoor.visit('192.0.2.1 198.51.100.1 cut.example pasted.example'), [
    '198.51.100.1',
    'pasted.example',
  ]);
});

test('a workbook in a zip is previewed with its reasons, and only what is ticked is matched', async ({
  spoor,
  options,
}) => {
  const workbook = workbookOf({
    Servers: [
      ['IOC', 'Reference'],
      ['bad.example', 'https://blog.example/a'],
      ['198.51.100.0/24', 'https://blog.example/a'],
    ],
    Allowlist: [['fine.example']],
  });
  await chooseFile(options, 'Import a list', 'march.zip', zipOf({ 'march.xlsx': workbook }));
  await expect(region(options, 'Preview')).toContainText(
    /Excel workbook: 2 values to import.*Reference" 2These look like references.*allowed or benign/,
  );
  await button(options, 'Import').click();
  const list = options.getByRole('group', { name: 'march' });
  expect(await downloaded(options, button(list, 'Export'))).toContain('\n198.51.100.0/24,');
  const page = await spoor.visit('bad.example 198.51.100.7 https://blog.example/a fine.example');
  await expectPainted(page, ['bad.example', '198.51.100.7']);
});

test('a file that is not UTF-8 says how to save it', async ({ options }) => {
  await chooseFile(options, 'Import a list', 'old.csv', Buffer.from('ioc;note\nbad.example;café', 'latin1'));
  await expect(region(options, 'Preview')).toContainText(/characters were lost.*save it again as UTF-8/);
});

test('a long list shows its progress, and Cancel stores nothing of it', async ({ spoor, options }) => {
  const file = hosts(400_000).join('\n');
  await chooseFile(options, 'Import a list', 'long.txt', file);
  await expect(options.getByText(/^Reading… [\d,]+ rows/)).toBeVisible();
  await button(options, 'Cancel').click();
  await expect(options.getByRole('progressbar')).toBeHidden();
  await expect(region(options, 'Preview')).toBeHidden();

  await chooseFile(options, 'Import a list', 'long.txt', file);
  await button(options, 'Import').click({ timeout: 60_000 });
  await expectToEmpty(
    () => spoor.keysIn('blocks'),
    () => button(options, 'Cancel').click(),
  );
  expect(await spoor.keysIn('sources')).toEqual([]);
});

test('of an exported lookup, only the known values are ticked on import', async ({ spoor, options }) => {
  await spoor.connect(['203.0.113.24']);
  const panel = await spoor.lookUp(CAMPAIGN.lure);
  await expect(region(panel, 'Findings')).toContainText('is listed in the feed');
  await button(panel, 'Export').click();
  await panel.getByLabel('Marking').selectOption('red');
  for (const format of ['STIX 2.1', 'MISP event']) {
    const file = await exported(panel, format);
    expect(file).toMatch(/tlp:red/i);
    await chooseFile(options, 'Import a list', 'lookup.json', file);
    await expect(region(options, 'Preview').getByRole('heading')).toHaveText(
      new RegExp(`^${format.slice(0, 4)}.*: 1 value to import`),
    );
  }
  const json = await exported(panel, 'JSON');
  expect(JSON.parse(json).raw.certificates[0]).toHaveProperty('HashHexedSha256');
  await chooseFile(options, 'Import a list', 'lookup.json', json);
  await expect(region(options, 'Preview').getByLabel('Listed 1')).toBeChecked();
});

test('a backup carries settings, lists and notes to another browser, without the key', async ({ spoor, options }) => {
  await spoor.connect();
  await spoor.judge('*.fine.example', 'benign');
  await spoor.addList('mine.txt', 'mine.example seen twice', { isPrivateList: true });
  await (await spoor.lookUp(CAMPAIGN.lure)).getByLabel('Note').fill('Ticket 4711');
  const backup = await downloaded(options, button(options, 'Download a backup'));
  expect(backup).not.toContain('sandbox');

  await spoor.startAfresh();
  const other = await spoor.open('/options.html');
  await chooseFile(other, 'Restore a backup', 'cut.json', backup.slice(0, -5));
  await expect(other.getByRole('alert')).toContainText('not a whole Spoor backup');
  await chooseFile(other, 'Restore a backup', 'backup.json', backup);
  await expect(other.getByText('Restored the settings, 1 list, 1 note and 1 verdict.')).toBeVisible();
  // What was seen of a value goes once nothing watches it, and the history is not in a backup.
  const { saved, seen, ...data } = JSON.parse(backup);
  expect(JSON.parse(await downloaded(other, button(other, 'Download a backup')))).toMatchObject({
    ...data,
    saved: { formerly: { [saved.by]: saved.at } },
  });
  await expect(region(await spoor.lookUp('mine.example'), 'Feed and lists')).toContainText(
    /seen twice.*mine · private/,
  );
});
