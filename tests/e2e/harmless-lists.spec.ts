import { button, expect, expectPainted, exported, paintOf, sendFromPage, test } from './support/fixtures';
import { chooseFile, importList } from './support/options';

const warningList = (name, type, list) => JSON.stringify({ name, description: 'Test', version: 1, type, list });

const SHORTENERS = warningList('Shared hosts', 'hostname', ['short.example', '.cloud.example']);
const RANGES = warningList('CDN ranges', 'cidr', ['192.0.2.0/24']);

const MUTED = ['short.example', 'cloud.example', '192.0.2.7'];
const KNOWN = ['https://short.example/x', 'tenant.cloud.example', 'files.example.org'];
const BUILT_IN = ['example.org', 'd41d8cd98f00b204e9800998ecf8427e'];

test('a warning list mutes its values everywhere, and is named everywhere but in the page', async ({
  spoor,
  options,
}) => {
  const listed = [...MUTED, ...KNOWN, ...BUILT_IN];
  await spoor.connect(listed);
  const page = await spoor.visit(`<p>${[...listed, 'other.cloud.example', 'other.example.org'].join('<p>')}`);
  await expectPainted(page, [...MUTED, ...KNOWN, 'other.cloud.example']);

  await importList(options, 'list.json', SHORTENERS, { isPrivateList: true });
  await importList(options, 'list.json', RANGES);
  await page.bringToFront();
  await expectPainted(page, KNOWN);
  await expect.poll(() => spoor.badge(page)).toBe('3');
  const candidate = { text: 'short.example', spelling: 'plain' };
  for (const [name, request] of Object.entries({ match: [candidate], card: candidate })) {
    const reply = await sendFromPage(page, name, request);
    expect(reply.failure).toBeUndefined();
    expect(JSON.stringify(reply)).not.toContain('Shared hosts');
  }

  const popup = await spoor.open('/popup.html');
  await page.bringToFront();
  await expect(popup.getByText(/^6 more are listed, but not counted/)).toContainText(/Shared hosts.*CDN ranges/);
  const panel = await spoor.panel('Page', page);
  await expect(panel.getByRole('main')).toContainText('CDN ranges · listed');
  const lookup = await spoor.lookUp('short.example');
  await expect(lookup.getByRole('main')).toContainText('On the benign list "Shared hosts", so it is not highlighted');
  expect(await exported(lookup, 'CSV')).not.toContain('Shared hosts');
  await lookup.getByLabel('Name and quote private lists').check();
  expect(await exported(lookup, 'CSV')).toMatch(/short\.example"?,"?domain"?,"?muted.*Shared hosts/);
  const bulk = await spoor.lookUp('192.0.2.7 files.example.org');
  await expect(bulk.getByRole('main')).toContainText('CDN ranges · listed');

  await options.bringToFront();
  await options.getByRole('group', { name: 'CDN ranges' }).getByLabel('Benign').click();
  await page.bringToFront();
  await expectPainted(page, [...KNOWN, '192.0.2.7']);
});

test('a harmless list alone is nothing to check against, and one of patterns is refused', async ({
  spoor,
  options,
}) => {
  await chooseFile(options, 'Import a list', 'list.json', warningList('Patterns', 'regex', ['/^abuse@.*$/i']));
  await expect(options.getByRole('alert')).toContainText('MISP warning list of the kind "regex"');
  await chooseFile(options, 'Import a list', 'list.json', SHORTENERS);
  await expect(options.getByLabel('List name')).toHaveValue('Shared hosts');
  await expect(options.getByLabel(/^Benign: /)).toBeChecked();
  await button(options, 'Import').click();
  await expect(options.getByRole('group', { name: 'Shared hosts' }).getByLabel('Benign')).toBeChecked();

  const page = await spoor.visit('<p>short.example<p>other.example');
  const panel = await spoor.panel('Page', page);
  await expect(panel.getByRole('main')).toContainText('Shared hosts');
  await expect(panel.getByText('There is nothing to check against yet')).toBeVisible();
  expect(await paintOf(page)()).toEqual([]);
});
