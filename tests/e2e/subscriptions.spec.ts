import { subscribe, turnOnRdap } from '../../sandbox/browser';
import { CAMPAIGN } from '../../sandbox/campaign';
import { CATALOGUE } from '../../utils/sources/subscriptions/catalogue';
import { button, downloaded, expect, expectPainted, pointAt, region, test } from './support/fixtures';
import { unfold } from './support/options';
import { ENRICH, FEED, hosts, reply, startStage } from './support/stage';

const LIST = '/team/list';

test('with no key, a user subscribes, sees a page highlighted, right-clicks a domain and reads its age', async ({
  spoor,
  options,
  stage,
}) => {
  await subscribe(options, `${stage.url}/lists/changing.csv`, 'Lures');
  await turnOnRdap(options, `${stage.url}/rdap/`);
  const page = await spoor.visit(
    `<p>It came from ${CAMPAIGN.lure}, at ${CAMPAIGN.lureAddress}, not from other.example.`,
  );
  await expectPainted(page, [CAMPAIGN.lure, CAMPAIGN.lureAddress]);
  const panel = await spoor.enrichAt(page, await pointAt(page, CAMPAIGN.lure));
  await expect(region(panel, 'Registration')).toContainText('4 days ago');
  await expect(region(panel, 'Feed and lists')).toContainText('Lures');
  await expect(panel.getByRole('alert')).toHaveCount(0);
  expect(stage.seen('/v1/')).toEqual([]);
});

test('a subscription refreshes with its choices, and a bad download replaces nothing', async ({
  spoor,
  options,
  stage,
}) => {
  const serve = (names) =>
    stage.on(LIST, reply(200, ['domain,ip', ...names.map((name) => `${name},192.0.2.1`)].join('\n')));
  serve([...hosts(20), 'old.example']);
  await options.getByLabel('List address').fill(stage.url + LIST);
  await button(options, 'Subscribe').click();
  await options.getByLabel('Column "ip"').uncheck();
  await options.getByLabel('List name').fill('Team');
  await button(options, 'Import').click();
  const page = await spoor.visit('old.example new.example 192.0.2.1');
  await expectPainted(page, ['old.example']);
  const row = options.getByRole('group', { name: 'Team' });
  await expect(row).toContainText('21 values, checked just now. No change since you subscribed.');
  expect(stage.seen(LIST)).toHaveLength(1);

  serve([...hosts(20), 'new.example']);
  await button(row, 'Refresh').click();
  await expectPainted(page, ['new.example']);
  await expect(row).toContainText('Last change just now: 1 added, 1 removed.');

  stage.on(LIST, reply(200, '<html><a href="https://sso.example/">Sign in</a>'));
  await button(row, 'Refresh').click();
  await expect(row).toContainText(/21 values.*replaced nothing.*sign-in page.*The next try is/);
  serve(['old.example']);
  await button(row, 'Refresh').click();
  await expect(row).toContainText('has 1 row, against 21 before');
  await expectPainted(page, ['new.example']);
  await button(row, 'Accept the smaller list').click();
  await expectPainted(page, ['old.example']);

  stage.on(LIST, reply(200, { iocs: ['new.example'] }));
  await button(row, 'Refresh').click();
  await expect(row).toContainText('If it is the list, choose Edit');
  await button(row, 'Edit').click();
  await button(row, 'Preview again').click();
  await button(row, 'Import').click();
  await expectPainted(page, ['new.example']);
  await expect(row).not.toContainText('failed');
  expect(await spoor.keysIn('sources')).toHaveLength(1);
});

test('the secret header is stripped on a redirect, and no secret stays on the screen', async ({
  spoor,
  options,
  stage,
}) => {
  const mirror = await startStage();
  mirror.on(LIST, reply(200, 'bad.example'));
  stage.on(LIST, reply(302, '', { location: mirror.url + LIST }));
  await options.getByLabel('Credentials').selectOption('header');
  await options.getByLabel('Header name').fill('Auth-Key');
  await options.getByLabel('Header value').fill('sesame');
  const row = await subscribe(options, `${stage.url}${LIST}?token=hush`, 'Team');
  await expect(row).toContainText('?token=***');
  await spoor.stopWorker();
  await button(row, 'Refresh').click();
  await expect.poll(() => mirror.seen(LIST).length).toBe(2);
  const sent = (server) => server.seen(LIST).map(({ url, headers }) => [url, headers['auth-key']]);
  expect(sent(stage)).toEqual(Array(2).fill([`${LIST}?token=hush`, 'sesame']));
  expect(sent(mirror)).toEqual(Array(2).fill([LIST, undefined]));
  const shown = await options.evaluate(
    () => document.body.textContent + [...document.querySelectorAll('input')].map(({ value }) => value),
  );
  expect(shown).not.toMatch(/hush|sesame/);
  mirror.close();
});

