import { readFileSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { paintedTexts } from '../../../sandbox/browser';
import { buildId } from '../../../scripts/build-id';
import { startFirefox } from './firefox';
import { show, spoorIn, startChromium } from './spoor';
import { startStage } from './stage';

export { expect, show };

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  stage: async ({}, use) => {
    const stage = await startStage();
    await use(stage);
    stage.close();
  },
  sharedChromium: [
    // biome-ignore lint/correctness/noEmptyPattern: As above.
    async ({}, use) => {
      const chromium = await startChromium();
      await use(chromium);
      await chromium.context.close();
    },
    { scope: 'worker' },
  ],
  /** An empty profile in a browser that other tests use too. After a failure Playwright starts another. */
  spoor: async ({ sharedChromium, stage }, use) => {
    await use(spoorIn(sharedChromium, stage));
    await sharedChromium.startAfresh();
    expect(sharedChromium.errors.splice(0)).toEqual([]);
  },
  options: async ({ spoor }, use) => use(await spoor.open('/options.html')),
  /** Starts a browser of the test's own, for a restart, or for a change that `startAfresh` would not undo. */
  launch: async ({ stage }, use) => {
    const started = [];
    await use(async (options) => {
      started.push(await startChromium(options));
      return spoorIn(started.at(-1), stage);
    });
    for (const { context } of started) await context.close();
    expect(started.flatMap(({ errors }) => errors)).toEqual([]);
  },
  sharedFirefox: [
    // biome-ignore lint/correctness/noEmptyPattern: As above.
    async ({}, use) => {
      let firefox;
      await use(async () => {
        await firefox?.startAfresh();
        firefox ??= await startFirefox();
        return firefox;
      });
      await firefox?.close();
    },
    { scope: 'worker' },
  ],
  /** An empty profile in a Firefox that other tests use too. The worker is not restarted. */
  firefox: async ({ sharedFirefox }, use) => use(await sharedFirefox()),
  // biome-ignore lint/correctness/noEmptyPattern: As above.
  launchFirefox: async ({}, use) => {
    let firefox;
    await use(async (options) => (firefox = await startFirefox(options)));
    await firefox?.close();
  },
});

export const region = (page, name) => page.getByRole('region', { name, exact: true });

export const button = (scope, name) => scope.getByRole('button', { name, exact: typeof name === 'string' });

/** Waits until `read` gives these texts. An empty list would hold before anything had happened, so it is refused. */
export function expectTexts(read, texts) {
  if (!texts.length) throw new Error('Use expectToEmpty for what goes, and expectOnlyCounted for what never comes.');
  return expect.poll(async () => (await read())?.toSorted()).toEqual(texts.toSorted());
}

/** Each of `reads`, or that one, gives some text or items before `act`, and none after it. */
export async function expectToEmpty(reads, act) {
  const sizeOf = (read) => async () => (await read())?.length ?? 0;
  for (const read of [reads].flat()) await expect.poll(sizeOf(read), 'it is there before').toBeGreaterThan(0);
  await act();
  for (const read of [reads].flat()) await expect.poll(sizeOf(read), 'it is gone after').toBe(0);
}

export const paintOf = (frame) => () => frame.evaluate(paintedTexts);

export const expectPainted = (frame, texts) => expectTexts(paintOf(frame), texts);

/** The badge shows that the page has been read, and then no frame of it has any paint. */
export async function expectOnlyCounted(spoor, page, badge) {
  await expect.poll(() => spoor.badge(page)).toBe(badge);
  for (const frame of page.frames()) expect(await paintOf(frame)()).toEqual([]);
}

export async function downloaded(page, trigger) {
  const [download] = await Promise.all([page.waitForEvent('download'), trigger.click()]);
  return readFileSync(await download.path(), 'utf8');
}

export async function exported(panel, format) {
  const target = button(panel, `Download ${format}`);
  if (!(await target.isVisible())) await button(panel, 'Export').click();
  return downloaded(panel, target);
}

