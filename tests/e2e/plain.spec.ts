// What a new user has to learn, and what stands in their way.
import { subscribe } from '../../sandbox/browser';
import { CAMPAIGN } from '../../sandbox/campaign';
import { button, cardOn, expect, expectPainted, paintOf, pointAt, region, show, test } from './support/fixtures';

const RETIRED = /\bmute|\bharmless list|\btrust|\bquiet|\bunlisted|(?<!longer |\bno |well-|a )\bknown\b/i;

const wordsOn = (page) =>
  page.evaluate(() => {
    const told = [...document.querySelectorAll('[title], [aria-label], [placeholder]')];
    return [document.body.textContent, ...told.flatMap((each) => [each.title, each.ariaLabel, each.placeholder])].join(
      '\n',
    );
  });

test('no view uses a retired word', async ({ spoor, options, stage }) => {
  await spoor.connect();
  await subscribe(options, `${stage.url}/lists/warning.json`, 'Shared');
  await spoor.judge(CAMPAIGN.portal, 'benign');
  const [panel, popup] = [await spoor.panel('Page'), await spoor.open('/popup.html')];
  await spoor.open(`${stage.url}/report`);
  await expect(popup.getByText(/listed indicators on this page/)).toBeVisible();
  await expect(panel.getByRole('checkbox').first()).toBeVisible();
  const lookup = await spoor.lookUp('courier.example');
  await expect(lookup.getByText('On the benign list "Shared"').first()).toBeVisible();
  const summary = await spoor.open('/popup.html?q=courier.example');
  await expect(summary.getByText('On the benign list "Shared"')).toBeVisible();
  for (const view of [options, popup, panel, lookup, summary]) expect(await wordsOn(view)).not.toMatch(RETIRED);
});

test('Lookup takes one value or many, and Directories needs a key', async ({ spoor }) => {
  const panel = await spoor.open('/sidepanel.html');
  const tabs = panel.getByRole('navigation', { name: 'Views' }).getByRole('button');
  await expect(tabs).toHaveText(['Lookup', 'Page', 'Feed', 'Cases', 'Verdicts']);
  await spoor.connect(['bad.example']);
  await expect(tabs.last()).toHaveText('Directories');
  await panel.getByLabel('Look up').fill('bad.example\nother.example');
  await panel.getByLabel('Look up').press('Enter');
  await expect(panel.getByText('2 indicators, 1 listed')).toBeVisible();
  await expect(panel.getByLabel('Look up')).toHaveValue('bad.example\nother.example');
  await button(panel, 'Enrich 2').click();
  await expect(panel.getByText('Enriched 2 of 2')).toBeVisible();
  await expect(tabs.first()).toHaveAttribute('aria-current', 'page');
  await show(panel, 'Lookup');
  await button(panel, /^Last run/).click();
  await expect(panel.getByText('Enriched 2 of 2')).toBeVisible();
});

test('the Undo bar covers nothing, goes by itself, and can be called back', async ({ spoor }) => {
  await spoor.connect();
  for (const [path, width] of [
    ['sidepanel', 320],
    ['popup', 400],
  ]) {
    const view = await spoor.open(`/${path}.html?q=${path}.example`);
    await view.setViewportSize({ width, height: 600 });
    await view.clock.install();
    await button(view, 'Malicious').click();
    await expect(button(view, 'Undo')).toBeInViewport();
    const covered = await view.locator('.toast').evaluate((toast) => {
      const bar = toast.getBoundingClientRect();
      const others = [...document.querySelectorAll('button, a, input, textarea, h1, h2, p, .tag')];
      return others.flatMap((each) => {
        const { left, right, top, bottom } = each.getBoundingClientRect();
        const overlaps = left < bar.right && right > bar.left && top < bar.bottom && bottom > bar.top;
        return overlaps && !toast.contains(each) && !each.matches('.unseen') ? each.outerHTML : [];
      });
    });
    expect(covered).toEqual([]);
    await view.clock.fastForward(11_000);
    await expect(button(view, 'Undo')).toBeHidden();
    await button(view, 'Show the last change').click();
    await button(view, 'Undo').click();
    await expect(button(view, 'Malicious')).toHaveAttribute('aria-pressed', 'false');
  }
});

test('a lookup folds what has no finding, and a finding or the filter opens it', async ({ spoor }) => {
  await spoor.connect();
  const panel = await spoor.lookUp(CAMPAIGN.lure);
  await panel.setViewportSize({ width: 400, height: 700 });
  const rowsOf = (name) => region(panel, name).getByRole('listitem');
  await expect(rowsOf('Malware')).toHaveCount(1);
  await expect(region(panel, 'Protocols')).toBeVisible();
  await expect(rowsOf('Protocols')).toHaveCount(0);
  expect(await panel.evaluate(() => document.body.scrollHeight)).toBeLessThan(2400);
  await button(panel, /^A JARM that/).click();
  await expect(rowsOf('JARM').first()).toBeInViewport();
  await panel.getByLabel('Filter the evidence').fill('ssh');
  await expect(rowsOf('Protocols')).toHaveCount(1);
});

test('the options open on three steps and a sample that is highlighted, with nothing set up', async ({
  spoor,
  options,
}) => {
  const headings = options.getByRole('main').getByRole('heading', { level: 2 });
  await expect(headings).toContainText([/public lists/, /providers/, /organisation/, /Try it/, /Service/]);
  await options.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name: 'Try it' }).click();
  await expect(region(options, 'Try it')).toBeInViewport();
  await expectPainted(options, ['invoice-portal[.]spoor[.]test', 'hxxps://files[.]spoor[.]test/invoice.zip']);
  const point = await pointAt(options, 'invoice-portal');
  await options.mouse.move(point.x, point.y);
  await expect.poll((await cardOn(options)).text).toMatch(/Listed in\s+Sample list/);
  const panel = await spoor.enrichAt(options, point);
  await expect(panel.getByRole('heading', { name: 'invoice-portal[.]spoor[.]test' })).toBeVisible();
  await expect(panel.getByText('Listed', { exact: true })).toBeVisible();

  await spoor.addList('Own.txt', 'bad.example');
  await expect.poll(paintOf(options)).toContain('bad[.]example');
  await expectPainted(await spoor.visit('invoice-portal.spoor.test bad.example'), ['bad.example']);
});

test('one click subscribes to the recommended lists, and a failure says so there', async ({ options }) => {
  const step = region(options, 'Add public lists');
  await button(step, 'Add the recommended lists').click();
  await expect(step).toContainText(/\d lists could not be downloaded/);
  await expect(options.getByRole('group', { name: 'FireHOL level 1' })).toBeVisible();
  await expect(options.getByRole('group', { name: 'Cloudflare ranges' }).getByLabel('Benign')).toBeChecked();
});

test('a view that asks for a key opens the options there', async ({ spoor, options }) => {
  await button(await spoor.open('/popup.html'), 'Add a key').click();
  await expect(options.getByLabel('API key')).toBeInViewport();
});
