// A SIEM's export and a proxy's log in the reader, from the choice of the file through what a user then does with it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../sandbox/random';
import { workbookOf } from '../unit/support/lists';
import { ms, report, times } from './figures';
import { openInReader } from './open-in-reader';
import { rendererTime } from './rig';
import { valueAt } from './samples';

const LONGEST_TASK = 200;
const MOST_GROWTH = 12;
const ROWS = 200_000;
const LOG_BYTES = 50e6;

const timeAt = (at) => new Date(1.76e12 + at * 977).toISOString();

/** The first 10,000 are as the feed has them. Each later name has an owner of its own, which costs more. */
const seenAt = (at) => (at < 10_000 ? valueAt(at) : valueAt(at).replace('.example.com', '.example'));

/** Each row has a value of its own, which is the most that a list of so many places can hold. */
const exportedRows = (count) => [
  ['Time', 'Indicator', 'Computer', 'Rule', 'Action'],
  ...Array.from({ length: count }, (_, at) => [
    timeAt(at),
    seenAt((at * 7919) % count),
    `WS-${at % 4000}`,
    `Rare destination ${at % 90}`,
    at % 9 ? 'allowed' : 'blocked',
  ]),
];

/** Each line has one of 250 clients and a URL of its own, on one of 30,000 hosts. */
function proxyLog(bytes) {
  const lines = [];
  for (let at = 0, size = 0; size < bytes; at++) {
    const url = `https://${seenAt(5 * ((at * 7919) % 30_000))}/assets/${digest(`path ${at}`).slice(0, 16)}?v=${at % 97}`;
    const client = `192.0.2.${at % 250}`;
    const line = `${timeAt(at)} ${client} TCP_MISS/200 ${at % 9000} GET ${url} text/html "Mozilla/5.0 (Windows NT 10; Win64)"`;
    size += line.length + 1;
    lines.push(line);
  }
  return lines.join('\n');
}

const FILES = [
  [`A workbook of ${ROWS.toLocaleString('en')} rows`, (share) => workbookOf({ Alerts: exportedRows(ROWS * share) })],
  [`A log of ${LOG_BYTES / 1e6} MB`, (share) => proxyLog(LOG_BYTES * share)],
];

/** These run in the page, since Puppeteer's own searches for an element would be tasks there too. */
async function perform(step) {
  const find = (selector) => document.querySelector(selector);
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  async function until(test) {
    do await frame();
    while (!test());
  }
  async function enter(field, value, type) {
    field.value = value;
    field.dispatchEvent(new Event(type, { bubbles: true }));
    await frame();
  }
  async function click(element, options) {
    element.dispatchEvent(new MouseEvent('click', { bubbles: true, ...options }));
    await frame();
  }
  async function scroll(scroller, share) {
    scroller.scrollTop = share * scroller.scrollHeight;
    await frame();
    await frame();
  }
  const steps = {
    async scrolling() {
      for (const selector of ['.text-view', '.virtual'])
        for (const share of [0.1, 0.5, 0.501, 1, 0]) await scroll(find(selector), share);
    },
    async finding() {
      const count = () => find('.reader-find [aria-live]').textContent;
      for (const words of ['e', 'no such words', '-1995.example']) {
        const before = count();
        await enter(find('.reader-find input'), words, 'input');
        await until(() => count() !== before);
      }
      for (const name of ['Next result', 'Next match', 'Previous match', 'Previous match'])
        await click(find(`[aria-label="${name}"]`));
    },
    async filtering() {
      for (const select of [find('[aria-label=Show]'), find('[aria-label=Type]')])
        for (const { value } of [...select.options].reverse()) await enter(select, value, 'change');
    },
    async ticking() {
      await click(find('.tick-row input'));
      await scroll(find('.virtual'), 0.9);
      await click(find('.tick-row input'), { shiftKey: true });
      for (const choice of ['None', 'Listed', 'As suggested', 'All']) {
        const button = () =>
          [...document.querySelectorAll(':popover-open button')].find((each) => each.textContent === choice);
        await click(find('.tick-count'));
        await until(button);
        await click(button());
        await click(find('.tick-row input'));
      }
    },
  };
  await steps[step]();
  await frame();
}

const STEPS = ['scrolling', 'finding', 'filtering', 'ticking'];

const startTrace = (page) => page.tracing.start({ categories: ['-*', 'toplevel', 'devtools.timeline'] });

/** In the CPU time of a page's own thread, which other programs on the machine do not lengthen. */
async function stopTrace(page) {
  const { traceEvents } = JSON.parse(Buffer.from(await page.tracing.stop()).toString());
  const threads = new Set(traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(({ tid }) => tid));
  const longest = (wanted) =>
    traceEvents.reduce(
      (most, { name, tid, tdur = 0 }) => (name === wanted && threads.has(tid) ? Math.max(most, tdur / 1000) : most),
      0,
    );
  return { task: longest('ThreadControllerImpl::RunTask'), collection: longest('MajorGC') };
}

async function timeToList(rig, path) {
  let started;
  const { page } = await openInReader(rig, path, ['listed'], async (blank) => {
    await startTrace(blank);
    started = await rendererTime(blank);
  });
  return { page, time: (await rendererTime(page)) - started, longest: await stopTrace(page) };
}

export async function reportLargeFiles(rig, folder) {
  const path = join(folder, 'file');
  for (const [name, write] of FILES) {
    writeFileSync(path, write(0.1));
    const tenth = await timeToList(rig, path);
    await tenth.page.close();
    writeFileSync(path, write(1));
    const { page, time, longest } = await timeToList(rig, path);
    const steps = [{ step: 'listing', ...longest }];
    for (const step of STEPS) {
      await startTrace(page);
      await page.evaluate(perform, step);
      steps.push({ step, ...(await stopTrace(page)) });
    }
    await page.close();
    report(
      `${name}, the longest task (${LONGEST_TASK} ms or less)`,
      steps.map(({ step, task }) => `${step} ${ms(task)}`).join(', '),
      steps.every(({ task }) => task <= LONGEST_TASK),
    );
    report(
      "Its floor, the browser's longest pause to collect garbage",
      ms(Math.max(...steps.map(({ collection }) => collection))),
    );
    report(
      `Its CPU time until listed, over that of a tenth of it (${MOST_GROWTH}× or less)`,
      `${times(time / tenth.time)}, ${ms(time)} against ${ms(tenth.time)}`,
      time / tenth.time <= MOST_GROWTH,
    );
  }
}
