import Papa from 'papaparse';
import { CAMPAIGN } from '../../sandbox/campaign';
import { button, expect, exported, pointAt, region, show, test } from './support/fixtures';
import { reply } from './support/stage';

const { lure, portal, lureAddress, sharedHost } = CAMPAIGN;

const SWITCH = 'Look up registration data (RDAP)';
const ADDRESS = 'RDAP bootstrap address';

async function useSandbox(options, stage) {
  await options.getByLabel(ADDRESS).fill(`${stage.url}/rdap`);
  await options.getByLabel(ADDRESS).blur();
  await expect(options.getByLabel(ADDRESS)).toHaveValue(`${stage.url}/rdap/`);
}

test('turning it on in the options is not asking about what an open panel shows', async ({ spoor, options, stage }) => {
  await useSandbox(options, stage);
  const panel = await spoor.lookUp('192.0.2.200');
  await expect(button(panel, /^Turn on/)).toBeVisible();
  await options.getByLabel(SWITCH).check();
  await expect(button(panel, 'Ask the registry')).toBeVisible();
  expect(stage.seen('/rdap')).toEqual([]);
});

test("with no key, a right-click shows a domain's age, which the popup, the history and exports have too", async ({
  spoor,
  stage,
}) => {
  await spoor.turnOnRdap();
  const page = await spoor.visit(`<p>It came from ${lure} today.`);
  const panel = await spoor.enrichAt(page, await pointAt(page, lure));
  await expect(region(panel, 'Findings')).toContainText('registered in the last 30 days. 4 days ago');
  for (const fact of ['Sample data', '4 days ago', 'Sample Registrar', 'ns1[.]dns-host', 'transfer', 'abuse[@]'])
    await expect(region(panel, 'Registration')).toContainText(fact);
  await expect(panel.getByText('A key would add')).toBeVisible();
  await expect(panel.getByRole('alert')).toHaveCount(0);

  const [row] = Papa.parse(await exported(panel, 'CSV'), { header: true }).data;
  expect(row).toMatchObject({ value: lure, lookup: 'not-asked', registration: 'result', sample_data: 'true' });
  await panel.keyboard.press('Escape');

  await expect(region(await spoor.open(`/popup.html?q=${lure}`), 'Registration')).toContainText('4 days ago');
  await show(panel, 'Lookup');
  await button(panel, 'parcel-tracking[.]example').click();
  await expect(region(panel, 'Registration')).toContainText('4 days ago');
  expect(stage.seen('/rdap').map(({ url }) => url)).toEqual(['/rdap/dns.json', `/rdap/domain/${lure}`]);
  await button(panel, 'Refresh').click();
  await expect.poll(() => stage.seen('/rdap/domain').length).toBe(2);
  expect(stage.seen('/v1')).toEqual([]);
});

test('it is off until a lookup turns it on, having said who would be asked', async ({ spoor, options, stage }) => {
  await expect(options.getByLabel(SWITCH)).not.toBeChecked();
  await expect(options.getByLabel(ADDRESS)).toHaveValue('https://data.iana.org/rdap/');
  await useSandbox(options, stage);
  const panel = await spoor.lookUp(portal);
  await expect(panel.getByText('send customs-fees[.]example to the registry')).toContainText('127.0.0.1');
  expect(stage.seen('/rdap')).toEqual([]);
  await button(panel, /^Turn on/).click();
  await expect(region(panel, 'Registration')).toContainText('the record of its domain, customs-fees[.]example');
  await expect(options.getByLabel(SWITCH)).toBeChecked();
});

test('an address that is not HTTPS is refused, and no part of it is kept', async ({ options, stage }) => {
  await useSandbox(options, stage);
  const input = options.getByLabel(ADDRESS);
  await input.fill('https://mirror.example/');
  await input.fill('http://mirror.example/');
  await input.blur();
  await expect(region(options, 'Registries').getByRole('alert')).toContainText('must be an HTTPS');
  await options.reload();
  await expect(input).toHaveValue(`${stage.url}/rdap/`);
});

