// The first moments of the browser.
import { CAMPAIGN } from '../../sandbox/campaign';
import { expect, expectPainted, expectToEmpty, paintOf } from './support/fixtures';
import { ENRICH, STATS } from './support/stage';
import { test } from './support/stalled-start';

const { lure } = CAMPAIGN;
const WAITING = 'Nothing is sent until the browser says whether an administrator has set a policy';

test('behind a front tab that never finishes loading, the three main jobs work', async ({
  launch,
  startStalled,
}, info) => {
  const profile = info.outputPath('profile');
  const before = await launch({ profile, readsPolicy: true });
  await before.connect();
  await before.context.close();

  const { front, badge, openBehind, hasPolicyCome } = await startStalled(profile, lure);
  await expectPainted(front, [lure]);
  await expect.poll(badge).toBe('1');
  const [panel, popup] = [await openBehind(`/sidepanel.html?q=${lure}`), await openBehind('/popup.html')];
  await expect.poll(panel).toMatch(/parcel-tracking\[\.\]example.*phishing pages/s);
  await expect.poll(popup).toMatch(/1 listed indicator.*\d+ hosts.*Ports/s);
  expect(await panel()).not.toContain(WAITING);
  expect(await hasPolicyCome()).toBe(false);
});

test('a profile that has never read a policy highlights at once, says why nothing is sent, and then sends', async ({
  launch,
  stage,
  startStalled,
}, info) => {
  const profile = info.outputPath('profile');
  const before = await launch({ profile, readsPolicy: true });
  await before.connect();
  await before.inProfile('forgetPolicy');
  await before.context.close();

  const { front, openBehind, hasPolicyCome, finishLoading } = await startStalled(profile, lure);
  await expectPainted(front, [lure]);
  const [panel, popup] = [await openBehind(`/sidepanel.html?q=${lure}`), await openBehind('/popup.html')];
  await expect.poll(panel).toMatch(/Listed in the feed/);
  for (const view of [panel, popup, await openBehind('/options.html')]) await expect.poll(view).toContain(WAITING);
  expect(await panel()).not.toContain('Open in');
  expect([await hasPolicyCome(), stage.seen(ENRICH), stage.seen(STATS)]).toEqual([false, [], []]);

  finishLoading();
  await expect.poll(panel).toContain('phishing pages');
  await expect.poll(panel).toContain('Open in');
  await expect.poll(popup).toMatch(/\d+ hosts.*Ports/s);
  for (const view of [panel, popup]) expect(await view()).not.toContain(WAITING);
});

test('a policy that changes applies at once, and stays if the next cannot be read', async ({ spoor, stage }) => {
  /** As the browser tells of a change. With no `policy`, reading it then fails. */
  const changePolicy = (policy) =>
    spoor.worker.evaluate((given) => {
      chrome.storage.managed.get = async () => given ?? Promise.reject(new Error('The store is busy.'));
      chrome.storage.onChanged.dispatch({}, 'managed');
    }, policy);
  await spoor.connect(['bad.example']);
  const page = await spoor.visit('bad.example');
  await expectToEmpty(paintOf(page), () => changePolicy({ allowlist: ['bad.example'], neverSend: ['ours.example'] }));
  await changePolicy(undefined);
  const panel = await spoor.lookUp('ours.example');
  await expect(panel.getByRole('main')).toContainText(/What it said last stays in force.*never-send list/);
  expect(stage.seen(ENRICH)).toEqual([]);
});
