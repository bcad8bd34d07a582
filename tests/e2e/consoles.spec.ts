// Everyday jobs in the components that SIEM consoles and log viewers are made of.
import { componentPage } from './support/components';
import { test as deskTest } from './support/desk';
import {
  button,
  cardOn,
  currentText,
  expect,
  expectPainted,
  expectToEmpty,
  paintOf,
  pointAt,
  test,
} from './support/fixtures';
import { ENRICH } from './support/stage';

const LOG = Array.from({ length: 2000 }, (_, at) => `line ${at} allowed`)
  .with(2, 'query for bad.example from other.example')
  .with(1999, 'last to far.example');
const sent = (stage) => stage.seen(ENRICH).map(({ url }) => url.split('/').at(-1));

for (const name of ['codeMirror', 'ace']) {
  test(`read-only ${name} is painted as it scrolls, and has the card and the right-click`, async ({ spoor, stage }) => {
    await spoor.connect(['bad.example', 'far.example']);
    const page = await spoor.open(await componentPage(stage, name, LOG));
    await expectPainted(page, ['bad.example']);
    const [known, unlisted] = [await pointAt(page, 'bad.example'), await pointAt(page, 'other.example')];
    await page.mouse.move(known.x, known.y);
    await expect.poll((await cardOn(page)).text).toContain('bad[.]example');
    const panel = await spoor.enrichAt(page, unlisted);
    await expect(panel.getByRole('heading', { name: 'other[.]example' })).toBeVisible();
    await page.mouse.click(unlisted.x, unlisted.y);
    await page.keyboard.press('Control+End');
    await expectPainted(page, ['far.example']);
    await expect.poll(() => spoor.badge(page)).toBe('1+');
  });
}

test('a virtualised grid is followed as it scrolls, and a count pill does not hide a value', async ({
  spoor,
  stage,
}) => {
  await spoor.connect(['203.0.113.24', '203.0.113.245', 'far.example']);
  const page = await spoor.open(await componentPage(stage, 'grid', LOG.with(1, '203.0.113.24')));
  await expectPainted(page, ['203.0.113.24']);
  await page.getByText('203.0.113.24', { exact: true }).hover();
  await expect.poll((await cardOn(page)).text).toContain('203[.]0[.]113[.]24');
  await expect((await spoor.panel('Page', page)).getByText('only the rows near its view')).toBeVisible();
  await page.evaluate(() => window.grid.ensureIndexVisible(1999));
  await expectPainted(page, ['far.example']);
});

test('an editor is read, except while it is typed in, and the badge, the popup and the panel say so', async ({
  spoor,
  stage,
}) => {
  await spoor.connect(['bad.example', 'typed.example']);
  const page = await spoor.open(await componentPage(stage, 'codeMirror', ['bad.example'], { isReadOnly: false }));
  const [popup, panel] = [await spoor.open('/popup.html'), await spoor.panel('Page', page)];
  await expectPainted(page, ['bad.example']);
  await page.locator('.cm-content').click();
  await expectToEmpty(paintOf(page), () => page.keyboard.type(' typed.example'));
  await expect.poll(() => spoor.badge(page)).toBe('?');
  for (const view of [popup, panel]) await expect(view.getByText('is read once you leave it')).toBeVisible();
  await page.locator('h1').click();
  await expectPainted(page, ['bad.example', 'typed.example']);
  await expect.poll(() => spoor.badge(page)).toBe('2');
});

test('an editable body is painted, and a text area is counted and can be right-clicked', async ({ spoor }) => {
  await spoor.connect(['bad.example', 'area.example', 'set.example']);
  await expectPainted(await spoor.visit('<body contenteditable><p>bad.example'), ['bad.example']);
  const page = await spoor.visit(
    '<textarea rows=4 cols=60 style="font:20px/30px monospace">first.example\nseen area.example</textarea>',
  );
  await expect.poll(() => spoor.badge(page)).toBe('1');
  const { x, y } = await page.locator('textarea').boundingBox();
  await expect(
    (await spoor.enrichAt(page, { x: x + 120, y: y + 47 })).getByRole('heading', { name: 'area[.]example' }),
  ).toBeVisible();
  const onNothing = await spoor.enrichAt(page, { x: x + 600, y: y + 47 });
  await expect(onNothing.getByText('Clear history')).toBeVisible();
  await expect(onNothing.getByRole('searchbox', { name: 'Look up' })).toBeEmpty();
  await page.locator('textarea').evaluate((area) => Object.assign(area, { value: 'set.example area.example' }));
  await expect.poll(() => spoor.badge(page)).toBe('2');
});

