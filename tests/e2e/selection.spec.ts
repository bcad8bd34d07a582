import { CAMPAIGN } from '../../sandbox/campaign';
import { button, expect, expectPainted, exported, show, test } from './support/fixtures';
import { unfold } from './support/options';
import { ENRICH, hosts, reply } from './support/stage';

const { sha256 } = CAMPAIGN;
const LURE = 'https://files.example/login';
const MAIL = `From: clerk@sender.example To: victim@acme.example Received: mx.acme.example 10.1.2.3 ${LURE} ${sha256}`;

const tick = (panel, name) => panel.getByRole('checkbox', { name });
const rowOf = (panel, name) => panel.locator('.tick-row').filter({ has: tick(panel, name) });
const expectTicked = (panel, figure) => expect(button(panel, `${figure} ticked`)).toBeVisible();

async function choose(panel, choice) {
  await button(panel, /ticked$/).click();
  await button(panel, choice).click();
}

async function fileOf(panel, format) {
  const text = await exported(panel, format);
  await panel.keyboard.press('Escape');
  return text;
}

const siemList = async (panel) => JSON.parse(`[${await fileOf(panel, 'SIEM list')}]`).sort();
const plainList = async (panel) => (await fileOf(panel, 'Plain list')).trim().split('\n').sort();

const judgedValues = async (spoor) => (await spoor.valuesIn('records')).flatMap(({ verdict }) => verdict?.value ?? []);

async function judge(panel, kind, { opener = 'Verdict', note } = {}) {
  await button(panel, opener).click();
  if (note) await panel.getByLabel('Note to add').fill(note);
  await button(panel, kind).click();
}

test("a phishing mail's SIEM list has neither the victim's values nor the name that a link poses as", async ({
  spoor,
}) => {
  await spoor.connect([LURE]);
  await spoor.set({ neverSend: ['acme.example'] });
  const panel = await spoor.panel('Page', await spoor.visit(`${MAIL} <a href="${LURE}">www.bank.example</a>`));
  await expect(rowOf(panel, 'bank')).toContainText('Starts unticked: only the text of a link');
  await expect(tick(panel, 'victim')).toBeVisible();
  expect(await siemList(panel)).toEqual([sha256, 'clerk@sender.example', LURE].sort());
  await expect(rowOf(panel, 'victim')).toContainText('Starts unticked: your own');
  await button(panel, '3 of 7 ticked').click();
  await expect(panel.getByText('Not ticked: 1 only the text of a link, 2 your own, 1 benign or common.')).toBeVisible();
});

test("Bulk's exports follow its ticks, and no tick sends a withheld value or a hash", async ({ spoor, stage }) => {
  await spoor.connect([LURE]);
  await spoor.set({ neverSend: ['acme.example'] });
  const panel = await spoor.lookUp(MAIL);
  await tick(panel, 'clerk').uncheck();
  expect(await siemList(panel)).toEqual([sha256, LURE].sort());
  await choose(panel, 'All');
  expect(await siemList(panel)).toHaveLength(6);
  await expect(panel.getByText('Spends 2 calls to the service · 4 not sent')).toBeVisible();
  await button(panel, 'Enrich 2').click();
  await expect(panel.getByText('Enriched 2 of 2 hosts')).toBeVisible();
  expect(stage.seen(ENRICH)).toHaveLength(2);
  await expect(button(panel, 'Graph')).toBeEnabled();
});

test('a URL or a mailbox is not widened to its host, before a run or after it', async ({ spoor, stage }) => {
  await spoor.connect(['other.example']);
  stage.on(ENRICH, reply(200, { ips: ['192.0.2.1'] }));
  const given = ['clerk@sender.example', 'given.example', LURE, 'https://given.example/a'];
  const panel = await spoor.lookUp(given.join(' '));
  await judge(panel, 'Suspicious');
  await expect(panel.locator('.tick-row')).toHaveText(Array(4).fill(/Suspicious/));
  await button(panel, 'Enrich 3').click();
  await expect(panel.getByText('Enriched 3 of 3 hosts')).toBeVisible();
  await expectTicked(panel, '4 of 4');
  expect(await siemList(panel)).toEqual(given);
  expect(await fileOf(panel, 'Hosts file')).toBe('0.0.0.0 given.example\n');
  await judge(panel, 'Malicious');
  await expect(rowOf(panel, /login/)).toContainText('Malicious');
  expect((await judgedValues(spoor)).sort()).toEqual(given);
  await button(panel, 'Add to case').click();
  await panel.getByLabel('New case').fill('Lure');
  await panel.keyboard.press('Enter');
  await expect.poll(async () => (await spoor.keysIn('case-values')).map(([, value]) => value)).toEqual(given);
});

