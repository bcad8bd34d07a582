// A year's profile is backed up and restored into an empty one. The CPU time is that of all the browser's processes.
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { mb, ms, report, times } from './figures';
import { startRig } from './rig';
import { startWithYear } from './year-profile';

/** What a restore fills, but for the lists' blocks, which are few. */
const STORES = ['records', 'cases', 'case-values', 'answers', 'replies', 'first-replies', 'state'];

/** From rest to rest, so that what the worker and the views do about a change counts too. */
async function cpuTime(page, work) {
  const session = await page.browser().target().createCDPSession();
  const soFar = async () =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo.reduce((sum, each) => sum + each.cpuTime * 1000, 0);
  async function atRest() {
    for (let [before, now] = [0, await soFar()]; ; [before, now] = [now, await soFar()]) {
      if (now - before < 50) return now;
      await sleep(1000);
    }
  }
  const started = await atRest();
  await work();
  return (await atRest()) - started;
}

async function download(options, folder) {
  const session = await options.browser().target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder, eventsEnabled: true });
  const done = new Promise((end) =>
    session.on('Browser.downloadProgress', ({ state }) => state === 'completed' && end()),
  );
  await options.$eval('#backup button', (button) => button.click());
  await done;
}

async function restore(options, path) {
  await (await options.$('#backup [type=file]')).uploadFile(path);
  const findOutcome = () =>
    document.querySelector('#backup [role=alert]')?.textContent ??
    /Restored.*/.exec(document.querySelector('#backup').textContent)?.[0];
  const said = await (await options.waitForFunction(findOutcome, { polling: 500, timeout: 0 })).jsonValue();
  if (!said.startsWith('Restored')) throw new Error(said);
}

/** The floor of a backup: each store is read in one request, and made into JSON. This runs in the page. */
async function readBare(names) {
  const settled = (request) => new Promise((done) => request.addEventListener('success', () => done(request.result)));
  const transaction = (await settled(indexedDB.open('spoor'))).transaction(names);
  const stores = names.map(async (name) => {
    const store = transaction.objectStore(name);
    const [keys, values] = await Promise.all([settled(store.getAllKeys()), settled(store.getAll())]);
    const indexes = [...store.indexNames].map((index) => store.index(index));
    return {
      name,
      keys,
      values,
      indexes: indexes.map(({ name, keyPath, multiEntry }) => ({ name, keyPath, multiEntry })),
    };
  });
  window.bare = new Blob([JSON.stringify(await Promise.all(stores))]);
}

/** The floor of a restore: that JSON is parsed, and put unchecked into empty stores with the same indexes. */
async function writeBare() {
  const stores = JSON.parse(await window.bare.text());
  const opening = indexedDB.open('bare');
  opening.onupgradeneeded = () => {
    for (const { name, indexes } of stores) {
      const store = opening.result.createObjectStore(name);
      for (const { name, keyPath, multiEntry } of indexes) store.createIndex(name, keyPath, { multiEntry });
    }
  };
  await new Promise((done) => opening.addEventListener('success', done));
  const transaction = opening.result.transaction([...opening.result.objectStoreNames], 'readwrite');
  for (const { name, keys, values } of stores) {
    const store = transaction.objectStore(name);
    for (const [at, key] of keys.entries()) store.put(values[at], key);
  }
  await new Promise((done) => transaction.addEventListener('complete', done));
}

const reportOverFloor = (measure, time, floor) =>
  report(measure, `${times(time / floor)}, ${ms(time)} of CPU against ${ms(floor)}`);

export async function run() {
  const folder = mkdtempSync(join(tmpdir(), 'spoor-'));
  const year = await startWithYear();
  const backup = await cpuTime(year.options, () => download(year.options, folder));
  await year.close();
  const path = join(folder, readdirSync(folder)[0]);

  const { options, close } = await startRig();
  const restoring = await cpuTime(options, () => restore(options, path));
  const reading = await cpuTime(options, () => options.evaluate(readBare, STORES));
  const writing = await cpuTime(options, () => options.evaluate(writeBare));
  await close();
  reportOverFloor(`A backup of a year, ${mb(statSync(path).size)}, over bare reads of its records`, backup, reading);
  reportOverFloor('Its restore, over bare writes of them', restoring, writing);
  rmSync(folder, { recursive: true });
}