test('the preview shows which parts of the address are secret, and a backup has the rest', async ({
  options,
  stage,
}) => {
  stage.on(LIST, reply(200, 'bad.example'));
  await options.getByLabel('List address').fill(`${stage.url}${LIST}?k=hunter2hunter&country_code=US&team=blue`);
  await button(options, 'Subscribe').click();
  const parts = options.getByRole('group', { name: 'Secret parts of the address' });
  await expect(parts.locator('label:has(:checked)')).toHaveText(['k=***', 'team=***']);
  await parts.getByLabel('team=***').click();
  await expect(options.getByLabel(/^Private: /)).toBeChecked();
  await button(options, 'Import').click();
  await expect(region(options, 'Preview')).toBeHidden();
  const { lists } = JSON.parse(await downloaded(options, button(options, 'Download a backup')));
  expect(lists).toMatchObject([
    { private: true, subscription: { address: `${stage.url}${LIST}?k=***&country_code=US&team=blue` } },
  ]);
});

test('Import keeps what was set on the row while the preview was open', async ({ spoor, options, stage }) => {
  const row = await subscribe(options, `${stage.url}/lists/changing.csv`, 'Changing');
  await button(row, 'Edit').click();
  await button(row, 'Preview again').click();
  await row.getByLabel('List name').fill('Renamed');
  await row.getByLabel('Private', { exact: true }).click();
  await expect(row.getByLabel(/^Private: /)).toBeChecked();
  await button(row, 'Import').click();
  await expect.poll(() => spoor.valuesIn('sources')).toMatchObject([{ name: 'Renamed', private: true }]);
});

// The test browser leads this name to the stage too, so a request that got through would be seen.
const plainly = (stage) => stage.url.replace('127.0.0.1', 'plain.site.test');

test('no step of a redirect goes over plain HTTP, and the row says so', async ({ spoor, options, stage }) => {
  stage.on(LIST, reply(200, 'old.example'));
  const row = await subscribe(options, stage.url + LIST, 'Team');
  stage.on(LIST, reply(302, '', { location: `${plainly(stage)}/step` }));
  stage.on('/step', reply(302, '', { location: `${stage.url}/end` }));
  stage.on('/end', reply(200, 'new.example'));
  await button(row, 'Refresh').click();
  await expect(row).toContainText(/replaced nothing.*redirected to plain HTTP/);
  expect(stage.seen('/step')).toEqual([]);
  expect(await spoor.worker.evaluate(() => chrome.declarativeNetRequest.getSessionRules())).toEqual([]);
});

test('a TAXII request stays off plain HTTP while other requests come and go', async ({ spoor, options, stage }) => {
  await spoor.connect();
  await turnOnRdap(options, `${stage.url}/rdap/`);
  let redirect;
  stage.on('/taxii2/', (_request, response) => {
    const answer = () => response.writeHead(302, { location: `${plainly(stage)}/step` }).end();
    if (redirect) answer();
    else redirect = answer;
  });
  await options.getByLabel('Credentials').selectOption('bearer');
  await options.getByLabel('Token').fill('sandbox');
  await options.getByLabel('List address').fill(`${stage.url}/taxii2/`);
  await button(options, 'Subscribe').click();
  await expect.poll(() => stage.seen('/taxii2/')).toHaveLength(1);

  const other = await startStage();
  stage.on(ENRICH, (request, response) => reply(302, '', { location: other.url + request.url })(request, response));
  const panel = await spoor.lookUp(CAMPAIGN.lure);
  await expect(region(panel, 'Registration')).toContainText('4 days ago');
  await expect.poll(() => other.seen(ENRICH).map(({ headers }) => headers.token)).toStrictEqual([undefined]);
  expect(stage.seen(ENRICH)[0].headers.token).toBeTruthy();

  redirect();
  await expect(options.getByRole('alert')).toContainText('redirected to plain HTTP');
  expect(stage.seen('/step')).toEqual([]);
  other.close();
});

test('a TAXII server is discovered, and its collection is followed', async ({ spoor, options, stage }) => {
  await options.getByLabel('Credentials').selectOption('bearer');
  await options.getByLabel('Token').fill('sandbox');
  const row = await subscribe(options, `${stage.url}/taxii2/`, 'Intel', 'Sample campaign');
  await expect(row).toContainText(/Sample data.*3 values/);
  await expect(row.getByLabel('Private')).toBeChecked();
  await row.getByLabel('Private').click();
  await expectPainted(await spoor.visit(`${CAMPAIGN.control} withdrawn.example expired-lure.example`), [
    CAMPAIGN.control,
  ]);
  await button(row, 'Refresh').click();
  await expect
    .poll(() => stage.seen('/taxii2').at(-1))
    .toMatchObject({
      url: expect.stringContaining('added_after='),
      headers: { authorization: 'Bearer sandbox' },
    });
});

