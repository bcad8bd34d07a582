// What the reader does for every kind of file.
import { readdirSync, readFileSync } from 'node:fs';
import { audit } from './support/audit';
import {
  button,
  cardOn,
  currentText,
  expect,
  expectPainted,
  expectToEmpty,
  exported,
  pointAt,
  region,
  sendFromPage,
  show,
  test,
} from './support/fixtures';
import { lockedPdf, pdfOf } from './support/pdf';
import { choose, highlighted, read, rowsIn } from './support/reader';
import { hosts } from './support/stage';

const filler = 'nothing of note\n'.repeat(3000);
const LOG = `GET https://bad.example/a\nfrom 203.0.113.9 to odd.example\n${filler}far[.]example\n${filler}BAD[.]example`;

test('a log has the highlights and the card of a page, and stepping and Find reach what is not drawn', async ({
  spoor,
}) => {
  await spoor.addList('Own.txt', 'bad.example\nfar.example', { isPrivateList: true });
  const reader = await read(spoor, 'proxy.log', LOG);
  await expectPainted(reader, ['bad.example']);
  await expect(rowsIn(reader)).toHaveText([
    /bad\[\.\]example\/a.*Listed.*line 1/,
    /far.*Listed.*line 3,?003/,
    /bad.*Listed/,
    /203(?!.*Listed)/,
    /odd(?!.*Listed)/,
  ]);

  await rowsIn(reader).last().hover();
  await button(rowsIn(reader).last(), /^Judge/).click();
  await button(reader, 'Suspicious').click();
  await expect.poll(() => highlighted(reader, 'suspicious')).toEqual(['odd.example']);
  expect(await highlighted(reader, 'faint')).toEqual(['203.0.113.9']);

  const card = await cardOn(reader);
  const { x, y } = await pointAt(reader, 'bad.example');
  await reader.mouse.move(x, y);
  await expect.poll(card.text).toMatch(/^Listed.*Listed in\s*Own.*Open in/s);
  expect((await card.boxOf('.card')).width).toBe(340);
  await card.click(2);
  await expect.poll(card.text).toContain('Copied');

  for (const text of ['https://bad.example/a', 'far[.]example']) {
    await spoor.nextMatch(reader);
    await expect.poll(() => currentText(reader)).toBe(text);
  }
  await expect(region(reader, 'Document').getByText('far[.]example')).toBeInViewport();
  await expect.poll(card.text).toContain('far[.]example');
  await button(reader, 'Next match').click();
  await expect.poll(() => currentText(reader)).toBe('BAD[.]example');
  await expect(reader.getByRole('group', { name: 'Matches' })).toHaveText('3 of 3 matches');
  await reader.keyboard.press('Enter');
  await expect.poll(() => currentText(reader)).toBe('https://bad.example/a');
  await button(reader, 'far[.]example').click();
  await expect(region(reader, 'Document').getByText('far[.]example')).toBeInViewport();

  // Find starts where the user is, and its buttons stay under the pointer.
  const findBox = await reader.getByRole('search').boundingBox();
  await reader.keyboard.press('Control+f');
  await reader.keyboard.insertText('bad.example');
  await expect(reader.getByRole('search')).toHaveText('2 of 2');
  await expect(region(reader, 'Document').getByText('BAD[.]example')).toBeInViewport();
  await expect.poll(() => currentText(reader)).toBe('BAD[.]example');
  expect(await reader.getByRole('search').boundingBox()).toEqual(findBox);
  await reader.keyboard.press('Enter');
  await expect.poll(() => highlighted(reader, 'found')).toEqual(['bad.example']);
  await button(reader, 'Next match').click();
  await audit(reader, 'a log');
  await reader.setViewportSize({ width: 320, height: 720 });
  await audit(reader, 'a log, at 320 px');

  // The worker may ask what is selected, and a page's script may not.
  await reader.getByLabel('Find in the document').selectText();
  const tabId = await spoor.tabIdOf(reader);
  const selection = (id) => chrome.tabs.sendMessage(id, { name: 'selection' });
  expect(await spoor.worker.evaluate(selection, tabId)).toBe('bad.example');
  const asked = await sendFromPage(await spoor.visit('A page'), 'selection');
  expect(asked).toMatchObject({ failure: { kind: 'bad-input' } });
});

test('a click on a mark, and a step, each bring up the row of that value', async ({ spoor }) => {
  await spoor.addList('Own.txt', 'host0.example');
  const reader = await read(spoor, 'hosts.txt', hosts(150).join(' '));
  const current = region(reader, 'Indicators').locator('[aria-current=true]');
  const { x, y } = await pointAt(reader, 'host120.example');
  await reader.mouse.click(x, y);
  await expect(current).toHaveText('host120[.]example');
  await expect(current).toBeInViewport();
  await button(reader, 'Next match').click();
  await expect(current).toHaveText('host0[.]example');
  await expect(current).toBeInViewport();
  await button(reader, 'host3[.]example').click();
  await expect(current).toHaveText('host3[.]example');

  // A filter that hides the row is lifted.
  await reader.getByLabel('Show', { exact: true }).selectOption('known');
  await expect(rowsIn(reader)).toHaveCount(1);
  const hidden = await pointAt(reader, 'host100.example');
  await reader.mouse.click(hidden.x, hidden.y);
  await expect(current).toHaveText('host100[.]example');
  await expect(current).toBeInViewport();
});

