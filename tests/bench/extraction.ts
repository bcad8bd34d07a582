import { extractIOC } from 'ioc-extractor';
import { extractIndicators } from '../../utils/indicators/index';
import { readHtml } from '../../utils/reader/office/html';
import { median, ms, report, times } from './figures';
import { savedReports } from './reports';
import { denseReport, reportWithHashTables } from './samples';

/** The processor's time, since on a busy machine the longer of two runs is the more likely to be interrupted. */
function timeOf(work) {
  const started = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1000;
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

/** Each report is extracted by itself, as a user meets it. Its text is what the reader shows of the saved page. */
function comparePublished() {
  const texts = savedReports().map(({ html }) => readHtml(html).text);
  if (!texts.length) return;
  // A round goes through all the reports, so that no run finds its text in the processor's caches.
  const rounds = Array.from({ length: 9 }, () =>
    texts.map((text) => [timeOf(() => extractIndicators(text)), timeOf(() => extractIOC(text))]),
  );
  const pairs = texts.map((_, at) => [0, 1].map((side) => median(rounds.map((round) => round[at][side]))));
  const ratios = pairs.map(([ours, theirs]) => theirs / ours).sort((a, b) => a - b);
  const at = (share) => times(ratios[Math.round(share * (ratios.length - 1))]);
  // ioc-extractor takes seconds on the odd report, which then decides the sum. So the target is set on the median.
  report(
    `The median of ${texts.length} published reports, ioc-extractor's time over ours (4× or more)`,
    `${times(median(ratios))}; worst ${at(0)}, quartiles ${at(0.25)} and ${at(0.75)}, best ${at(1)}`,
    median(ratios) >= 4,
  );
  const [ours, theirs] = [0, 1].map((side) => pairs.reduce((sum, pair) => sum + pair[side], 0));
  report('The same for all of them together', `${times(theirs / ours)}, ${ms(theirs)} against ${ms(ours)}`);
}

export function run() {
  comparePublished();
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
