// Shows that a sync of several minutes finishes. A debugger keeps the worker alive, so none is attached while it runs.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromiumArguments, launch, saveConnection } from '../../sandbox/browser';
import { findChromium } from '../../sandbox/programs';
import { FEED, feedFile, hosts, reply, startStage } from '../e2e/support/stage';

// Past the five minutes that Chromium allows one event, with gaps longer than its 30 idle seconds.
const PIECES = 10;
const GAP = 36_000;

const profile = mkdtempSync(join(tmpdir(), 'spoor-'));
const stage = await startStage();

// A failed sync leaves a retry due in a minute, which the browser then starts with nobody watching.
stage.on(FEED, reply(503));
const before = await launch({ profile });
const options = await before.installPage();
await saveConnection(options, stage.url, 'sandbox');
await options.getByRole('alert').waitFor();
await before.context.close();

const file = feedFile(hosts(50_000));
const served = new Promise((resolve) => {
  stage.on(FEED, async (_request, response) => {
    stage.on(FEED, reply(401));
    const started = Date.now();
    for (let piece = 0; piece < PIECES; piece++) {
      response.write(
        file.subarray(Math.floor((piece * file.length) / PIECES), Math.floor(((piece + 1) * file.length) / PIECES)),
      );
      await sleep(GAP);
    }
    response.end();
    resolve(Math.round((Date.now() - started) / 1000));
  });
});
const flags = [
  '--headless',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];
const browser = spawn(findChromium(), [...flags, ...chromiumArguments(), `--user-data-dir=${profile}`, 'about:blank'], {
  stdio: 'ignore',
});
const seconds = await Promise.race([served, sleep(PIECES * GAP + 180_000, 0, { ref: false })]);
await sleep(10_000);
browser.kill();
await once(browser, 'exit');

const after = await launch({ profile });
const status = await (await after.open('/options.html')).getByRole('status').innerText();
await after.context.close();
stage.close();
rmSync(profile, { recursive: true });
assert.equal(status, '50,000 indicators');
console.log(`A sync of ${seconds} seconds finished with no debugger attached: ${status}.`);