test('the ticks of an open file follow the never-send list', async ({ spoor }) => {
  const reader = await read(spoor, 'hosts.txt', 'a.example\nown.example');
  await expect(button(reader, '2 of 2 ticked')).toBeVisible();
  await spoor.set({ neverSend: ['own.example'] });
  await expect(rowsIn(reader).last()).toContainText('Starts unticked: your own');
  await expect(button(reader, '1 of 2 ticked')).toBeVisible();
});

test('a value that is right-clicked keeps the file as its place', async ({ spoor }) => {
  await spoor.connect(['bad.example']);
  const reader = await read(spoor, 'proxy.log', 'GET bad.example');
  const panel = await spoor.enrichAt(reader, await pointAt(reader, 'bad.example'));
  await button(panel, 'Add to case').click();
  await expect(panel.getByLabel('New case')).toHaveValue('proxy.log');
});

test('a file is dropped, refused, unlocked and replaced, and what leaves it names it', async ({ spoor, stage }) => {
  await spoor.addList('Own.txt', 'bad.example');
  const reader = await spoor.open('/reader.html');
  await expect(button(reader, 'Choose a file')).toBeVisible();
  await audit(reader, 'the empty reader');
  const dataTransfer = await reader.evaluateHandle(() => {
    const dragged = new DataTransfer();
    for (const name of ['a\u202egol.txt', 'b.txt']) dragged.items.add(new File(['bad.example'], name));
    return dragged;
  });
  await reader.dispatchEvent('h1', 'dragover', { dataTransfer });
  await expect(reader.getByText('Drop it to read it')).toBeVisible();
  await reader.dispatchEvent('h1', 'drop', { dataTransfer });
  await expectPainted(reader, ['bad.example']);
  await expect(reader).toHaveTitle('a\ufffdgol.txt · Spoor');
  await expect(reader.getByRole('alert')).toContainText('left out 1 other');
  expect(await reader.evaluate(() => chrome.tabs.getCurrent())).toMatchObject({ autoDiscardable: false });

  // Webmail gives a dragged attachment as its address.
  const link = await reader.evaluateHandle((url) => {
    const dragged = new DataTransfer();
    dragged.setData('text/uri-list', url);
    return dragged;
  }, stage.url);
  await reader.dispatchEvent('h1', 'drop', { dataTransfer: link });
  await expect(reader.getByRole('alert')).toContainText('a link, not a file');
  await expectPainted(reader, ['bad.example']);

  await choose(reader, 'empty.txt', '');
  await expect(reader.getByRole('alert')).toContainText('no bytes');
  expect(await reader.evaluate(() => CSS.highlights.size)).toBe(0);
  await choose(reader, 'locked.pdf', lockedPdf());
  await expect(reader.getByLabel('Password')).toBeFocused();
  await audit(reader, 'the password');
  await reader.keyboard.press('Escape');
  await expect(button(reader, 'Choose a file')).toBeVisible();
  await expect(reader.getByRole('alert')).toBeHidden();

  await choose(reader, 'scan.pdf', pdfOf([{ hasPicture: true }]));
  await expect(region(reader, 'Indicators')).toContainText('not read in full');
  await expect(reader.getByText(/No indicators/)).toBeHidden();
  await choose(reader, 'part.pdf', pdfOf(['bad.example', { hasPicture: true }, 'bad.example and CVE-2024-3400']));
  await expect(rowsIn(reader)).toHaveText([/p\. 1, 3/]);
  await expect(reader.getByRole('link', { name: 'CVE-2024-3400' })).toBeVisible();
  expect(await exported(reader, 'CSV')).toMatch(/p\. 1, 3.*part\.pdf.*in part/);
  await reader.keyboard.press('Escape');
  await button(reader, 'Add to case').click();
  await reader.getByLabel('New case').fill('Lures');
  await reader.keyboard.press('Enter');
  await expect.poll(() => spoor.keysIn('cases')).toHaveLength(1);

  await expectToEmpty(
    () => reader.workers(),
    () => choose(reader, 'plain.txt', 'Nothing here'),
  );
  await expect(region(reader, 'Indicators')).toContainText('No indicators in this file');
  const panel = await spoor.open('/sidepanel.html');
  await show(panel, 'Cases');
  await button(panel, /Lures/).first().click();
  await button(panel, 'bad[.]example').click();
  await panel.getByText('Found in 1 place').click();
  await expect(panel.getByText('Found in part[.]pdf')).toBeVisible();
  expect(stage.seen('/')).toEqual([]);
});

test("the reader's libraries are in no file that another page, the worker or a plain text loads", () => {
  const build = '.output/chrome-mv3';
  const textOf = (path) => readFileSync(`${build}/${path}`, 'utf8');
  const chunksIn = (text) => [...text.matchAll(/(?:src="\/chunks\/|(?:from|import) ?"\.\/)([\w.-]+\.js)"/g)];
  /** With all that it imports, other than on demand. */
  function codeOf(start) {
    const paths = new Set([start]);
    for (const path of paths) for (const [, name] of chunksIn(textOf(path))) paths.add(`chunks/${name}`);
    return [...paths].map(textOf).join('');
  }
  const chunkOf = (name) => `chunks/${readdirSync(`${build}/chunks`).find((each) => each.startsWith(name))}`;
  const pages = readdirSync(build).filter((name) => name.endsWith('.html'));
  expect(codeOf('popup.html')).toContain('Open the panel');
  for (const [opener, sign] of [
    ['open-pdf', 'GlobalWorkerOptions'],
    ['open-mail', 'maxNestingDepth'],
  ]) {
    const holders = [...pages, 'background.js', 'content-scripts/content.js', chunkOf('open-text'), chunkOf(opener)];
    expect(holders.filter((path) => codeOf(path).includes(sign))).toEqual([chunkOf(opener)]);
  }
});
