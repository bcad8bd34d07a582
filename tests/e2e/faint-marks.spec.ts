import {
  button,
  cardOn,
  chooseLevel,
  currentText,
  expect,
  expectOnlyCounted,
  expectPainted,
  expectTexts,
  expectToEmpty,
  pointAt,
  sendFromPage,
  show,
  test,
} from './support/fixtures';
import { addSite } from './support/options';

const faintTexts = () =>
  [...(CSS.highlights.get('spoor-faint') ?? [])].map(({ startContainer, startOffset, endOffset }) =>
    startContainer.textContent.slice(startOffset, endOffset),
  );

const faintOf = (frame) => () => frame.evaluate(faintTexts);

const expectFaint = (frame, texts) => expectTexts(faintOf(frame), texts);

async function hover(page, text) {
  const card = await cardOn(page);
  const { x, y } = await pointAt(page, text);
  await page.mouse.move(x, y);
  await expect.poll(card.text).toContain(text.replace('.', '[.]'));
  return card;
}

test('unlisted values are marked only while the Page view shows their tab', async ({ spoor, stage }) => {
  await spoor.connect(['bad.example']);
  const other = await spoor.visit('elsewhere.example');
  const page = await spoor.visit(`<p>bad.example and fine.example <a href="https://link.example/">a link</a></p>
    <iframe src="${stage.page('framed.example', { site: 'frame' })}"></iframe>`);
  await expectPainted(page, ['bad.example']);
  const candidate = { text: 'fine.example', spelling: 'plain' };
  expect(await sendFromPage(page, 'card', candidate)).toEqual({ value: null });

  const panel = await spoor.panel('Page', page);
  await expectFaint(page, ['fine.example']);
  await expectFaint(page.frames()[1], ['framed.example']);
  expect(await faintOf(other)()).toEqual([]);
  await expectPainted(page, ['bad.example']);
  const card = await hover(page, 'fine.example');
  expect(await card.text()).toContain('Not listed');
  await page.evaluate(() => document.body.append('later.example'));
  await expectFaint(page, ['fine.example', 'later.example']);

  await expectToEmpty([faintOf(page), card.text], () => other.bringToFront());
  await expectFaint(other, ['elsewhere.example']);
  await other.goto(stage.page('next.example'));
  await expectFaint(other, ['next.example']);
  await expectToEmpty(faintOf(other), () => show(panel, 'Cases'));
  expect(await sendFromPage(page, 'card', candidate)).toEqual({ value: null });
});

test('the marks outlast the worker, and go when the panel is shut', async ({ spoor }) => {
  const page = await spoor.visit('<p>fine.example');
  const panel = await spoor.panel('Page', page);
  await expectFaint(page, ['fine.example']);
  await spoor.stopWorker();
  const card = await hover(page, 'fine.example');
  expect(await card.text()).not.toContain('Not listed');
  await spoor.stopWorker();
  await expectToEmpty([() => page.evaluate(() => [...CSS.highlights.keys()]), card.text], () => panel.close());
});

test('a page cannot tell a private, a muted or a never-send value from an unlisted one', async ({ spoor }) => {
  const names = ['aaa.example', 'bbb.example', 'ccc.example', 'ddd.example'];
  await spoor.connect(['ccc.example']);
  await spoor.set({ neverSend: ['ddd.example'] });
  await spoor.judge('ccc.example', 'benign');
  const page = await spoor.visit(
    `${names.map((name) => `<p style="height:200px;float:left;width:300px">${name}`).join('')}<p>setup.py`,
  );
  const panel = await spoor.panel('Page', page);
  await expectFaint(page, names);
  await page.evaluate(() => {
    window.before = [...CSS.highlights.get('spoor-faint')];
  });
  await spoor.addList('Case 12.txt', 'bbb.example\nsetup[.]py', { isPrivateList: true });
  await page.bringToFront();
  await expectOnlyCounted(spoor, page, '2');
  await expectFaint(page, names);
  expect(await page.evaluate(() => window.before.every((each) => CSS.highlights.get('spoor-faint').has(each)))).toBe(
    true,
  );

  const sizes = new Set();
  for (const name of names) {
    await page.mouse.move(0, 700);
    const card = await hover(page, name);
    expect(await card.text()).toContain('Status in the panel');
    expect(await card.html()).not.toContain('Case 12');
    const { width, height } = await card.boxOf('.card');
    sizes.add(`${width} ${height}`);
  }
  expect(sizes.size).toBe(1);
  for (const name of names) {
    await button(panel, name.replace('.', '[.]')).click();
    await expect.poll(() => currentText(page)).toBe(name);
  }
});

test('quiet, off and listed sites get no faint mark and no card', async ({ spoor, options, stage }) => {
  await spoor.connect(['listed.site.test']);
  await addSite(options, 'quiet.site.test', 'Count only');
  await addSite(options, 'off.site.test', 'Off');
  const frames = ['quiet', 'off', 'listed', 'on'].map(
    (site) => `<iframe src="${stage.page(`${site}.example`, { site })}"></iframe>`,
  );
  const page = await spoor.visit(frames.join(''));
  const panel = await spoor.panel('Page', page);
  for (const name of ['quiet[.]example', 'listed[.]example']) await expect(button(panel, name)).toBeVisible();
  const frameOf = (site) => page.frames().find((frame) => frame.url().includes(`//${site}.`));
  await expectFaint(frameOf('on'), ['on.example']);
  for (const site of ['quiet', 'off', 'listed']) expect(await faintOf(frameOf(site))()).toEqual([]);
  await expectToEmpty(faintOf(frameOf('on')), () => chooseLevel(panel, 'Count only'));
  expect(await sendFromPage(page, 'card', { text: 'on.example', spelling: 'plain' })).toEqual({ value: null });
});

test('a page that comes back from the back-forward cache has marks only if the view is still open', async ({
  launch,
  stage,
}) => {
  const spoor = await launch({ ignoreDefaultArgs: ['--disable-back-forward-cache'] });
  const page = await spoor.visit(
    '<p>fine.example<script>onpageshow = (event) => { wasCached = event.persisted }</script>',
  );
  const panel = await spoor.panel('Page', page);
  // Playwright loses its hold on a cached page, so the extension looks in its place.
  const tabId = await spoor.tabIdOf(page);
  const inPage = (func) =>
    spoor.control.evaluate(`chrome.scripting.executeScript({ target: { tabId: ${tabId} }, world: 'MAIN', func: ${func} })
      .then(([{ result }]) => result, () => undefined)`);
  const expectMarks = (texts) => expectTexts(() => inPage(faintTexts), texts);
  await expectMarks(['fine.example']);
  await page.goto(stage.page('next.example'));
  await expectMarks(['next.example']);
  await inPage(() => history.back());
  await expectMarks(['fine.example']);
  expect(await inPage(() => window.wasCached)).toBe(true);

  await inPage(() => history.forward());
  await expectMarks(['next.example']);
  await panel.close();
  await inPage(() => history.back());
  await expect.poll(() => inPage(() => document.body.firstChild.firstChild.data)).toBe('fine.example');
  expect([await inPage(() => window.wasCached), await inPage(faintTexts)]).toEqual([true, []]);
});
