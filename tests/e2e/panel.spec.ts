import { CAMPAIGN } from '../../sandbox/campaign';
import {
  button,
  downloaded,
  expect,
  expectPainted,
  expectToEmpty,
  exported,
  lastRun,
  paintOf,
  region,
  show,
  test,
} from './support/fixtures';
import { unfold } from './support/options';
import { ENRICH, FEED, hosts, record, reply, STATS } from './support/stage';

const { lure, portal, unlisted, sharedHost, sha256 } = CAMPAIGN;
const rowsOf = (scope, name) => scope.getByRole('list', { name, exact: true }).getByRole('listitem');

test('the whole way: read the report, enrich in bulk, find the shared certificate, pivot and export', async ({
  spoor,
  stage,
}) => {
  await spoor.connect();
  const report = await spoor.open(`${stage.url}/report`);
  const panel = await spoor.panel('Page', report);
  await expect(rowsOf(panel, 'Indicators on this page').first()).toContainText('Listed');
  await panel.getByLabel('Type').selectOption('domain');
  await button(panel, 'Enrich in bulk').click();
  await panel.getByRole('checkbox', { name: 'shared-hosting' }).uncheck();
  await expect(panel.getByText('Spends 4 calls')).toBeVisible();
  expect(stage.seen(ENRICH)).toEqual([]);
  await button(panel, 'Enrich 4').click();
  await expect(panel.getByText('Enriched 4 of 4 hosts')).toBeVisible();
  expect(stage.seen(ENRICH)).toHaveLength(4);

  await panel.getByLabel('Sort by').selectOption('Sort: Phishing');
  await expect(rowsOf(panel, 'Results').first()).toContainText('parcel-tracking');
  const strongest = region(panel, 'Overlaps').getByRole('listitem').first();
  for (const text of ['Certificate', 'strong', 'parcel-tracking', 'customs-fees', 'depot-notice'])
    await expect(strongest).toContainText(text);
  expect(await exported(panel, 'Markdown')).toMatch(
    /## Overlaps\n\n- Certificate \w{64} \\\(strong\\\): .*depot-notice\[\.\]example/,
  );
  await panel.keyboard.press('Escape');

  await button(strongest, 'depot-notice[.]example').click();
  await unfold(panel, 'Addresses');
  await button(region(panel, 'Addresses'), '192[.]0[.]2[.]61').click();
  await expect(panel.getByRole('heading', { name: '192[.]0[.]2[.]61' })).toBeVisible();
  await expect(region(panel, 'Overlaps')).toContainText('SSH key');
  await button(panel, 'Back').click();
  await expect(panel.getByRole('heading', { name: 'depot-notice[.]example' })).toBeVisible();
  await button(panel, 'Forward').click();
  const { objects } = JSON.parse(await exported(panel, 'STIX 2.1'));
  expect(objects.filter(({ type }) => /addr|indicator/.test(type))).toMatchObject([
    { type: 'ipv4-addr', value: '192.0.2.61' },
    { type: 'indicator', name: CAMPAIGN.lure },
    { type: 'indicator', name: CAMPAIGN.portal },
  ]);
  expect(
    stage
      .seen(ENRICH)
      .map(({ url }) => url)
      .slice(4),
  ).toEqual([`${ENRICH}ip/192.0.2.61`]);
});

