import { extractIOC } from 'ioc-extractor';
import { extractIndicators } from '../../utils/indicators/index';
import { median, ms, report, times } from './figures';
import { denseReport, reportWithHashTables } from './samples';

function timeOf(work) {
  const started = performance.now();
  work();
  return performance.now() - started;
}

/** Runs the two in turns, so that a slow moment of the machine falls on both. */
function sideBySide(one, other, runs) {
  const pairs = Array.from({ length: runs }, () => [timeOf(one), timeOf(other)]);
  return [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
}

const RUNS = [
  'a.',
  'a',
  '1.',
  'a:',
  '[.]',
  'a@',
  'http://',
  'a.example/',
  'a.example/a,',
  'a-',
  'a–',
  '例.',
  '\u200ba.',
  'a.a@',
  '0123456789abcdef\n',
  'a-\n',
  'a-\nb.',
  'a at a dot ',
  'a\\.',
  '\\',
  'http:\\\\a.example\\',
  'meow://a.example/,',
  'http%3A%2F%2Fa.example',
  '1.1.1.1.1 ',
  '[xx]a.example',
  `http://a.example/${'aHR0cDovL2EuZXhhbXBsZS8/'.repeat(40)} `,
  `${'http://a.example/'.repeat(60)} `,
];

const quoted = ({ name }) => JSON.stringify(name.slice(0, 40));

function compare(name, text) {
  const [ours, theirs] = sideBySide(
    () => extractIndicators(text),
    () => extractIOC(text),
    9,
  );
  report(
    `1 MB of ${name} with ${extractIndicators(text).length} indicators, ioc-extractor's time over ours (3× or more)`,
    `${times(theirs / ours)}, ${ms(theirs)} against ${ms(ours)}`,
    theirs / ours >= 3,
  );
}

export function run() {
  compare('dense report', denseReport(1e6));
  compare('prose and tables of hashes', reportWithHashTables(1e6));

  const growth = [
    ['report', denseReport],
    ...RUNS.map((unit) => [unit, (length) => unit.repeat(length / unit.length)]),
  ].map(([name, make]) => {
    const [small, large] = [make(2e5), make(2e6)];
    const [short, long] = sideBySide(
      () => extractIndicators(small),
      () => extractIndicators(large),
      5,
    );
    return { name, ratio: long / short, long };
  });
  const worst = growth.toSorted((a, b) => b.ratio - a.ratio)[0];
  const slowest = growth.toSorted((a, b) => b.long - a.long)[0];
  const typical = times(median(growth.map(({ ratio }) => ratio)));
  report(
    `Ten times the text, in ${growth.length} shapes (about 10×)`,
    `median ${typical}, worst ${times(worst.ratio)} for ${quoted(worst)}`,
    worst.ratio < 15,
  );
  report('The slowest shape, for 2 MB', `${ms(slowest.long)} for ${quoted(slowest)}`);
}
