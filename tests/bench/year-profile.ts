// What an analyst has after a year: 50,000 verdicts, 300 cases, 1,000 lookups and 20 sources.
import { digest } from '../../sandbox/random';
import { buildId } from '../../scripts/build-id';
import { inParts } from '../../utils/base/slices';
import { bundle } from '../e2e/support/bundle';
import { campaignResults } from '../e2e/support/campaigns';
import { ENRICH, hosts } from '../e2e/support/stage';
import { startRig } from './rig';
import { feedOf, valueAt, verdictFile } from './samples';

const FEED_RECORDS = 100_000;
const PER_LIST = 2000;

/** Past the feed's values, so none is listed unless a list is given it. */
const unlisted = (from, count) => Array.from({ length: count }, (_, at) => valueAt(FEED_RECORDS + from + at));

/** Mostly single values, with some wildcards and ranges. */
const benignAt = (at) => {
  if (at % 50 === 0) return `*.partner${at}.example`;
  if (at % 50 === 1) return `3fff:${(at >> 4).toString(16)}:${digest(String(at)).slice(0, 3).replace(/^0*/, '1')}::/48`;
  return valueAt(2 * FEED_RECORDS + at);
};

export const VERDICTS = {
  // One in five is in the feed.
  malicious: [...Array.from({ length: 6000 }, (_, at) => valueAt(50_000 + at)), ...unlisted(0, 24_000)],
  suspicious: unlisted(24_000, 5000),
  benign: Array.from({ length: 15_000 }, (_, at) => benignAt(at)),
};

/** A browser that is connected and has a feed, and nothing else. */
export async function startWithFeed() {
  const rig = await startRig((await feedOf(FEED_RECORDS)).file);
  rig.stage.on(ENRICH, campaignResults);
  await rig.connect();
  return rig;
}

/** Gives a function that calls one of `year-in-browser.ts`, and the page that it runs in. */
export async function takeControl(rig) {
  const page = await rig.open('/managed-schema.json');
  const define = { 'import.meta.env.BUILD_ID': JSON.stringify(buildId()) };
  await page.evaluate(
    `${await bundle('tests/bench/year-in-browser.ts', 'year', { define })}; globalThis.year = year; 0`,
  );
  return { page, call: (name, ...given) => page.evaluate((name, given) => year[name](...given), name, given) };
}

/** Of the 19 lists, one is benign and one has a colleague's verdicts. The last makes news of 20 values. */
export async function startWithYear() {
  const rig = await startWithFeed();
  const { page, call } = await takeControl(rig);
  for (let at = 0; at < 17; at++)
    await call('addList', `List ${at}`, unlisted(30_000 + at * PER_LIST, PER_LIST).join('\n'), { harmless: at === 0 });
  await call('addList', 'Verdicts of the night shift', verdictFile(unlisted(70_000, PER_LIST), 'malicious'));

  const lookedUp = hosts(1000);
  for (const batch of inParts(lookedUp, 20)) await call('lookUp', rig.stage.url, batch);
  for (const [kind, values] of Object.entries(VERDICTS)) {
    for (const [at, batch] of [...inParts(values, 1000)].entries())
      await call('judgeAll', batch, kind, at % 10 ? '' : `Seen in ticket ${at}`);
  }
  for (let at = 0; at < 300; at++) {
    const values = [...lookedUp.slice(at * 3, at * 3 + 3), ...VERDICTS.malicious.slice(at * 100, at * 100 + 17)];
    await call('addCase', `Incident ${at}`, values);
  }
  await call('addList', 'Last list', [...lookedUp.slice(0, 20), ...unlisted(80_000, PER_LIST)].join('\n'));
  await call('refreshNews');
  await page.close();
  return rig;
}
