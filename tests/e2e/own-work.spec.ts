// What the user made survives a second window, a closed tab, a change of service and a slip of the hand.
import { CAMPAIGN } from '../../sandbox/campaign';
import { button, expect, expectPainted, region, show, test } from './support/fixtures';
import { startStage } from './support/stage';

const URL = 'https://files.example.org/u/8841/label.zip';

const rowsOf = (panel) => panel.getByRole('list', { name: 'Lookups' }).getByRole('listitem');

async function typeAtEnd(box, text) {
  await box.press('Control+End');
  await box.pressSequentially(text);
}

test('a note belongs to the URL, is found in the history, and outlasts a change of service', async ({ spoor }) => {
  await spoor.connect();
  const panel = await spoor.lookUp(URL);
  await panel.getByLabel('Note').fill('Ticket 4711');
  await expect((await spoor.lookUp('https://files.example.org/other')).getByLabel('Note')).toHaveValue('');

  const other = await startStage();
  await spoor.set({ serviceAddress: other.url });
  await show(panel, 'Lookup');
  await expect(rowsOf(panel)).toHaveCount(1);
  await button(panel, 'Search recent lookups').click();
  await panel.getByLabel('Search lookups and notes').fill('8841/label');
  await button(panel, /label\.zip$/).click();
  await expect(panel.getByLabel('Note')).toHaveValue('Ticket 4711');
  other.close();
});

test("two windows keep each other's typing, in a note and in the never-send list", async ({ spoor, options }) => {
  await spoor.connect();
  const [one, two] = [await spoor.lookUp(CAMPAIGN.lure), await spoor.lookUp(CAMPAIGN.lure)].map((panel) =>
    panel.getByLabel('Note'),
  );
  await typeAtEnd(one, 'First.');
  await expect(two).toHaveValue('First.');
  await typeAtEnd(two, ' Second.');
  await expect(one).toHaveValue('First. Second.');
  await typeAtEnd(one, ' Third.');
  await expect(two).toHaveValue('First. Second. Third.');

  const second = await spoor.open('/options.html');
  const [here, there] = [options, second].map((options) => options.getByLabel('Never-send list'));
  await typeAtEnd(here, 'a.example');
  await expect(there).toHaveValue('a.example');
  await typeAtEnd(there, '\nb.example');
  await second.close();
  await typeAtEnd(here, '\nc.example');
  await here.blur();
  await expect
    .poll(async () => (await here.inputValue()).split('\n').sort())
    .toEqual(['a.example', 'b.example', 'c.example']);
});

test('a double click deletes one list and removes one lookup, and both can be undone', async ({ spoor, options }) => {
  await spoor.connect();
  for (const name of ['one', 'two']) await spoor.addList(`${name}.txt`, `${name}.example`);
  const page = await spoor.visit('one.example two.example');
  await button(options.getByRole('group', { name: 'one' }), 'Delete').dblclick({ delay: 150 });
  await expectPainted(page, ['two.example']);
  // Any import sweeps what no list points to.
  await spoor.addList('three.txt', 'three.example');
  await button(options, 'Undo').click();
  await expectPainted(page, ['one.example', 'two.example']);

  for (const host of [CAMPAIGN.lure, CAMPAIGN.control])
    await expect(region(await spoor.lookUp(host), 'Addresses')).toBeVisible();
  const panel = await spoor.panel('Lookup');
  await button(panel, 'Remove').first().dblclick({ delay: 150 });
  await expect(rowsOf(panel)).toHaveText([/parcel-tracking/]);
  await button(panel, 'Undo').click();
  await button(panel, /reed-cdn/).click();
  await expect(region(panel, 'Malware')).toContainText('ReedLoader');
});