test("a site's URL stays a URL, and the badge, the popup and the list count it once beside its host", async ({
  spoor,
}) => {
  await spoor.addList('mine.txt', 'both.example\nhttps://tenant.example/\nlast.example');
  const page = await spoor.visit(
    'http://both.example <a href="https://both.example/">both.example</a> hxxps://tenant[.]example/ last.example',
  );
  await expect.poll(() => spoor.badge(page)).toBe('3');
  const popup = await spoor.open('/popup.html');
  await page.bringToFront();
  await expect(popup.getByRole('list', { name: 'First matches' }).getByRole('listitem')).toHaveCount(3);
  await expect(popup.getByRole('list', { name: 'First matches' })).not.toContainText('//both');
  const panel = await spoor.panel('Page', page);
  await expectTicked(panel, '3 of 3');
  expect(await plainList(panel)).toEqual(['both.example', 'https://tenant.example/', 'last.example']);
  expect(await fileOf(panel, 'Hosts file')).not.toContain('tenant');
});

test('the host of a wrapped URL is no value of its own, and is still known elsewhere on the page', async ({
  spoor,
}) => {
  await spoor.addList('mine.txt', 'one.example\ntwo.example');
  const wrapped = ['one', 'two'].map((name) => `https://www.google.com/url?q=https://${name}.example/a`);
  const page = await spoor.visit(`<p>${wrapped[0]}<p>https://search.example/domain/one.example<p>${wrapped[1]}`);
  await expectPainted(page, [wrapped[0], 'one.example', wrapped[1]]);
  await expect.poll(() => spoor.badge(page)).toBe('3');
  expect(await fileOf(await spoor.panel('Page', page), 'Hosts file')).toBe('0.0.0.0 one.example\n');
});

test('the checklist has the ticked rows as they stand, and nothing that is within them', async ({ spoor }) => {
  const ticked = ['198.51.100.0/24', 'https://bare.example/', 'https://lure.example/?to=victim@acme.example'];
  await spoor.addList('mine.txt', [...ticked, 'twice.example'].join('\n'));
  await spoor.connect(['twice.example']);
  const panel = await spoor.panel('Feed');
  await expectTicked(panel, '5 of 5');
  await tick(panel, 'twice').first().uncheck();
  await expect(tick(panel, 'twice').last()).not.toBeChecked();
  await expectTicked(panel, '3 of 5');
  expect(await plainList(panel)).toEqual(ticked);

  await button(panel, 'Enrich in bulk').click();
  await expect(panel.getByText('Spends 2 calls to the service · 1 not sent')).toBeVisible();
  await choose(panel, 'As suggested');
  expect(await plainList(panel)).toEqual(ticked);
  await panel.getByLabel('Look up', { exact: true }).fill(`${ticked[2]}\nand typed[.]example`);
  await expectTicked(panel, '2 of 2');
  expect(await plainList(panel)).toEqual([ticked[2], 'typed.example']);
});

test("a query is copied with the user's own fields, and a lookup's blocklist has its URL alone", async ({
  spoor,
  options,
}) => {
  await spoor.connect([LURE]);
  await spoor.context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await unfold(options, 'Fields for queries');
  await options.getByLabel('Query language').selectOption('splunk');
  await options.getByLabel('IP addresses', { exact: true }).fill('dest');
  await options.getByLabel('Mailboxes', { exact: true }).fill('');
  await expect(options.getByText('2 lines changed')).toBeAttached();
  const panel = await spoor.lookUp(`192.0.2.7 192.0.2.8 clerk@sender.example ${LURE}`);
  const entry = (label) => panel.getByRole('listitem').filter({ has: button(panel, `Copy ${label}`) });
  await tick(panel, '2[.]8').uncheck();
  await button(panel, 'Export').click();
  await expect(entry('SPL for Splunk')).toContainText('Leaves out 1 E-mail value.');
  await button(panel, 'Copy SPL for Splunk').click();
  await expect(panel.getByText('Copied SPL for Splunk')).toBeAttached();
  const query = await panel.evaluate(() => navigator.clipboard.readText());
  expect(query).toContain('OR dest IN ("192.0.2.7")\n');
  expect(query).not.toMatch(/dest_ip|192\.0\.2\.8|clerk/);

  const lookup = await spoor.lookUp(LURE);
  expect(await plainList(lookup)).toEqual([LURE]);
  await button(lookup, 'Export').click();
  await button(lookup, 'Copy Hosts file').click();
  await expect(lookup.getByRole('alert')).toContainText('Hosts file would be empty');
});

