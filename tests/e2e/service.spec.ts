import { saveConnection } from '../../sandbox/browser';
import { CAMPAIGN } from '../../sandbox/campaign';
import { shortenLongTimers } from './support/clock';
import { button, expect, region, show, test } from './support/fixtures';
import { ENRICH, FEED, feedFile, reply, STATS, startStage } from './support/stage';

const { lure, control } = CAMPAIGN;

test('nothing is sent without a key, and each view says what is missing', async ({ spoor, options, stage }) => {
  await saveConnection(options, stage.url, '');
  await expect(options.getByRole('alert')).toContainText('No API key');
  await expect((await spoor.lookUp(lure)).getByRole('main')).toContainText('No API key is saved');
  await expect((await spoor.open('/popup.html')).getByRole('main')).toContainText('No API key is saved');
  expect(stage.seen('/v1')).toEqual([]);
});

test('saving checks the key with one small call, and syncs the chosen window', async ({ options, stage }) => {
  await options.getByLabel('Feed window').selectOption('30');
  await options.getByLabel('Publication filter').fill('https://CERT.test/');
  await saveConnection(options, ` ${stage.url}/v1/ `, ' sandbox ');
  await expect(options.getByText('The key works')).toBeVisible();
  await expect(options.getByRole('status')).toHaveText(/^[1-9]\d* indicators$/);
  const seen = stage.seen('/v1');
  expect(seen.map(({ url }) => url).sort()).toEqual([
    `${STATS}?days=1`,
    `${FEED}?days=30&publication_domain=cert.test`,
  ]);
  for (const { headers } of seen) expect(headers).toMatchObject({ token: 'sandbox', accept: 'application/json' });
});

test('a refused key and a bad address are explained, and the key can be shown and removed', async ({
  spoor,
  options,
  stage,
}) => {
  await saveConnection(options, 'http://service.example', 'sandbox');
  await expect(options.getByRole('alert')).toContainText('must be an HTTPS address');
  await expect(options.getByLabel('API key')).toHaveValue('sandbox');
  await saveConnection(options, stage.url, 'ak_wrong');
  await expect(options.getByRole('alert')).toContainText(/refused the API key.*newer API/);
  await expect(options.getByLabel('API key')).toHaveValue('');
  await button(options, 'Show').click();
  await expect(options.getByLabel('API key')).toHaveValue('ak_wrong');
  await button(options, 'Remove').click();
  await expect.poll(() => spoor.keysIn('user')).toEqual(['settings']);
});

test('the key, the feed and the history stay with their origin', async ({ spoor, options, stage }) => {
  await spoor.connect();
  await expect(region(await spoor.lookUp(lure), 'Phishing')).toBeVisible();
  const other = await startStage();
  await saveConnection(options, other.url, '');
  await expect(options.getByRole('alert')).toContainText('No API key');
  await expect(options.getByRole('status')).toHaveText('0 indicators');
  await expect(await spoor.panel('Lookup').then((panel) => panel.getByText('Look something up'))).toBeVisible();
  expect(other.seen('/')).toEqual([]);
  await saveConnection(options, stage.url, '');
  await expect(options.getByText('The key works')).toBeVisible();
  other.close();
});

test('a redirect to another origin is followed without the key, also after the worker restarts', async ({
  spoor,
  options,
  stage,
}) => {
  const files = await startStage();
  files.on('/', reply(200, feedFile(['a.example', 'b.example'])));
  stage.on(FEED, reply(302, '', { location: '/moved' }));
  stage.on('/moved', reply(307, '', { location: `${files.url}/feed.json.gz` }));
  stage.on(ENRICH, reply(302, '', { location: `${files.url}/enrich` }));
  await spoor.connect();
  await expect(options.getByRole('status')).toHaveText('2 indicators');
  await spoor.stopWorker();
  await expect((await spoor.lookUp(lure)).getByRole('alert')).toContainText('not a JSON object');
  expect(stage.seen('/moved')[0].headers.token).toBe('sandbox');
  expect(files.seen('/').map(({ url, headers }) => [url, headers.token])).toEqual([
    ['/feed.json.gz', undefined],
    ['/enrich', undefined],
  ]);
  files.close();
});

test('a failure shows its message, and the earlier result stays', async ({ spoor, stage }) => {
  await spoor.connect();
  const panel = await spoor.lookUp(lure);
  await expect(region(panel, 'Phishing')).toBeVisible();
  stage.on(ENRICH, reply(401));
  await button(panel, 'Refresh').click();
  await expect(panel.getByRole('alert')).toContainText('refused the API key (401)');
  await expect(region(panel, 'Phishing')).toContainText('Reschedule your delivery');
  expect(stage.seen(ENRICH)).toHaveLength(2);
  stage.close();
  await button(panel, 'Try again').click();
  await expect(panel.getByRole('alert')).toContainText('Could not connect');
  await expect(region(panel, 'Phishing')).toContainText('Reschedule your delivery');
});

