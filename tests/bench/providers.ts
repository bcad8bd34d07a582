import { digest } from '../../sandbox/random';
import { DEFINITIONS } from '../../utils/providers/outside';
import { median, ms, repeated, report, times } from './figures';
import { rendererTime, startRig } from './rig';

const LATENCY = 200;
const ACCOUNTS = [...new Set(DEFINITIONS.map(({ account }) => account))];

/** As paid plans, since a free one's pace would be all that is measured. Shodan's with a key is one call a second. */
async function rigWith(accounts, latency) {
  const rig = await startRig();
  rig.stage.on('/providers', (_request, _response, next) => setTimeout(next, latency));
  for (const { id, name } of accounts) {
    const group = `fieldset[aria-label="${name}"]`;
    await (await rig.options.waitForSelector(`${group} button`)).evaluate((button) => button.click());
    await rig.options.locator(`${group} [type=password]`).fill(id === 'shodan' ? '' : 'sandbox');
    await rig.options.locator(`${group} input:not([type])`).fill(`${rig.stage.url}/providers/${id}`);
    for (const box of await rig.options.$$(`${group} [type=checkbox]`)) await box.click();
    await rig.options.locator(`${group} [type=submit]`).click();
    await rig.options.waitForSelector(`${group} form`, { hidden: true });
  }
  // A new profile sends nothing until it has read its policy, which is not to be timed.
  await (await rig.open('/popup.html?q=192.0.2.1')).waitForSelector('.answer.no-record');
  return rig;
}

/** From Enter in the panel's box to the first line that has an answer. This runs in the panel. */
async function untilFirstLine(value) {
  const box = document.querySelector('main textarea');
  box.value = value;
  box.dispatchEvent(new Event('input'));
  await new Promise(requestAnimationFrame);
  const started = performance.now();
  box.form.requestSubmit();
  const isShown = () =>
    document.querySelector('.subject')?.textContent.replaceAll('[.]', '.').includes(value.split('//').at(-1)) &&
    document.querySelector('.answer:not(.asking, .not-asked)');
  while (!isShown()) await new Promise(requestAnimationFrame);
  return performance.now() - started;
}

/** A URL on an address is asked of the most providers. */
async function timeToFirstLine(accounts) {
  const rig = await rigWith(accounts, LATENCY);
  const panel = await rig.open('/sidepanel.html');
  await panel.waitForSelector('main textarea');
  const spans = await repeated(11, async (at) => {
    const span = await panel.evaluate(untilFirstLine, `http://192.0.2.${100 + at}/a`);
    await panel.waitForSelector('.answer.asking', { hidden: true });
    return span;
  });
  await rig.close();
  return median(spans);
}

const KINDS = [
  (at) => digest(`file ${at}`),
  (at) => `https://site${at}.example/a`,
  (at) => `198.51.100.${100 + (at >> 2)}`,
  (at) => `host${at}.example`,
];

async function costOfRun(count) {
  const rig = await rigWith(ACCOUNTS, LATENCY);
  const values = Array.from({ length: count }, (_, at) => KINDS[at % KINDS.length](at));
  const panel = await rig.open(`/sidepanel.html?q=${encodeURIComponent(values.join(' '))}`);
  await panel.setViewport({ width: 400, height: 900 });
  const start = await panel.waitForSelector(`::-p-text(Enrich ${count})`);
  const [before, started] = [await rendererTime(panel), performance.now()];
  await start.click();
  await panel.waitForFunction(
    (all) => document.querySelector('main [role=status]')?.textContent === `Enriched ${all} of ${all} values`,
    { polling: 250, timeout: 0 },
    count,
  );
  const spent = { cpu: (await rendererTime(panel)) - before, time: performance.now() - started };
  await rig.close();
  return spent;
}

export async function run() {
  const one = await timeToFirstLine(ACCOUNTS.filter(({ id }) => id === 'abuseipdb'));
  const all = await timeToFirstLine(ACCOUNTS);
  report(
    'The first line, eight providers over one (1.5× or less)',
    `${times(all / one)}, ${ms(all)} against ${ms(one)}`,
    all / one <= 1.5,
  );
  const [few, many] = [await costOfRun(50), await costOfRun(500)];
  for (const [measure, label] of [
    ['cpu', 'CPU of the worker and the panel'],
    ['time', 'Time'],
  ]) {
    const ratio = many[measure] / few[measure];
    report(
      `${label}, 500 values over 50 (12× or less)`,
      `${times(ratio)}, ${ms(many[measure])} against ${ms(few[measure])}`,
      ratio <= 12,
    );
  }
}
