import { setTimeout as sleep } from 'node:timers/promises';
import { CAMPAIGN } from '../../sandbox/campaign';
import { ms, report } from './figures';
import { startRig, watchLongTasks } from './rig';

export async function run() {
  const rig = await startRig();
  await rig.connect();
  const started = performance.now();
  const panel = await rig.open(`/sidepanel.html?q=${CAMPAIGN.sharedHost}`);
  await panel.setViewport({ width: 400, height: 900 });
  await panel.waitForSelector('.finding');
  report('A result of 50,000 rows, until its findings show', ms(performance.now() - started));
  await panel.$$eval('.fold > details', (all) => all.map((each) => each.setAttribute('open', '')));
  for (const count of ['30,000', '20,000']) await panel.locator(`::-p-text(Show all ${count})`).click();
  await sleep(1000);
  const elements = await panel.evaluate(() => document.querySelectorAll('*').length);
  report('Elements with both long sections open (under 5,000)', elements, elements < 5000);

  const longTasks = await watchLongTasks(panel);
  await panel.locator('[aria-label=Filters]').click();
  await panel.locator('::-p-text(Active in the last)').click();
  await panel.type('[aria-label="Filter the evidence"]', 'tenant12', { delay: 150 });
  await panel.locator('::-p-text(Clear filters)').click();
  await panel.type('[type=number]', '443', { delay: 150 });
  await sleep(1000);
  const long = await longTasks();
  report('Long tasks while filtering (none)', long.map(ms).join(', ') || '0', long.length === 0);
  await rig.close();
}