test('a lookup shows findings, the feed, a timeline and all ten sections with every field', async ({ spoor }) => {
  await spoor.connect();
  const panel = await spoor.lookUp(`("hxxps://${lure.replace('.', '[.]')}/").`);
  await expect(region(panel, 'Findings').getByRole('listitem')).toHaveText([
    /^A certificate also names login/,
    /^Listed in the feed, by 2 reports/,
    /^Malware/,
    /^2 phishing pages/,
    /^1 open directory/,
    /self-signed and 6 days old/,
    /^The address 203.* is listed/,
    /^1 phishing page/,
    /^Honeypots/,
    /also produced by Cobalt Strike/,
  ]);
  await expect(panel.getByText('Sample data')).toBeVisible();
  for (const name of ['Timeline', 'Addresses', 'JARM', 'Protocols', 'HTTP', 'SSH', 'Honeypot'])
    await unfold(panel, name);
  await expect(region(panel, 'Timeline').getByRole('img')).toHaveCount(10);
  await panel.getByText('About Paper Heron').first().click();
  await expect(region(panel, 'Feed and lists')).toContainText(
    /SBX-101, Origami Wader.*Nowhere · ZZ.*Logistics, Finance/,
  );
  for (const toggle of await button(panel, /^All fields/).all()) await toggle.click();
  const fields = {
    Addresses: 'db8::24',
    Certificates: 'ServerAuth',
    Malware: 'command and control',
    JARM: '07d14d',
    Protocols: 'unknown',
    HTTP: 'Server: nginx',
    SSH: 'Keys',
    'Open directories': ':8080',
    Honeypot: '8443',
    Phishing: 'Status200',
  };
  for (const [name, text] of Object.entries(fields)) await expect(region(panel, name)).toContainText(text);
  await button(panel, /Cobalt Strike\./).click();
  await expect(region(panel, 'JARM')).toBeInViewport();
  await button(panel, 'Raw JSON').click();
  await expect(region(panel, 'Raw JSON')).toContainText('"HashHexedSha256"');
});

test('a hash shows what the feed knows, several values go to bulk, and nonsense is explained', async ({
  spoor,
  stage,
}) => {
  await spoor.connect();
  await expect(region(await spoor.lookUp(sha256.toUpperCase()), 'Feed and lists')).toContainText('ReedLoader');
  await expect((await spoor.lookUp(`${lure}, ${portal} and github.com`)).getByText('Spends 2 calls')).toBeVisible();
  await expect((await spoor.lookUp('just some words')).getByText('No indicator in that text')).toBeVisible();
  await expect((await spoor.open('/sidepanel.html')).getByRole('searchbox', { name: 'Look up' })).toBeFocused();
  expect(stage.seen(ENRICH)).toEqual([]);
});

test('a result of 50,000 rows stays small in the page, and narrows', async ({ spoor }) => {
  await spoor.connect();
  const panel = await spoor.lookUp(sharedHost);
  await unfold(panel, 'Protocols');
  await unfold(panel, 'Phishing');
  await button(panel, 'Show all 30,000').click();
  await button(panel, 'Show all 20,000').click();
  await button(panel, 'Raw JSON').click();
  await expect(rowsOf(panel, 'Lines').first()).toBeVisible();
  await region(panel, 'Phishing')
    .locator('.virtual')
    .evaluate((list) => list.scrollTo(0, 1e9));
  await expect(region(panel, 'Phishing').locator('[aria-posinset="20000"]')).toBeAttached();
  expect(await panel.locator('*').count()).toBeLessThan(5000);

  await button(panel, 'Filters').click();
  await panel.getByLabel('Signature').selectOption('fake-captcha');
  await expect(region(panel, 'Phishing')).toContainText('5,000 of 20,000');
  await button(panel, 'Clear filters').click();
  await panel.getByLabel('Port', { exact: true }).fill('1025');
  await expect(region(panel, 'Protocols')).toContainText('1 of 30,000');
  await expect(region(panel, 'Addresses')).toContainText('1 of 20');
  await button(panel, 'Clear filters').click();
  await panel.getByLabel('Filter the evidence').fill('TENANT49999[.]shared');
  await expect(region(panel, 'Phishing')).toContainText('1 of 20,000');
});

