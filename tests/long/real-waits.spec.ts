// The timers that `npm test` shortens, at their real length.
import { button, expect, test } from '../e2e/support/fixtures';
import { ENRICH, FEED, feedFile, hosts } from '../e2e/support/stage';

test('a silent server and a stalled download time out', async ({ spoor, options, stage }) => {
  await spoor.connect(['a.example']);
  stage.on(ENRICH, () => {});
  stage.on(FEED, (_request, response) => response.write(feedFile(['b.example']).subarray(0, 40)));
  await button(options, 'Sync now').click();
  const panel = await spoor.lookUp('a.example');
  await expect(options.getByRole('alert')).toContainText('did not answer for 45 seconds', { timeout: 60_000 });
  await expect(panel.getByRole('alert')).toContainText('did not answer for 60 seconds', { timeout: 30_000 });
  expect(Date.now() - stage.seen(ENRICH)[0].at).toBeGreaterThan(59_000);
});

test('a sync that a stopped worker cut off is tried again in a minute', async ({ spoor, options, stage }) => {
  await spoor.connect(['a.example']);
  stage.hold(FEED);
  await button(options, 'Sync now').click();
  await expect.poll(() => stage.seen(FEED)).toHaveLength(2);
  await spoor.stopWorker();
  await expect(options.getByRole('alert')).toContainText('interrupted');
  stage.serveFeed(hosts(5));
  await expect(options.getByRole('status')).toHaveText('5 indicators', { timeout: 90_000 });
});
