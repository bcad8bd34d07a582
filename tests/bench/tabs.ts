// What it costs the whole browser to have Spoor installed, on published reports. It works on Linux only.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BUILD, chromiumArguments, connect, launch } from '../../sandbox/browser';
import { SANDBOX_KEY } from '../../sandbox/server';
import { extractIndicators } from '../../utils/indicators';
import { startStage } from '../e2e/support/stage';
import { mb, median, ms, repeated, report, times } from './figures';
import { savedReports } from './reports';
import { launchWithPuppeteer } from './rig';
import { valueAt } from './samples';

/** In ms, from a page's `load` until the next tab opens. A tab that is hidden before it is read is not read. */
const STAY = 400;

/** The page tells of its own load, since a debugger in each tab would add to what all browsers cost alike. */
const BEACON = `<script>addEventListener('load', () => fetch(location.origin + '/loaded'))</script>`;
const LONGEST_LOAD = 5000;

const defangedIn = (html) =>
  extractIndicators(html).flatMap(({ value, start, end }) => (html.slice(start, end).includes('[.]') ? value : []));

/** Gives each report a site of its own, and so its own process. The feed has all that they show defanged. */
function serveReports(stage, reports) {
  const others = Array.from({ length: 10_000 }, (_, at) => valueAt(at));
  stage.serveFeed([...new Set(reports.flatMap(({ html }) => defangedIn(html))), ...others]);
  return reports.map(({ html }, at) => stage.page(BEACON + html).replace('127.0.0.1', `report${at}.test`));
}

const readManifest = (build) => JSON.parse(readFileSync(`${build}/manifest.json`, 'utf8'));

/** The least that an extension with Spoor's job does: it reads the text, and a worker hears of what it found. */
const BARE_SCRIPT = String.raw`const found = [], walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); )
    if (!/script|style/.test(node.parentNode.localName)) found.push(...(node.data.match(/[\w-]+(?:\[?\.]?[\w-]+)+|[a-f\d]{32,}/g) ?? []));
  chrome.runtime.sendMessage([...found, ...Array.from(document.links, ({ href }) => href)]);`;
const BARE_WORKER = 'chrome.runtime.onMessage.addListener((found, sender, reply) => reply(found.map(() => null)));';

/** Extensions that run in the frames that Spoor runs in: an empty one, that with Spoor's permissions, and a bare one. */
function writePeers(folder) {
  const { permissions, host_permissions, content_scripts } = readManifest(BUILD);
  function write(name, script, more) {
    const build = join(folder, name);
    const scripts = [{ ...content_scripts[0], css: undefined, js: ['script.js'] }];
    const manifest = { manifest_version: 3, name, version: '1', content_scripts: scripts, ...more };
    mkdirSync(build);
    writeFileSync(join(build, 'manifest.json'), JSON.stringify(manifest));
    writeFileSync(join(build, 'script.js'), script);
    writeFileSync(join(build, 'worker.js'), BARE_WORKER);
    return build;
  }
  return {
    empty: write('empty', ';'),
    permitted: write('permitted', ';', { permissions, host_permissions }),
    bare: write('bare', BARE_SCRIPT, { permissions, host_permissions, background: { service_worker: 'worker.js' } }),
  };
}

/** On a busy machine, Chromium can take minutes to tell a new profile that it has no policy, and a sync waits for that. */
const rememberNoPolicy = `new Promise((done) => (indexedDB.open('spoor').onsuccess = ({ target: { result } }) =>
  (result.transaction('state', 'readwrite').objectStore('state').put({ values: {}, problems: [] }, 'policy').onsuccess = () => done())))`;