test('history keeps notes, opens offline, shows changes and flags a new listing', async ({ spoor, stage }) => {
  await spoor.connect(['other.example']);
  stage.on(ENRICH, reply(200, { ips: ['192.0.2.1', '192.0.2.2'] }));
  await expect(region(await spoor.lookUp('plain.example'), 'Addresses')).toBeVisible();
  const panel = await spoor.lookUp('noted.example');
  await expect(region(panel, 'Overlaps')).toContainText('plain[.]example');
  await panel.getByLabel('Note').fill('Ticket 4711');
  stage.on(ENRICH, reply(200, { ips: ['192.0.2.1', '192.0.2.3'] }));
  await button(panel, 'Refresh').click();
  await expect(region(panel, 'Changed since the last lookup')).toContainText(/1 new · 1 gone\+ 192.*3− 192.*2/);
  await spoor.connect(['noted.example']);
  await show(panel, 'Lookup');
  await expect(rowsOf(panel, 'Lookups')).toHaveText([/noted.*Listed.*Ticket 4711/, /plain/]);
  await expect(region(panel, 'Newly listed')).toContainText('noted[.]example');
  await button(panel, 'Search recent lookups').click();
  await panel.getByLabel('Search lookups and notes').fill('4711');
  await expect(rowsOf(panel, 'Lookups')).toHaveCount(1);
  await button(panel, 'Clear history').click();
  await button(panel, 'Clear 1 lookup').click();
  await expect.poll(() => spoor.keysIn('replies')).toEqual([[stage.url, 'noted.example', 'service']]);
  stage.close();
  await button(rowsOf(panel, 'Lookups'), 'noted[.]example').click();
  await expect(region(panel, 'Addresses')).toContainText('192[.]0[.]2[.]3');
  await expect(panel.getByLabel('Note')).toHaveValue('Ticket 4711');
});

test('a bulk run obeys 429, survives a closed panel and a stopped worker, and can be cancelled', async ({
  spoor,
  stage,
}) => {
  await spoor.connect();
  const answered = new Set();
  let limit = 4;
  stage.on(ENRICH, (request, response) => {
    if (answered.size >= limit) return reply(429, '', { 'retry-after': '3' })(request, response);
    answered.add(request.url);
    reply(200, { ips: ['192.0.2.1'] })(request, response);
  });
  const first = await spoor.lookUp(`${hosts(12).join('\n')} github.com 10.0.0.1`);
  await button(first, 'Enrich 12').click();
  await expect(first.getByRole('alert')).toContainText('Trying again in');
  await first.close();
  await spoor.stopWorker();
  limit = 8;
  const panel = await lastRun(spoor);
  await expect(panel.getByText('Enriching 8 of 12 hosts')).toBeVisible();
  await button(panel, 'Cancel').click();
  await expect(panel.getByText('Cancelled after 8 of 12 hosts')).toBeVisible();
  limit = 99;
  const before = stage.seen(ENRICH).length;
  await button(panel, 'Enrich the rest').click();
  await expect(panel.getByText('Enriched 12 of 12 hosts')).toBeVisible();
  expect(stage.seen(ENRICH).length - before).toBe(4);
  expect(before).toBeLessThan(16);
});

test('the page view orders, scrolls, copies, mutes with undo, and follows the active tab', async ({ spoor }) => {
  await spoor.connect(['bad.example', 'https://host.example/payload', '8.8.8.8']);
  const page = await spoor.visit(
    'fine.example 8.8.8.8 host.example <a href="https://else.example/">more</a><p style="margin-top:4000px">bad.example',
  );
  const panel = await spoor.panel('Page', page);
  const rows = rowsOf(panel, 'Indicators on this page');
  await expect(rows).toHaveText([/bad.*Listed.*ReedLoader/, /host.*Related/, /fine(?!.*Listed)/, /8.*Public resolver/]);
  await button(panel, 'bad[.]example').click();
  await expect(page.locator('p')).toBeInViewport();
  await panel.evaluate(() => {
    navigator.clipboard.writeText = async (text) => Object.assign(window, { copied: text });
  });
  await panel.getByRole('checkbox', { name: '8[.]8' }).check();
  await button(panel, 'Copy the ticked rows').click();
  await panel.getByText('Copy defanged').click();
  expect(await panel.evaluate(() => window.copied)).toBe(
    'bad[.]example\nhost[.]example\nfine[.]example\n8[.]8[.]8[.]8',
  );
  expect(await exported(panel, 'SIEM list')).toBe('"bad.example", "host.example", "fine.example", "8.8.8.8"');
  await panel.keyboard.press('Escape');

  await button(rows.first(), /^Judge/).click();
  await expectToEmpty(paintOf(page), () => button(panel, 'Benign').click());
  await expect(rows.filter({ hasText: /^bad/ })).toContainText(/Listed.*Benign/);
  await button(panel, 'Undo').click();
  await expectPainted(page, ['bad.example']);
  await spoor.visit('second.example');
  await expect(rows).toHaveText([/second/]);
  await spoor.open('chrome://version');
  await expect(panel.getByText('Spoor reads http and https pages')).toBeVisible();
});

