// A day's work, step by step as a user clicks through it, in both browsers, at the usual size and at ten times that.
import { digest } from '../../sandbox/random';
import { SANDBOX_KEY } from '../../sandbox/server';
import { buildId } from '../../scripts/build-id';
import { DEFINITIONS } from '../../utils/providers/outside';
import { bundle } from '../e2e/support/bundle';
import { startFirefox } from '../e2e/support/firefox';
import { findPrograms } from '../e2e/support/programs';
import { hosts, startStage } from '../e2e/support/stage';
import { fromOutside, htmlBody, linkTo, message } from '../unit/support/mail';
import { ms, report, times } from './figures';
import { startRig } from './rig';
import { prose, valueAt, verdictFile } from './samples';

const MOST_GROWTH = 12;
const LONGEST_TASK = 200;

/** Shodan allows one call a second on any plan, which would be all that is measured. */
const UNPACED = DEFINITIONS.map(({ account }) => account.id).filter((id) => id !== 'shodan');

const script = async (path, name) =>
  `${await bundle(path, name, { define: { 'import.meta.env.BUILD_ID': JSON.stringify(buildId()) } })}; globalThis.${name} = ${name}; 0`;

const some = (count, make) => Array.from({ length: count }, (_, at) => make(at));

const KINDS = [
  (at) => digest(`file ${at}`),
  (at) => `https://site${at}.example/a`,
  (at) => `198.51.100.${at >> 2}`,
  (at) => `host${at}.example`,
];

/** Gives a function that times steps in a view, and files the time under a name. See `steps-in-browser.ts`. */
async function openView(browser, address, figures) {
  const page = await browser.open(address);
  const isLoaded = () => page.evaluate('Boolean(document.querySelector("main"))').catch(() => false);
  while (!(await isLoaded()));
  await page.evaluate(browser.steps);
  const run = (steps) => page.evaluate(`steps.run(${JSON.stringify(steps)})`);
  return { page, run, time: async (name, steps) => void figures.set(name, await run(steps)) };
}

async function reportToHunt(browser, scale, figures) {
  const count = 150 * scale;
  const defanged = (at) => valueAt(at).replaceAll('.', '[.]');
  const html = some(count, () => `<p>${prose(300)}`).join('') + some(count, (at) => `<li>${defanged(at)}`).join('');
  const panel = await openView(browser, '/sidepanel.html', figures);
  await panel.run([{ press: 'Cases' }]);
  const page = await browser.open(browser.stage.page(html));
  const all = count.toLocaleString('en');
  await panel.time('The Page view of a report of 150 values', [{ press: 'Page' }, { see: `${all} of ${all}` }]);
  await panel.time('Their query in KQL', [{ press: 'Export' }, { download: 'Download KQL for Sentinel' }]);
  await panel.time('A verdict on all', [
    { press: 'Verdict' },
    { press: 'Malicious' },
    { press: `Mark ${all} values Malicious` },
    { see: `Malicious: ${all}` },
  ]);
  await Promise.all([page.close(), panel.page.close()]);
}

async function phishToTicket(browser, scale, figures) {
  const to = 'jo.smith@corp.example';
  const links = some(20 * scale, (at) => `<p>${prose(200)} ${linkTo(`https://lure${at}.example/a?e=${btoa(to)}`)}`);
  const mail = message([...fromOutside(), 'From: desk@sender.example', `To: ${to}`], htmlBody(links.join('\n')));
  const reader = await openView(browser, '/reader.html', figures);
  await reader.time('A reported phish with 20 links', [
    { choose: ['phish.eml', mail] },
    { find: '[aria-label=Indicators][aria-busy=false] li' },
  ]);
  await reader.time('Its ticket', [{ press: 'Export' }, { download: 'Download Markdown' }]);
  await reader.page.close();
}

async function runToCase(browser, scale, figures) {
  const count = 40 * scale;
  const values = some(count, (at) => KINDS[at % KINDS.length](at));
  const panel = await openView(browser, `/sidepanel.html?q=${encodeURIComponent(values.join(' '))}`, figures);
  await panel.run([{ see: `Enrich ${count}` }]);
  await panel.time('A run of 40 values through the providers', [
    { press: `Enrich ${count}` },
    { see: `Enriched ${count} of ${count}` },
  ]);
  await panel.time('Keeping it as a case', [
    { press: 'Keep as a case' },
    { fill: ['Case name', 'Campaign'] },
    { press: 'Keep' },
    { see: 'Case file' },
    { find: '[aria-label=Values] li' },
  ]);
  await panel.time('Saving its case file', [{ press: 'Case file' }, { download: 'Download the case file' }]);
  await panel.run([{ press: 'Remove the case' }, { press: 'Remove it' }, { see: 'No cases yet' }]);
  await panel.time('Opening that file', [
    { choose: ['case.json'] },
    { press: 'Import' },
    { find: 'ul[aria-label=Values] .tick-row' },
  ]);
  await panel.page.close();
}

async function teamWork(browser, scale, figures) {
  const count = 2000 * scale;
  const options = await openView(browser, '/options.html', figures);
  const importing = (name, content) => [{ choose: [name, content] }, { press: 'Import' }, { find: '.list-row' }];
  await options.time(
    'Importing a file of 2,000 verdicts',
    importing('team', verdictFile(hosts(count, 'ok'), 'benign')),
  );
  const panel = await openView(browser, '/sidepanel.html', figures);
  await panel.time('The Verdicts view', [{ press: 'Verdicts' }, { find: 'main li' }]);
  await panel.time('Searching it', [{ fill: ['Value, author or note', 'ticket 1999'] }, { see: 'ok1999' }]);
  await panel.page.close();
  await options.page.bringToFront();
  await options.run([{ choose: ['listed', hosts(count / 100, 'ok').join('\n')] }, { press: 'Import' }]);
  const popup = await openView(browser, '/popup.html', figures);
  await popup.time('From a new list to the count of values listed since', [{ see: `${count / 100} values listed` }]);
}

async function dayIn(start, scale) {
  const browser = { ...(await start()), steps: await script('tests/bench/steps-in-browser.ts', 'steps') };
  const { options, stage } = browser;
  const figures = new Map();
  try {
    await options.evaluate(await script('tests/e2e/support/profile.ts', 'profile'));
    await options.evaluate(`profile.connect('${stage.url}', '${SANDBOX_KEY}')`);
    await options.evaluate(`profile.turnOnProviders('${stage.url}', '${SANDBOX_KEY}', ${JSON.stringify(UNPACED)})`);
    for (const work of [reportToHunt, phishToTicket, runToCase, teamWork]) await work(browser, scale, figures);
    return figures;
  } finally {
    await browser.close();
  }
}

async function startFirefoxRig() {
  const [stage, firefox] = [await startStage(), await startFirefox()];
  return { ...firefox, stage, close: () => firefox.close().then(stage.close) };
}

export async function run() {
  findPrograms();
  for (const [name, start] of Object.entries({ Chromium: startRig, Firefox: startFirefoxRig })) {
    const [usual, tenfold] = [await dayIn(start, 1), await dayIn(start, 10)];
    console.log(
      `  In ${name}, ten times the size over the usual (${MOST_GROWTH}× or less, no task over ${LONGEST_TASK} ms)`,
    );
    for (const [measure, { time, longest }] of tenfold) {
      const growth = time / usual.get(measure).time;
      const figure = `${times(growth)}, ${ms(time)} against ${ms(usual.get(measure).time)}; longest task ${ms(longest)}`;
      report(measure, figure, growth <= MOST_GROWTH && longest <= LONGEST_TASK);
    }
  }
}