test("a registry that is slow, or fails, hides nothing of the service's result", async ({ spoor, stage }) => {
  await spoor.connect();
  await spoor.turnOnRdap();
  const release = stage.hold('/rdap/domain');
  const panel = await spoor.lookUp(lure);
  await expect(region(panel, 'Findings')).toContainText('phishing');
  await expect(region(panel, 'Registration')).toContainText('Asking the registry');
  release();
  await expect(region(panel, 'Findings')).toContainText('registered in the last 30 days');
  stage.on('/rdap/domain', reply(403));
  await button(panel, 'Refresh').click();
  await expect(region(panel, 'Registration').getByRole('alert')).toContainText('refused the request');
  await expect(region(panel, 'Registration')).toContainText('4 days ago');
  await expect(region(panel, 'Findings')).toContainText('phishing');
});

test('a redirect is followed to loopback, and not to plain HTTP elsewhere', async ({ spoor, stage }) => {
  await spoor.turnOnRdap();
  // The test browser leads this name to the stage too, so a request that got through would be seen.
  const elsewhere = stage.url.replace('127.0.0.1', 'plain.site.test');
  stage.on('/rdap/ip/192.0.2.1', reply(302, '', { location: `${elsewhere}/rdap/ip/203.0.113.1` }));
  stage.on('/rdap/ip/192.0.2.2', reply(302, '', { location: `${stage.url}/rdap/ip/198.51.100.1` }));
  await expect(region(await spoor.lookUp('192.0.2.1'), 'Registration')).toContainText('redirected to plain HTTP');
  expect(stage.seen('/rdap/ip/203')).toEqual([]);
  await expect(region(await spoor.lookUp('192.0.2.2'), 'Registration')).toContainText('SAMPLE-NET-2');
  expect(await spoor.worker.evaluate(() => chrome.declarativeNetRequest.getSessionRules())).toEqual([]);
});

test('a bulk run needs no key', async ({ spoor }) => {
  await spoor.turnOnRdap();
  const panel = await spoor.lookUp([lure, sharedHost, lureAddress, 'lure.invalid', '10.0.0.1'].join('\n'));
  await button(panel, 'Enrich 4').click();
  await expect(panel.getByRole('status')).toHaveText('Enriched 3 of 4 hosts');
  for (const text of ['New domainRegistered 4 days ago', 'years ago', 'SAMPLE-NET-3 · US', '.invalid has no RDAP'])
    await expect(panel.getByRole('list', { name: 'Results' })).toContainText(text);
  await expect(panel.getByRole('alert')).toHaveCount(0);
  const { indicators, sample } = JSON.parse(await exported(panel, 'JSON'));
  expect(sample).toBe(true);
  expect(indicators.find(({ value }) => value === lureAddress).registration.record).toMatchObject({
    range: '203.0.113.0/24',
    abuseContacts: ['abuse@hosting.example'],
  });
});

test('a run that has given up on a rate-limited registry does not promise to try again', async ({ spoor, stage }) => {
  await spoor.turnOnRdap();
  stage.on('/rdap/domain', reply(429, '', { 'retry-after': '3600' }));
  const panel = await spoor.lookUp('a.example b.example c.example d.example');
  await button(panel, 'Enrich 4').click();
  await expect(panel.getByRole('status')).toContainText('Stopped after');
  await expect(panel.getByRole('alert')).toHaveText(/is rate limiting requests \(429\)\.$/);
});

test('an export does not wait for a slow registry, and says that it had not answered', async ({ spoor, stage }) => {
  await spoor.turnOnRdap();
  stage.hold('/rdap/domain');
  const panel = await spoor.lookUp(lure);
  await expect(region(panel, 'Registration')).toContainText('Asking the registry');
  const [{ registration }] = JSON.parse(await exported(panel, 'JSON')).indicators;
  expect(registration).toMatchObject({ outcome: 'failed', failure: 'The registry had not answered yet.' });
});

test("the offer does not promise a tenant's age", async ({ spoor }) => {
  const panel = await spoor.lookUp('spoor-sample-tenant.github.io');
  await expect(panel.getByText('Spoor can send github[.]io')).toContainText("For its shared host's record");
});