test('the feed view searches offline, filters, and has pages for actors and publications', async ({ spoor, stage }) => {
  const tin = {
    threat_actor: { name: 'Tin Meridian', synonyms: 'SBX-103', country: 'Nowhere' },
    malware_name: 'PebbleDoor',
  };
  const newer = {
    ...tin,
    publication_title: 'Edge devices',
    publication_name: 'cert.test',
    publication_url: 'https://cert.test/1',
    published_at: '2026-03-01',
  };
  await spoor.connect([
    ...hosts(5000),
    record('edge.example', newer),
    record('edge.example', newer),
    record('192.0.2.5', newer),
    record('host1.example', newer),
  ]);
  stage.close();
  const panel = await spoor.panel('Feed');
  const count = (text) => expect(panel.getByText(`${text}, newest first`)).toBeVisible();
  await count('5,003 listings');
  await expect(rowsOf(panel, 'Listings').first()).toContainText('edge[.]example');
  expect(await rowsOf(panel, 'Listings').count()).toBeLessThan(40);
  for (const [text, found] of Object.entries({
    'HOST499[.]ex': '1 listing',
    'https://edge.example/#top': '1 listing',
    'sbx-103': '3 listings',
    reedloader: '5,000 listings',
    'edge dev': '3 listings',
  })) {
    await panel.getByRole('searchbox').fill(text);
    await count(found);
  }
  await panel.getByRole('searchbox').fill('');
  await button(panel, 'Filters').click();
  await panel.getByLabel('To', { exact: true }).fill('2026-01-10');
  await count('5,000 listings');
  await panel.getByLabel('To', { exact: true }).fill('');
  await panel.getByLabel('Publisher').selectOption('cert.test');
  await panel.getByLabel('Type').selectOption('ipv4');
  await count('1 listing');
  await button(panel, 'Tin Meridian').click();
  await expect(panel.getByRole('main')).toContainText(/Also calledSBX-103.*Nowhere/);
  await button(region(panel, 'Publications'), 'Edge devices').click();
  await expect(panel.getByRole('heading', { name: 'Edge devices' })).toBeVisible();
  await count('3 listings');
  expect((await exported(panel, 'CSV')).split('\r\n')[2]).toContain(
    '192.0.2.5,ipv4,known,PebbleDoor,Tin Meridian,Edge devices,https://cert.test/1,2026-03-01T00:00:00Z',
  );
  expect(stage.seen(FEED)).toHaveLength(1);
});

test('open directories can be searched, filtered by port, pivoted from and exported', async ({ spoor, stage }) => {
  await spoor.connect(['z.example']);
  stage.on(
    STATS,
    reply(200, {
      hostnames: ['http://192.0.2.1:8080', 'http://a.example:80', 'https://z.example:8080'],
      ports: [
        { port: 8080, count: 2 },
        { port: 80, count: 1 },
      ],
      tags: [{ name: '=cmd()', count: 3 }],
      mitre_tags: [{ name: 't1059.001', description: 'PowerShell', count: 1 }],
    }),
  );
  const panel = await spoor.panel('Directories');
  const rows = region(panel, 'Hosts').getByRole('listitem');
  await expect(rows).toHaveText([/z\[\.\]example.*Listed/, /192/, /a\[\.\]example/]);
  await expect(panel.getByRole('link', { name: /PowerShell/ })).toHaveAttribute(
    'href',
    'https://attack.mitre.org/techniques/T1059/001/',
  );
  expect(await downloaded(panel, button(panel, 'Export CSV'))).toContain(`tags,"'=cmd()",,3`);
  await button(panel, 'Hosts on port 8080').click();
  await expect(rows).toHaveCount(2);
  await panel.getByRole('searchbox').fill('192.0');
  await button(rows, /^hxxp/).click();
  await expect.poll(() => stage.seen(ENRICH).map(({ url }) => url)).toEqual([`${ENRICH}ip/192.0.2.1`]);
});

