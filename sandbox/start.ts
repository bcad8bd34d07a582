// What `npm start` runs: the sandbox, and a Chromium with Spoor connected to it.
import type { Locator } from '@playwright/test';
import { ALERT } from './alert';
import { connect, launch, paintedTexts, subscribe, turnOnProviders, turnOnRdap } from './browser';
import { CAMPAIGN } from './campaign';
import { listen, SANDBOX_KEY, sandbox } from './server';

const SCREENSHOTS = '.output/demo';

const headless = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
const server = await listen(sandbox());

try {
  const { context, open, urlOf, installPage } = await launch({
    headless,
    colorScheme: null,
    viewport: headless ? undefined : null,
  });
  const options = await installPage();
  await connect(options, server.url, SANDBOX_KEY);
  const subscriptions = [
    await subscribe(options, `${server.url}/lists/changing.csv`, 'Sample changing list'),
    await subscribe(options, `${server.url}/lists/warning.json`, 'Sample warning list'),
    await subscribe(options, `${server.url}/taxii2/`, 'Sample TAXII collection', 'Sample campaign'),
  ];
  await turnOnRdap(options, `${server.url}/rdap/`);
  await turnOnProviders(options, server.url, SANDBOX_KEY);
  await open(`${server.url}/alert`);
  const report = await open(`${server.url}/report`);
  console.log(`The sandbox is at ${server.url}, with the key "${SANDBOX_KEY}". This browser can reach nothing else.`);

  if (headless) {
    const describe = async (row: Locator) =>
      `${await row.getAttribute('aria-label')}: ${await row.getByText(/^\d+ values?, checked/).innerText()}`;
    console.log(['', 'Subscribed to:', ...(await Promise.all(subscriptions.map(describe)))].join('\n  '));
    await options.getByRole('region', { name: 'Your lists' }).screenshot({ path: `${SCREENSHOTS}/lists.png` });
    await report.waitForFunction(() => CSS.highlights.has('spoor-known'));
    console.log(['', 'Highlighted on the demo report:', ...(await report.evaluate(paintedTexts))].join('\n  '));
    await report.screenshot({ path: `${SCREENSHOTS}/report.png`, fullPage: true });
    const panel = await open(`/sidepanel.html?q=${CAMPAIGN.lure}`);
    await panel.setViewportSize({ width: 420, height: 900 });
    const findings = panel.getByRole('region', { name: 'Findings' }).getByRole('listitem');
    for (const hasText of ['phishing', 'registered']) await findings.filter({ hasText }).first().waitFor();
    console.log(['', `Enriched ${CAMPAIGN.lure}:`, ...(await findings.allInnerTexts())].join('\n  '));
    await panel.screenshot({ path: `${SCREENSHOTS}/panel.png`, fullPage: true });
    for (const kind of ['hash', 'url', 'address', 'domain'] as const) {
      await panel.goto(urlOf(`/sidepanel.html?q=${encodeURIComponent(ALERT[kind])}`));
      const answers = panel.getByRole('region', { name: 'Answers' });
      await answers.getByRole('listitem').first().waitFor();
      await answers.filter({ hasNotText: 'Asking…' }).waitFor();
      const lines = await answers.locator('.words').allInnerTexts();
      console.log(['', `The ${kind} on the demo alert:`, ...lines].join('\n  '));
      await panel.screenshot({ path: `${SCREENSHOTS}/${kind}.png` });
    }
    const popup = await open('/popup.html');
    const hosts = await popup.getByText(/^\d+ hosts$/).innerText();
    console.log(`\nOpen directories in the last 30 days: ${hosts}`);
    await popup.getByRole('main').screenshot({ path: `${SCREENSHOTS}/popup.png` });
    console.log(`\nThere is no display, so the screenshots are in ${SCREENSHOTS}.`);
    await context.close();
  } else {
    console.log('Close the browser to stop.');
    await context.waitForEvent('close', { timeout: 0 });
  }
  server.close();
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}
