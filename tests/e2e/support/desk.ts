import { startDesktop } from './desktop';
import { test as base, expect } from './fixtures';

/** Chromium on a display of its own, with the real context menu and side panel. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  desktop: async ({}, use) => {
    const desktop = await startDesktop();
    await use(desktop);
    desktop.close();
  },
  desk: async ({ desktop, launch }, use) => {
    const args = ['--window-position=0,0', '--window-size=1400,900', '--lang=en-US', '--ozone-platform=x11'];
    const spoor = await launch({ headless: false, viewport: null, env: desktop.env, args });
    await spoor.connect();

    /** Where an element is on the screen, learnt from where the page sees the real pointer. */
    async function pointOf(page, selector) {
      await page.evaluate(() =>
        addEventListener('mousemove', (event) =>
          Object.assign(window, { offset: [event.screenX - event.clientX, event.screenY - event.clientY] }),
        ),
      );
      await expect
        .poll(() => desktop.run('mousemove', 300, 600, 'mousemove', 310, 610) || page.evaluate(() => window.offset))
        .toBeTruthy();
      const [left, top] = await page.evaluate(() => window.offset);
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      return { x: left + x + width / 2, y: top + y + height / 2 };
    }

    /** Gives the page the keyboard, by a real click that it is seen to get. */
    async function clickInto(page, x, y) {
      await page.evaluate(() => {
        window.wasClicked = false;
        addEventListener('click', () => Object.assign(window, { wasClicked: true }), { once: true });
      });
      await expect
        .poll(() => desktop.run('mousemove', x, y, 'click', 1) || page.evaluate(() => window.wasClicked))
        .toBe(true);
    }

    /** Our submenu is the last entry before Inspect, with View page source between them on a bare page. */
    async function pick(point, item, ups) {
      await desktop.openMenu(point);
      desktop.press(...Array(ups).fill('Up'), 'Right', ...(item === 'site' ? ['Down'] : []), 'Return');
    }

    /** The side panel is no page to Playwright, but another page of the extension can see it. */
    const panel = () =>
      spoor.control.evaluate(async () => {
        const isOpen = (await chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] })).length > 0;
        const view =
          isOpen && chrome.extension.getViews().find(({ location }) => location.pathname === '/sidepanel.html');
        return view ? `${view.document.activeElement?.ariaLabel} ${view.document.body?.textContent}` : 'closed';
      });

    await use({ ...desktop, spoor, pointOf, clickInto, pick, panel });
  },
});