test('the popup charts any range, opens from its cache, and summarises a lookup', async ({ spoor, stage }) => {
  await spoor.connect();
  const popup = await spoor.open('/popup.html');
  const total = popup.getByText(/^\d+ hosts$/);
  const month = await total.innerText();
  for (const name of ['Ports', 'File tags', 'Techniques', 'Repositories'])
    await expect(popup.getByRole('heading', { name })).toBeVisible();
  await button(popup, '7 days').click();
  await expect(total).not.toHaveText(month);
  await button(popup, 'Custom').click();
  await popup.getByLabel('Start date').fill('2026-02-02');
  await popup.getByLabel('End date').fill('2026-02-01');
  await button(popup, 'Apply').click();
  await expect(popup.getByRole('alert')).toHaveText('The start date is after the end date.');
  await popup.getByLabel('End date').fill('2026-02-03');
  await button(popup, 'Apply').click();
  await expect(total).toBeVisible();
  await popup.getByLabel('number of days').fill('45');
  await button(popup, 'Apply').click();
  const queries = () => stage.seen(STATS).map(({ url }) => url.split('?')[1]);
  await expect.poll(queries).toEqual(['days=30', 'days=7', 'start_date=2026-02-02&end_date=2026-02-03', 'days=45']);

  stage.hold(STATS);
  await popup.goto(spoor.urlOf(`/popup.html?q=${unlisted}`));
  await expect(total).toHaveText(month);
  await button(popup, 'Refresh the statistics').click();
  await expect(popup.getByText('Refreshing…')).toBeVisible();
  await expect(region(popup, 'Summary')).toContainText(/Certificates1.*JARM1.*Phishing0.*Honeypot0.*Open in panel/);
});

test('bulk keeps every value on a host for one call, and stops in an outage', async ({ spoor, stage }) => {
  const urls = ['https://files.example/a.exe', 'https://files.example/b.exe'];
  await spoor.connect(urls);
  stage.on(ENRICH, reply(503));
  const panel = await spoor.lookUp([...urls, ...hosts(20)].join(' '));
  await expect(panel.getByText('22 indicators, 2 listed')).toBeVisible();
  await button(panel, 'Enrich 21').click();
  await expect(panel.getByText('Stopped after 0 of 21 hosts')).toBeVisible();
  expect(stage.seen(ENRICH).length).toBeLessThanOrEqual(18);
  await expect(rowsOf(panel, 'Results')).toContainText([/a\.exe.*Listed.*failed/, /b\.exe.*Listed.*failed/]);
  const { Attribute } = JSON.parse(await exported(panel, 'MISP event')).Event;
  expect(Attribute.filter(({ to_ids }) => to_ids).map(({ value }) => value)).toEqual(urls);
});

test("exports keep a neighbour's phishing apart", async ({ spoor }) => {
  await spoor.connect();
  const panel = await spoor.lookUp(lure);
  await expect(region(panel, 'Findings')).toContainText('Honeypots');
  expect(await exported(panel, 'CSV')).toMatch(/bank-verify\.test.*on an address that it used/);
  expect(await exported(panel, 'STIX 2.1')).toContain('On an address that it used: 1 phishing page');
  expect(await exported(panel, 'SIEM list')).not.toContain('bank-verify');
});