test('padding, a border or a separator ends a value, but not an indent or a search mark', async ({ spoor }) => {
  await spoor.connect(['203.0.113.24', 'bad.example']);
  const page = await spoor.visit(`<style>.next::before { content: '|' }</style>
    <p><span>203.0.113.24</span><span style="padding:0 6px">5</span><p><a style="border-right:4px solid">Copy</a>bad.example
    <p><span>203.0.113.24</span><span class=next>5</span><p><span style="padding-left:20px">203.0.</span><span>113.24</span>
    <p><mark style="padding:3px">bad</mark>.example`);
  await expectPainted(page, [...Array(3).fill('203.0.113.24'), 'bad.example', 'bad.example']);
});

test('a change in a long plain log is joined with the lines around it, and leaves the other paint as it is', async ({
  spoor,
}) => {
  await spoor.connect(['bad.example', 'example.test']);
  const page = await spoor.visit(
    `<pre id=log></pre><script>log.append('one ba', 'd.example\\nbad.example two\\nb', 'X', '.example\\nnotbad.ex', 'ample.test\\n')</script>`,
  );
  await expectPainted(page, ['bad.example', 'bad.example', 'notbad.example.test']);
  await page.evaluate(() => {
    window.before = [...CSS.highlights.get('spoor-known')];
    window.log.childNodes[2].data = 'ad';
  });
  await expectPainted(page, [...Array(3).fill('bad.example'), 'notbad.example.test']);
  expect(await page.evaluate(() => window.before.every((range) => CSS.highlights.get('spoor-known').has(range)))).toBe(
    true,
  );
});

test('the demo report has one number in the badge, the popup and the panel', async ({ spoor, stage }) => {
  await spoor.connect();
  const popup = await spoor.open('/popup.html');
  const page = await spoor.open(`${stage.url}/report`);
  await expect((await spoor.panel('Page', page)).getByLabel('Show', { exact: true })).toContainText('Listed (10)');
  await expect(popup.getByText('10 listed indicators on this page')).toBeVisible();
  expect(await spoor.badge(page)).toBe('10');
});

test('a PDF, a large canvas and a frame that is off are said to be unread', async ({ spoor, stage }) => {
  await spoor.connect(['bad.example']);
  await spoor.set({ siteModes: { 'hr.site.test.': 'off' } });
  stage.on('/a.pdf', (_request, response) =>
    response.writeHead(200, { 'content-type': 'application/pdf' }).end('%PDF-1.4'),
  );
  const [popup, panel] = [await spoor.open('/popup.html'), await spoor.panel('Page')];
  for (const [url, badge, text] of [
    [`${stage.url}/a.pdf`, '?', 'PDF not read yet'],
    [stage.page('<canvas style="width:100vw;height:90vh"></canvas>'), '?', 'on a large canvas'],
    [
      stage.page(`bad.example<iframe src="${stage.page('x', { site: 'hr' })}"></iframe>`),
      '1+',
      'Spoor is off for its site',
    ],
  ]) {
    const page = await spoor.open(url);
    await expect.poll(() => spoor.badge(page)).toBe(badge);
    for (const view of [popup, panel]) await expect(view.getByText(text)).toBeVisible();
    await expect(panel.getByText('No indicators')).toBeHidden();
  }
});

