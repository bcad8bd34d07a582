import { expect } from '@playwright/test';
import axe from 'axe-core';

/** A theme changes only colours, so the second is held to the rules about those. */
const RULES = { light: undefined, dark: ['color-contrast', 'link-in-text-block'] };

/** In both themes, axe finds nothing serious, and nothing scrolls sideways. */
export async function audit(page, view = 'the view') {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  for (const [colorScheme, rules] of Object.entries(RULES)) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(
      (runOnly) => window.axe.run({ resultTypes: ['violations'], runOnly }),
      rules,
    );
    const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect
      .soft(
        grave.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        `${view}, ${colorScheme}`,
      )
      .toEqual([]);
  }
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), `${view} fits its width`)
    .toBeLessThanOrEqual(0);
}
