import { ALERT } from '../../sandbox/alert';
import { turnOnProviders } from '../../sandbox/browser';
import { CAMPAIGN } from '../../sandbox/campaign';
import { digest } from '../../sandbox/random';
import { SANDBOX_KEY } from '../../sandbox/server';
import { audit } from './support/audit';
import { expectText } from './support/firefox';
import { button, cardOn, expect, expectPainted, expectToEmpty, exported, region, show, test } from './support/fixtures';
import { unfold } from './support/options';
import { reply, startStage } from './support/stage';

const linesOf = (page) => region(page, 'Answers').getByRole('listitem');

const askedOf = (stage, id) => stage.seen(`/providers/${id}`);

async function pasted(spoor) {
  const box = (await spoor.visit('<textarea></textarea>')).locator('textarea');
  await box.press('Control+V');
  return box.inputValue();
}

test('with no key for the service, four right-clicks say what an alert holds, and one ticket has it all', async ({
  spoor,
  options,
  stage,
}) => {
  await turnOnProviders(options, stage.url, SANDBOX_KEY);
  expect(stage.seen('/providers')).toEqual([]);
  const alert = await spoor.open(`${stage.url}/alert`);
  const gravest = {
    hash: 'VirusTotal: 47 of 65, trojan.tinmoth',
    url: 'VirusTotal: 11 of 93',
    address: 'ThreatFox: TinMoth, botnet C2, port 4443',
    domain: 'urlscan.io: 3 scans, 1 judged malicious',
  };
  for (const [kind, line] of Object.entries(gravest)) {
    await alert.bringToFront();
    const { x, y } = await alert.locator(`#${kind}`).evaluate((element) => element.getClientRects()[0].toJSON());
    const panel = await spoor.enrichAt(alert, { x: x + 12, y: y + 8 });
    await panel.setViewportSize({ width: 400, height: 700 });
    await expect(linesOf(panel).first()).toContainText(line);
    await expect(region(panel, 'Answers')).not.toContainText('Asking');
    const verdict = panel.getByRole('group', { name: 'Your verdict' });
    await expect(verdict).toBeInViewport({ ratio: 1 });
    await expect(verdict).toContainText('Your verdict');
    await expect(panel.getByRole('alert')).toHaveCount(0);
    await panel.close();
  }
  const calls = stage.seen('/providers').length;

  const panel = await spoor.panel('Page', alert);
  await expect(panel.getByRole('checkbox', { name: ALERT.hash })).toBeChecked();
  await button(panel, 'Export').click();
  await expect(panel.getByText('An answer in it is marked TLP:RED.')).toBeVisible();
  await expect(panel.getByLabel('Marking').getByRole('option')).toHaveText(['TLP:RED']);
  await button(panel, 'Copy Markdown').click();
  await expect(panel.getByText('Copied Markdown')).toBeAttached();
  const ticket = await pasted(spoor);
  for (const line of Object.values(gravest)) expect(ticket).toContain(line);
  expect(ticket).toMatch(/^TLP:RED/m);
  expect([stage.seen('/providers').length, stage.seen('/v1')]).toEqual([calls, []]);
});

test('setting one up says what it is sent, and refuses what cannot work', async ({ spoor, options, stage }) => {
  const panel = await spoor.lookUp(ALERT.hash);
  await expect(region(panel, 'Answers')).toContainText('nothing was sent. Not asked: VirusTotal, abuse.ch and 1 more');
  const group = options.getByRole('group', { name: 'VirusTotal' });
  await button(group, 'Set up').click();
  await expect(group).toContainText(/SHA-256 of a URL.*not be used for business.*4 calls a minute and 500 calls a day/);
  await expect(group.getByLabel(/scans them and shares/)).not.toBeChecked();
  await audit(options);
  await button(group, 'Turn on').click();
  await expect(group.getByRole('alert')).toContainText('needs a key');
  await group.getByLabel('Key').fill(` ${SANDBOX_KEY} `);
  await group.getByLabel('Address').fill('http://plain.example');
  await button(group, 'Turn on').click();
  await expect(group.getByRole('alert')).toContainText('must be an HTTPS address');
  await group.getByLabel('Address').fill(`${stage.url}/providers/virustotal/`);
  await button(group, 'Turn on').click();

  // Turning it on is not asking about what an open panel shows.
  await expect(linesOf(panel)).toHaveText(['VirusTotal: Not asked']);
  expect(stage.seen('/providers')).toEqual([]);
  await button(panel, 'Ask VirusTotal').click();
  await expect(linesOf(panel)).toContainText(['47 of 65']);
  await button(group, 'Turn off').click();
  await expect(linesOf(panel)).toHaveCount(0);
});

