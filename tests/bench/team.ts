import { setTimeout as sleep } from 'node:timers/promises';
import { hosts } from '../e2e/support/stage';
import { ms, report, times } from './figures';
import { startRig, watchLongTasks } from './rig';
import { verdictFile } from './samples';

const LONGEST_TASK = 200;
const MOST_GROWTH = 12;

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function timesWith(count) {
  const rig = await startRig();
  const [theirs, own] = [hosts(count, 'team'), hosts(count, 'own')];
  const file = verdictFile(theirs, 'malicious');
  const importing = await timed(() => rig.importList('team', file));

  const panel = await rig.open('/sidepanel.html');
  await panel.setViewport({ width: 400, height: 900 });
  const shows = (text) =>
    panel.waitForFunction((wanted) => document.body.textContent.includes(wanted), { polling: 20, timeout: 0 }, text);
  const tab = await panel.waitForSelector('nav ::-p-aria(Verdicts)');
  const longTasks = await watchLongTasks(panel);
  const opening = await timed(() => tab.click().then(() => shows(`All (${count.toLocaleString('en')})`)));
  await panel.type('main [type=search]', 'ticket 12', { delay: 150 });
  await sleep(500);
  const longest = Math.max(0, ...(await longTasks()));

  await panel.locator('[aria-label="Add verdicts"]').click();
  const box = await panel.waitForSelector('main textarea');
  await box.evaluate((each, value) => Object.assign(each, { value }).dispatchEvent(new Event('input')), own.join('\n'));
  await panel.locator('.verdict-kinds ::-p-text(Benign)').click();
  await panel.waitForSelector('.toast', { timeout: 0 });
  await panel.locator('nav ::-p-aria(Lookup)').click();
  // The verdicts have started a check of their own.
  await sleep(3000);
  await rig.options.bringToFront();
  const listed = own.filter((_, at) => at % 100 === 0);
  await rig.importList('listed', listed.join('\n'));
  const telling = await timed(() => panel.bringToFront().then(() => shows(`${listed.length} values listed since`)));
  await rig.close();
  return {
    longest,
    'Importing a file of verdicts': importing,
    'Opening the Verdicts view': opening,
    'From a new list until the count of values listed since': telling,
  };
}

export async function run() {
  const [few, { longest, ...many }] = [await timesWith(5000), await timesWith(50_000)];
  for (const [name, time] of Object.entries(many)) {
    const figure = `${times(time / few[name])}, ${ms(time)} against ${ms(few[name])}`;
    report(`${name}, 50,000 over 5,000 (${MOST_GROWTH}× or less)`, figure, time / few[name] <= MOST_GROWTH);
  }
  report(
    `Opening and searching 50,000, longest task (${LONGEST_TASK} ms or less)`,
    longest ? ms(longest) : 'under 50 ms',
    longest <= LONGEST_TASK,
  );
}
