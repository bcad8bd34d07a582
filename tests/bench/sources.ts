import { digest } from '../../sandbox/random';
import { median, ms, repeated, report, times } from './figures';
import { startRig, stopWorker, timeMatch } from './rig';

const SOURCES = 20;
const PER_SOURCE = 10_000;
/** The last lists have ranges for a fifth of their values. */
const SOURCES_WITH_RANGES = 8;
const VALUES = 1000;
const ROUNDS = 25;
const STARTS = 9;

/** The documentation addresses of IPv4 are too few, so these are from its benchmarking block, 198.18.0.0/15. */
const ipv4At = (at) => `198.${18 + (at >> 16)}.${(at >> 8) & 255}.${at & 255}`;

const ipv6At = (at) => `2001:db8:${digest(String(at)).slice(0, 24).match(/.{4}/g).join(':')}`;

/** In the other documentation block, where no range is listed. */
const loneIpv6At = (at) => ipv6At(at).replace('2001:db8', '3fff:0');

const valueAt = (at) =>
  [`host${at}.example`, loneIpv6At(at), `http://cdn.files${at}.example/a?b=1`, digest(String(at)).slice(0, 32)][at % 4];

/** 12 prefix lengths of IPv4, all in the lower half of its block, and 25 of IPv6. */
const rangeAt = (at) =>
  at % 50 ? `${ipv6At(at)}/${48 + (at % 25)}` : `${ipv4At((at * 7919) % 65_536)}/${20 + ((at / 50) % 12)}`;

const isRangeAt = (at) => at >= (SOURCES - SOURCES_WITH_RANGES) * PER_SOURCE && at % PER_SOURCE < PER_SOURCE / 5;

const lists = Array.from({ length: SOURCES }, (_, list) =>
  Array.from({ length: PER_SOURCE }, (_, row) => list * PER_SOURCE + row).map((at) =>
    isRangeAt(at) ? rangeAt(at) : valueAt(at),
  ),
);

/** A tenth are listed, spread over the lists. */
const batchOf = (listed, unlisted) =>
  Array.from({ length: VALUES }, (_, at) => ({ text: at % 10 ? unlisted(at) : listed(at / 10), spelling: 'plain' }));

const BATCHES = {
  '1,000 mixed values': batchOf(
    (at) => lists[at % SOURCES].at(-1 - at),
    (at) => valueAt(SOURCES * PER_SOURCE + at),
  ),
  '1,000 addresses': batchOf(
    (at) => lists.at(-1 - (at % SOURCES_WITH_RANGES))[at].split('/')[0],
    (at) => (at % 2 ? loneIpv6At(SOURCES * PER_SOURCE + at) : ipv4At(65_536 + ((at * 7919) % 65_536))),
  ),
};

async function rigWith(contents) {
  const rig = await startRig();
  for (const [at, values] of contents.entries()) await rig.importList(`list-${at}`, values.join('\n'));
  await rig.open(rig.stage.page(''));
  return rig;
}

async function timeOn({ options }, candidates) {
  const { time, known } = await options.evaluate(timeMatch, candidates);
  if (known !== VALUES / 10) throw new Error(`${known} matched, not ${VALUES / 10}.`);
  return time;
}

/** Two lists of single values, and two that have ranges. */
async function markBenign({ options }) {
  for (const at of [0, 1, SOURCES - 2, SOURCES - 1]) {
    await options.evaluate((name) => {
      const labels = document.querySelectorAll(`.list-row[aria-label="${name}"] label`);
      [...labels].find(({ textContent }) => textContent === 'Benign').click();
    }, `list-${at}`);
  }
  // Each list has as many values in this batch, so the count tells when all four changes are stored.
  while ((await options.evaluate(timeMatch, BATCHES['1,000 mixed values'])).known > (VALUES / 10) * (1 - 4 / SOURCES));
}

export async function run() {
  const rigs = [await rigWith(lists), await rigWith([lists.flat()])];

  async function compare(measure, count, timeOf) {
    const rounds = await repeated(count, async () => [await timeOf(rigs[0]), await timeOf(rigs[1])]);
    const [many, one] = [0, 1].map((at) => median(rounds.map((pair) => pair[at])));
    report(
      `${measure}, 20 sources over one of their total size (2× or less)`,
      `${times(many / one)}, ${ms(many)} against ${ms(one)}`,
      many / one <= 2,
    );
  }

  for (const [name, batch] of Object.entries(BATCHES)) await compare(name, ROUNDS, (rig) => timeOn(rig, batch));
  await compare('1,000 mixed values that wake the worker', STARTS, async (rig) => {
    await stopWorker(rig);
    return timeOn(rig, BATCHES['1,000 mixed values']);
  });
  await markBenign(rigs[0]);
  for (const [name, batch] of Object.entries(BATCHES)) {
    const timeOf = async ({ options }) => (await options.evaluate(timeMatch, batch)).time;
    await compare(`${name} with 4 lists benign`, ROUNDS, timeOf);
  }
  for (const rig of rigs) await rig.close();
}