test('a slow provider delays no other, and no record, not asked and failed differ', async ({ spoor, stage }) => {
  await spoor.turnOnProviders();
  const release = stage.hold('/providers/misp');
  stage.on('/providers/shodan', reply(500));
  const panel = await spoor.lookUp(ALERT.address);
  await panel.setViewportSize({ width: 320, height: 700 });
  await expect(linesOf(panel)).toContainText([
    'ThreatFox: TinMoth',
    'AbuseIPDB: 412 reports',
    'GreyNoise: Scanner',
    'Shodan: Failed. It had a server error',
    'MISP: Asking…',
    'URLhaus: No record',
    'urlscan.io: No record',
    'VirusTotal: Not asked',
  ]);
  release();
  stage.off('/providers/shodan');
  await button(panel, 'Ask again').click();
  await expect(linesOf(panel).nth(1)).toContainText('MISP: TLP:RED');
  await button(panel, /^Shodan: Ports 22 and 4443/).click();
  await expect(region(panel, 'Answers')).toContainText('CVE-');
  for (const [section, source] of [
    ['Malware', 'ThreatFox'],
    ['Honeypot', 'GreyNoise'],
    ['Certificates', 'Shodan'],
    ['JARM', 'Shodan'],
    ['SSH', 'Shodan'],
  ])
    await expect(region(panel, section)).toContainText(source);
  await expect(region(panel, 'Open directories')).toHaveCount(0);
  await audit(panel);
  expect(askedOf(stage, 'abuseipdb')).toHaveLength(1);
  await expect(linesOf(await spoor.open(`/popup.html?q=${ALERT.address}`)).first()).toContainText('ThreatFox: TinMoth');
});

test("a redirect is not followed, and a subscription's guard does not take a key away", async ({
  spoor,
  options,
  stage,
}) => {
  await spoor.turnOnProviders(['misp', 'virustotal']);
  stage.on('/providers/virustotal', reply(307, '', { location: `${stage.url}/elsewhere` }));
  // Its guard takes the header Authorization off every request to another origin.
  const publisher = await startStage();
  publisher.hold('/lists/');
  await options.getByLabel('List address').fill(`${publisher.url.replace('//', '//jo:sesame@')}/lists/changing.csv`);
  await button(options, 'Subscribe').click();
  await expect.poll(() => publisher.seen('/lists/').length).toBe(1);
  await expect(linesOf(await spoor.lookUp(ALERT.hash))).toContainText(['MISP: TLP:AMBER', 'The reply is a redirect']);
  expect(stage.seen('/elsewhere')).toEqual([]);
  publisher.close();
});

test('failures leave the verdict on the first screen, outlast Back, and are not asked again by the options', async ({
  spoor,
  options,
  stage,
}) => {
  await spoor.connect();
  await spoor.turnOnRdap();
  await spoor.turnOnProviders(undefined, { sendsHosts: true });
  const panel = await spoor.lookUp(`http://${ALERT.address}/${'long/'.repeat(40)}`);
  await panel.setViewportSize({ width: 400, height: 700 });
  await expect(region(panel, 'Answers')).toContainText(/AbuseIPDB: its host: 412.*Shodan: its host: Ports/);
  await expect(region(panel, 'Answers')).not.toContainText('Asking');
  stage.on('/providers', reply(500));
  await button(panel, 'Refresh').click();
  await expect(button(panel, 'No change, 8 providers not compared')).toBeVisible();
  await expect(region(panel, 'Answers')).not.toContainText(/Asking|Waiting/);
  await expect(panel.getByRole('group', { name: 'Your verdict' })).toBeInViewport({ ratio: 1 });

  await show(panel, 'Feed');
  await button(panel, 'Back').click();
  await expect(region(panel, 'Answers')).toContainText('URLhaus: Failed');
  const fresh = await spoor.lookUp('192.0.2.200');
  await expect(region(fresh, 'Answers')).toContainText('AbuseIPDB: Failed');
  const calls = askedOf(stage, 'abuseipdb').length;
  const group = options.getByRole('group', { name: 'AbuseIPDB' });
  await button(group, 'Turn off').click();
  await expect(linesOf(fresh).filter({ hasText: 'AbuseIPDB' })).toHaveCount(0);
  for (const name of ['Set up', 'Turn on']) await button(group, name).click();
  await expect(region(fresh, 'Answers')).toContainText('AbuseIPDB: Failed');
  expect(askedOf(stage, 'abuseipdb')).toHaveLength(calls);
});

