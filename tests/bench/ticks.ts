// What it costs to work out the default ticks, over extracting the same values.
import { atOnce } from '../../utils/base/slices';
import { Outline } from '../../utils/indicators/context/outline';
import { findWithDecoded } from '../../utils/indicators/decoded';
import { resolveCandidate } from '../../utils/indicators/resolve';
import { groundsOf } from '../../utils/matching/query';
import { median, ms, repeated, report, times } from './figures';
import { denseReport } from './samples';

const linesOf = (line) => (length) => {
  let text = '';
  for (let at = 0; text.length < length; at++) text += `${line(at, `198.51.${(at >> 8) % 250}.${at % 250}`)}\n`;
  return text;
};

const TEXTS = {
  report: denseReport,
  log: linesOf((at, address) => `2026-01-02T10:00:00Z allow dst=${address} host=h${at % 5000}.example path=/a/${at}`),
  table: linesOf((at, address) => (at ? `h${at}.example\t${address}\tseen in May\t` : 'Domain\tIP\tNote')),
};

async function timesOf(text) {
  const marks = [performance.now()];
  const found = findWithDecoded(text);
  marks.push(performance.now());
  const finds = atOnce(new Outline().read(text, found));
  marks.push(performance.now());
  const assessed = finds.map((find) =>
    resolveCandidate(find).map((reading) => ({ ...reading, status: 'unlisted', hits: [] })),
  );
  marks.push(performance.now());
  await groundsOf(finds, assessed);
  const [finding, outlining, resolving, weighing] = marks.map(
    (mark, at) => (marks[at + 1] ?? performance.now()) - mark,
  );
  return { rows: finding + resolving, ticks: outlining + weighing };
}

export async function run() {
  for (const [name, make] of Object.entries(TEXTS)) {
    const [small, large] = [await repeated(5, () => timesOf(make(2e5))), await repeated(5, () => timesOf(make(2e6)))];
    const [rows, ticks] = ['rows', 'ticks'].map((part) => median(large.map((each) => each[part])));
    const growth = ticks / median(small.map((each) => each.ticks));
    report(
      `The ticks of a 2 MB ${name}, over extracting its values (2× or less), and over those of 200 KB (about 10×)`,
      `${times(ticks / rows)}, ${ms(ticks)} against ${ms(rows)}; ${times(growth)}`,
      ticks <= 2 * rows && growth < 15,
    );
  }
}
