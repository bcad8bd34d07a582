import axe from 'axe-core';
import { CAMPAIGN } from '../../sandbox/campaign';
import { SANDBOX_KEY } from '../../sandbox/server';
import { button, downloaded, expect, exported, region, show, test } from './support/fixtures';
import { chooseFile } from './support/options';

const { lure, unlisted, sha256 } = CAMPAIGN;
const NAME = 'Parcel <b>lures</b>';
const VERDICTS = { [unlisted]: 'malicious', 'odd.example': 'suspicious', 'ours.example': 'benign' };

/** Leaves an empty profile, which has no key and can reach nothing. */
async function becomeColleague(spoor, stage) {
  await spoor.startAfresh();
  await spoor.context.setOffline(true);
  stage.close();
}

const rowsOf = (panel) => panel.getByRole('list', { name: 'Values' }).locator('> li');
const rowOf = (panel, text) => rowsOf(panel).filter({ hasText: text });

async function backupOf(spoor) {
  const view = await spoor.open('/options.html');
  return downloaded(view, button(view, 'Download a backup')).finally(() => view.close());
}

/** Gives the panel, with the case open. */
async function workedCase(spoor) {
  await spoor.connect();
  await spoor.turnOnRdap();
  await spoor.addList('probe.txt', sha256, { isPrivateList: true });
  await expect(region(await spoor.lookUp(unlisted), 'Registration')).toContainText('From ');
  await expect.poll(() => spoor.keysIn('replies')).toHaveLength(2);
  for (const [value, verdict] of Object.entries(VERDICTS)) await spoor.judge(value, verdict);
  const panel = await spoor.lookUp(lure);
  await expect(region(panel, 'Registration')).toContainText('4 days ago');
  await panel.getByLabel('Note', { exact: true }).fill('Block it');
  await show(panel, 'Cases');
  await button(panel, 'New case').click();
  await panel.getByLabel('Case name').fill(NAME);
  await panel.keyboard.press('Enter');
  await button(panel, 'Add values').click();
  await panel.getByLabel('Values to add').fill([lure, sha256, ...Object.keys(VERDICTS)].join('\n'));
  await button(panel, 'Add 5 values').click();
  await expect(rowsOf(panel)).toHaveCount(5);
  return panel;
}

async function expectWhole(panel) {
  await expect(rowsOf(panel)).toHaveCount(5);
  await expect(rowOf(panel, 'depot-notice')).toContainText('Malicious');
  await expect(rowOf(panel, 'parcel-tracking')).toContainText(/Listed earlier: ReedLoader.*Phishing: 3.*Block it/);
  await expect(region(panel, 'Overlaps')).toContainText('SSH');
  await button(rowOf(panel, 'parcel-tracking'), 'parcel-tracking[.]example').click();
  await expect(region(panel, 'Malware')).toContainText('ReedLoader');
  await expect(region(panel, 'Registration')).toContainText('4 days ago');
}

test("a case file opens whole in a colleague's Spoor, keeps their verdict, and doubles nothing", async ({
  spoor,
  stage,
}) => {
  const sending = await workedCase(spoor);
  await button(sending, 'Case file').click();
  await expect(sending.getByLabel('Include private lists: probe')).not.toBeChecked();
  const file = await downloaded(sending, button(sending, 'Download the case file'));
  for (const secret of [`"${SANDBOX_KEY}"`, 'probe']) expect(file).not.toContain(secret);
  await becomeColleague(spoor, stage);

  await spoor.judge('odd.example', 'benign');
  const panel = await spoor.panel('Cases');
  await panel.setViewportSize({ width: 320, height: 720 });
  const dialog = panel.getByRole('dialog', { name: 'Case file' });
  const choose = (text) =>
    panel.getByLabel('Open a case file').setInputFiles({ name: 'a.json', mimeType: '', buffer: Buffer.from(text) });
  for (const [text, cause] of [
    [file.slice(0, -9), 'not valid JSON'],
    [await backupOf(spoor), '"Restore a backup"'],
  ]) {
    await choose(text);
    await expect(dialog.getByRole('alert')).toContainText(cause);
    await button(dialog, 'Close').click();
  }

  await choose(file);
  await expect(dialog.getByRole('heading', { name: NAME })).toBeFocused();
  await expect(region(dialog, 'Values')).toContainText('depot-notice[.]example: Malicious');
  await expect(region(dialog, 'To be Benign')).toHaveText('ours[.]example');
  await expect(region(dialog, 'Differing verdicts')).toHaveText(
    'odd[.]example: Suspicious, by a colleague, yours is Benign',
  );
  await panel.evaluate(axe.source);
  const { violations } = await panel.evaluate(() => window.axe.run('dialog[open]'));
  expect(violations.map(({ id }) => id)).toEqual([]);
  await panel.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
  expect(await spoor.keysIn('cases')).toEqual([]);

  await choose(file);
  await button(dialog, 'Import').click();
  await expect(rowOf(panel, 'odd[.]example')).toContainText(/Benign, by you.*Suspicious, by a colleague/);
  const { objects } = JSON.parse(await exported(panel, 'STIX 2.1'));
  expect(objects.filter(({ type }) => type === 'indicator').map(({ name }) => name)).toEqual([unlisted]);
  await panel.keyboard.press('Escape');
  await expectWhole(panel);

  const { saved, ...once } = JSON.parse(await backupOf(spoor));
  await panel.bringToFront();
  await show(panel, 'Cases');
  await button(panel, 'All cases').click();
  await choose(file);
  await expect(dialog).toContainText('5 values, none new');
  await button(dialog, 'Import').click();
  await expect(rowsOf(panel)).toHaveCount(5);
  expect(JSON.parse(await backupOf(spoor))).toEqual({ ...once, saved: { ...saved, at: expect.any(Number) } });
});

test('a file that is chosen while the last one closes is still read', async ({ spoor }) => {
  const backup = await backupOf(spoor);
  const panel = await spoor.panel('Cases');
  const field = panel.getByLabel('Open a case file');
  const refusal = panel.getByRole('dialog', { name: 'Case file' }).getByRole('alert');
  await field.setInputFiles({ name: 'a.json', mimeType: '', buffer: Buffer.from('{}') });
  await expect(refusal).toBeVisible();
  await field.evaluate((input, text) => {
    document.querySelector('dialog').close();
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'b.json'));
    input.files = transfer.files;
    input.dispatchEvent(new Event('change'));
  }, backup);
  await expect(refusal).toContainText('"Restore a backup"');
});

test('a backup brings verdicts and cases into a panel that is open', async ({ spoor, stage }) => {
  await workedCase(spoor);
  const backup = await backupOf(spoor);
  await becomeColleague(spoor, stage);

  const panel = await spoor.panel('Cases');
  await expect(panel.getByText('No cases yet')).toBeVisible();
  const restoring = await spoor.open('/options.html');
  await chooseFile(restoring, 'Restore a backup', 'backup.json', backup);
  await expect(restoring.getByText(/^Restored .*3 verdicts and 1 case\.$/)).toBeVisible();
  await button(panel, /^Parcel/).click();
  await expect(rowOf(panel, 'odd[.]example')).toContainText('Suspicious');
  await expect(rowOf(panel, 'ours[.]example')).toContainText('Benign');
  await expectWhole(panel);
});
