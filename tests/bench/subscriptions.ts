import { hosts } from '../e2e/support/stage';
import { ms, report, times } from './figures';
import { paintedCount, startRig } from './rig';

const NAMES = 100_000;

/** Counts the worker's writes to the lists and their blocks, and the rescans that it asks the page for. */
async function watchWorker() {
  const [page] = await chrome.tabs.query({ url: 'http://*/*' });
  globalThis.counts = { writes: 0, rescans: 0 };
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...given) {
    if (this.name === 'blocks' || this.name === 'sources') counts.writes++;
    return put.apply(this, given);
  };
  const send = chrome.tabs.sendMessage.bind(chrome.tabs);
  chrome.tabs.sendMessage = (tabId, message, ...rest) => {
    if (message.name === 'rescan' && tabId === page.id) counts.rescans++;
    return send(tabId, message, ...rest);
  };
}

export async function run() {
  const rig = await startRig();
  const { options, stage } = rig;
  let names = hosts(NAMES);
  stage.on('/list', ({ headers }, response) => {
    const etag = `"${names.length}"`;
    const isUnchanged = headers['if-none-match'] === etag;
    response.writeHead(isUnchanged ? 304 : 200, { etag }).end(isUnchanged ? undefined : names.join('\n'));
  });
  await options.locator('[placeholder^="https://lists"]').fill(`${stage.url}/list`);
  await options.keyboard.press('Enter');
  await options.locator('.preview .primary:enabled').click();
  await options.waitForFunction(() => document.querySelector('.list-row')?.textContent.includes('checked'));
  const page = await rig.open(stage.page('host1.example new.example'));
  await paintedCount(page, 1);
  const worker = await rig.worker();
  await worker.evaluate(watchWorker);

  async function refresh() {
    const start = performance.now();
    await options.evaluate(async () => {
      const [id] = await new Promise((resolve) => {
        indexedDB.open('spoor').onsuccess = ({ target: { result } }) => {
          result.transaction('sources').objectStore('sources').getAllKeys().onsuccess = ({ target }) =>
            resolve(target.result);
        };
      });
      await chrome.runtime.sendMessage({ name: 'refreshList', request: { id }, build: BUILD_ID });
    });
    return performance.now() - start;
  }

  const unchanged = await refresh();
  // Were a rescan on its way, it would come before the answer to a second refresh.
  await refresh();
  const { writes, rescans } = await worker.evaluate('counts');
  names = [...names, 'new.example'];
  const changed = await refresh();
  await paintedCount(page, 2);
  const after = await worker.evaluate('counts');
  report(
    'A refresh that is answered 304 (no write, no rescan)',
    `${writes} writes and ${rescans} rescans, against ${after.writes} and ${after.rescans} for a changed list`,
    writes === 0 && rescans === 0 && after.writes > 0 && after.rescans > 0,
  );
  report(
    'Its time against that of a changed list',
    `${times(unchanged / changed)}, ${ms(unchanged)} against ${ms(changed)}`,
  );
  await rig.close();
}
