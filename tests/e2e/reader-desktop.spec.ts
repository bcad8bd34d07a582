// The reader with the real context menu, shortcuts and panel, in both browsers.
import { CAMPAIGN } from '../../sandbox/campaign';
import { test } from './support/desk';
import { chooseFile, expectText } from './support/firefox';
import { button, cardOn, currentText, expect, expectPainted, pointAt } from './support/fixtures';
import { read } from './support/reader';

const { lure, control, unlisted } = CAMPAIGN;
const LOG = `depot-notice[.]example\n${lure}\n${'nothing of note\n'.repeat(3000)}${control}`;

test('the menu, the card, a row and the shortcut each open the real side panel', async ({ desk }) => {
  const reader = await read(desk.spoor, 'proxy.log', LOG);
  const card = await cardOn(reader);
  await desk.clickInto(reader, 500, 500);
  desk.press('alt+shift+k');
  await expect.poll(card.text).toContain('reed-cdn');
  desk.press('Return');
  await expect.poll(desk.panel).toMatch(/reed-cdn.*Malware was seen/s);
  await button(reader, /^Look up parcel/).click();
  await expect.poll(desk.panel).toMatch(/parcel-tracking\[\.\]example.*phishing/s);
  await button(reader, 'depot-notice[.]example').click();
  await desk.pick(await desk.pointOf(reader, '.text-view >> text=depot-notice'), 'enrich', 3);
  await expect.poll(desk.panel).toMatch(/depot-notice\[\.\]example.*Findings/s);
  await desk.clickInto(reader, 300, 500);
  await reader.getByText(lure, { exact: true }).selectText();
  desk.press('alt+shift+l');
  await expect.poll(desk.panel).toMatch(/parcel-tracking\[\.\]example.*phishing/s);
});

test('in Firefox the reader highlights and steps, and its card and the menu open the sidebar', async ({
  desktop,
  launchFirefox,
  stage,
}) => {
  const firefox = await launchFirefox({ headless: false, env: desktop.env });
  await firefox.connect(stage.url);
  const reader = await firefox.open('/reader.html');
  await chooseFile(reader, 'proxy.log', LOG);
  await expectText(reader, '2 matches');
  await expectPainted(reader, [lure]);
  const onScreen = async (text) => {
    const { x, y } = await pointAt(reader, text);
    const [left, top] = await reader.evaluate(() => [window.mozInnerScreenX, window.mozInnerScreenY]);
    return { x: Math.round(left + x), y: Math.round(top + y) };
  };
  const sidebar = () =>
    firefox.options.evaluate(() => chrome.extension.getViews({ type: 'sidebar' })[0]?.document.body?.textContent ?? '');

  const { x, y } = await onScreen('nothing');
  desktop.run('mousemove', x + 300, y, 'click', 1);
  desktop.press('alt+shift+k');
  await expect.poll(() => currentText(reader)).toBe(control);
  await expect.poll(() => reader.evaluate(() => document.activeElement.parentNode.nodeName)).toBe('HTML');
  desktop.press('Return');
  await expect.poll(sidebar).toMatch(/reed-cdn.*Malware was seen/s);

  await reader.evaluate(() => document.querySelector('.text-view').scrollTo(0, 0));
  await expectPainted(reader, [lure]);
  const mark = await onScreen('depot-notice');
  desktop.run('mousemove', mark.x, mark.y, 'click', 1);
  await expectText(reader, 'depot-notice[.]example', '[aria-current]');
  await desktop.openMenu(mark);
  desktop.press('Up', 'Right', 'Return');
  await expect.poll(sidebar).toMatch(new RegExp(`${unlisted.split('.')[0]}.*Findings`, 's'));
});
