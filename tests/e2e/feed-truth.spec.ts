import { saveConnection } from '../../sandbox/browser';
import { button, expect, test } from './support/fixtures';
import { connect } from './support/options';
import { ENRICH, FEED, hosts, record, reply, STATS } from './support/stage';

test('a much smaller feed waits to be accepted, and an empty filter says so', async ({ spoor, options, stage }) => {
  await spoor.connect(hosts(1200));
  stage.serveFeed(hosts(300));
  await button(options, 'Sync now').click();
  await expect(options.getByRole('alert')).toContainText(/300 records.*1,200/);
  await expect(options.getByRole('status')).toHaveText('1,200 indicators');
  await spoor.stopWorker();
  await button(await spoor.panel('Feed'), 'Accept the smaller feed').click();
  await expect(options.getByRole('status')).toHaveText('300 indicators');
  await expect(options.getByRole('alert')).toHaveCount(0);
  expect(stage.seen(FEED)).toHaveLength(2);

  stage.off(FEED);
  await options.getByLabel('Publication filter').fill('typo.example');
  await button(options, 'Save').click();
  await expect(options.getByText('filter typo.example matches nothing')).toBeVisible();
});

test('rows show their port and note, closed filters stay in sight, and unread fields are said', async ({
  spoor,
  options,
  stage,
}) => {
  await spoor.connect([
    record('192.0.2.5:443', { description: 'First stage' }),
    record('192.0.2.5:8443', { description: 'Second stage' }),
    record('a.example', { published_at: 'last week' }),
  ]);
  const panel = await spoor.panel('Feed');
  await expect(panel.getByText('3 listings')).toBeVisible();
  await expect(panel.getByRole('main')).toContainText(/port 443.*port 8443.*Second stage/);
  await button(panel, 'Filters').click();
  await panel.getByLabel('Type').selectOption('domain');
  await button(panel, 'Filters').click();
  await expect(panel.getByText('1 listing,')).toBeVisible();
  await button(panel, /^Remove the filter Type/).click();
  await expect(panel.getByText('3 listings')).toBeVisible();

  await options.getByText('1 field could not be read').click();
  await expect(options.getByText('published_at × 1')).toBeVisible();
  stage.on(ENRICH, reply(200, { http: [{ SeenLast: 'lately', Port: 'web' }] }));
  await expect((await spoor.lookUp('a.example')).getByText('2 fields could not be read')).toBeVisible();
  stage.on(STATS, reply(200, { ports: 'many' }));
  await expect((await spoor.panel('Directories')).getByText('1 field could not be read')).toBeVisible();
});

test('"The key works" is said only of the key that was checked, and never above a refusal', async ({
  options,
  stage,
}) => {
  const works = options.getByText('The key works');
  stage.serveFeed(['a.example']);
  await connect(options, stage);
  await expect(works).toBeVisible();
  await options.getByLabel('API key').fill('another');
  await expect(works).toBeHidden();

  let refuse;
  stage.on(FEED, (...call) => (refuse = () => reply(403)(...call)));
  await saveConnection(options, stage.url, 'sandbox');
  await expect(works).toBeVisible();
  await expect.poll(() => refuse).toBeDefined();
  refuse();
  await expect(options.getByRole('alert')).toContainText('403');
  await expect(works).toBeHidden();
});

test('the choice of a temporary key outlives the browser, so the next key is not on disk either', async ({
  launch,
  stage,
}, info) => {
  const profile = info.outputPath('profile');
  const before = await launch({ profile });
  const first = await before.open('/options.html');
  await first.getByLabel('only until the browser closes').check();
  stage.serveFeed(['a.example']);
  await connect(first, stage);
  await before.context.close();

  const after = await launch({ profile });
  const second = await after.open('/options.html');
  await expect(second.getByLabel('only until the browser closes')).toBeChecked();
  await connect(second, stage);
  await expect(second.getByText('The key works')).toBeVisible();
  expect(await after.keysIn('user')).not.toContain('key');
  await second.getByLabel('only until the browser closes').uncheck();
  await button(second, 'Save').click();
  await expect.poll(() => after.keysIn('user')).toEqual(['key', 'settings']);
});