test("a mailbox's muted host is enriched only on request", async ({ spoor }) => {
  await spoor.connect(['other.example']);
  const panel = await spoor.lookUp('one.example clerk@gmail.com');
  await expectTicked(panel, '2 of 2');
  await expect(panel.getByText('Spends 1 call to the service · 1 not sent')).toBeVisible();
  await tick(panel, 'Also enrich 1 benign or common host').check();
  await expect(panel.getByText('Spends 2 calls')).toBeVisible();
});

test('a verdict spares the rows that a filter hides, and one Undo takes it back with its note', async ({ spoor }) => {
  await spoor.connect(['other.example']);
  const lookup = await spoor.lookUp('one.example');
  await lookup.getByLabel('Note').fill('Seen on Monday');
  const panel = await spoor.panel('Page', await spoor.visit(`one.example two.example 192.0.2.7 ${sha256}`));
  await panel.getByLabel('Type').selectOption('domain');
  await judge(panel, 'Malicious', { note: 'Ticket 4711' });
  await expect.poll(() => judgedValues(spoor)).toEqual(['one.example', 'two.example']);
  await expect(lookup.getByLabel('Note')).toHaveValue('Seen on Monday\n\nTicket 4711');
  await button(panel, 'Undo').click();
  await expect(lookup.getByLabel('Note')).toHaveValue('Seen on Monday');
  const said = (await spoor.valuesIn('records')).filter(({ verdict, notedAt }) => verdict || notedAt);
  expect(said).toMatchObject([{ value: 'one.example', verdict: undefined }]);
});

test('ticks take a span, work by keyboard, and stay with their page', async ({ spoor }) => {
  await spoor.connect(['host5.example']);
  const page = await spoor.visit(hosts(6).join(' '));
  const panel = await spoor.panel('Page', page);
  await choose(panel, 'Listed');
  await expectTicked(panel, '1 of 6');
  await choose(panel, 'None');
  await expect(button(panel, 'Verdict')).toBeDisabled();
  await tick(panel, 'host1').press('Space');
  await tick(panel, 'host3').click({ modifiers: ['Shift'] });
  await show(panel, 'Feed');
  await show(panel, 'Page');
  expect(await siemList(panel)).toEqual(['host1.example', 'host2.example', 'host3.example']);
  await spoor.visit('host1.example host4.example');
  await expectTicked(panel, '2 of 2');
  await page.bringToFront();
  await expectTicked(panel, '3 of 6');
});

test("a case learns a page's title and address, but not its password", async ({ spoor, stage }) => {
  const address = stage.page('<title>Inbox</title>one.example');
  const panel = await spoor.panel('Page', await spoor.open(address.replace('://', '://me:secret@')));
  await button(panel, 'Add to case').click();
  await panel.getByLabel('New case').fill('Lure');
  await panel.keyboard.press('Enter');
  await expect(button(panel, 'Undo')).toBeVisible();
  const [{ foundIn }] = await spoor.valuesIn('case-values');
  expect(foundIn).toMatchObject([{ title: 'Inbox', url: address }]);
});

test('the Feed ticks by rule, shows verdicts, and asks twice before it judges many', async ({ spoor }) => {
  await spoor.connect(['8.8.8.8', ...hosts(300)]);
  const panel = await spoor.panel('Feed');
  await expectTicked(panel, 'Up to 301');
  await expect(tick(panel, '8[.]8')).not.toBeChecked();
  expect(await siemList(panel)).toEqual(hosts(300).sort());

  await panel.getByRole('searchbox').fill('host29');
  await expectTicked(panel, '11 of 11');
  await judge(panel, 'Benign');
  await expect(button(panel, 'Mark 11 values Benign')).toBeVisible();
  expect(await spoor.keysIn('records')).toEqual([]);
  await button(panel, 'Mark 11 values Benign').click();
  await expectTicked(panel, '0 of 11');
  await expect(rowOf(panel, 'host290')).toContainText('Benign');

  await tick(panel, 'host290').check();
  await tick(panel, 'host292').click({ modifiers: ['Shift'] });
  expect(await siemList(panel)).toEqual(['host290.example', 'host291.example', 'host292.example']);
  await panel.getByRole('searchbox').fill('host28');
  await expectTicked(panel, '11 of 11');
  await judge(panel, 'Suspicious', { opener: 'Judge host280[.]example' });
  await expect(panel.locator('.tick-row').filter({ hasText: 'Suspicious' })).toHaveText([/host280/]);
});

