import { subscribe } from '../../sandbox/browser';
import { audit } from './support/audit';
import { button, downloaded, expect, expectOnlyCounted, exported, region, show, test } from './support/fixtures';
import { chooseFile } from './support/options';
import { ENRICH, hosts, reply } from './support/stage';

const rowsIn = (view, name) => view.getByRole('list', { name, exact: true }).getByRole('listitem');
const cutOff = (line) => line.evaluate((p) => [p.scrollWidth - p.clientWidth, p.scrollHeight - p.clientHeight]);

test('after a sync the popup tells what has been listed since, and each can be dismissed', async ({ spoor, stage }) => {
  await spoor.connect(['old.example']);
  for (const value of ['looked.example', 'old.example'])
    await expect((await spoor.lookUp(value)).getByText(/^Fetched/)).toBeVisible();
  const panel = await spoor.lookUp(hosts(6).join(' '));
  await button(panel, 'Add to case').click();
  await button(panel, 'Create').click();
  await expect(panel.getByText(/^Added 6 values/)).toBeVisible();
  await spoor.judge('fine.example', 'benign');
  const calls = stage.seen(ENRICH).length;
  await spoor.connect(['old.example', 'looked.example', 'fine.example', '10.0.0.1', ...hosts(7)]);

  const popup = await spoor.open('/popup.html');
  await popup.setViewportSize({ width: 400, height: 600 });
  await (await spoor.visit([...hosts(7), 'fine.example', '10.0.0.1'].join(' '))).bringToFront();
  const news = region(popup, 'Newly listed');
  await expect(news).toContainText('8 values listed since you looked');
  await expect(news.getByRole('listitem').first()).toContainText(/^fine\[\.\]example.*Benign/);
  await expect(rowsIn(popup, 'First matches')).toHaveCount(3);
  const uncounted = popup.getByText(/^2 more are listed, but not counted/);
  await expect(uncounted).toBeVisible();
  await expect(popup.getByText('Repositories')).toBeVisible();
  expect(await cutOff(uncounted)).toEqual([0, 0]);
  expect(await popup.evaluate(() => document.body.scrollHeight)).toBeLessThanOrEqual(600);
  await audit(popup, 'the popup with news');

  await show(panel, 'Cases');
  await expect(rowsIn(panel, 'Cases')).toContainText(['6 newly listed']);
  await button(news, 'Show all').click();
  await show(panel, 'Lookup');
  await show(panel, 'Lookup');
  await button(region(panel, 'Newly listed'), 'Show all').click();
  await expect(rowsIn(panel, 'Newly listed').first()).toContainText(/Listed.*Benign.*by you.*Feed/s);
  await audit(panel, 'the news');
  await button(panel, 'Dismiss fine[.]example').click();
  await expect(news).toContainText('7 values');
  await button(panel, 'Dismiss all').click();
  await expect(news).toBeHidden();
  expect(stage.seen(ENRICH)).toHaveLength(calls);
  await expect((await spoor.open('/popup.html?q=fine.example')).getByText('Listed', { exact: true })).toBeVisible();
});

test('with news, the popup still says in full why the site and its values are not counted', async ({ spoor }) => {
  await spoor.connect(['old.example']);
  for (const value of ['fine.example', 'good.example']) await spoor.judge(value, 'benign');
  await spoor.connect(['fine.example', 'good.example', '10.0.0.1', '127.0.0.1', ...hosts(3)]);

  const popup = await spoor.open('/popup.html');
  await popup.setViewportSize({ width: 400, height: 600 });
  await (await spoor.visit([...hosts(3), 'fine.example', '10.0.0.1'].join(' '))).bringToFront();
  await expect(region(popup, 'Newly listed')).toContainText('2 values listed since you looked');
  await expect(rowsIn(popup, 'First matches')).toHaveCount(3);
  await expect(popup.getByText('Repositories')).toBeVisible();
  for (const line of [/^Listed, but not counted/, /more are listed, but not counted/])
    expect(await cutOff(popup.getByText(line))).toEqual([0, 0]);
  expect(await popup.evaluate(() => document.body.scrollHeight)).toBeLessThanOrEqual(600);
});

