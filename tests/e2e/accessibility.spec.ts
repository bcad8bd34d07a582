import { CAMPAIGN } from '../../sandbox/campaign';
import { audit } from './support/audit';
import { button, expect, region, show, test } from './support/fixtures';
import { addSite, chooseFile, unfold } from './support/options';
import { ENRICH, reply } from './support/stage';

test('the options and the popup pass axe in both themes', async ({ spoor, options, stage }) => {
  const popup = await spoor.open('/popup.html');
  await expect(popup.getByText('No API key is saved')).toBeVisible();
  await audit(popup, 'popup with no key');
  await spoor.connect();
  await spoor.addList('mine.txt', 'listed.site.test');
  await chooseFile(options, 'Import a list', 'flows.csv', 'src,dst\n192.0.2.1,198.51.100.1\n192.0.2.2,198.51.100.2');
  await options.getByLabel('Column "dst"').check();
  await addSite(options, 'wiki.example', 'Off');
  for (const name of ['Public lists', '“Open in” links', 'Fields for queries']) await unfold(options, name);
  await audit(options, 'options');
  await spoor.open(stage.page(CAMPAIGN.lure, { site: 'listed' }));
  await button(popup, 'Custom').click();
  await expect(popup.getByText('1 listed indicator')).toBeVisible();
  await audit(popup, 'popup');
  await popup.goto(spoor.urlOf(`/popup.html?q=${CAMPAIGN.lure}`));
  await expect(popup.getByText('Honeypot', { exact: true })).toBeVisible();
  await audit(popup, 'popup summary');
});

test('every view of the panel passes axe in both themes, and fits 320 px', async ({ spoor, stage }) => {
  test.slow();
  await spoor.connect();
  const panel = await spoor.panel('Page', await spoor.open(`${stage.url}/report`));
  await panel.setViewportSize({ width: 320, height: 700 });
  const openEverything = async () => {
    await panel.evaluate(() => {
      for (const fold of document.querySelectorAll('.fold > details')) fold.open = true;
    });
    for (const toggle of await button(panel, /^(All fields|Filters|Raw JSON)/).all()) await toggle.click();
  };
  const openMenu = (name) => async () => {
    await panel.keyboard.press('Escape');
    await button(panel, name).first().click();
  };
  const openTrait = (shape) => () => button(region(panel, 'Overlaps'), shape).first().click();
  const goBack = () => button(panel, 'Back').click();
  const views = {
    level: [openMenu(/^On this site/), 'The page is not read'],
    ticks: [openMenu(/ticked$/), 'Shift-click'],
    copy: [openMenu('Copy the ticked rows'), 'Copy plain'],
    'add to case': [openMenu('Add to case'), 'also keeps the title'],
    queries: [openMenu('Export'), 'Leaves out 1 E-mail value'],
    verdict: [openMenu(/^Judge/), 'Take back'],
    page: [() => button(panel, 'Benign').click(), 'Undo'],
    checklist: [() => button(panel, 'Enrich in bulk').click(), 'Spends'],
    bulk: [() => button(panel, /^Enrich \d/).click(), /^Enriched/],
    lookup: [() => button(panel, 'parcel-tracking[.]example').first().click(), 'Timeline'],
    jarm: [openTrait(/^[\da-f]{62}$/), /^JARM of/],
    certificate: [() => goBack().then(openTrait(/^[\da-f]{64}$/)), /^Certificate of/],
    overlaps: [goBack, /^Shares/],
    details: [openEverything, 'Signature algorithm'],
    export: [() => button(panel, 'Export').click(), 'MISP event'],
    error: [
      () => panel.keyboard.press('Escape').then(() => stage.on(ENRICH, reply(401)) && button(panel, 'Refresh').click()),
      'refused the API key',
    ],
    feed: [() => show(panel, 'Feed').then(() => button(panel, 'Filters').click()), 'newest first'],
    actor: [() => button(panel, 'Tin Meridian').first().click(), 'Also called'],
    publication: [
      () =>
        button(region(panel, 'Publications'), /spreads/)
          .first()
          .click(),
      'An invented account',
    ],
    history: [() => show(panel, 'Lookup').then(() => show(panel, 'Lookup')), 'Clear history'],
    directories: [() => show(panel, 'Directories'), 'Export CSV'],
  };
  for (const [view, [open, sign]] of Object.entries(views)) {
    await open();
    await expect(panel.getByText(sign).first()).toBeVisible();
    await audit(panel, view);
  }
});