test('stepping goes on through rows that are made anew, keeps its place after Escape, and scrolls sideways', async ({
  spoor,
}) => {
  const names = ['one.example', 'two.example', 'three.example'];
  await spoor.connect([...names, 'far.example']);
  const page =
    await spoor.visit(`<div id=rows></div><pre style="overflow:auto">${'word '.repeat(900)}far.example</pre><script>
    ticks = 0; tick = () => { rows.innerHTML = ${JSON.stringify(names)}.map((name) => '<p>' + 3 ** ticks + 's ago ' + name).join(''); ticks++ }; tick()</script>`);
  await expect.poll(() => spoor.badge(page)).toBe('4');
  for (const name of names) {
    await spoor.nextMatch(page);
    await expect.poll(() => currentText(page)).toBe(name);
    await page.evaluate(() => window.tick());
    await expect.poll(() => currentText(page)).toBe(name);
  }
  await expectToEmpty(
    () => currentText(page),
    () => page.keyboard.press('Escape'),
  );
  await spoor.nextMatch(page);
  await expect.poll(() => currentText(page)).toBe('far.example');
  expect(await page.locator('pre').evaluate((pre) => pre.scrollWidth - pre.scrollLeft - pre.clientWidth)).toBeLessThan(
    50,
  );
});

test('a row that says 3× reaches each spelling, in each frame', async ({ spoor }) => {
  await spoor.connect(['bad.example']);
  const page = await spoor.visit('<p>BAD.example<p>https://bad.example/<iframe srcdoc="bad[.]example"></iframe>');
  const panel = await spoor.panel('Page', page);
  await expect(panel.getByText('3×')).toBeVisible();
  for (const [frame, text] of [
    [0, 'BAD.example'],
    [0, 'https://bad.example/'],
    [1, 'bad[.]example'],
    [0, 'BAD.example'],
  ]) {
    await button(panel, 'bad[.]example').click();
    await expect.poll(() => currentText(page.frames()[frame])).toBe(text);
  }
});

test('with very many matches, all are counted and the paint follows the view', async ({ spoor }) => {
  await spoor.connect(['bad.example']);
  const page = await spoor.visit(
    `<pre>${Array.from({ length: 13_000 }, (_, at) => `h${at}.bad.example`).join('\n')}</pre>`,
  );
  const isPainted = (name) =>
    page.evaluate(
      (wanted) =>
        [...(CSS.highlights.get('spoor-known') ?? [])].some((range) =>
          range.startContainer.data.startsWith(wanted, range.startOffset),
        ),
      `${name}.`,
    );
  await expect.poll(() => spoor.badge(page)).toBe('13k');
  expect([await isPainted('h0'), await isPainted('h30'), await isPainted('h12999')]).toEqual([true, true, false]);
  await page.evaluate(() => scrollTo(0, 1e9));
  await expect.poll(() => isPainted('h12999')).toBe(true);
});

deskTest(
  "the real menu never sends the console's name, shows both hosts of a misleading link, and works in Ace",
  async ({ desk, stage }) => {
    const page = await desk.spoor.visit(
      `<p><a id=a href="/search?q=bad.example">bad[.]example</a><p><a id=b href="/alerts">Alerts</a><p><a id=c href="https://evil.example/">bank.example</a>`,
      { site: 'siem' },
    );
    for (const [id, shown] of [
      ['#a', /bad\[\.\]example.*no data/s],
      ['#b', /siem\[\.\]site.*Ask the service/s],
      ['#c', /2 indicators.*bank\[.*evil\[/s],
    ]) {
      await desk.pick(await desk.pointOf(page, id), 'enrich', 2);
      await expect.poll(desk.panel).toMatch(shown);
    }
    await page.goto(
      await componentPage(stage, 'ace', Array(30).fill(`${'x'.repeat(55)}.in-ace.example`), { isReadOnly: false }),
    );
    await desk.pick(await desk.pointOf(page, '#box'), 'enrich', 2);
    await expect.poll(desk.panel).toMatch(/in-ace\[\.\]example.*no data/s);
    expect(sent(stage)).toEqual(['bad.example', `${'x'.repeat(55)}.in-ace.example`]);
  },
);