test('verdicts are searched, saved with their author, and act at a colleague', async ({ spoor, options, stage }) => {
  await options.getByLabel('Your name').fill('Tier 2');
  const panel = await spoor.panel('Verdicts');
  async function add(text, kind) {
    await button(panel, 'Add verdicts').click();
    await panel.getByLabel('Values to judge').fill(text);
    await button(panel.getByRole('group', { name: 'Add verdicts' }), kind).click();
  }
  await add('bad[.]example\nodd.example', 'Malicious');
  await add('*.fine.example', 'Benign');
  await expect(rowsIn(panel, 'Verdicts')).toHaveCount(3);
  await audit(panel, 'the verdicts');
  await panel.getByRole('searchbox').fill('bad[.]');
  await expect(rowsIn(panel, 'Verdicts')).toHaveText([/bad\[\.\]example.*Malicious.*by Tier 2/s]);
  await button(panel, 'Share').click();
  const file = await downloaded(panel, button(panel, 'Download the verdicts'));
  stage.on('/team.json', reply(200, file));

  await spoor.startAfresh();
  await spoor.set({ analystName: 'Tier 1' });
  await spoor.judge('odd.example', 'benign');
  const row = await subscribe(await spoor.open('/options.html'), `${stage.url}/team.json`, 'Team');
  await expect(row.getByLabel('Private')).toBeChecked();
  expect(await downloaded(row.page(), button(row, 'Export'))).toMatch(/bad\.example,domain,malicious,Tier 2/);
  await expectOnlyCounted(spoor, await spoor.visit('bad.example odd.example a.fine.example'), '1');
  const verdict = (await spoor.lookUp('odd.example')).getByRole('group', { name: 'Your verdict' });
  await expect(verdict).toContainText(/Benign, by Tier 1.*Malicious, by Tier 2/s);
  expect(await exported(await spoor.lookUp('bad.example'), 'Markdown')).toContain('Malicious, by Tier 2');
});

test("a colleague's newer file of verdicts takes the place of the last", async ({ spoor }) => {
  const panel = await spoor.panel('Verdicts');
  for (const value of ['first.example', 'second.example']) {
    const verdicts = [{ value, verdict: 'malicious', author: 'Tier 2' }];
    const file = JSON.stringify({ format: 'spoor-verdicts', version: 1, savedBy: 'Tier 2', verdicts });
    await chooseFile(panel, 'Open a file of verdicts', 'verdicts.json', file);
    await button(panel, 'Import').click();
    await expect(rowsIn(panel, 'Verdicts')).toHaveText([new RegExp(`^${value.slice(0, 5)}`)]);
  }
});

test('a closed case leaves the open ones and the choice of a case, and can be opened again', async ({ spoor }) => {
  const panel = await spoor.lookUp('one.example');
  await button(panel, 'Add to case').click();
  await panel.getByLabel('New case').fill('Heron');
  await button(panel, 'Create').click();
  await show(panel, 'Cases');
  await button(panel, /^Heron/).click();
  await panel.getByText('Close case').click();
  await expect(panel.getByText(/^Closed by you/)).toBeVisible();
  await button(panel, 'All cases').click();
  await expect(rowsIn(panel, 'Cases')).toHaveText([/^Closed.*Heron/s]);
  const other = await spoor.lookUp('two.example');
  await button(other, 'Add to case').click();
  await expect(other.getByLabel('New case')).toBeFocused();
  await button(panel, /^Heron/).click();
  await button(panel, 'Reopen').click();
  await expect(button(other, 'Heron')).toBeVisible();
});

test('values that were pasted together are watched with no run, until the history is cleared', async ({ spoor }) => {
  const panel = await spoor.panel('Lookup');
  await panel.getByRole('searchbox').fill('one.example\ntwo.example');
  await button(panel, 'Look up').click();
  await expect.poll(() => spoor.keysIn('lookups')).toHaveLength(2);
  await panel.getByRole('searchbox').pressSequentially(' three.example');
  await expect(panel.getByText(/^3 indicators/)).toBeVisible();
  await spoor.addList('Own.txt', 'one.example\nthree.example');
  const news = region(await spoor.open('/popup.html'), 'Newly listed');
  await expect(news.getByRole('listitem')).toHaveText([/^one\[\.\]example/]);
  const recent = await spoor.lookUp('');
  for (const name of ['Clear history', 'Clear 2 lookups']) await button(recent, name).click();
  await expect(news).toBeHidden();
});

test('a sentence gives no verdicts, a search finds a wider one, and an older file says so and is undone', async ({
  spoor,
}) => {
  const panel = await spoor.panel('Verdicts');
  await button(panel, 'Add verdicts').click();
  await panel.getByLabel('Values to judge').fill('bad.example seen in phishing');
  await button(panel, 'Malicious').click();
  await expect(panel.getByRole('alert')).toContainText('is not an indicator');
  await panel.keyboard.press('Escape');

  const open = (savedAt, value) => {
    const verdicts = [{ value, verdict: 'benign' }];
    const file = { format: 'spoor-verdicts', version: 1, savedAt, savedBy: 'Tier 2', verdicts };
    return chooseFile(panel, 'Open a file of verdicts', 'verdicts.json', JSON.stringify(file));
  };
  await open('2026-02-02', '*.newer.example');
  await button(panel, 'Import').click();
  await expect(rowsIn(panel, 'Verdicts')).toHaveText([/newer/]);
  await open('2026-01-01', 'older.example');
  await expect(region(panel, 'Preview')).toContainText('This file is older');
  await button(panel, 'Import').click();
  await expect(rowsIn(panel, 'Verdicts')).toHaveText([/older/]);
  await button(panel, 'Undo').click();
  await panel.getByRole('searchbox').fill('cdn.newer.example');
  await expect(rowsIn(panel, 'Verdicts')).toHaveText([/newer/]);
});
