import { CAMPAIGN } from '../../sandbox/campaign';
import { chooseFile, expectText, fill, press, textOf } from './support/firefox';
import { expect, test } from './support/fixtures';

const { lure, unlisted } = CAMPAIGN;

/** Gives the file that the button would download, so that none is left in the user's folder. */
async function fileFrom(page, name) {
  await page.evaluate(() => {
    HTMLAnchorElement.prototype.click = () => {};
    URL.createObjectURL = async (blob) => Object.assign(window, { saved: await blob.text() });
  });
  await press(page, name);
  await expect.poll(() => page.evaluate(() => window.saved)).toBeTruthy();
  return page.evaluate(() => window.saved);
}

test('in Firefox a case is enriched, drawn and judged, and its file opens in an empty profile', async ({
  firefox,
  stage,
}) => {
  await firefox.connect(stage.url);
  const panel = await firefox.open('/sidepanel.html');
  await press(panel, 'Cases');
  await press(panel, 'New case');
  await fill(panel, 'Case name', 'Parcel lures');
  await press(panel, 'Create');
  await press(panel, 'Add values');
  await fill(panel, 'Values to add', `${lure} ${unlisted} ${'0f'.repeat(16)}`);
  await press(panel, 'Add 3 values');
  await press(panel, 'Enrich');
  await press(panel, 'Enrich 2 hosts');
  await expectText(panel, 'Enriched 2 of 2 hosts');
  await fill(panel, 'Case note', 'Ticket 4711');

  await press(panel, 'Graph');
  const graph = await firefox.pageAt('/graph.html');
  await expect.poll(() => graph.evaluate(() => document.querySelector('.drawing')?.ariaBusy)).toBe('false');
  await press(graph, 'Show the table');
  await press(graph, 'depot-notice[.]example');
  await press(graph, 'Malicious');
  await panel.bringToFront();
  await expectText(panel, 'Malicious', '[aria-label=Values]');

  await press(panel, 'Remove the case');
  await press(panel, 'Remove it');
  await expectText(panel, 'No cases yet');
  await press(panel, 'Undo');
  await expectText(panel, '3 values · Ticket 4711');
  await press(panel, 'Back');
  await press(panel, 'Case file');
  const text = await fileFrom(panel, 'Download the case file');

  stage.close();
  await firefox.startAfresh();
  const theirs = await firefox.open('/sidepanel.html');
  await press(theirs, 'Cases');
  await expectText(theirs, 'No cases yet');
  await chooseFile(theirs, 'case.json', text);
  await expectText(theirs, '3 values · 2 results · 1 note');
  expect(await textOf(theirs, '[aria-label=Values]')).toMatch(/^depot-notice\[\.\]example: Malicious/);
  await press(theirs, 'Import');
  await expectText(theirs, /depot-notice.*Malicious.*parcel-tracking.*Listed earlier/, 'ul[aria-label=Values]');
  await expectText(theirs, 'SSH key', '[aria-label=Overlaps]');
});
