import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { BUILD } from '../../sandbox/browser';
import { bundle } from '../e2e/support/bundle';
import { inContentWorld, openUnread, startReading, taskTime } from './cue';
import { median, ms, repeated, report, times } from './figures';
import { contentScriptTime, paintedCount, startRig, watchLongTasks } from './rig';
import { feedOf, prose, valueAt } from './samples';

const MARK_JS = readFileSync(createRequire(import.meta.url).resolve('mark.js/dist/mark.min.js'), 'utf8');
const PATTERN = String.raw`/https:\S+|\b[a-f\d]{32,64}\b|\b2001:db8:[a-f\d:]+|\b(?:[a-z\d-]+\.)+[a-z]{2,}\b/gi`;

const paragraph = (at) =>
  `<p>${prose(130)}<b>${prose(30)}</b> <span class=s>${prose(30)}</span> ${at % 4 ? prose(30) : valueAt(at / 4)} </p>`;
const ARTICLE = Array.from({ length: 4000 }, (_, at) => paragraph(at)).join('\n');

/**
 * What no scanner of Spoor's can leave out: it meets each node, asks each possible host for a closed shadow root, runs
 * the finder, and has the browser paint. It joins no texts, asks no worker, keeps no marks and never pauses.
 */
const FLOOR = `const highlight = new Highlight(), walker = document.createTreeWalker(document.body);
  for (let node; (node = walker.nextNode()); ) {
    const name = node.localName;
    if (name === 'p' || name === 'span') chrome.dom.openOrClosedShadowRoot(node);
    if (!name) for (const { start, end, isInUrl } of finder.findCandidates(node.data))
      if (!isInUrl) highlight.add(new StaticRange({ startContainer: node, startOffset: start, endContainer: node, endOffset: end }));
  }
  CSS.highlights.set('spoor-known', highlight)`;

/** All main-thread time from the cue until the page is at rest: loading the script, running it, style, layout and paint. */
async function mainThreadTime(rig, mark) {
  const page = await openUnread(rig, rig.stage.page(ARTICLE));
  const longTasks = await watchLongTasks(page);
  const time = await taskTime(page, () => mark(page).then(() => sleep(1500)));
  const result = { time, longTasks: await longTasks() };
  const marked = await page.evaluate(
    () => [...CSS.highlights.values()][0]?.size ?? document.querySelectorAll('mark').length,
  );
  if (marked !== 1000) throw new Error(`${marked} were marked, not 1,000.`);
  await page.close();
  return result;
}

async function article(rig) {
  const inTask = (code) => `new Promise((done) => setTimeout(() => { ${code}; done() }))`;
  const finder = await bundle('utils/indicators/find.ts', 'finder');
  const ways = {
    spoor: () => startReading(rig),
    markJs: (page) => page.evaluate(inTask(`${MARK_JS}; new Mark(document.body).markRegExp(${PATTERN})`)),
    floor: (page) => inContentWorld(page, inTask(`${finder}; ${FLOOR}`)),
  };
  const runs = await repeated(7, async () => {
    const results = {};
    for (const [name, mark] of Object.entries(ways)) results[name] = await mainThreadTime(rig, mark);
    return results;
  });
  const [ours, markJs, floor] = Object.keys(ways).map((name) => median(runs.map((results) => results[name].time)));
  const long = (name) => runs.flatMap((results) => results[name].longTasks).length;
  const size = (ARTICLE.length / 1e6).toFixed(1);
  report(
    `${size} MB page with 1,000 matches, our time over mark.js's (0.5× or less)`,
    `${times(ours / markJs)}, ${ms(ours)} against ${ms(markJs)}`,
    ours / markJs <= 0.5,
  );
  report(
    '  Its floor: a bare walk with the finder, closed shadow roots and paint',
    `${times(floor / markJs)}, ${ms(floor)}`,
  );
  report('Long tasks in seven runs (none)', `${long('spoor')}; mark.js ${long('markJs')}`, long('spoor') === 0);
}

async function rowCost(rig, rows) {
  const cells = (at) => `<td>${at}<td>${valueAt(at % 1000)}<td>allowed`;
  const page = await rig.open(
    rig.stage.page(
      `<table style="table-layout:fixed;width:900px">${Array.from({ length: rows }, (_, at) => `<tr>${cells(at)}`).join('')}</table>`,
    ),
  );
  await paintedCount(page, rows);
  await sleep(1000);
  const ADDED = 20;
  const time = await contentScriptTime(page, () =>
    repeated(ADDED, async (at) => {
      await page.$eval('tbody', (body, html) => body.insertAdjacentHTML('beforeend', html), `<tr>${cells(at)}`);
      await paintedCount(page, rows + at + 1);
      await sleep(200);
    }),
  );
  await page.close();
  return time / ADDED;
}

export async function run() {
  const { size } = statSync(`${BUILD}/content-scripts/content.js`);
  report('Content script, minified (50 KB or less)', `${(size / 1000).toFixed(1)} KB`, size <= 50_000);
  const rig = await startRig((await feedOf(1000)).file);
  await rig.connect();
  await article(rig);
  const [small, large] = [await rowCost(rig, 100), await rowCost(rig, 10_000)];
  report(
    'One row added, to 10,000 rows over to 100 (about 1×)',
    `${times(large / small)}, ${ms(large)} against ${ms(small)}`,
    large / small < 2,
  );
  await rig.close();
}
