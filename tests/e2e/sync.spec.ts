import { gzipSync } from 'node:zlib';
import { HOUR, MINUTE } from '../../utils/base/time';
import { moveClock } from './support/clock';
import { button, expect, expectPainted, test } from './support/fixtures';
import { connect } from './support/options';
import { FEED, feedFile, hosts, reply } from './support/stage';

const generations = async (spoor) => new Set((await spoor.keysIn('blocks')).map(([generation]) => generation)).size;

/** Sends most of a large feed and then waits, so that a sync is caught with blocks written. */
async function stallMidway(spoor, view, stage) {
  const file = feedFile(hosts(60_000, 'new'));
  stage.on(FEED, (_request, response) =>
    response.writeHead(200, { 'content-length': file.length }).write(file.subarray(0, -2000)),
  );
  await button(view, 'Sync now').click();
  await expect.poll(() => generations(spoor)).toBe(2);
}

test('a bad reply leaves the previous feed whole and in use, and sets a retry', async ({ spoor, options, stage }) => {
  await spoor.connect(hosts(1234));
  const good = feedFile(hosts(50_000, 'new'));
  const failures = [
    [reply(200, good.subarray(0, good.length / 2)), 'corrupt or truncated'],
    [(_request, response) => response.write(good.subarray(0, 9000), () => response.destroy()), 'connection dropped'],
  ];
  for (const [route, message] of failures) {
    stage.on(FEED, route);
    await button(options, 'Sync now').click();
    await expect(options.getByRole('alert')).toContainText(message);
    await expect(options.getByRole('status')).toHaveText('1,234 indicators');
  }
  expect(await generations(spoor)).toBe(1);
  await expectPainted(await spoor.visit('host1233.example new0.example'), ['host1233.example']);
  await expect(options.getByText('This feed stays in use. Next try in')).toBeVisible();
  await expect((await spoor.open('/popup.html')).getByText('The last sync failed')).toBeVisible();
});

test('the summary tells what is new and what was skipped, and open tabs repaint', async ({ spoor, options, stage }) => {
  await spoor.connect(['a.example', 'b.example']);
  const page = await spoor.visit('a.example b.example c.example');
  await expectPainted(page, ['a.example', 'b.example']);
  stage.serveFeed(['B[.]example', 'b.example', 'c.example', 'd.example', 'not one']);
  await button(options, 'Sync now').click();
  await expect(options.getByRole('status')).toHaveText('3 indicators');
  await expect(options.getByText('2 new since the sync before')).toBeVisible();
  await expect(options.getByText('1 skipped: not an indicator (not one)')).toBeVisible();
  await expectPainted(page, ['b.example', 'c.example']);
});

test('no records is the answer once the window has changed', async ({ spoor, options, stage }) => {
  await spoor.connect(['a.example']);
  stage.on(FEED, reply(200, gzipSync('[]')));
  await options.getByLabel('Feed window').selectOption('1');
  await button(options, 'Save').click();
  await expect(options.getByRole('status')).toHaveText('0 indicators');
  await expect(options.getByRole('alert')).toHaveCount(0);
});

test('matching goes on during a sync, a second sync joins it, and Cancel sweeps it', async ({
  spoor,
  options,
  stage,
}) => {
  await spoor.connect(['a.example']);
  await stallMidway(spoor, options, stage);
  await expect(options.getByText(/Downloading… · \d+ KB of \d+ KB · [\d,]+ records/)).toBeVisible();
  await button(options, 'Sync now').click();
  await expectPainted(await spoor.visit('a.example new0.example'), ['a.example']);
  await button(options, 'Cancel').click();
  await expect(options.getByText('The last sync was cancelled')).toBeVisible();
  expect([await generations(spoor), stage.seen(FEED).length]).toEqual([1, 2]);
});

test('a worker stopped in mid-sync loses nothing, and the sync is tried again by itself', async ({
  spoor,
  options,
  stage,
}) => {
  await spoor.connect(['a.example']);
  await stallMidway(spoor, options, stage);
  await spoor.stopWorker();
  await expect(options.getByRole('alert')).toContainText('interrupted');
  await expect(options.getByRole('status')).toHaveText('1 indicator');
  await expect.poll(() => generations(spoor)).toBe(1);
  stage.serveFeed(hosts(5));
  const alarmIn = async () => Math.round(((await chrome.alarms.get('sync')).scheduledTime - Date.now()) / 60_000);
  await expect.poll(() => spoor.control.evaluate(alarmIn)).toBe(1);
  await spoor.worker.evaluate(moveClock, MINUTE);
  await spoor.control.evaluate(() => chrome.alarms.create('sync', { when: Date.now() }));
  await expect(options.getByRole('status')).toHaveText('5 indicators');
});

test('a browser stopped in mid-sync keeps the feed and the lists, and forgets a temporary key', async ({
  launch,
  stage,
}, info) => {
  const profile = info.outputPath('profile');
  const before = await launch({ profile });
  const first = await before.open('/options.html');
  await first.getByLabel('only until the browser closes').check();
  stage.serveFeed(['a.example']);
  await connect(first, stage);
  await stallMidway(before, first, stage);
  await before.addList('mine.txt', 'mine.example');
  await before.context.close();

  const after = await launch({ profile });
  const second = await after.open('/options.html');
  await expect(second.getByRole('alert')).toContainText('interrupted');
  await expectPainted(await after.visit('a.example mine.example new0.example'), ['a.example', 'mine.example']);
  await expect.poll(() => generations(after)).toBe(2);
  await button(second, 'Sync now').click();
  await expect(second.getByRole('alert')).toContainText('No API key');
});

test('a full disk is named, and the feed stays', async ({ spoor, options, stage }) => {
  await spoor.connect(['a.example']);
  // The browser ignores a lowered quota for an extension with unlimited storage, so the writes themselves are failed.
  await spoor.worker.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    let room = 20;
    IDBObjectStore.prototype.put = function (...parts) {
      if (this.name === 'blocks' && room-- <= 0) throw new DOMException('', 'QuotaExceededError');
      return put.apply(this, parts);
    };
  });
  stage.serveFeed(hosts(60_000));
  await button(options, 'Sync now').click();
  await expect(options.getByRole('alert')).toContainText('not enough disk space');
  await expect(options.getByRole('status')).toHaveText('1 indicator');
  expect(await generations(spoor)).toBe(1);
});

test('the next sync is scheduled, and a feed that missed it is flagged as stale', async ({ spoor, options, stage }) => {
  await options.getByLabel('Sync interval').selectOption('6');
  await connect(options, stage);
  const hoursAway = () =>
    options.evaluate(async () => Math.round(((await chrome.alarms.get('sync')).scheduledTime - Date.now()) / 3.6e6));
  await expect.poll(hoursAway).toBe(6);
  const popup = await spoor.context.newPage();
  await popup.addInitScript(moveClock, 13 * HOUR);
  await popup.goto(spoor.urlOf('/popup.html'));
  await expect(popup.getByText('Stale')).toBeVisible();
});
