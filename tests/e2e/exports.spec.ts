import Papa from 'papaparse';
import { subscribe } from '../../sandbox/browser';
import { CAMPAIGN } from '../../sandbox/campaign';
import { button, downloaded, expect, exported, region, test } from './support/fixtures';
import { ENRICH, reply, STATS } from './support/stage';

const rowsOf = (csv) => Papa.parse(csv.replace(/^\ufeff/, ''), { header: true, skipEmptyLines: true }).data;

test('after a refused Refresh, the file says so and gives the time of the older result', async ({ spoor, stage }) => {
  await spoor.connect(['bad.example']);
  await spoor.addList('Insiders.txt', 'bad.example', { isPrivateList: true });
  stage.on(ENRICH, reply(200, { phishing: [{ URL: 'https://bad.example/login' }] }));
  const panel = await spoor.lookUp('bad.example');
  await panel.getByLabel('Note').fill('Ticket 4711');
  await expect(region(panel, 'Findings')).toContainText('1 phishing page');
  stage.on(ENRICH, reply(401));
  await button(panel, 'Refresh').click();
  await expect(panel.getByRole('alert')).toContainText('refused the API key');
  const shown = await panel.getByText('This is the result that was fetched').locator('time').getAttribute('datetime');

  await button(panel, 'Export').click();
  const entry = (label) => panel.getByRole('listitem').filter({ has: button(panel, `Download ${label}`) });
  await expect(entry('SIEM list')).toContainText(/Leaves out statuses, 1 failed call.*1 note/);
  await expect(entry('JSON')).toContainText('Leaves out what private lists say.');
  expect(await exported(panel, 'JSON')).not.toContain('Insiders');
  await panel.getByLabel('Name and quote private lists').check();
  await expect(entry('JSON')).toContainText('Leaves nothing out.');
  await panel.getByLabel('Marking').selectOption('amber+strict');
  const file = await exported(panel, 'Markdown');
  for (const text of ['refused the API key', shown.slice(0, 19), 'Ticket 4711', 'Insiders'])
    expect(file).toContain(text);
});

test("a page's export has its title, its address and its misleading link", async ({ spoor }) => {
  await spoor.connect(['bad.example']);
  const page = await spoor.visit('<title>Inbox</title><a href="https://lure.example/a">https://bank.example/</a>');
  const panel = await spoor.panel('Page', page);
  await expect(panel.getByText('Misleading link')).toBeVisible();
  expect(rowsOf(await exported(panel, 'CSV'))).toContainEqual(
    expect.objectContaining({
      value: 'https://lure.example/a',
      context: 'Misleading link: its text names bank[.]example',
      page_title: 'Inbox',
      page_url: page.url(),
    }),
  );
});

test('an export of directories has its range and its filter', async ({ spoor, stage }) => {
  await spoor.connect(['bad.example']);
  stage.on(STATS, reply(200, { hostnames: ['http://a.example:80', 'http://b.example:80'] }));
  const panel = await spoor.panel('Directories');
  await panel.getByLabel('Search all five lists').fill('b.example');
  expect(rowsOf(await downloaded(panel, button(panel, 'Export CSV')))).toMatchObject([
    { name: 'http://b.example:80', range_days: '30', filter: 'b.example' },
  ]);
});

test('a real result is exported as sample data if a sample list names the value', async ({ spoor, options, stage }) => {
  await spoor.connect(['bad.example']);
  stage.on(ENRICH, reply(404));
  await subscribe(options, `${stage.url}/lists/changing.csv`, 'Lures');
  const panel = await spoor.lookUp(CAMPAIGN.lure);
  expect(JSON.parse(await exported(panel, 'JSON')).sample).toBe(true);
});