test('a refresh that a stopped worker cut off says so, and a download can be cancelled', async ({
  spoor,
  options,
  stage,
}) => {
  const row = await subscribe(options, `${stage.url}/lists/changing.csv`, 'Changing');
  stage.hold('/lists/');
  await button(row, 'Refresh').click();
  await expect.poll(() => stage.seen('/lists/').length).toBe(2);
  await spoor.stopWorker();
  await expect(row).toContainText(/23 values.*interrupted.*The next try is/);
  await expect(row).not.toContainText('Something went wrong');

  await options.getByLabel('List address').fill(`${stage.url}/lists/warning.json`);
  await button(options, 'Subscribe').click();
  await expect(options.getByText('Connecting…')).toBeVisible();
  await button(options, 'Cancel').click();
  await expect(options.getByRole('progressbar')).toBeHidden();
  await expect(region(options, 'Preview')).toBeHidden();
});

test('the catalogue names owners and terms, and fetches a list only once it is picked', async ({ launch }) => {
  const spoor = await launch();
  const view = await spoor.open('/options.html');
  const asked = [];
  // The test answers in the owners' place, and no request leaves the browser.
  await spoor.context.route(/^https:/, (route) => {
    asked.push(route.request().url());
    return route.fulfill({ body: 'https://phish.example/login' });
  });
  await unfold(view, 'Public lists');
  const catalogue = region(view, 'Public lists');
  await expect(catalogue.getByRole('listitem').first()).toContainText(/URLhaus.*abuse\.ch.*fair use.*Needs a free key/);
  await button(catalogue, 'Add URLhaus').click();
  await expect(catalogue.getByLabel('Your key from abuse.ch')).toBeVisible();
  await expect(catalogue.getByRole('alert')).toBeHidden();
  expect(asked).toEqual([]);
  await button(catalogue, 'Add OpenPhish').click();
  await button(catalogue, 'Import').click();
  await expect(view.getByRole('group', { name: 'OpenPhish' })).toContainText('1 value');
  await expect(button(catalogue, 'Added OpenPhish')).toBeDisabled();
  expect(asked.splice(0)).toEqual([CATALOGUE.find(({ name }) => name === 'OpenPhish').address]);

  // One key serves both of abuse.ch's lists, and a subscription to an old address is led to the new one.
  await catalogue.getByLabel('Your key from abuse.ch').fill('sesame');
  await button(catalogue, 'Add URLhaus').click();
  await button(catalogue, 'Import').click();
  await expect(button(catalogue, 'Added URLhaus')).toBeDisabled();
  const old = await subscribe(view, 'https://threatfox.abuse.ch/export/csv/recent/', 'Old');
  await button(old, 'Use the new address').click();
  await button(old, 'Import').click();
  await expect(button(catalogue, 'Added ThreatFox')).toBeDisabled();
  await expect(old.getByLabel('Private', { exact: true })).not.toBeChecked();
  expect([asked[0], asked[2]]).toEqual(CATALOGUE.slice(0, 2).map(({ address }) => address.replace('***', 'sesame')));
});

test('a sync that waits for another download says so, and can be cancelled', async ({ spoor, options, stage }) => {
  await spoor.connect(['bad.example']);
  const row = await subscribe(options, `${stage.url}/lists/changing.csv`, 'Changing');
  const release = stage.hold('/lists/');
  await button(row, 'Refresh').click();
  await expect(row).toContainText('Connecting…');
  await button(options, 'Sync now').click();
  const waiting = options.locator('.line', { hasText: 'Waiting for its turn…' });
  await button(waiting, 'Cancel').click();
  await expect(waiting).toBeHidden();
  release();
  await expect(options.getByText('The last sync was cancelled.')).toBeVisible();
  expect(stage.seen(FEED)).toHaveLength(1);
});

test('deleting a list ends its download, which would hold up the others', async ({ options, stage }) => {
  const row = await subscribe(options, `${stage.url}/lists/changing.csv`, 'Changing');
  stage.hold('/lists/changing');
  await button(row, 'Refresh').click();
  await expect(row).toContainText('Connecting…');
  await button(row, 'Delete').click();
  await options.getByLabel('List address').fill(`${stage.url}/lists/warning.json`);
  await button(options, 'Subscribe').click();
  await expect(region(options, 'Preview')).toBeVisible();
});

test('editing a list leaves it switched off, and a second options page follows', async ({ spoor, options, stage }) => {
  const row = await subscribe(options, `${stage.url}/lists/changing.csv`, 'Changing');
  const other = await spoor.open('/options.html');
  await row.getByLabel('On', { exact: true }).click();
  await expect(other.getByLabel('On', { exact: true })).not.toBeChecked();
  await button(row, 'Edit').click();
  await button(row, 'Preview again').click();
  await row.getByLabel('List name').fill('Renamed');
  await button(row, 'Import').click();
  await expect(other.getByRole('group', { name: 'Renamed' }).getByLabel('On', { exact: true })).not.toBeChecked();
});

test('a first download that a stopped worker cut off says so', async ({ spoor, options, stage }) => {
  stage.hold('/lists/');
  await options.getByLabel('List address').fill(`${stage.url}/lists/changing.csv`);
  await button(options, 'Subscribe').click();
  await expect.poll(() => stage.seen('/lists/').length).toBe(1);
  await spoor.stopWorker();
  await expect(options.getByRole('alert')).toContainText('the browser stopped Spoor');
});