test('a card opens with the stored answers, and a page cannot tell that there are any', async ({ spoor, stage }) => {
  await spoor.addList('team.txt', ALERT.address);
  await spoor.turnOnProviders();
  const page = await spoor.visit(`<p><span>${ALERT.address}</span>`);
  await expectPainted(page, [ALERT.address]);
  const card = await cardOn(page);
  async function sizeWith(text) {
    await page.bringToFront();
    await page.locator('span').hover();
    await expect.poll(card.text).toMatch(text);
    const { width, height } = await card.boxOf('.card');
    await expectToEmpty(card.text, () => page.mouse.move(600, 600));
    return { width, height };
  }
  const before = await sizeWith(/Not looked up/);
  expect(stage.seen('/providers')).toEqual([]);
  await expect(region(await spoor.lookUp(ALERT.address), 'Answers')).toContainText(
    /ThreatFox: TinMoth.*MISP: TLP.*Shodan: Ports/,
  );
  expect(await sizeWith(/ThreatFox: TinMoth.*AbuseIPDB: 412.*Listed in/s)).toEqual(before);
  expect(await page.evaluate(() => window.find('TinMoth'))).toBe(false);
});

test('a run says its cost, keeps to a pace, survives a stopped worker and can be cancelled', async ({
  spoor,
  stage,
}) => {
  await spoor.turnOnProviders(['virustotal', 'abusech'], { isPaid: false });
  const others = Array.from({ length: 5 }, (_, at) => digest(`file ${at}`));
  const panel = await spoor.lookUp([others[0], ALERT.url, ALERT.hash, ...others.slice(1)].join('\n'));
  await expect(panel.getByRole('list', { name: 'Calls to each provider' }).getByRole('listitem')).toHaveText([
    'VirusTotal: 7, takes 1 minute',
    'ThreatFox: 8',
    'URLhaus: 8',
    'MalwareBazaar: 6',
  ]);
  const release = stage.hold('/providers/abusech/v1/payload');
  await button(panel, 'Enrich 7').click();
  await expect(panel.getByText('VirusTotal: 4 of 7 asked. It allows 4 calls a minute.')).toBeVisible();
  await spoor.stopWorker();
  release();
  const rows = panel.getByRole('list', { name: 'Results' }).getByRole('listitem');
  await expect(rows.nth(1)).toContainText(/VirusTotal: 47 of 65.*URLhaus: TinMoth.*MalwareBazaar: TinMoth/);
  await expect(rows.last()).toContainText('No record: ThreatFox, URLhaus, MalwareBazaar');
  await button(panel, 'Cancel').click();
  await expect(panel.getByRole('status')).toHaveText('Cancelled after 4 of 7 values: 3 in part');
  await expect(rows.first()).toContainText('VirusTotal: 11 of 93');
  expect(askedOf(stage, 'virustotal')).toHaveLength(4);
  await audit(panel);
});

