import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { FEED } from '../e2e/support/stage';
import { mb, median, ms, repeated, report, times } from './figures';
import { startRig, timeMatch, watchLongTasks } from './rig';
import { feedOf, valueAt } from './samples';

/** Inflates, decodes and parses the feed and does nothing else. This runs in the worker. */
async function floor(url) {
  const started = performance.now();
  const decoder = new TextDecoder();
  let rest = '';
  const gunzip = new fflate.Gunzip((bytes) => {
    const lines = (rest + decoder.decode(bytes, { stream: true })).split('\n');
    rest = lines.pop();
    for (const line of lines) JSON.parse(line);
  });
  for await (const chunk of (await fetch(url)).body) {
    for (let at = 0; at < chunk.length; at += 16_384) gunzip.push(chunk.subarray(at, at + 16_384));
  }
  return performance.now() - started;
}

/** Asking for the heap's size takes the worker's time, so the floor is sampled just as the sync is. */
async function sampled(worker, work) {
  let peak = 0;
  const sampler = setInterval(async () => {
    const { usedSize, backingStorageSize, embedderHeapUsedSize } = await worker.client.send('Runtime.getHeapUsage');
    peak = Math.max(peak, usedSize + backingStorageSize + embedderHeapUsedSize);
  }, 100);
  const time = await work();
  clearInterval(sampler);
  return { time, peak };
}

/** The first sync gives the stored size. Those that are timed replace a feed, as all later ones do. */
async function syncFigures(rig) {
  await rig.connect();
  await sleep(2000);
  const { usage } = await rig.options.evaluate(() => navigator.storage.estimate());
  const worker = await rig.worker();
  await worker.evaluate(readFileSync('node_modules/fflate/umd/index.js', 'utf8'));
  async function sync() {
    const started = performance.now();
    const { value } = await chrome.runtime.sendMessage({ name: 'sync', request: { restart: false }, build: BUILD_ID });
    if (value !== null) throw new Error('The sync failed.');
    return performance.now() - started;
  }
  const runs = await repeated(3, async () => [
    await sampled(worker, () => rig.options.evaluate(sync)),
    await sampled(worker, () => worker.evaluate(floor, rig.stage.url + FEED)),
  ]);
  const timeOf = (side) => median(runs.map((pair) => pair[side].time));
  return { usage, sync: timeOf(0), floor: timeOf(1), peak: Math.max(...runs.map(([ours]) => ours.peak)) };
}

/** Times the message that a content script sends, from a content script. Each run asks about other values. */
async function matchFigures(rig, records) {
  await rig.open(rig.stage.page(''));
  async function timeOf(texts, listed) {
    const { time, known } = await rig.options.evaluate(
      timeMatch,
      texts.map((text) => ({ text, spelling: 'plain' })),
    );
    if (known !== listed) throw new Error(`${known} matched, not ${listed}.`);
    return time;
  }
  const batch = (run) =>
    Array.from({ length: 1000 }, (_, at) =>
      valueAt(at < 100 ? ((run * 100 + at) * 7919) % records : 2e6 + run * 1000 + at),
    );
  const warm = median((await repeated(25, (run) => timeOf(batch(run), 100))).slice(4));
  const cold = await repeated(9, async (run) => {
    await (await rig.worker()).close();
    await sleep(500);
    return timeOf([valueAt(run * 5)], 1);
  });
  return { warm, cold: median(cold) };
}

async function searchFigures(rig, records) {
  const panel = await rig.open('/sidepanel.html');
  await panel.waitForSelector('nav');
  const longTasks = await watchLongTasks(panel);
  const untilShown = async (text, act) => {
    const started = performance.now();
    await act();
    await panel.waitForFunction(
      (wanted) => document.querySelector('.virtual')?.textContent.includes(wanted),
      { polling: 10 },
      text,
    );
    return performance.now() - started;
  };
  const opening = await untilShown('Family', () => panel.click('nav ::-p-text(Feed)'));
  await panel.waitForSelector('::-p-text(newest first)');
  await panel.type('[type=search]', 'family123', { delay: 120 });
  await panel.waitForSelector('::-p-text(2,000 listings)');
  const last = valueAt(records - 4);
  const needle = await untilShown(last, () =>
    panel.$eval('[type=search]', (box, value) => Object.assign(box, { value }).dispatchEvent(new Event('input')), last),
  );
  return { opening, needle, longTasks: await longTasks() };
}

export async function run() {
  const results = {};
  for (const records of [1000, 100_000, 1_000_000]) {
    const { file, inflated } = await feedOf(records);
    const rig = await startRig(file);
    results[records] = { inflated, ...(await syncFigures(rig)), ...(await matchFigures(rig, records)) };
    if (records === 1e6) results.search = await searchFigures(rig, records);
    await rig.close();
  }
  const { 1000: small, 100000: middle, 1000000: large, search } = results;
  for (const [name, { sync, floor, usage, inflated }] of Object.entries({ '100,000': middle, '1,000,000': large })) {
    report(
      `Sync of ${name}, over the floor (2× or less)`,
      `${times(sync / floor)}, ${ms(sync)} against ${ms(floor)}`,
      sync / floor <= 2,
    );
    report(
      `Stored size of ${name}, over the inflated feed (0.1× or less)`,
      `${times(usage / inflated)}, ${mb(usage)} of ${mb(inflated)}`,
      usage / inflated <= 0.1,
    );
  }
  report('Sync of ten times the records (about 10×)', times(large.sync / middle.sync), large.sync / middle.sync < 12);
  report("The worker's peak heap with buffers, at a million (300 MB or less)", mb(large.peak), large.peak <= 300e6);
  for (const [name, key, most] of [
    ['1,000 candidates in a warm worker', 'warm', 2],
    ['One candidate in a stopped worker', 'cold', 3],
  ]) {
    const ratio = large[key] / small[key];
    report(
      `${name}, a million over a thousand (${most}× or less)`,
      `${times(ratio)}, ${ms(large[key])} against ${ms(small[key])}`,
      ratio <= most,
    );
  }
  report(
    'Feed view at a million, to first results',
    `${ms(search.opening)} on opening, ${ms(search.needle)} for the last row`,
  );
  report(
    'Long tasks while opening it and typing (none)',
    search.longTasks.map(ms).join(', ') || '0',
    search.longTasks.length === 0,
  );
}
