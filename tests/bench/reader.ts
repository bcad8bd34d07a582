import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { reply } from '../e2e/support/stage';
import { mb, median, ms, repeated, report, times } from './figures';
import { reportLargeFiles } from './large-files';
import { openInReader } from './open-in-reader';
import { startRig } from './rig';
import { feedOf } from './samples';

const FEED_RECORDS = 10_000;
const PAGES = 300;
const RUNS = 5;
const MOST_COST = 1.5;
const MOST_GROWTH = 1.2;

const SENTENCE = 'The loader then asked its server for a second stage, which ran in memory and stole saved passwords. ';

/** Three paragraphs, a link, and a table with six values, of which four wrap. */
function reportPage(_, page) {
  const rows = [2 * page, 2 * page + 1].map((number) => {
    const hash = createHash('sha256').update(`${number}`).digest('hex');
    return `<tr><td>host${number}[.]example<td>${hash}<td>hxxps://parcel-update${number}[.]example/files/stage.bin`;
  });
  return `<h2>Finding ${page + 1}</h2>${`<p>${SENTENCE.repeat(12)}`.repeat(3)}
<a href="https://source.example/${page}">Source</a><table border>${rows.join('')}</table>`;
}

/** The browser prints it, so it has the embedded fonts and the compression of a real one. */
async function printReport(rig, path) {
  const style = `body { font: 10pt sans-serif } h2 { break-before: page }
table { width: 100%; table-layout: fixed; overflow-wrap: anywhere }`;
  const page = await rig.open(
    rig.stage.page(`<style>${style}</style>${Array.from({ length: PAGES }, reportPage).join('')}`),
  );
  await page.pdf({ path, margin: { top: 60, right: 60, bottom: 60, left: 60 }, tagged: false, timeout: 0 });
  await page.close();
}

/** pdf.js as it is published, in a page of its own: from the file's bytes to the text of the last page. */
async function extractionTime(rig, path) {
  const page = await rig.open(rig.stage.page('<input type=file>'));
  await (await page.$('input')).uploadFile(path);
  const time = await page.evaluate(`(async () => {
    const started = performance.now();
    const { getDocument, GlobalWorkerOptions } = await import('/pdf.min.mjs');
    GlobalWorkerOptions.workerSrc = '/pdf.worker.min.mjs';
    const pdf = await getDocument({ data: await document.querySelector('input').files[0].arrayBuffer() }).promise;
    for (let number = 1; number <= pdf.numPages; number++) await (await pdf.getPage(number)).getTextContent();
    return performance.now() - started;
  })()`);
  await page.close();
  return time;
}

/** The heaps of the page and of pdf.js's thread, with their buffers and elements, and the pixels of the canvases. */
async function memoryOf(page) {
  let bytes = await page.$$eval('canvas', (all) => all.reduce((sum, { width, height }) => sum + 4 * width * height, 0));
  for (const session of [await page.createCDPSession(), ...page.workers().map(({ client }) => client)]) {
    await session.send('HeapProfiler.collectGarbage');
    const heap = await session.send('Runtime.getHeapUsage');
    bytes += heap.usedSize + heap.embedderHeapUsedSize + heap.backingStorageSize;
  }
  return bytes;
}

/** It runs in the page, since an element that is handed to Puppeteer would be kept in memory. */
const scrollThrough = (page, first, last) =>
  page.evaluate(
    async (from, to) => {
      for (let number = from; number <= to; number++) {
        const find = (more) => document.querySelector(`[aria-label="Page ${number}"]${more}`);
        while (!find('[aria-busy=false] span')) await new Promise(requestAnimationFrame);
        find('').scrollIntoView();
      }
    },
    first,
    last,
  );

export async function run() {
  const folder = mkdtempSync(join(tmpdir(), 'spoor-'));
  const path = join(folder, 'report.pdf');
  const rig = await startRig((await feedOf(FEED_RECORDS)).file);
  await rig.connect();
  await printReport(rig, path);
  for (const name of ['pdf.min.mjs', 'pdf.worker.min.mjs']) {
    const script = readFileSync(`node_modules/pdfjs-dist/legacy/build/${name}`);
    rig.stage.on(`/${name}`, reply(200, script, { 'content-type': 'text/javascript' }));
  }

  const runs = await repeated(RUNS, async () => {
    const extraction = await extractionTime(rig, path);
    const { page, drawn, listed } = await openInReader(rig, path);
    await page.close();
    return { extraction, drawn, listed };
  });
  const [extraction, drawn, listed] = ['extraction', 'drawn', 'listed'].map((name) =>
    median(runs.map((each) => each[name])),
  );
  report(
    `A PDF of ${PAGES} pages, until the first is drawn (before the rest is read)`,
    `${ms(drawn)} of ${ms(listed)}`,
    runs.every((each) => each.drawn < each.listed),
  );
  report(
    `Listing its indicators, over pdf.js's own text extraction (${MOST_COST}× or less)`,
    `${times(listed / extraction)}, ${ms(listed)} against ${ms(extraction)}`,
    listed / extraction <= MOST_COST,
  );

  const { page } = await openInReader(rig, path);
  await page.waitForSelector(`::-p-text(PDF, ${PAGES} pages)`);
  await scrollThrough(page, 1, 30);
  const early = await memoryOf(page);
  await scrollThrough(page, 31, PAGES - 5);
  const late = await memoryOf(page);
  report(
    `Memory after scrolling to page ${PAGES - 5}, over that at page 30 (${MOST_GROWTH}× or less)`,
    `${times(late / early)}, ${mb(late)} against ${mb(early)}`,
    late / early <= MOST_GROWTH,
  );
  await page.close();
  await reportLargeFiles(rig, folder);
  await rig.close();
  rmSync(folder, { recursive: true });
}
