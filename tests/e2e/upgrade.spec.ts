import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { BUILD, launch as launchAny } from '../../sandbox/browser';
import { buildId } from '../../scripts/build-id';
import { releasedFile, writeDatabase } from '../fixtures/released';
import { button, expect, expectPainted, region, reloadExtension, test, turnOnDeveloperMode } from './support/fixtures';
import { show } from './support/spoor';
import { ENRICH, FEED } from './support/stage';

/** An empty extension in the same folder has the same id, and so can leave a database for Spoor to be updated over. */
async function updateOver(build, profile, dump) {
  const manifest = { manifest_version: 3, name: 'Before', version: '0.1', background: { service_worker: 'empty.js' } };
  mkdirSync(build, { recursive: true });
  writeFileSync(`${build}/manifest.json`, JSON.stringify(manifest));
  writeFileSync(`${build}/empty.js`, '');
  const { worker, context, open, urlOf } = await launchAny({ build, profile });
  await worker.evaluate(writeDatabase, dump);
  cpSync(BUILD, build, { recursive: true });
  await Promise.all([context.waitForEvent('serviceworker'), reloadExtension({ open, urlOf })]);
  await context.close();
}

test('a profile that version 1.0.0 wrote opens with its key, settings, feed, lists, results and notes', async ({
  launch,
  stage,
}, info) => {
  const [build, profile] = [info.outputPath('build'), info.outputPath('profile')];
  await updateOver(build, profile, releasedFile('profile-1.json').replaceAll('https://service.example', stage.url));
  const spoor = await launch({ build, profile });
  const view = await spoor.open('/options.html');

  await expect(view.getByRole('status')).toHaveText('4 indicators');
  await expect(view.getByLabel('Feed window')).toHaveValue('90');
  await expect(view.getByLabel('Never-send list')).toHaveValue('ours.example');
  await expect(button(view, 'On quiet.site.test: Count only')).toBeVisible();
  const page = await spoor.visit('bad.example 203.0.113.9 files.example/u/1 fine.example mine.example secret.example');
  await expectPainted(page, ['bad.example', '203.0.113.9', 'files.example/u/1', 'mine.example']);
  await expect.poll(() => spoor.badge(page)).toBe('5');
  await expect(region(await spoor.lookUp('hxxp://mine[.]example'), 'Feed and lists')).toContainText(
    /Seen twice.*Case 12/,
  );
  await expect.poll(() => stage.seen(ENRICH).map(({ headers }) => headers.token)).toEqual(['sandbox']);

  const panel = await spoor.panel('Lookup');
  await expect(panel.getByRole('main')).toContainText('From the mail');
  await button(panel, 'depot-notice[.]example').click();
  await expect(region(panel, 'Addresses')).toContainText('192[.]0[.]2[.]61');
  await expect(panel.getByLabel('Note')).toHaveValue('Ticket 4711');
  await show(panel, 'Cases');
  await button(panel, /^Pinned/).click();
  await button(panel, 'depot-notice[.]example').click();
  await expect(region(panel, 'Addresses')).toContainText('192[.]0[.]2[.]61');
  expect([stage.seen(ENRICH).length, stage.seen(FEED).length]).toEqual([1, 0]);
});

/** Each makes the worker of another build from today's. Up to version 1.1.0 no reply named its build. */
const OTHER_WORKERS = {
  'an earlier build': (code) => code.replaceAll(buildId(), 'earlier'),
  'a released version': (code) => code.replace(new RegExp(`.${buildId()}.`), 'undefined'),
};

for (const [name, change] of Object.entries(OTHER_WORKERS)) {
  test(`built again in its folder, with the worker of ${name} left, Spoor says so and reloads`, async ({
    launch,
  }, info) => {
    const [build, profile] = [info.outputPath('build'), info.outputPath('profile')];
    cpSync(BUILD, build, { recursive: true });
    writeFileSync(`${build}/background.js`, change(readFileSync(`${BUILD}/background.js`, 'utf8')));
    const before = await launch({ build, profile });
    await before.addList('Own.txt', 'bad.example');
    await turnOnDeveloperMode(before);
    await before.context.close();
    cpSync(BUILD, build, { recursive: true });

    const spoor = await launch({ build, profile });
    const page = await spoor.visit('bad.example');
    await expect(page.getByRole('alert')).toContainText('Spoor was updated');
    const panel = await spoor.lookUp('bad.example');
    await expect(panel.getByRole('alert')).toContainText('Spoor was updated');
    // The reload may close the panel before the click has been seen to end.
    await Promise.all([
      spoor.context.waitForEvent('serviceworker'),
      button(panel, 'Reload Spoor now')
        .click({ noWaitAfter: true })
        .catch(() => {}),
    ]);
    await expectPainted(page, ['bad.example']);
    await expect(page.getByRole('alert')).toHaveCount(0);
    await expect(region(await spoor.lookUp('bad.example'), 'Feed and lists')).toContainText('Own');
  });
}

test('a view leaves the database as it is for a worker of another build, which still needs it', async () => {
  const build = test.info().outputPath('build');
  cpSync(BUILD, build, { recursive: true });
  writeFileSync(
    `${build}/background.js`,
    'chrome.runtime.onMessage.addListener((_message, _sender, reply) => reply({}))',
  );
  const { worker, context, open } = await launchAny({ build });
  await worker.evaluate(writeDatabase, releasedFile('profile-1.json'));
  await expect((await open('/popup.html')).getByRole('alert')).toContainText('Spoor was updated');
  expect(await worker.evaluate(() => indexedDB.databases())).toEqual([{ name: 'spoor', version: 1 }]);
  await context.close();
});
