// From launching the browser until its first tab has a highlight.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect, launch } from '../../sandbox/browser';
import { CAMPAIGN } from '../../sandbox/campaign';
import { SANDBOX_KEY } from '../../sandbox/server';
import { startStage } from '../e2e/support/stage';
import { median, ms, repeated, report, times } from './figures';
import { paintedCount, restartAt } from './rig';

async function untilPainted(profile, url) {
  const started = performance.now();
  const browser = await restartAt(profile, url);
  await paintedCount((await browser.pages())[0], 1);
  const time = performance.now() - started;
  await browser.close();
  return time;
}

export async function run() {
  const [stage, profile] = [await startStage(), mkdtempSync(join(tmpdir(), 'spoor-'))];
  const { context, installPage } = await launch({ profile });
  await connect(await installPage(), stage.url, SANDBOX_KEY);
  await context.close();
  stage.hold('/image');
  const pairs = await repeated(5, async () => [
    await untilPainted(profile, stage.page(`${CAMPAIGN.lure}<img src=/image>`)),
    await untilPainted(profile, stage.page(CAMPAIGN.lure)),
  ]);
  const [stalled, ordinary] = [0, 1].map((at) => median(pairs.map((pair) => pair[at])));
  report(
    'The first highlight on a tab that never finishes loading, over one that does (2× or less)',
    `${times(stalled / ordinary)} (${ms(stalled)}, ${ms(ordinary)})`,
    stalled / ordinary <= 2,
  );
  stage.close();
  rmSync(profile, { recursive: true });
}
