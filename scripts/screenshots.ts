// Takes the manual's screenshots from the sandbox, and makes the stores' from them. With a folder as its argument, it
// takes every view in both themes and at both panel widths into that folder, for looking them over.
import type { Page } from '@playwright/test';
import { ALERT } from '../sandbox/alert';
import { connect, launch, turnOnProviders } from '../sandbox/browser';
import { CAMPAIGN } from '../sandbox/campaign';
import { DEMO_PHISH } from '../sandbox/phish';
import { listen, SANDBOX_KEY, sandbox } from '../sandbox/server';
import { HOUR } from '../utils/base/time';
import { VERDICTS_FORMAT, VERDICTS_VERSION } from '../utils/formats/own-files';
import { composeStorePictures } from './store-pictures';

const folder = process.argv[2];
const server = await listen(sandbox());
const { context, open, installPage } = await launch({ deviceScaleFactor: folder ? 1 : 1.5 });

async function shoot(page: Page, name: string, width: number, height: number, prepare?: () => Promise<void>) {
  const isPanel = page.url().includes('sidepanel');
  for (const colorScheme of folder ? (['light', 'dark'] as const) : (['light'] as const)) {
    for (const each of folder && isPanel ? [320, 400] : [width]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width: each, height });
      await page.mouse.move(0, 0);
      await prepare?.();
      await page.waitForTimeout(500);
      const bars = page.getByRole('button', { name: 'Dismiss', exact: true });
      if (!folder) await bars.evaluateAll((all: HTMLElement[]) => all.map((each) => each.click()));
      await page.getByText('Asking…').first().waitFor({ state: 'hidden' });
      const path = folder ? `${folder}/${name}-${colorScheme}-${each}.png` : `docs/images/${name}.png`;
      await page.screenshot({ path, fullPage: Boolean(folder) });
    }
  }
}

async function importText(options: Page, name: string, text: string) {
  await options.getByLabel('Or paste text').fill(text);
  await options.getByRole('button', { name: 'Preview the text' }).click();
  await options.getByLabel('List name').fill(name);
  await options.getByRole('button', { name: 'Import', exact: true }).click();
  await options.getByRole('group', { name }).waitFor();
}

const COLLEAGUES_VERDICTS = {
  format: VERDICTS_FORMAT,
  version: VERDICTS_VERSION,
  verdicts: [
    { value: CAMPAIGN.unlisted, verdict: 'suspicious', note: 'It has the same certificate as the lure.' },
    { value: CAMPAIGN.sender, verdict: 'malicious', note: 'Blocked at the gateway.' },
  ].map((each) => ({ ...each, author: 'Tier 2', at: new Date(Date.now() - 3 * HOUR).toISOString() })),
};

const options = await installPage();
await options.evaluate('chrome.storage.managed.get()');
await options.getByText('Nothing is sent until the browser').waitFor({ state: 'hidden' });
await shoot(options, 'options', 1040, 960);
if (folder) await shoot(options, 'options-narrow', 400, 720);
await options.getByLabel('Your name').fill('Tier 1');
await connect(options, server.url, SANDBOX_KEY);

const report = await open(`${server.url}/report`);
await shoot(report, 'report', 760, 720, () => report.locator('#lure').hover());

const panel = await open('/sidepanel.html');
const show = (view: string) =>
  panel.getByRole('navigation', { name: 'Views' }).getByRole('button', { name: view }).click();
const press = (name: string | RegExp) => panel.getByRole('button', { name }).first().click();
await show('Page');
await report.bringToFront();
await shoot(panel, 'page', 400, 720);

await press('Enrich in bulk');
if (folder) await shoot(panel, 'checklist', 400, 720);
await press(/^Enrich \d/);
await panel.getByText(/^Enriched/).waitFor();
await shoot(panel, 'bulk', 400, 720);

await press(/^parcel-tracking/);
await shoot(panel, 'lookup', 400, 720);
await shoot(panel, 'evidence', 400, 720, () =>
  panel.getByLabel('Filter the evidence').evaluate((box) => box.scrollIntoView()),
);
for (const view of ['Feed', 'Directories']) {
  await show(view);
  if (folder || view === 'Feed') await shoot(panel, view.toLowerCase(), 400, 720);
}