/** A browser with one extension and no debugger in its tabs. Spoor got its feed in an earlier start. */
async function startBrowser(stage, build) {
  const isSpoor = build === BUILD;
  const profile = mkdtempSync(join(tmpdir(), 'spoor-'));
  if (isSpoor) {
    const { context, installPage } = await launch({ build, profile });
    const options = await installPage();
    await options.getByLabel('Service address').waitFor();
    await options.evaluate(rememberNoPolicy);
    await connect(options, stage.url, SANDBOX_KEY);
    await context.close();
  }
  // Names under one `site.test` would be one site, and could share a process.
  const args = chromiumArguments(build).map((argument) => argument.replace('*.site.test', '*.test'));
  // Spoor's profile could otherwise bring a window of another size from its earlier start.
  const browser = await launchWithPuppeteer([...args, '--window-size=1280,800'], { userDataDir: profile });
  const options = isSpoor ? await browser.waitForTarget((each) => each.url().endsWith('/options.html')) : undefined;
  const optionsUrl = options?.url();
  if (options) await (await options.asPage()).close();
  // Puppeteer holds a new worker until it has looked at it.
  if (readManifest(build).background) await browser.waitForTarget((each) => each.type() === 'service_worker');
  const root = (await browser.target().createCDPSession()).connection();
  await root.send('Target.setAutoAttach', { autoAttach: false, waitForDebuggerOnStart: false, flatten: true });
  const processes = async () => (await root.send('SystemInfo.getProcessInfo')).processInfo;
  const cpuTimes = new Map();

  return {
    async open(url) {
      const loaded = new Promise((done) => stage.on('/loaded', (_request, response) => done(response.end())));
      await root.send('Target.createTarget', { url });
      await Promise.race([loaded, sleep(LONGEST_LOAD, undefined, { ref: false })]);
      await sleep(STAY);
    },
    /** So far, of all processes. One that has ended counts as it was last seen. */
    async cpuTime() {
      for (const { id, cpuTime } of await processes()) cpuTimes.set(id, cpuTime * 1000);
      return [...cpuTimes.values()].reduce((sum, time) => sum + time);
    },
    /** The proportional set size of all processes. */
    async memory() {
      const sizeOf = ({ id }) => /^Pss: +(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8'))[1] * 1024;
      return (await processes()).reduce((sum, each) => sum + sizeOf(each), 0);
    },
    /** What the worker has noted of each tab. */
    async tabStates() {
      const { targetId } = await root.send('Target.createTarget', {
        url: new URL('/managed-schema.json', optionsUrl).href,
      });
      await sleep(1000);
      const session = await root.createSession({ targetId, type: 'page' });
      const { result } = await session.send('Runtime.evaluate', {
        expression: 'chrome.storage.session.get()',
        awaitPromise: true,
        returnByValue: true,
      });
      return Object.entries(result.value).flatMap(([key, state]) => (key.startsWith('tab:') ? state : []));
    },
    async close() {
      await browser.close();
      rmSync(profile, { recursive: true });
    },
  };
}

/** In ms. A browser goes on working for a while after its start, and after its last tab has loaded. */
const SETTLE = 3000;

async function openAll(stage, build, urls) {
  const browser = await startBrowser(stage, build);
  await browser.open(stage.page(BEACON));
  await sleep(SETTLE);
  const before = await browser.cpuTime();
  for (const url of urls) await browser.open(url);
  await browser.open(stage.page(BEACON));
  await sleep(SETTLE);
  const cost = { time: (await browser.cpuTime()) - before, memory: await browser.memory() };
  const unread = build === BUILD ? (await browser.tabStates()).filter(({ isReading }) => isReading).length : 0;
  await browser.close();
  return { ...cost, unread };
}

/** `count` of them from all over the list. A short list is gone through again. */
const spread = (all, count) => Array.from({ length: count }, (_, at) => all[Math.floor((at * all.length) / count)]);

async function compare(builds, reports, { name, cost, format, target, runs }) {
  const stage = await startStage();
  const urls = serveReports(stage, reports);
  const rounds = await repeated(runs, async () => {
    const round = {};
    for (const [kind, build] of Object.entries(builds)) round[kind] = await openAll(stage, build, urls);
    return round;
  });
  stage.close();
  const ratio = (kind) => median(rounds.map((round) => round[kind][cost] / round.empty[cost]));
  const amount = (kind) => format(median(rounds.map((round) => round[kind][cost])));
  report(
    `${name} ${urls.length} tabs of reports, over that with an empty extension (${target}× or less)`,
    `${times(ratio('spoor'))}, ${amount('spoor')} against ${amount('empty')}`,
    ratio('spoor') <= target,
  );
  report("  Its floor: the empty one with Spoor's permissions", times(ratio('permitted')));
  report('  That with a bare walk and one message to a worker', times(ratio('bare')));
  const unread = Math.max(...rounds.map(({ spoor }) => spoor.unread));
  if (unread) report('  Tabs that were hidden before Spoor read them, and so cost little', unread, false);
}

export async function run() {
  const reports = savedReports();
  if (!reports.length) return;
  const folder = mkdtempSync(join(tmpdir(), 'spoor-'));
  const builds = { ...writePeers(folder), spoor: BUILD };
  await compare(builds, spread(reports, 16), { name: 'CPU for', cost: 'time', format: ms, target: 1.15, runs: 5 });
  await compare(builds, spread(reports, 40), {
    name: 'Memory with',
    cost: 'memory',
    format: mb,
    target: 1.05,
    runs: 1,
  });
  rmSync(folder, { recursive: true });
}