test("a lookup's export has each row's source, and the replies", async ({ spoor }) => {
  await spoor.connect();
  await spoor.turnOnProviders();
  const panel = await spoor.lookUp(CAMPAIGN.lureAddress);
  await expect(region(panel, 'Certificates')).toContainText('Service, Shodan');
  await expect(region(panel, 'Answers')).not.toContainText('Asking');
  expect(await exported(panel, 'Markdown')).toMatch(/## Answers.*Shodan: Port.*\| Source \|.*\| Service, Shodan \|/s);
  const { raw, replies } = JSON.parse(await exported(panel, 'JSON'));
  expect(raw.ips).toContain(CAMPAIGN.lureAddress);
  expect(replies).toContainEqual(expect.objectContaining({ provider: 'shodan', about: CAMPAIGN.lureAddress }));
});

test("a certificate's listed name leads the findings, and its names, an actor and directories lead on", async ({
  spoor,
}) => {
  await spoor.connect();
  const panel = await spoor.lookUp(CAMPAIGN.unlisted);
  await expect(region(panel, 'Findings').getByRole('listitem').first()).toContainText(
    'A certificate also names parcel-tracking[.]example and login[.]customs-fees[.]example, which are listed in the feed.',
  );
  const certificates = region(panel, 'Certificates');
  await expect(certificates).toContainText(/parcel-tracking\[\.\]exampleListed.*depot-notice\[\.\]example(?!Listed)/);
  await expect(certificates.getByRole('link', { name: 'crt.sh' })).toHaveAttribute('href', /\?q=[\da-f]{64}$/);
  for (const name of ['JARM', 'SSH']) await unfold(panel, name);
  await expect(region(panel, 'JARM').getByRole('link', { name: 'Shodan' })).toHaveAttribute('href', /ssl\.jarm:07d14d/);
  await expect(region(panel, 'SSH').getByRole('link', { name: 'Censys' })).toHaveAttribute(
    'href',
    /%22[\da-f]{64}%22$/,
  );
  await button(certificates, 'Enrich its 3 names').click();
  await expect(button(panel, 'Enrich 3')).toBeEnabled();

  const lure = await spoor.lookUp(CAMPAIGN.lure);
  await unfold(lure, 'Honeypot');
  await button(region(lure, 'Honeypot'), 'Paper Heron').click();
  await expect(lure.getByRole('heading', { name: 'Paper Heron' })).toBeVisible();

  await show(lure, 'Directories');
  const hosts = region(lure, 'Hosts');
  await button(hosts, /ticked$/).click();
  await button(hosts, 'None').click();
  await hosts.getByRole('checkbox').first().check();
  await button(hosts, 'Enrich in bulk').click();
  await expect(button(lure, 'Enrich 1')).toBeEnabled();
});

test('Firefox asks each provider too', async ({ firefox, stage }) => {
  stage.on('/providers/greynoise', reply(302, '', { location: `${stage.url}/elsewhere` }));
  for (const [name, id] of [
    ['abuse.ch', 'abusech'],
    ['Shodan', 'shodan'],
    ['GreyNoise', 'greynoise'],
  ]) {
    const group = `fieldset[aria-label="${name}"]`;
    await expectText(firefox.options, name);
    await firefox.options.$eval(`${group} button`, (setUp) => setUp.click());
    await expect.poll(() => firefox.options.$(`${group} form`)).toBeTruthy();
    const type = (inputs, texts) => {
      for (const [at, text] of texts.entries())
        Object.assign(inputs[at], { value: text }).dispatchEvent(new Event('input'));
    };
    await firefox.options.$$eval(`${group} input`, type, [SANDBOX_KEY, `${stage.url}/providers/${id}`]);
    await firefox.options.$eval(`${group} form`, (form) => form.requestSubmit());
    await expect.poll(() => firefox.options.$eval(group, ({ textContent }) => textContent)).toContain('Turn off');
  }
  const panel = await firefox.open(`/sidepanel.html?q=${ALERT.address}`);
  for (const line of ['ThreatFox: TinMoth', 'Shodan: Ports 22', 'GreyNoise: Failed. The reply is a redirect'])
    await expectText(panel, line);
  expect(stage.seen('/elsewhere')).toEqual([]);
});

test('asking again goes to no provider that was never asked', async ({ spoor, stage }) => {
  await spoor.turnOnProviders(['abuseipdb']);
  stage.on('/providers', reply(500));
  const answers = region(await spoor.lookUp(ALERT.address), 'Answers');
  await expect(answers).toContainText('AbuseIPDB: Failed');
  await spoor.turnOnProviders(['abuseipdb', 'shodan']);
  await expect(button(answers, 'Ask Shodan')).toBeVisible();
  await button(answers, 'Ask again').click();
  await expect.poll(() => askedOf(stage, 'abuseipdb')).toHaveLength(2);
  expect(askedOf(stage, 'shodan')).toEqual([]);
});

test('a waiting lookup ends with Cancel, and with the history', async ({ spoor, stage }) => {
  await spoor.turnOnProviders(['virustotal'], { isPaid: false, sendsHosts: true });
  for (const last of [1, 2, 3, 4])
    await expect(region(await spoor.lookUp(`192.0.2.${last}`), 'Answers')).toContainText('VirusTotal: No record');
  const panel = await spoor.lookUp(ALERT.address);
  const answers = region(panel, 'Answers');
  await expect(answers).toContainText('VirusTotal: Waiting');
  await button(answers, 'Cancel').click();
  await expect(answers).toContainText('VirusTotal: Cancelled');
  await button(answers, 'Ask again').click();
  await expect(answers).toContainText('VirusTotal: Waiting');

  const recent = await spoor.lookUp('');
  for (const name of ['Clear history', 'Clear 5 lookups']) await button(recent, name).click();
  await expect(answers).toContainText('VirusTotal: Cancelled');
  expect(askedOf(stage, 'virustotal')).toHaveLength(4);
});
