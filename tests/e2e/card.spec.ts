import { cardOn, currentText, expect, expectPainted, expectToEmpty, pointAt, test } from './support/fixtures';
import { reply } from './support/stage';

async function hoverOver(page, target, text = 'bad[.]example') {
  const card = await cardOn(page);
  await target.hover();
  await expect.poll(card.text).toContain(text);
  return card;
}

async function clipboardOf(spoor) {
  const page = await spoor.visit('<textarea></textarea>');
  await page.locator('textarea').press('Control+V');
  return page.locator('textarea').inputValue();
}

test('the card stays beside a tailing log, and goes when its own text scrolls away', async ({ spoor }) => {
  await spoor.connect(['bad.example']);
  const page =
    await spoor.visit(`<div id=own style="height:60px;overflow:auto"><span>bad.example</span><p style="height:900px"></div>
    <div id=log style="height:60px;overflow:auto;margin-left:500px"></div><script>scrolls = 0; log.onscroll = () => scrolls++;
    setInterval(() => { log.appendChild(document.createElement('p')).append('line'); log.scrollTop = 1e9 }, 50)</script>`);
  await expectPainted(page, ['bad.example']);
  const card = await hoverOver(page, page.locator('span'));
  const scrolls = await page.evaluate(() => window.scrolls);
  await page.waitForFunction((before) => window.scrolls > before + 20, scrolls);
  expect(await card.text()).toContain('bad[.]example');
  await expectToEmpty(card.text, () => page.evaluate(() => window.own.scrollTo(0, 300)));
});

test("a move of the pointer closes the shortcut's card only if it comes after the shortcut", async ({ spoor }) => {
  await spoor.connect(['bad.example']);
  const page = await spoor.visit('<p>bad.example</p><iframe srcdoc="bad.example"></iframe>');
  for (const frame of page.frames()) await expectPainted(frame, ['bad.example']);
  const card = await cardOn(page);
  for (const frame of page.frames()) {
    await page.mouse.move(900, 600);
    await spoor.nextMatch(page);
    await expect.poll(() => currentText(frame)).toBe('bad.example');
    await expect.poll(card.text).toContain('bad[.]example');
    // The pointer's rest must have passed.
    await page.waitForTimeout(500);
    expect(await card.text()).toContain('bad[.]example');
    await expectToEmpty(card.text, () => page.mouse.move(900, 500));
  }
});

test("a click on the card closes neither the page's flyout nor its popover, and Copied does not last", async ({
  spoor,
}) => {
  await spoor.connect(['bad.example']);
  const page =
    await spoor.visit(`<div popover id=flyout><span>bad.example</span></div><script>flyout.showPopover(); heard = [];
    for (const type of ['pointerdown', 'mousedown', 'click', 'focusin']) document.addEventListener(type, () => heard.push(type), true)</script>`);
  await expectPainted(page, ['bad.example']);
  const card = await hoverOver(page, page.locator('span'));
  await card.click(2);
  await expect.poll(card.text).toContain('Copied');
  expect(await page.evaluate(() => [window.heard, window.flyout.matches(':popover-open')])).toEqual([[], true]);
  await expect.poll(card.text).toMatch(/Enrich\s*Copy\s*Copy defanged/);
});

test('frames of any size, origin and depth share one whole card', async ({ spoor, stage }) => {
  await spoor.connect(['one.example', 'two.example']);
  const frame = (html, site, style = '') =>
    `<iframe style="height:40px;border:0;${style}" src="${stage.page(html, { site })}"></iframe>`;
  const inner = frame('<span>two.example</span>', 'inner', 'margin-left:50px;width:150px');
  const page = await spoor.visit(
    frame('<span>one.example</span>', 'one') +
      frame(`<body style="margin:0">${inner}`, 'outer', 'margin-left:200px;height:60px'),
  );
  const [first, second] = [
    page.frameLocator('iframe >> nth=0'),
    page.frameLocator('iframe >> nth=1').frameLocator('iframe'),
  ];
  await expect.poll(() => spoor.badge(page)).toBe('2');
  for (const [within, text] of [
    [first, 'one[.]example'],
    [second, 'two[.]example'],
  ]) {
    const card = await hoverOver(page, within.locator('span'), text);
    const [mark, box] = [await within.locator('span').boundingBox(), await card.boxOf('.card')];
    expect([Math.round(box.x - mark.x), Math.round(box.y - mark.y - mark.height), box.height > 150]).toEqual([
      0,
      6,
      true,
    ]);
    await expect(within.locator('div')).toHaveCount(0);
  }
  const card = await cardOn(page);
  await card.click(3);
  await expect.poll(card.text).toContain('Copied');
  await expectToEmpty(card.text, () => page.mouse.move(900, 600));
  await hoverOver(page, first.locator('span'), 'one[.]example');
  await expectToEmpty(card.text, () => page.mouse.move(900, 600));
});

test("Copy works in a modal dialog within a shadow root, and under a page's clipboard policy", async ({ spoor }) => {
  await spoor.connect(['bad.example']);
  const page = await spoor.visit(
    `<x-dialog id=host><span>bad.example</span></x-dialog><script>root = host.attachShadow({ mode: 'closed' });
    root.innerHTML = '<dialog><slot></slot></dialog>'; root.firstChild.showModal()</script>`,
    { headers: { 'permissions-policy': 'clipboard-write=()' } },
  );
  await expectPainted(page, ['bad.example']);
  const card = await hoverOver(page, page.locator('span'));
  await card.click(3);
  await expect.poll(card.text).toContain('Copied');
  expect(await clipboardOf(spoor)).toBe('bad[.]example');
});

for (const [type, body] of [
  [
    'application/xml',
    '<?xml-stylesheet type="text/css" href="data:text/css,*{display:block}"?><rows><row>bad.example</row></rows>',
  ],
  ['application/xml', '<rows><row>bad.example</row></rows>'],
  ['image/svg+xml', '<svg xmlns="http://www.w3.org/2000/svg"><text y="20">bad.example</text></svg>'],
]) {
  test(`the card shows on ${body.slice(0, 6)}`, async ({ spoor, stage }) => {
    await spoor.connect(['bad.example']);
    stage.on('/file', reply(200, body, { 'content-type': type }));
    const page = await spoor.open(`${stage.url}/file`);
    await expect.poll(() => spoor.badge(page)).toBe('1');
    const { x, y } = await pointAt(page, 'bad.example');
    await page.mouse.move(x, y);
    const card = await cardOn(page);
    await expect.poll(card.text).toContain('bad[.]example');
    expect((await card.boxOf('.card')).width).toBe(340);
  });
}
