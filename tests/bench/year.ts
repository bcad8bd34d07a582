// The main jobs after a year's work, over the same with a feed alone. The worker is stopped before each.
import { setTimeout as sleep } from 'node:timers/promises';
import { median, ms, repeated, report, times } from './figures';
import { stopWorker } from './rig';
import { prose, valueAt } from './samples';
import { startWithFeed, startWithYear, VERDICTS } from './year-profile';

const ROUNDS = 11;

/** Time for what the last measure left running to end. */
const REST = 1000;

/** Of its 200 values 20 are in the feed. In the year's profile 30 others have a verdict. */
const REPORT = [
  ...Array.from({ length: 20 }, (_, at) => valueAt(at * 997)),
  ...Object.values(VERDICTS).flatMap((values) => values.filter((_, at) => at % 499 === 2).slice(0, 10)),
  ...Array.from({ length: 150 }, (_, at) => valueAt(1e6 + at)),
]
  .map((value) => `<p>${prose(300)} ${value}`)
  .join('');

/** Runs in the browser, and gives the time at which `isDone` first held. */
const WHEN = `(isDone) => new Promise(function poll(resolve) {
  isDone() ? resolve(performance.now()) : setTimeout(poll, 4, resolve);
})`;

/** From the start of the navigation until `isDone` holds in the new tab. */
async function timeTab(rig, address, isDone) {
  const page = await rig.open('about:blank');
  await page.evaluateOnNewDocument(`globalThis.doneAt = (${WHEN})(${isDone})`);
  await stopWorker(rig);
  await page.goto(new URL(address, rig.options.url()).href);
  const time = await page.evaluate('doneAt');
  await page.close();
  return time;
}

const firstHighlight = (rig) => timeTab(rig, rig.reportUrl, () => CSS.highlights.get('spoor-known')?.size > 0);

/** Until the recent lookups show with their status, or that there are none. */
const panel = (rig) => timeTab(rig, '/sidepanel.html', () => document.querySelector('.empty, .standing .tag'));

/** The real popup over the report, until it has the first matches, the feed's line and the statistics. */
async function popup(rig) {
  const page = await rig.open(rig.reportUrl);
  await sleep(REST);
  await stopWorker(rig);
  const time = await rig.options.evaluate(`(async () => {
    const started = performance.now();
    const view = () => chrome.extension.getViews({ type: 'popup' })[0];
    const opening = chrome.action.openPopup();
    const doneAt = await (${WHEN})(() => ['.first-match', '.charts'].every((part) => view()?.document.querySelector(part)));
    await opening;
    view().close();
    return doneAt - started;
  })()`);
  await page.close();
  return time;
}

/** From the click until the button shows as pressed. */
async function oneVerdict(rig, round) {
  const page = await rig.open(`/sidepanel.html?q=host${500 + round}.example`);
  await page.waitForSelector('.verdict .malicious');
  await sleep(REST);
  await stopWorker(rig);
  const time = await page.evaluate(`(async () => {
    const started = performance.now();
    document.querySelector('.verdict .malicious').click();
    return (await (${WHEN})(() => document.querySelector('.verdict [aria-pressed=true]'))) - started;
  })()`);
  await page.close();
  return time;
}

const MEASURES = [
  ['The first highlight', firstHighlight, 1.3],
  ['The popup', popup, 1.3],
  ['The panel', panel, 1.3],
  ['One verdict', oneVerdict, 1.5],
];

export async function run() {
  const rigs = [await startWithYear(), await startWithFeed()];
  for (const rig of rigs) rig.reportUrl = rig.stage.page(REPORT);
  for (const [name, measure, most] of MEASURES) {
    const rested = (rig, round) => sleep(REST).then(() => measure(rig, round));
    const rounds = await repeated(ROUNDS, async (round) => [
      await rested(rigs[0], round),
      await rested(rigs[1], round),
    ]);
    const [year, feed] = [0, 1].map((at) => median(rounds.map((pair) => pair[at])));
    report(
      `${name}, after a year over with a feed alone (${most}× or less)`,
      `${times(year / feed)}, ${ms(year)} against ${ms(feed)}`,
      year / feed <= most,
    );
  }
  for (const rig of rigs) await rig.close();
}