await show('Page');
await report.bringToFront();
await press('Add to case');
await press('Create');
await show('Cases');
await press(CAMPAIGN.title);
await shoot(panel, 'case', 400, 720);
const [graph] = await Promise.all([context.waitForEvent('page'), press('Graph')]);
await graph.locator('[role=img][aria-busy=false]').waitFor();
await shoot(graph, 'graph', 1000, 640);

const reader = await open('/reader.html');
if (folder) await shoot(reader, 'welcome', 1100, 680);
const files = {
  reader: { name: 'paper-heron.pdf', buffer: await report.pdf({ printBackground: true }) },
  mail: { name: 'phish.eml', buffer: Buffer.from(DEMO_PHISH) },
};
for (const [name, file] of Object.entries(files)) {
  await reader.getByLabel('Open a file').setInputFiles({ ...file, mimeType: '' });
  await reader.getByText(file.name).first().waitFor();
  await reader.locator('[aria-label=Indicators][aria-busy=false]').waitFor();
  await shoot(reader, name, 1100, 680);
}

const popup = await open('/popup.html');
await report.bringToFront();
await popup.getByText('on this page').waitFor();
await shoot(popup, 'popup', 400, 590);
if (folder) await shoot(await open(`/popup.html?q=${CAMPAIGN.lure}`), 'summary', 400, 590);

await turnOnProviders(options, server.url, SANDBOX_KEY);
const virusTotal = options.getByRole('group', { name: 'VirusTotal' });
await virusTotal.getByRole('button', { name: 'Set up' }).click();
if (folder) await shoot(options, 'providers', 1040, 720);
const { hash, url, address, domain } = ALERT;
for (const [name, value] of Object.entries(folder ? { hash, url, address, domain } : { address }))
  await shoot(await open(`/sidepanel.html?q=${encodeURIComponent(value)}`), `answers-${name}`, 400, 700);
if (folder) await shoot(await open(`/popup.html?q=${address}`), 'summary-address', 400, 590);
const table = await open(
  `/sidepanel.html?q=${encodeURIComponent([domain, url, hash, address, CAMPAIGN.unlisted].join(' '))}`,
);
if (folder) await shoot(table, 'costs', 400, 720);
await table.getByRole('button', { name: /^Enrich \d/ }).click();
await table.getByText(/^Enriched/).waitFor();
await shoot(table, 'table', 400, 720);

await show('Verdicts');
for (const [kind, values] of [
  ['Malicious', `${CAMPAIGN.portal}\n${CAMPAIGN.payload}`],
  ['Benign', `${CAMPAIGN.unlisted}\n*.courier.example`],
] as const) {
  await press('Add verdicts');
  await panel.getByLabel('Values to judge').fill(values);
  await panel.getByRole('group', { name: 'Add verdicts' }).getByRole('button', { name: kind }).click();
  await panel.getByText(`${kind}: 2 values`).waitFor();
}
await importText(options, 'Team verdicts', JSON.stringify(COLLEAGUES_VERDICTS));
await importText(options, 'Partner list', [CAMPAIGN.unlisted, CAMPAIGN.control, address].join('\n'));
await panel.getByText('Suspicious, by Tier 2').waitFor();
await shoot(panel, 'verdicts', 400, 720);
await report.bringToFront();
await popup.getByText('listed since you looked').waitFor();
if (folder) await shoot(popup, 'popup-news', 400, 590);
await panel.goto(panel.url());
await panel.getByText('listed since you looked').waitFor();
if (folder) await shoot(panel, 'start', 400, 720);
await press('Show all');
await shoot(panel, 'news', 400, 560);
await show('Cases');
if (folder) await shoot(panel, 'cases', 400, 400);
if (folder) await shoot(options, 'options-used', 1040, 720);
if (!folder) await composeStorePictures(context);

await context.close();
server.close();