test('a tick in a long search is on every listing of its value', async ({ spoor }) => {
  await spoor.connect(hosts(300));
  await spoor.addList('Second opinion.txt', 'host0.example');
  const panel = await spoor.panel('Feed');
  await expectTicked(panel, 'Up to 301');
  await choose(panel, 'None');
  await tick(panel, 'host0[.]').check();
  await expectTicked(panel, '2 of 301');
  expect(await fileOf(panel, 'CSV')).toContain('Second opinion');
  await choose(panel, 'All');
  await tick(panel, 'host0[.]').uncheck();
  await expectTicked(panel, '299 of 301');
});

test('a span of more rows than an export takes is refused, and the ticks stay', async ({ spoor }) => {
  await spoor.connect(hosts(100_001));
  const panel = await spoor.panel('Feed');
  await expectTicked(panel, 'Up to 100,001');
  await choose(panel, 'None');
  await tick(panel, 'host0[.]').check();
  await panel.keyboard.press('End');
  await tick(panel, 'host100000[.]').click({ modifiers: ['Shift'] });
  await expect(panel.getByRole('alert')).toContainText('100,000 rows. Narrow it first');
  await expectTicked(panel, '1 of 100,001');
  await panel.getByRole('searchbox').fill('host9999');
  await expectTicked(panel, '11 of 11');
  await expect(panel.getByRole('alert')).toHaveCount(0);
});

test('a checklist with no host names no cost', async ({ spoor }) => {
  await spoor.connect();
  const panel = await spoor.lookUp(`${sha256} ${'ab'.repeat(16)}`);
  await expect(panel.getByText('Nothing to enrich')).toBeVisible();
});

test('an Undo says what it left alone, and the next one is still offered', async ({ spoor }) => {
  await spoor.connect();
  const [panel, other] = [await spoor.lookUp('a.example b.example'), await spoor.lookUp('a.example c.example')];
  await judge(panel, 'Suspicious');
  await judge(panel, 'Malicious');
  await expect(rowOf(other, 'a[.]example')).toContainText('Malicious');
  await judge(other, 'Benign');
  await expect(rowOf(panel, 'a[.]example')).toContainText('Benign');
  await button(panel, 'Undo').click();
  await expect(panel.getByRole('alert')).toHaveText('Not undone: 1 value judged since');
  await expect(rowOf(panel, 'b[.]example')).toContainText('Suspicious');
  await button(panel, 'Dismiss').click();
  await expect(button(panel, 'Undo')).toBeVisible();
});

test('the Feed refuses a verdict on more rows than the bar takes', async ({ spoor }) => {
  await spoor.connect(hosts(10_001));
  const panel = await spoor.panel('Feed');
  await expectTicked(panel, 'Up to 10,001');
  await button(panel, 'Verdict').click();
  await expect(panel.getByRole('alert')).toContainText(/10,000 rows. Narrow it first/);
  await expect(button(panel, 'Malicious')).toHaveCount(0);
});

test("the Page view's controls take no more than a quarter of a small panel", async ({ spoor, stage }) => {
  await spoor.connect();
  const panel = await spoor.panel('Page', await spoor.open(`${stage.url}/report`));
  await panel.setViewportSize({ width: 320, height: 600 });
  const [list, view] = [await panel.locator('.virtual').boundingBox(), await panel.getByRole('main').boundingBox()];
  expect(list.height / view.height).toBeGreaterThanOrEqual(0.75);
  const bar = panel.getByRole('group', { name: 'Ticked rows' });
  expect(await bar.evaluate((box) => box.scrollWidth <= box.clientWidth && box.clientHeight < 40)).toBe(true);
});
