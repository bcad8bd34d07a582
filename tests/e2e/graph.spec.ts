import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CAMPAIGN } from '../../sandbox/campaign';
import { audit } from './support/audit';
import { campaignResults } from './support/campaigns';
import { expectText, press } from './support/firefox';
import { button, expect, expectToEmpty, exported, region, test } from './support/fixtures';
import { clickNode, drawnIn, expectDrawn, watchNode } from './support/graph';
import { ENRICH, hosts, reply } from './support/stage';

const { lure, portal, control, unlisted, payload, lureAddress } = CAMPAIGN;
const DEMO = [lure, portal, control, unlisted, payload, lureAddress];

const evidenceIn = (page) => page.getByRole('complementary', { name: 'Evidence' });
const rowOf = (page, name) => page.getByRole('row').filter({ has: page.getByRole('rowheader', { name, exact: true }) });

async function runBulk(spoor, values) {
  const panel = await spoor.lookUp(values.join(' '));
  await button(panel, /^Enrich \d/).click();
  await expect(panel.getByText(/^Enriched \d/)).toBeVisible({ timeout: 60_000 });
  return panel;
}

async function pressGraph(spoor, panel) {
  const [page] = await Promise.all([spoor.context.waitForEvent('page'), button(panel, 'Graph').click()]);
  await expectDrawn(page);
  return page;
}

async function openGraph(spoor) {
  const page = await spoor.context.newPage();
  const complaints = [];
  page.on('console', (message) => complaints.push(message.text()));
  await page.goto(spoor.urlOf('/graph.html'));
  await expectDrawn(page);
  return Object.assign(page, { complaints });
}