test('a 404 is "no data", not an error', async ({ spoor }) => {
  await spoor.connect();
  const panel = await spoor.lookUp('nowhere.example');
  await expect(panel.getByText('no data on this name')).toBeVisible();
  await expect(panel.getByText('Not in the last 180 days of the feed, synced just now')).toBeVisible();
  await expect(panel.getByRole('alert')).toHaveCount(0);
  await expect((await spoor.lookUp('192.0.2.1')).getByText('has no address lookup')).toBeVisible();
});

test('a 429 cools every caller down, outlives the worker, and the lookup then goes on by itself', async ({
  spoor,
  stage,
}) => {
  await spoor.connect();
  stage.on(ENRICH, reply(429, '', { 'retry-after': '8' }));
  const first = await spoor.lookUp(lure);
  await expect(first.getByRole('alert')).toContainText(/rate limiting.*Trying again in \d s/);
  stage.off(ENRICH);
  await spoor.stopWorker();
  const second = await spoor.lookUp(control);
  for (const panel of [first, second]) await expect(region(panel, 'Malware')).toContainText('ReedLoader');
  const [refused, ...later] = stage.seen(ENRICH);
  expect(later.map(({ at }) => at - refused.at >= 8000)).toEqual([true, true]);
});

test('equal lookups are joined and cached, across a stopped worker', async ({ spoor, stage }) => {
  await spoor.connect();
  const release = stage.hold(ENRICH);
  const panels = [await spoor.lookUp(lure), await spoor.lookUp(`hxxps://${lure.toUpperCase()}/x?secret=1`)];
  for (const panel of panels) await expect(panel.getByText('Asking the service')).toBeVisible();
  release();
  for (const panel of panels) await expect(region(panel, 'Phishing')).toBeVisible();
  await spoor.stopWorker();
  await expect(region(await spoor.lookUp(lure), 'Phishing')).toBeVisible();
  await spoor.stopWorker();
  await expect(region(await spoor.lookUp(control), 'Malware')).toContainText('ReedLoader');
  expect(stage.seen(ENRICH).map(({ url }) => url)).toEqual([`${ENRICH}domain/${lure}`, `${ENRICH}domain/${control}`]);
});

test('a silent server and a stalled download time out, and the feed stays in use', async ({
  spoor,
  options,
  stage,
}) => {
  await spoor.connect(['a.example']);
  await spoor.worker.evaluate(shortenLongTimers);
  stage.on(ENRICH, () => {});
  stage.on(FEED, (_request, response) => response.write(feedFile(['b.example', 'c.example']).subarray(0, 40)));
  await button(options, 'Sync now').click();
  const panel = await spoor.lookUp('a.example');
  await expect(region(panel, 'Findings')).toContainText('Listed in the feed');
  await expect(panel.getByRole('alert')).toContainText('did not answer for 60 seconds');
  await expect(options.getByRole('alert')).toContainText('did not answer for 45 seconds');
  await expect(options.getByRole('status')).toHaveText('1 indicator');
});

test('going back, clearing the history and changing the service spend no call, and a 404 keeps the evidence', async ({
  spoor,
  options,
  stage,
}) => {
  await spoor.connect();
  const panel = await spoor.lookUp(lure);
  await expect(region(panel, 'Phishing')).toBeVisible();
  stage.on(ENRICH, reply(404));
  await button(panel, 'Refresh').click();
  await expect(panel.getByText('no data on this any more')).toBeVisible();
  await expect(region(panel, 'Phishing')).toBeVisible();
  stage.off(ENRICH);
  await show(panel, 'Lookup');
  await button(panel, 'Clear history').click();
  await button(panel, 'Clear 1 lookup').click();
  await expect(panel.getByText('Look something up')).toBeVisible();
  await button(panel, 'Back').click();
  await expect(button(panel, 'Ask the service')).toBeVisible();
  expect(stage.seen(ENRICH)).toHaveLength(2);
  await button(panel, 'Ask the service').click();
  await expect(region(panel, 'Phishing')).toBeVisible();

  const other = await startStage();
  other.on(STATS, reply(404));
  await saveConnection(options, other.url, 'sandbox');
  await expect(options.getByText('The key works')).toBeVisible();
  await expect(button(panel, 'Ask the service')).toBeVisible();
  expect(other.seen(ENRICH)).toEqual([]);
  other.close();
});

test("a redirect to a service that is being asked at the same time does not carry the first one's key", async ({
  spoor,
  options,
  stage,
}) => {
  await spoor.connect();
  const other = await startStage();
  let redirect;
  stage.on(ENRICH, (_request, response) => {
    redirect = () => response.writeHead(302, { location: `${other.url}/moved` }).end();
  });
  await spoor.lookUp(lure);
  await expect.poll(() => stage.seen(ENRICH)).toHaveLength(1);
  other.hold('/v1');
  await saveConnection(options, other.url, 'another-key');
  await expect.poll(() => other.seen('/v1')).toHaveLength(2);
  redirect();
  await expect.poll(() => other.seen('/moved').map(({ headers }) => headers.token)).toEqual(['another-key']);
  other.close();
});
