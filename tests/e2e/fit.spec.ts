import { subscribe } from '../../sandbox/browser';
import { CAMPAIGN } from '../../sandbox/campaign';
import { button, expect, test } from './support/fixtures';

/** A browser gives a popup no more, and scrolls the rest. */
const TALLEST_POPUP = 600;

const isOnTop = (element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};

test('the popup fits its matches and the statistics without scrolling', async ({ spoor }) => {
  const names = ['a.example', 'b.example', 'c.example', 'd.example'];
  await spoor.connect(names);
  const page = await spoor.visit(names.join(' '));
  const popup = await spoor.open('/popup.html');
  await page.bringToFront();
  await expect(popup.getByRole('list', { name: 'First matches' })).toBeVisible();
  await expect(popup.getByText('Techniques')).toBeVisible();
  expect((await popup.getByRole('main').boundingBox()).height).toBeLessThanOrEqual(TALLEST_POPUP);
});

test('in a narrow panel the Undo bar covers neither the options nor "Sample data"', async ({
  spoor,
  options,
  stage,
}) => {
  await spoor.addList('Own.txt', 'bad.example');
  const panel = await spoor.lookUp('bad.example');
  await panel.setViewportSize({ width: 320, height: 600 });
  await button(panel, 'Benign').click();
  await expect(button(panel, 'Undo')).toBeVisible();
  expect(await button(panel, 'Options').evaluate(isOnTop)).toBe(true);

  await subscribe(options, `${stage.url}/lists/changing.csv`, 'Lures');
  await expect((await spoor.open(`/popup.html?q=${CAMPAIGN.lure}`)).getByText('Sample data')).toBeVisible();
  for (const each of [panel.getByText('Sample data'), button(panel, 'Options'), button(panel, 'Undo')])
    expect(await each.evaluate(isOnTop)).toBe(true);
  expect(await panel.getByRole('main').getByRole('button', { name: 'Look up' }).evaluate(isOnTop)).toBe(true);
});
