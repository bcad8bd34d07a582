// Chromium under Puppeteer, which unlike Playwright can attach to the worker and lets a tab be hidden.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { BUILD, chromiumArguments, LOOPBACK_ONLY } from '../../sandbox/browser';
import { findChromium } from '../../sandbox/programs';
import { buildId } from '../../scripts/build-id';
import { FEED, reply, startStage } from '../e2e/support/stage';

/**
 * Functions that are sent to the browser need two globals. tsx wraps each named one in a call to `__name`, and the
 * worker takes only messages that name its build.
 */
const GLOBALS = `globalThis.__name = (named) => named; globalThis.BUILD_ID = '${buildId()}'`;

const readyForFunctions = (target) => target.evaluate(GLOBALS).then(() => target);

export const launchWithPuppeteer = (args, options = {}) =>
  puppeteer.launch({
    executablePath: findChromium(),
    enableExtensions: true,
    protocolTimeout: 600_000,
    defaultViewport: { width: 1000, height: 800 },
    args: [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), ...args],
    ...options,
  });

/** Chromium's number for an extension that was added by "Load unpacked". */
const LOADED_UNPACKED = 4;

/** One that is named on the command line is installed anew at each start, and its options would take the front. */
function installForGood(profile) {
  const path = `${profile}/Default/Preferences`;
  const preferences = JSON.parse(readFileSync(path, 'utf8'));
  const { extensions } = preferences;
  Object.values(extensions.settings).find(({ path }) => path === BUILD).location = LOADED_UNPACKED;
  extensions.ui = { developer_mode: true };
  writeFileSync(path, JSON.stringify(preferences));
}

/** Starts on a page, with a profile that has had Spoor before. It works on Linux only. */
export function restartAt(profile, url) {
  installForGood(profile);
  return launchWithPuppeteer([...LOOPBACK_ONLY, url], { userDataDir: profile });
}

export async function startRig(feed) {
  const stage = await startStage();
  if (feed) stage.on(FEED, reply(200, feed, { 'content-length': feed.length }));
  const browser = await launchWithPuppeteer(chromiumArguments());
  const options = await (await browser.waitForTarget((target) => target.url().endsWith('/options.html'))).asPage();
  await readyForFunctions(options);
  const syncEnded = () =>
    options.waitForFunction(
      () => /^[1-9]/.test(document.querySelector('[role=status]').textContent) && !document.querySelector('progress'),
      { polling: 50, timeout: 0 },
    );

  return {
    stage,
    options,
    worker: async () =>
      readyForFunctions(await (await browser.waitForTarget((target) => target.type() === 'service_worker')).worker()),
    /** Saves the connection and waits for the feed. */
    async connect() {
      await options.locator('#service input').fill(stage.url);
      await options.locator('#service [type=password]').fill('sandbox');
      await options.keyboard.press('Enter');
      await syncEnded();
    },
    /** Imports a file as a list with the groups that start ticked. */
    async importList(name, content) {
      const folder = mkdtempSync(join(tmpdir(), 'spoor-bench-'));
      writeFileSync(join(folder, name), content);
      const until = (test) => options.waitForFunction(test, { polling: 50, timeout: 0 });
      await (await options.waitForSelector('input[type=file]')).uploadFile(join(folder, name));
      const button = await until(() => document.querySelector('.preview .primary:enabled'));
      await button.evaluate((element) => element.click());
      await until(() => document.querySelector('.list-row') && !document.querySelector('.preview'));
      rmSync(folder, { recursive: true });
    },
    async open(address) {
      const page = await browser.newPage();
      await page.goto(new URL(address, options.url()).href);
      return readyForFunctions(page);
    },
    async close() {
      await browser.close();
      stage.close();
    },
  };
}

export async function stopWorker({ options }) {
  const session = await options.createCDPSession();
  await session.send('ServiceWorker.enable');
  await session.send('ServiceWorker.stopAllWorkers');
  await session.detach();
}

/** The CPU time so far of the worker and of every open page, which all run in renderers. */
export async function rendererTime(page) {
  const session = await page.browser().target().createCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === 'renderer' ? cpuTime * 1000 : 0), 0);
}

/** Gives a function that says how long each long task since then was, or with `buffered` since the page loaded. */
export async function watchLongTasks(page, { buffered = false } = {}) {
  await page.evaluate((buffered) => {
    window.longTasks = [];
    new PerformanceObserver((list) =>
      window.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: 'longtask', buffered });
  }, buffered);
  return () => page.evaluate(() => window.longTasks.splice(0));
}

/** The time that a sampling profiler finds the content script on the stack while `work` goes on. */
export async function contentScriptTime(page, work) {
  const session = await page.createCDPSession();
  await session.send('Profiler.enable');
  await session.send('Profiler.setSamplingInterval', { interval: 200 });
  await session.send('Profiler.start');
  await work();
  const { nodes, samples, timeDeltas } = (await session.send('Profiler.stop')).profile;
  await session.detach();
  const ours = new Set();
  for (const { id, callFrame, children = [] } of nodes) {
    if (ours.has(id) || callFrame.url.endsWith('/content.js')) for (const each of [id, ...children]) ours.add(each);
  }
  return samples.reduce((sum, id, at) => sum + (ours.has(id) ? timeDeltas[at] : 0), 0) / 1000;
}

export const paintedCount = (page, count) =>
  page.waitForFunction((size) => CSS.highlights.get('spoor-known')?.size === size, { polling: 100 }, count);

/** Times the message that a content script sends, from a content script. This runs in the options page. */
export async function timeMatch(candidates) {
  const [{ id }] = await chrome.tabs.query({ url: 'http://*/*' });
  const func = async (request, build) => {
    const started = performance.now();
    const { value } = await chrome.runtime.sendMessage({ name: 'match', request, build });
    return { time: performance.now() - started, known: value.filter(({ paint }) => paint).length };
  };
  return (await chrome.scripting.executeScript({ target: { tabId: id }, func, args: [candidates, BUILD_ID] }))[0]
    .result;
}