function cardRootIn({ shadowRoots = [], children = [] }) {
  const own = shadowRoots.find((root) => root.children?.at(-1)?.attributes?.includes('card'));
  return own ?? [...shadowRoots, ...children].map(cardRootIn).find(Boolean);
}

/** The hover card lives in a closed shadow root, which only the debugger can see into. */
export async function cardOn(page) {
  const session = await page.context().newCDPSession(page);
  async function inCard(functionDeclaration) {
    const { root } = await session.send('DOM.getDocument', { depth: -1, pierce: true });
    const card = cardRootIn(root);
    if (!card) return undefined;
    const { object } = await session.send('DOM.resolveNode', { nodeId: card.nodeId });
    return (
      await session.send('Runtime.callFunctionOn', {
        objectId: object.objectId,
        functionDeclaration,
        returnByValue: true,
      })
    ).result.value;
  }
  const boxOf = (selector) =>
    inCard(`function () { return this.querySelector('${selector}').getBoundingClientRect().toJSON(); }`);
  return {
    /** Undefined while no card is open, so that no check of a text can hold. */
    text: () => inCard(`function () { return this.querySelector(':popover-open')?.innerText; }`),
    boxOf,
    html: () => inCard('function () { return this.lastChild.innerHTML; }'),
    async click(position) {
      const { x, y } = await boxOf(`button:nth-child(${position})`);
      await page.mouse.click(x + 5, y + 5);
    },
  };
}

/** Runs an expression in the content script's world, as a page that had broken into it could. */
export async function asContentScript(page, expression) {
  const session = await page.context().newCDPSession(page);
  const worlds = [];
  session.on('Runtime.executionContextCreated', ({ context }) => worlds.push(context));
  await session.send('Runtime.enable');
  const contextId = worlds.findLast(({ origin }) => origin.startsWith('chrome-extension://')).id;
  return (await session.send('Runtime.evaluate', { expression, contextId, awaitPromise: true, returnByValue: true }))
    .result.value;
}

/** Sends the worker a message from the content script's world, and gives its value or its failure. */
export async function sendFromPage(page, name, request) {
  const message = JSON.stringify({ name, request, build: buildId() });
  const { build, ...outcome } = await asContentScript(page, `chrome.runtime.sendMessage(${message})`);
  return outcome;
}

/** As whoever loads an unpacked extension has. Without it Chromium switches one off when it is reloaded. */
export async function turnOnDeveloperMode({ open }) {
  const settings = await open('chrome://extensions');
  await settings.evaluate(() => chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true }));
  return settings;
}

/** Loads the extension's folder again, which to the browser is an update. */
export async function reloadExtension(browser) {
  const settings = await turnOnDeveloperMode(browser);
  await settings.evaluate((id) => chrome.developerPrivate.reload(id), new URL(browser.urlOf('/')).host);
}

/** The middle of the first place where a text shows. */
export const pointAt = (page, text) =>
  page.evaluate((wanted) => {
    const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
    const isShown = (node) => node.data.includes(wanted) && node.parentElement.checkVisibility();
    while (walker.nextNode() && !isShown(walker.currentNode));
    const range = new Range();
    range.setStart(walker.currentNode, walker.currentNode.data.indexOf(wanted));
    range.setEnd(walker.currentNode, range.startOffset + wanted.length);
    const { x, y, width, height } = range.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }, text);

export const currentText = (frame) =>
  frame.evaluate(() => {
    const [range] = CSS.highlights.get('spoor-current') ?? [];
    return range?.startContainer.isConnected
      ? range.startContainer.textContent.slice(range.startOffset, range.endOffset)
      : '';
  });

/** Chooses what Spoor does on the site in front, in the popup or the Page view. */
export async function chooseLevel(view, level) {
  await button(view, /^On this site/).click();
  await button(view, level).click();
}

export const PRIVATE_TOO = 'Highlight private too';

/** The panel on the latest run. */
export async function lastRun(spoor) {
  const panel = await spoor.open('/sidepanel.html');
  await button(panel, /^(Last run|Running)/).click();
  return panel;
}