test('a run gives the unlisted domain away, and a verdict changes its shape and nothing else', async ({
  spoor,
  stage,
}) => {
  await spoor.connect();
  const panel = await runBulk(spoor, DEMO);
  const calls = stage.seen(ENRICH).length;
  const page = await pressGraph(spoor, panel);
  const first = await drawnIn(page);
  expect(first.nodes[unlisted]).toMatchObject({ label: 'depot-notice[.]example', shape: 'ellipse' });
  expect(first.nodes[unlisted].joined.map((id) => id.split(' ')[0]).sort()).toEqual(['body', 'certificate', 'ssh']);
  expect(first.nodes[lureAddress].joined).toEqual([lure]);
  expect(first.nodes[payload].joined).toEqual(['files.example.org']);
  expect(await drawnIn(await openGraph(spoor))).toEqual(first);

  await page.bringToFront();
  await clickNode(
    page,
    first.nodes[unlisted].joined.find((id) => id.startsWith('ssh')),
  );
  await expect(region(page, 'Shared by').getByRole('listitem')).toHaveText([
    /^depot(?!.*Listed)/,
    /Listed/,
    /Listed/,
    /Listed/,
  ]);
  await button(region(page, 'Shared by'), /^depot/).click();
  await expect(evidenceIn(page)).toContainText('Timeline');
  await button(page, 'Zoom in').click();
  const before = await drawnIn(page);
  await button(evidenceIn(page), 'Malicious').click();
  await expect(page.getByRole('list', { name: 'Legend' })).toContainText('Malicious');
  const [toast, legend] = await Promise.all(['.toast', '.legend'].map((each) => page.locator(each).boundingBox()));
  expect(toast.y).toBeGreaterThanOrEqual(legend.y + legend.height);
  await expectDrawn(page);
  const judged = { label: 'depot-notice[.]example\nMalicious', shape: 'polygon', colour: first.nodes[lure].colour };
  expect(await drawnIn(page)).toEqual({
    ...before,
    nodes: { ...before.nodes, [unlisted]: { ...before.nodes[unlisted], ...judged } },
  });

  await page.getByLabel(/^Weak links \([1-9]/).check();
  await expect.poll(async () => (await drawnIn(page)).nodes[unlisted].joined.join()).toContain('jarm');
  await page.getByLabel(/^Weak links/).uncheck();
  await expect.poll(async () => (await drawnIn(page)).nodes[lure]).toEqual(before.nodes[lure]);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(async () => (await drawnIn(page)).nodes[lure].colour).toBe('rgb(255,155,145)');
  expect(stage.seen(ENRICH)).toHaveLength(calls);
});

test('a host with no result is enriched on request, in place, unless it may not be sent', async ({ spoor, stage }) => {
  await spoor.connect();
  for (const host of [unlisted, 'ours.example']) stage.on(`${ENRICH}domain/${host}`, reply(400));
  await runBulk(spoor, [lure, portal, unlisted, 'ours.example', 'quiet.example']);
  for (const host of [unlisted, 'ours.example']) stage.off(`${ENRICH}domain/${host}`);
  await spoor.set({ neverSend: ['ours.example'] });
  const calls = stage.seen(ENRICH).length;
  const page = await openGraph(spoor);
  expect((await drawnIn(page)).captions).toEqual(['Joined to nothing · 1', 'No result yet · 2']);

  await clickNode(page, 'ours.example');
  await expect(evidenceIn(page)).toContainText('is on your never-send list');
  await expect(evidenceIn(page)).not.toContainText('asks');
  await clickNode(page, unlisted);
  await expect(evidenceIn(page)).toContainText('Not enriched yet. Enriching asks the service.');
  await button(page, 'Zoom in').click();
  const before = await drawnIn(page);
  const placesTaken = await watchNode(page, unlisted);
  await button(evidenceIn(page), 'Ask the service').click();
  await expect(region(page, 'Joined to')).toContainText('SSH key');
  await expectDrawn(page);
  const after = await drawnIn(page);
  expect([after.zoom, after.nodes[unlisted].at]).toEqual([before.zoom, before.nodes[unlisted].at]);
  expect(await placesTaken()).toEqual([before.nodes[unlisted].at]);
  expect(
    stage
      .seen(ENRICH)
      .slice(calls)
      .map(({ url }) => url),
  ).toEqual([`${ENRICH}domain/${unlisted}`]);
});

test('the view stays where it was dragged, and returns to the chosen node only when its size changes', async ({
  spoor,
}) => {
  await spoor.connect();
  await runBulk(spoor, DEMO);
  const page = await openGraph(spoor);
  await clickNode(page, unlisted);
  await expect(evidenceIn(page)).toContainText('Timeline');
  const canvas = page.getByRole('img', { name: /^Graph of/ });
  const { x, y, width } = await canvas.boundingBox();
  const leftOf = async () => (await drawnIn(page)).nodes[unlisted].at[0];
  const start = await leftOf();
  await page.mouse.move(x + width - 5, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + 5, y + 5, { steps: 5 });
  await page.mouse.up();
  // Pointing at a node sets the title, and Cytoscape reports a resize for any change of an attribute.
  await canvas.evaluate((element) => {
    element.title = 'A node';
    return element._cyreg.cy.promiseOn('resize').then(() => {});
  });
  expect([start > 0, (await leftOf()) < 0]).toEqual([true, true]);
  await page.setViewportSize({ width: 1100, height: 700 });
  await expect.poll(leftOf).toBeGreaterThan(0);
});

test("a case's graph follows the case, and what is fetched or judged there stays with it", async ({ spoor }) => {
  await spoor.connect();
  const lookup = await spoor.lookUp(lure);
  await expect(region(lookup, 'Addresses')).toBeVisible();
  await button(lookup, 'Add to case').click();
  await lookup.getByLabel('New case').fill('Parcel lures');
  await lookup.keyboard.press('Enter');
  const panel = await spoor.panel('Cases');
  await button(panel, /^Parcel lures/).click();
  const page = await pressGraph(spoor, panel);
  await expect(page.getByRole('banner')).toContainText('Parcel luresSample data1 value');

  await panel.bringToFront();
  await button(panel, 'Add values').click();
  await panel.getByLabel('Values to add').fill(unlisted);
  await button(panel, /^Add 1 value/).click();
  await page.bringToFront();
  await expect(page.getByRole('status')).toContainText('1 host with no result yet');
  await expectDrawn(page);
  await clickNode(page, unlisted);
  await expect(page.getByRole('group', { name: 'In the case' })).toHaveCSS('padding', '8px 10px');
  await button(evidenceIn(page), 'Ask the service').click();
  await expect(region(page, 'Joined to')).toContainText('SSH key');
  const [caseId] = await spoor.keysIn('cases');
  const kept = (await spoor.keysIn('replies')).filter(([shelf]) => shelf === caseId);
  expect(kept.map(([, host]) => host)).toEqual([unlisted, lure]);

  await panel.bringToFront();
  await button(panel, 'Add values').click();
  await panel.getByLabel('Values to add').fill('alone.example https://files.example/a');
  await button(panel, /^Add 2 values/).click();
  await page.bringToFront();
  await expect(page.getByRole('status')).toContainText('4 values and 1 more host');
  await button(page, 'Show the table').click();
  await expect(page.getByRole('rowheader').last()).toHaveText('alone[.]example');

  await button(rowOf(page, 'files[.]example'), 'files[.]example').click();
  await button(evidenceIn(page), 'Malicious').click();
  await evidenceIn(page).getByLabel('Note', { exact: true }).fill('Ask before blocking');
  await expect.poll(() => spoor.valuesIn('records')).toMatchObject([{ notes: [{}], verdict: { kind: 'malicious' } }]);
  await panel.bringToFront();
  const { Attribute } = JSON.parse(await exported(panel, 'MISP event')).Event;
  expect(Attribute.find(({ value }) => value === 'files.example')).toMatchObject({
    to_ids: true,
    comment: expect.stringContaining('Ask before blocking'),
  });
});

test('only graph.html loads the libraries that draw', () => {
  const build = '.output/chrome-mv3';
  const files = readdirSync(build, { recursive: true }).filter((name) => /\.(js|html|json)$/.test(name));
  const having = (text) => files.filter((name) => readFileSync(join(build, name), 'utf8').includes(text));
  // A property of Cytoscape and one of d3-force, which the minifier cannot rename.
  for (const word of ['_cyreg', 'alphaDecay'])
    expect(having(word).flatMap((chunk) => having(basename(chunk)))).toEqual(['graph.html']);
});

test('search brings a node of a large graph into sight, and the table has every node', async ({ spoor, stage }) => {
  await spoor.connect();
  stage.on(ENRICH, campaignResults);
  await runBulk(spoor, hosts(100));
  const page = await openGraph(spoor);
  await page.getByLabel('Find a node').fill('HOST77[.]');
  await expect(page.getByRole('status')).toHaveText('1 node found');
  await page.keyboard.press('Enter');
  await expect(evidenceIn(page).getByRole('heading').first()).toHaveText('host77[.]example');
  const { zoom, nodes, found } = await drawnIn(page);
  expect(found).toEqual(['host77.example']);
  const { width, height } = await page.getByRole('img', { name: /^Graph of/ }).boundingBox();
  const [x, y] = nodes['host77.example'].at;
  expect([zoom, Math.abs(x - width / 2) < 30, Math.abs(y - height / 2) < 30]).toEqual([1, true, true]);

  await page.getByRole('img', { name: /^Graph of/ }).hover({ position: { x, y } });
  await expect(page.getByTitle('host77[.]example', { exact: true }).and(page.getByRole('img'))).toBeVisible();

  await expectToEmpty(
    async () => (await drawnIn(page)).found,
    () => page.getByLabel('Find a node').fill(''),
  );
  await button(page, 'Show the table').click();
  await expect(page.getByRole('rowheader')).toHaveCount(100);
  await button(page, 'Next').click();
  await expect(page.getByRole('rowheader')).toHaveCount(Object.keys(nodes).length - 100);
});

test('the table works by keyboard, and every state passes axe and fits 320 px', async ({ spoor }) => {
  test.slow();
  const page = await spoor.open('/graph.html?case=gone');
  await expect(page.getByText('This case is not here')).toBeVisible();
  await page.goto(spoor.urlOf('/graph.html'));
  await expect(page.getByRole('main')).toContainText(/no run to draw.*No API key is saved/);
  await audit(page, 'empty');

  await spoor.connect();
  await runBulk(spoor, DEMO);
  await page.bringToFront();
  await expectDrawn(page);
  await audit(page, 'drawing');
  await button(page, 'Show the table').press('Enter');
  const row = rowOf(page, 'depot-notice[.]example');
  await expect(row).toContainText(/DomainEnrichedCertificate.*SSH key.*Body hash/);
  await button(row, 'depot-notice[.]example').press('Enter');
  await expect(evidenceIn(page)).toBeFocused();
  await expect(evidenceIn(page)).toContainText('Timeline');
  await audit(page, 'table');
  await page.setViewportSize({ width: 320, height: 700 });
  await audit(page, 'narrow');
  await page.keyboard.press('Escape');
  await expect(evidenceIn(page)).toBeHidden();
  await expect(button(row, 'depot-notice[.]example')).toBeFocused();
});

test('the picture has the graph, its legend and the mark of sample data', async ({ spoor }) => {
  await spoor.connect();
  await runBulk(spoor, DEMO);
  const page = await openGraph(spoor);
  await page.evaluate(() => {
    window.written = [];
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const { fillText } = prototype;
    prototype.fillText = function (text, ...place) {
      window.written.push(text);
      fillText.call(this, text, ...place);
    };
  });
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save as picture').click()]);
  expect(download.suggestedFilename()).toMatch(/^spoor-lookup-of-6-values-graph-[\d-]+\.png$/);
  expect(await page.evaluate(() => window.written)).toEqual(
    expect.arrayContaining(['Lookup of 6 values', expect.stringMatching(/weak links hidden/), 'Listed', 'Sample data']),
  );
  const redPixels = await page.evaluate(
    async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen.drawImage(image, 0, 0);
      const pixels = new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer);
      return pixels.filter((pixel) => pixel === 0xff151fb0).length;
    },
    readFileSync(await download.path(), 'base64'),
  );
  // Five known nodes have about 1,700 each, and the legend has under 400.
  expect(redPixels).toBeGreaterThan(7000);
  await clickNode(page, unlisted);
  await expect.poll(async () => (await drawnIn(page)).chosen).toEqual([unlisted]);
  expect(page.complaints).toEqual([]);
});

test('Firefox draws the graph', async ({ firefox, stage }) => {
  await firefox.connect(stage.url);
  const panel = await firefox.open(`/sidepanel.html?q=${lure}+${unlisted}`);
  await press(panel, 'Enrich 2');
  await expectText(panel, 'Enriched 2');
  const page = await firefox.open('/graph.html');
  await expectText(page, /2 values · 6 links/);
  const hasRed = () =>
    [...document.querySelectorAll('canvas')].some((canvas) =>
      new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer).includes(
        0xff151fb0,
      ),
    );
  await expect.poll(() => page.evaluate(hasRed)).toBe(true);
});
