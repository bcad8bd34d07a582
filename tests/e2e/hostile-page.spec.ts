import { cardOn, expect, expectOnlyCounted, expectPainted, expectToEmpty, paintOf, test } from './support/fixtures';

test('a page can neither find nor select the words on the card, and a screen reader gets them', async ({ spoor }) => {
  await spoor.addList('Heron.csv', 'value,note\nbad.example,confidential');
  const page = await spoor.visit('<span>bad.example</span>');
  await expectPainted(page, ['bad.example']);
  await page.locator('span').hover();
  await expect.poll((await cardOn(page)).text).toMatch(/Heron.*confidential/s);
  const learnt = await page.evaluate(() => {
    const found = ['bad.example', 'Heron', 'confidential', 'Enrich'].filter((word) =>
      window.find(word, false, false, true),
    );
    getSelection().selectAllChildren(document.documentElement);
    return [found, String(getSelection()).trim()];
  });
  expect(learnt).toEqual([['bad.example'], 'bad.example']);
  const { nodes } = await (await spoor.context.newCDPSession(page)).send('Accessibility.getFullAXTree');
  expect(nodes.find(({ role }) => role?.value === 'dialog').description.value).toContain('Note: confidential');
});

test("a listed site's pop-up and children are counted and not painted, and those of a site that is off are not read", async ({
  spoor,
  stage,
}) => {
  await spoor.connect(['listed.site.test', 'a.example', 'b.example', 'c.example']);
  await spoor.set({ siteModes: { 'hr.site.test': 'off' } });
  const children = '<iframe srcdoc="a.example"></iframe><iframe sandbox=allow-scripts srcdoc="b.example"></iframe>';
  for (const [site, inFrames, inPopup, said] of [
    ['listed', '2', '!1', 'This site is in the feed'],
    ['hr', '?', '', 'Spoor is off for this site'],
  ]) {
    const page = await spoor.visit(`<iframe src="${stage.page(children, { site })}"></iframe>`);
    await expectOnlyCounted(spoor, page, inFrames);
    const [popup] = await Promise.all([
      page.waitForEvent('popup'),
      page.frames()[1].evaluate(() => open().document.body.append('c.example')),
    ]);
    await expect((await spoor.panel('Page', popup)).getByText(said)).toBeVisible();
    await expectOnlyCounted(spoor, popup, inPopup);
  }
});

test('paint that the page clears comes back', async ({ spoor }) => {
  await spoor.connect(['bad.example']);
  const page = await spoor.visit('bad.example');
  for (const clear of [
    () => {},
    () => CSS.highlights.clear(),
    () => CSS.highlights.get('spoor-known').clear(),
    () => {
      CSS.highlights.get('spoor-known').clear();
      CSS.highlights.get('spoor-known').add(new Range());
    },
  ]) {
    await page.evaluate(clear);
    await expectPainted(page, ['bad.example']);
  }
});

test("a page's fonts are not used for the card", async ({ spoor }) => {
  await spoor.connect(['bad.example']);
  const page = await spoor.visit('<span style="font-family:serif">bad.example</span>');
  await expectPainted(page, ['bad.example']);
  await page.evaluate(() => {
    for (const name of ['ui-monospace', 'monospace', 'system-ui', 'sans-serif', 'Inter'])
      document.fonts.add(new FontFace(name, 'url(/font)'));
  });
  await page.locator('span').hover();
  await expect.poll((await cardOn(page)).text).toContain('bad[.]example');
  expect(
    await page.evaluate(() =>
      [...document.fonts].filter(({ status }) => status !== 'unloaded').map(({ family }) => family),
    ),
  ).toEqual([]);
});

test('once a listed URL has been open, its whole origin is quiet', async ({ spoor, stage }) => {
  const [listed, other] = ['', 'bad.example'].map((html) => stage.page(html, { site: 'host' }));
  await spoor.connect(['bad.example', listed]);
  const before = await spoor.open(other);
  await expectPainted(before, ['bad.example']);
  await expectToEmpty(paintOf(before), () => spoor.open(listed));
  await expect.poll(() => spoor.badge(before)).toBe('!1');
});
