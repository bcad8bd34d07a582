import { digest } from '../../sandbox/random';
import { ENRICH, hosts, reply } from '../e2e/support/stage';
import { median, ms, repeated, report, times } from './figures';
import { rendererTime, startRig } from './rig';

/** A service that answers at once would hide the work that is done for as long as a run lasts. */
const LATENCY = 50;

/** Each host has ten certificates of its own, and shares one with all the others. */
const resultFor = (path) => ({
  ips: ['192.0.2.1'],
  certificates: ['shared', ...hosts(10, path)].map((seed) => ({ HashHexedSha256: digest(seed) })),
});

async function timeOfRun(count) {
  const rig = await startRig();
  await rig.connect();
  rig.stage.on(ENRICH, (request, response) =>
    setTimeout(() => reply(200, resultFor(request.url))(request, response), LATENCY),
  );
  const panel = await rig.open(`/sidepanel.html?q=${hosts(count).join('+')}`);
  await panel.setViewport({ width: 400, height: 900 });
  const start = await panel.waitForSelector(`::-p-text(Enrich ${count})`);
  const before = await rendererTime(panel);
  await start.click();
  await panel.waitForFunction(
    (all) =>
      document.querySelector('main [role=status]')?.textContent.startsWith(`Enriched ${all} of`) &&
      document.querySelector('[aria-label=Overlaps]').textContent.includes(`Show all ${all}`),
    { polling: 250, timeout: 0 },
    count,
  );
  const spent = (await rendererTime(panel)) - before;
  await rig.close();
  return spent;
}

export async function run() {
  const pairs = await repeated(3, async () => [await timeOfRun(50), await timeOfRun(500)]);
  const [few, many] = [0, 1].map((at) => median(pairs.map((pair) => pair[at])));
  report(
    'CPU of the worker and the panel, 500 hosts over 50 (12× or less)',
    `${times(many / few)}, ${ms(many)} against ${ms(few)}`,
    many / few <= 12,
  );
}
