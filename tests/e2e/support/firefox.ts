import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { listen, SANDBOX_KEY } from '../../../sandbox/server';
import { need } from './programs';

const GECKO_ID = '{6f0c5a0e-8d53-4c57-9b1e-3a7d2c41f5b9}';
const UUID = '0d1f6c52-7b0e-4a55-8f0c-5d2f3f6a9e11';

/** Undefined if nothing is found, so that no check of a text can hold. */
export const textOf = (page, selector = 'body') =>
  page.evaluate((found) => document.querySelector(found)?.textContent, selector).catch(() => undefined);

export const expectText = (page, text, selector) => expect.poll(() => textOf(page, selector)).toMatch(text);

/**
 * Firefox allows only scripts in an extension's page, and a script does not wait for its control as a user does.
 * So `act` is run there until it says that it found the control.
 */
const whenThere = (page, act, name, ...rest) =>
  expect.poll(() => page.evaluate(act, name, ...rest).catch(String), name).toBe(true);

function clickButton(name) {
  const found = [...document.querySelectorAll('button:enabled')].find(
    (each) => (each.ariaLabel ?? each.textContent) === name && each.checkVisibility(),
  );
  found?.click();
  return Boolean(found);
}

function setField(name, value) {
  const found = [...document.querySelectorAll(':is(input, select, textarea):enabled')].find((each) =>
    (each.ariaLabel ?? each.labels[0]?.textContent)?.startsWith(name),
  );
  if (!found) return false;
  found.value = value;
  for (const type of ['input', 'change']) found.dispatchEvent(new Event(type));
  return true;
}

function setFile(name, content) {
  const [input, chosen] = [document.querySelector('[type=file]:enabled'), new DataTransfer()];
  if (!input) return false;
  chosen.items.add(new File([Array.isArray(content) ? new Uint8Array(content) : content], name));
  Object.assign(input, { files: chosen.files }).dispatchEvent(new Event('change', { bubbles: true }));
  return true;
}

export const press = (page, name) => whenThere(page, clickButton, name);
export const fill = (page, label, value) => whenThere(page, setField, label, value);
export const chooseFile = (page, name, content) => whenThere(page, setFile, name, content);

export async function connect(options, address) {
  await fill(options, 'Service address', address);
  await fill(options, 'API key', SANDBOX_KEY);
  await press(options, 'Save');
  await expectText(options, /^[1-9]/, '[role=status]');
}

/** This runs in the options. */
async function emptyProfileAndReload() {
  const ended = (request, event) => new Promise((done) => request.addEventListener(event, () => done(request.result)));
  const db = await ended(indexedDB.open('spoor'), 'success');
  const transaction = db.transaction([...db.objectStoreNames], 'readwrite');
  const policy = await ended(transaction.objectStore('state').get('policy'), 'success');
  for (const name of db.objectStoreNames) transaction.objectStore(name).clear();
  transaction.objectStore('state').put(policy, 'policy');
  await ended(transaction, 'complete');
  await Promise.all([chrome.storage.session.clear(), chrome.alarms.clearAll()]);
  window.isUsed = true;
  setTimeout(() => location.reload());
}

export async function startFirefox({ env, headless = true } = {}) {
  // Whatever is not for loopback goes to a proxy that refuses it.
  const proxy = await listen((_request, response) => response.writeHead(403).end());
  const port = Number(new URL(proxy.url).port);
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: need('FIREFOX'),
    headless,
    defaultViewport: null,
    args: ['--remote-allow-system-access'],
    env: { ...process.env, ...env },
    extraPrefsFirefox: {
      'extensions.webextensions.uuids': JSON.stringify({ [GECKO_ID]: UUID }),
      // The panel is opened as a tab, which behind a page would get one timer and one frame a second.
      'dom.min_background_timeout_value': 4,
      'dom.min_background_timeout_value_without_budget_throttling': 4,
      'dom.timeout.enable_budget_timer_throttling': false,
      'layout.throttled_frame_rate': 60,
      'network.proxy.type': 1,
      'network.proxy.http': '127.0.0.1',
      'network.proxy.http_port': port,
      'network.proxy.ssl': '127.0.0.1',
      'network.proxy.ssl_port': port,
      'network.proxy.failover_direct': false,
      'network.proxy.allow_bypass': false,
    },
  });

  async function pageAt(path) {
    let found;
    await expect
      .poll(async () => {
        for (const page of await browser.pages())
          if ((await page.evaluate(() => location.href).catch(() => '')).includes(path)) found = page;
        return Boolean(found);
      })
      .toBe(true);
    return found;
  }

  await browser.installExtension(resolve('.output/firefox-mv3'));
  const options = await pageAt('/options.html');
  await expectText(options, 'Service address');

  return {
    options,
    pageAt,
    async open(address) {
      const page = await browser.newPage();
      const url = new URL(address, `moz-extension://${UUID}`).href;
      // An extension's page loads, but Firefox never reports that it has.
      if (url.startsWith('moz-')) page.goto(url).catch(() => {});
      else await page.goto(url);
      return page;
    },
    connect: (address) => connect(options, address),
    /** Leaves an empty profile, and no tab but the options. */
    async startAfresh() {
      for (const page of await browser.pages()) if (page !== options) await page.close();
      await options.bringToFront();
      await options.evaluate(emptyProfileAndReload);
      await expect.poll(() => options.evaluate(() => window.isUsed).catch(() => true)).toBeFalsy();
      await expectText(options, 'Add the recommended lists');
    },
    async close() {
      await browser.close();
      proxy.close();
    },
  };
}
