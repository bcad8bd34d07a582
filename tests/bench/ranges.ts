import { setTimeout as sleep } from 'node:timers/promises';
import { CANDIDATES_PER_MESSAGE } from '../../utils/page/scanner/gaps';
import { median, ms, repeated, report, times } from './figures';
import { startRig, timeMatch } from './rig';
import { feedOf, valueAt, verdictFile } from './samples';

const RANGES = 10_000;
const ADDRESSES = 3000;
const ROUNDS = 7;
const PAGES_A_ROUND = 7;

/** The documentation addresses of IPv4 are too few, so these are from its benchmarking block, 198.18.0.0/15. */
const ipv4At = (at) => `198.${18 + (at >> 16)}.${(at >> 8) & 255}.${at & 255}`;

/** Half are IPv4 and half IPv6, in no order. Most addresses are in none of them. */
function rangeAt(at) {
  const place = ((at >> 1) * 7919) % 8192;
  return at % 2 ? `2001:db8:${(place + 1).toString(16)}::/64` : `${ipv4At(place * 16)}/29`;
}

function addressAt(at) {
  const place = (at * 7919) % 131_072;
  return at % 2 ? `2001:db8:${((place % 65_535) + 1).toString(16)}::1` : ipv4At(place);
}

export async function run() {
  const rig = await startRig((await feedOf(1000)).file);
  await rig.connect();
  await rig.open(rig.stage.page(''));
  const candidates = Array.from({ length: ADDRESSES }, (_, at) => ({ text: addressAt(at), spelling: 'plain' }));
  const ranges = Array.from({ length: RANGES }, (_, at) => rangeAt(at));
  // Two listed addresses show whether the verdicts are in force.
  const listed = [valueAt(9), valueAt(19)];
  candidates.splice(0, 2, ...listed.map((text) => ({ text, spelling: 'plain' })));
  ranges[0] = `${listed[0]}/128`;
  await rig.options.bringToFront();
  await rig.importList('ranges', verdictFile(ranges, 'benign'));

  /** As a page sends them: in as few messages as are allowed, each of which loads the settings. */
  async function timePage(expected) {
    const total = { time: 0, known: 0 };
    for (let from = 0; from < ADDRESSES; from += CANDIDATES_PER_MESSAGE) {
      const { time, known } = await rig.options.evaluate(
        timeMatch,
        candidates.slice(from, from + CANDIDATES_PER_MESSAGE),
      );
      total.time += time;
      total.known += known;
    }
    if (total.known !== expected) throw new Error(`${total.known} matched, not ${expected}.`);
    return total.time;
  }

  /** Switches the list of verdicts over. */
  async function side(expected) {
    await rig.options.$eval('.list-row [type=checkbox]', (box) => box.click());
    while ((await rig.options.evaluate(timeMatch, candidates.slice(0, 2))).known !== expected);
    const warm = median(await repeated(PAGES_A_ROUND, () => timePage(expected)));
    await (await rig.worker()).close();
    await sleep(500);
    return { warm, cold: await timePage(expected) };
  }

  const rounds = await repeated(ROUNDS, async () => [await side(2), await side(1)]);
  await rig.close();
  function compare(key) {
    const [none, many] = [0, 1].map((at) => median(rounds.map((pair) => pair[at][key])));
    return { ratio: many / none, figure: `${times(many / none)}, ${ms(many)} against ${ms(none)}` };
  }
  const { ratio, figure } = compare('warm');
  report('3,000 addresses with 10,000 Benign ranges, over none (1.5× or less)', figure, ratio <= 1.5);
  report('The same in a stopped worker', compare('cold').figure);
}
