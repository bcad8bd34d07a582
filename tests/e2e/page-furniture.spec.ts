// The labels, cells, hidden panes and live rows around a value.
import { cardOn, currentText, expect, expectPainted, expectToEmpty, pointAt, test } from './support/fixtures';

test("a link's cells are not glued into a name, for a right-click or for the warning", async ({ spoor }) => {
  await spoor.connect(['other.example']);
  const page =
    await spoor.visit(`<a href="/s" style="display:flex;gap:20px"><span>source</span><span>bad.example</span></a>
    <a href="https://shop.example/x"><div>Our Docs</div><div>shop.example</div></a>`);
  await expect(
    (await spoor.enrichAt(page, await pointAt(page, 'source'), { linkUrl: new URL('/s', page.url()).href })).getByRole(
      'heading',
      { name: 'bad[.]example', exact: true },
    ),
  ).toBeVisible();
  const panel = await spoor.panel('Page', page);
  await expect(panel.getByText('shop[.]example').first()).toBeVisible();
  await expect(panel.getByText('Misleading link')).toBeHidden();
});

test('fields are read wherever they are, and a canvas counts once it shows', async ({ spoor }) => {
  await spoor.connect(['a.example', 'b.example', 'c.example']);
  const page = await spoor.visit(`<details><textarea>a.example</textarea></details><input value=b.example>
    <input type=password value=c.example><canvas hidden style="width:100vw;height:90vh"></canvas>`);
  await expect.poll(() => spoor.badge(page)).toBe('2');
  await page.locator('canvas').evaluate((canvas) => canvas.removeAttribute('hidden'));
  await expect.poll(() => spoor.badge(page)).toBe('2+');
});

test('a label that shows only on hover does not hide a value, and a search highlight does not cut one', async ({
  spoor,
}) => {
  await spoor.connect(['bad.example', '203.0.113.24', '198.51.100.7']);
  const labels = ['opacity:0', 'visibility:hidden', 'font-size:0', 'position:relative;left:8px'].map(
    (style) => `<p>bad.example<span style="${style}">Copy</span>`,
  );
  const page =
    await spoor.visit(`${labels.join('')}<p>203.0.113.24<sub>5</sub><p><em style="padding:1px 4px">203.0.113.2</em>4
    <p><span class=search-highlight style="padding:0 3px">198.51.100.7</span>0`);
  await expectPainted(page, [...Array(4).fill('bad.example'), '203.0.113.24', '203.0.113.24']);
});

test('stepping keeps its place when rows come in above it, and passes over what does not show', async ({ spoor }) => {
  await spoor.connect(['bad.example']);
  const page = await spoor.visit(`<p hidden>shut.bad.example</p><div id=rows></div><script>
    draw = (from) => { rows.innerHTML = [0, 1, 2, 3, 4, 5].slice(from).map((at) => '<p>h' + at + '.bad.example').join('') }; draw(3)</script>`);
  await expect.poll(() => spoor.badge(page)).toBe('4');
  await spoor.nextMatch(page);
  await expect.poll(() => currentText(page)).toBe('h3.bad.example');
  await page.evaluate(() => window.draw(0));
  await spoor.nextMatch(page);
  await expect.poll(() => currentText(page)).toBe('h4.bad.example');
  const card = await cardOn(page);
  await expect.poll(card.text).toContain('h4');
  await expectToEmpty(card.text, () => page.keyboard.press('PageDown'));
});
