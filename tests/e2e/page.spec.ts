import { PAGE_LIMITS } from '../../utils/page/scanner/gaps';
import {
  cardOn,
  chooseLevel,
  expect,
  expectOnlyCounted,
  expectPainted,
  expectToEmpty,
  paintOf,
  reloadExtension,
  test,
} from './support/fixtures';
import { record } from './support/stage';

const HASH = 'ab'.repeat(32);

test('known indicators are painted and counted, and the page is not changed', async ({ spoor, stage }) => {
  await spoor.connect(['bad.example', '203.0.113.9:443', HASH, 'pastebin.com/raw/abc', 'github.com', 'setup.zip']);
  const html = `<p>BAD[.]example, hxxps://cdn.bad.example/x and notbad.example.<p>203[.]0[.]113[.]9 ${HASH.toUpperCase()}
    <p>https://pastebin.com/raw/abc?x=1 pastebin.com github.com setup.zip other.zip`;
  const page = await spoor.visit(html);
  await expectPainted(page, [
    'BAD[.]example',
    'cdn.bad.example',
    '203[.]0[.]113[.]9',
    HASH.toUpperCase(),
    'https://pastebin.com/raw/abc?x=1',
    'setup.zip',
  ]);
  await expect.poll(() => spoor.badge(page)).toBe('6');
  const colour = () => page.evaluate(() => getComputedStyle(document.body, '::highlight(spoor-known)').backgroundColor);
  await expect.poll(colour).toBe('rgb(255, 220, 216)');
  const isUnchanged = (source) =>
    new DOMParser().parseFromString(source, 'text/html').documentElement.isEqualNode(document.documentElement);
  expect(await page.evaluate(isUnchanged, html)).toBe(true);
  expect(stage.seen('/v1/enrich')).toEqual([]);
  await expectToEmpty(
    () => spoor.badge(page),
    () => page.goto(stage.page('nothing here')),
  );
});

test('inline text is joined, and cells, blocks and scripts are not', async ({ spoor }) => {
  await spoor.connect(['split.example', 'cell.example', 'edit.example', 'hid.example', 'div.example', 'line.example']);
  const page = await spoor.visit(`
    <p><b>spl</b>it<span class=x>[.]</span><wbr><a>exam</a>ple</p>
    <p>hid<span hidden>JUNK</span>.example</p>
    <div><div style="display:inline">div.</div><div style="display:inline">example</div></div>
    <table><tr><td>cell.<td>example<td>line.example<td>com</table>
    <div style="display:flex"><span>cell.</span><span>example</span></div><p>cell.<br>example
    <input value="edit.example">
    <script>// edit.example</script><style>/* edit.example */</style>`);
  await expectPainted(page, ['split[.]example', 'hidJUNK.example', 'div.example', 'line.example']);
});

test('added, edited, moved and removed text is followed', async ({ spoor }) => {
  await spoor.connect(['one.example', 'two.example']);
  const page = await spoor.visit('<p id=a>one.example</p><p id=b>tw<i>X</i>o.example</p><div id=c></div>');
  const steps = [
    [() => {}, ['one.example']],
    [() => document.querySelector('i').remove(), ['one.example', 'two.example']],
    [() => document.getElementById('a').firstChild.insertData(0, 'now at '), ['one.example', 'two.example']],
    [() => document.getElementById('a').append('.org'), ['two.example']],
    [() => document.getElementById('a').lastChild.before(document.createElement('br')), ['one.example', 'two.example']],
    [() => document.head.append(document.getElementById('b')), ['one.example']],
    [() => document.getElementById('c').append(document.getElementById('b')), ['one.example', 'two.example']],
  ];
  for (const [change, painted] of steps) {
    await page.evaluate(change);
    await expectPainted(page, painted);
  }
  await expectToEmpty([paintOf(page), () => spoor.badge(page)], () =>
    page.evaluate(() => document.body.replaceChildren()),
  );
  expect(await page.evaluate(() => CSS.highlights.has('spoor-known'))).toBe(false);
});

test('a row added to a list of any shape leaves the paint of the other rows as it is', async ({ spoor }) => {
  await spoor.connect(['bad.example']);
  const shapes = [
    ['table', '<tr><td>bad.example</td></tr>'],
    ['div', '<x-row><div>bad.example</div></x-row>'],
    ['div', '<span>bad.example<br></span>'],
    ['pre', '<span>bad.example</span>\n'],
  ];
  for (const [tag, row] of shapes) {
    const page = await spoor.visit(`<${tag} id=rows>${row.repeat(3000)}</${tag}>`);
    const size = () => page.evaluate(() => CSS.highlights.get('spoor-known')?.size);
    await expect.poll(size).toBe(3000);
    await page.evaluate((html) => {
      window.before = [...CSS.highlights.get('spoor-known')];
      document.getElementById('rows').insertAdjacentHTML('beforeend', html);
    }, row);
    await expect.poll(size).toBe(3001);
    expect(
      await page.evaluate(() => window.before.filter((range) => !CSS.highlights.get('spoor-known').has(range)).length),
      row,
    ).toBe(0);
  }
});

test('open, closed, nested and late shadow roots are read and followed', async ({ spoor }) => {
  const names = ['open.example', 'closed.example', 'nested.example', 'late.example', 'added.example'];
  await spoor.connect(names);
  const page =
    await spoor.visit(`<div><template shadowrootmode=open>open.example</template></div><span id=host></span><x-late></x-late>
    <script>root = host.attachShadow({ mode: 'closed' }); root.innerHTML = '<b>closed.example</b><p></p>';
    root.lastChild.attachShadow({ mode: 'closed' }).append('nested.example')</script>`);
  await expectPainted(page, names.slice(0, 3));
  await page.evaluate(() => {
    window.root.append('added.example');
    customElements.define(
      'x-late',
      class extends HTMLElement {
        connectedCallback() {
          this.attachShadow({ mode: 'closed' }).append('late.example');
        }
      },
    );
  });
  await expectPainted(page, names);
  const { x, y } = await page.evaluate(() => window.root.firstChild.getBoundingClientRect().toJSON());
  await page.mouse.move(x + 20, y + 8);
  await expect.poll((await cardOn(page)).text).toContain('closed[.]example');
});

test('frames of every kind are read, and counted once for the tab', async ({ spoor, stage }) => {
  const names = ['other', 'srcdoc', 'sandboxed', 'blank', 'blob', 'written'];
  await spoor.connect(names.map((name) => `${name}.example`));
  const page =
    await spoor.visit(`other.example<iframe name=other src="${stage.page('other.example', { site: 'other' })}"></iframe>
    <iframe name=srcdoc srcdoc="srcdoc.example"></iframe><iframe name=sandboxed sandbox srcdoc="sandboxed.example"></iframe>
    <iframe name=blank></iframe><iframe name=blob id=b></iframe><iframe name=written></iframe>
    <script>blank.document.body.append('blank.example'); b.src = URL.createObjectURL(new Blob(['blob.example'], { type: 'text/html' }));
    written.document.body.append('blank.example')</script>`);
  const frameNamed = async (name) => (await page.locator(`[name=${name}]`).elementHandle()).contentFrame();
  // The paint shows that the content script is there before its document is replaced.
  await expectPainted(await frameNamed('written'), ['blank.example']);
  await page.evaluate(() => {
    window.written.document.open();
    window.written.document.write('<p>written.example');
    window.written.document.close();
  });
  for (const name of names) {
    const frame = await frameNamed(name);
    await expectPainted(frame, [`${name}.example`]);
    await expect
      .poll(() => frame.evaluate(() => getComputedStyle(document.body, '::highlight(spoor-known)').color))
      .toBe('rgb(143, 19, 11)');
  }
  await expect.poll(() => spoor.badge(page)).toBe('6');
  await page.locator('[name=srcdoc]').evaluate((frame) => frame.remove());
  await expect.poll(() => spoor.badge(page)).toBe('5');
});

test('in webmail, links are painted by their target and misleading ones are flagged', async ({ spoor, stage }) => {
  await spoor.connect(['bad.example']);
  const safeLink = (target) =>
    `https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(target)}&data=05`;
  const message = `<a href='https://bad.example/a'>Open the <b>invoice</b></a> <a href='${safeLink('https://bad.example/b')}'>www.bank.example</a>
    <a href='https://urldefense.com/v3/__https://bad.example/c__;!!a$'>Unsubscribe</a> <a href='https://bad.example/'>bad.example</a>
    <a href='${safeLink('https://www.shop.example/x')}'>shop.example</a> <a href='https://accounts.example/?continue=https://app.example/'>accounts.example</a> <a id=late href='https://fine.example/'>Help</a>`;
  const page = await spoor.open(
    stage.page(`<h1>Inbox</h1><iframe sandbox="allow-same-origin" srcdoc="${message}"></iframe>`, { site: 'mail' }),
  );
  const painted = ['Open the invoice', 'www.bank.example', 'Unsubscribe', 'bad.example'];
  await expectPainted(page.frames()[1], painted);
  await page
    .frames()[1]
    .locator('#late')
    .evaluate((link) => link.setAttribute('href', 'https://bad.example/d'));
  await expectPainted(page.frames()[1], [...painted, 'Help']);
  const misleading = (await spoor.panel('Page', page)).getByRole('listitem').filter({ hasText: 'Misleading link' });
  await expect(misleading).toHaveText([
    /hxxps:\/\/bad\[\.\]example\/b.*names www\[\.\]bank\[\.\]example.*Wrapped by.*safelinks/,
  ]);
});

test("the card withstands the page's CSS and CSP, and knows the report that it is on", async ({ spoor, stage }) => {
  const html = '<link rel=stylesheet href=/hostile.css><span id=a>cdn.one.example</span> <span id=b>two.example</span>';
  const url = stage.page(html, {
    headers: { 'content-security-policy': "default-src 'none'; style-src 'self'; require-trusted-types-for 'script'" },
  });
  stage.on('/hostile.css', (_request, response) =>
    response
      .writeHead(200, { 'content-type': 'text/css' })
      .end('div { display: none !important; opacity: 0 !important; font-size: 90px !important }'),
  );
  const here = { publication_url: url, publication_title: 'This one' };
  await spoor.connect([
    record('one.example', here),
    record('two.example', here),
    record('two.example'),
    record('two.example', { publication_url: 'https://b.example/' }),
  ]);
  const page = await spoor.open(`${url}?utm_source=x#top`);
  await expectPainted(page, ['cdn.one.example', 'two.example']);
  const added = () => page.evaluate(() => [...document.querySelectorAll('div')].map((host) => host.shadowRoot));
  expect(await added()).toEqual([]);
  const card = await cardOn(page);
  await page.locator('#a').hover();
  await expect
    .poll(card.text)
    .toMatch(
      /Domain.*ReedLoader.*Paper Heron.*This one.*2026-01-10.*only this report.*Its parent is listed: one\[\.\]example/s,
    );
  expect((await card.boxOf('.card')).width).toBe(340);
  await page.locator('#b').hover();
  await expect.poll(card.text).toContain('also in 2 others');
  expect(await added()).toEqual([null]);
  await spoor.context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await card.click(3);
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('two[.]example');
  await expectToEmpty(card.text, () => page.keyboard.press('Escape'));
});

test('a site can be quiet or off, and a listed site is always quiet', async ({ spoor, options }) => {
  await spoor.connect(['bad.example', 'listed.site.test']);
  const page = await spoor.visit('bad.example', { site: 'news' });
  await expectPainted(page, ['bad.example']);
  const popup = await spoor.open('/popup.html');
  await page.bringToFront();
  await expect(popup.getByText('1 listed indicator on this page')).toBeVisible();
  await expectToEmpty(paintOf(page), () => chooseLevel(popup, 'Count only'));
  await expectOnlyCounted(spoor, page, '1');
  await expectToEmpty(
    () => spoor.badge(page),
    () => chooseLevel(popup, 'Off'),
  );
  expect(await paintOf(page)()).toEqual([]);
  await chooseLevel(popup, 'Highlight');
  await expectPainted(page, ['bad.example']);
  await expect.poll(() => spoor.badge(page)).toBe('1');
  await options.getByLabel('On any site').selectOption('quiet');
  const other = await spoor.visit('bad.example', { site: 'other' });
  await expectOnlyCounted(spoor, other, '1');
  await options.getByLabel('On any site').selectOption('on');
  await expectPainted(other, ['bad.example']);

  const listed = await spoor.visit('bad.example <iframe srcdoc="bad.example"></iframe>', { site: 'listed' });
  await expectOnlyCounted(spoor, listed, '!1');
  await expect(popup.getByText('This site is in the feed')).toBeVisible();
});

test('past the limit, reading stops and the panel says so', async ({ spoor }) => {
  await spoor.connect(['first.example', 'last.example']);
  const page = await spoor.visit(
    `first.example<pre hidden>${'word '.repeat(PAGE_LIMITS.characters / 5 + 10_000)} last.example</pre>`,
  );
  await expect((await spoor.panel('Page', page)).getByText('the result is partial')).toBeVisible();
  await expectPainted(page, ['first.example']);
});

test('a tab that was open before an update works on without a reload', async ({ launch }) => {
  const spoor = await launch();
  await spoor.connect(['one.example', 'two.example']);
  const page = await spoor.visit('one.example');
  await expectPainted(page, ['one.example']);
  await reloadExtension(spoor);
  await page.evaluate(() => document.body.append(' two.example'));
  await expectPainted(page, ['one.example', 'two.example']);
});

test('footnotes, chips, icons and flex cells do not run into a name, and a form cannot stop the scan', async ({
  spoor,
}) => {
  await spoor.connect(['bad.example', '203.0.113.9']);
  const page =
    await spoor.visit(`<form><input name=localName><input name=nodeType><p>203.0.113.9<sup><a>2</a></sup></form>
    <p><b style="margin-right:8px">Host</b><span>bad.example</span><p>bad.example<img alt="">com
    <p>bad.example<svg><title>Copy</title></svg><div style="display:flex"><strong>Domain</strong>bad.example</div>`);
  await expectPainted(page, ['203.0.113.9', ...Array(4).fill('bad.example')]);
});

test('a line put between two halves, text put out of sight and a shortened link all lose their old paint', async ({
  spoor,
}) => {
  await spoor.connect(['bad.example']);
  const page = await spoor.visit(`<pre><b>bad.</b>example</pre><p>bad.example</p><noscript></noscript>
    <a href="https://bad.example/x"><div>A</div><div>B</div><div>C</div></a>`);
  await expectPainted(page, ['bad.example', 'bad.example', 'ABC']);
  await expect.poll(() => spoor.badge(page)).toBe('2');
  await page.evaluate(() => {
    document.querySelector('b').after('\n');
    document.querySelector('noscript').append(document.querySelector('p').firstChild);
    document.querySelector('a').children[1].remove();
  });
  await expect
    .poll(() => page.evaluate(() => [...CSS.highlights.get('spoor-known')].map(({ endOffset }) => endOffset)))
    .toEqual([2]);
});

test('the badge and the paint follow a frame that moves on, a pushed listed URL, and an error page', async ({
  spoor,
  stage,
}) => {
  await spoor.connect(['one.example', 'two.example', `${stage.url.replace('127.0.0.1', 'app.site.test')}/listed`]);
  const page = await spoor.visit('one.example<iframe srcdoc="two.example"></iframe>', { site: 'app' });
  await expect.poll(() => spoor.badge(page)).toBe('2');
  await page.locator('iframe').evaluate((frame) => frame.setAttribute('srcdoc', 'nothing'));
  await expect.poll(() => spoor.badge(page)).toBe('1');
  await expectToEmpty(paintOf(page), () => page.evaluate(() => history.pushState(null, '', '/listed')));
  await expect.poll(() => spoor.badge(page)).toBe('!1');
  const popup = await spoor.open('/popup.html');
  await page.bringToFront();
  await page.goto('http://nowhere.invalid/').catch(() => {});
  await expect(popup.getByText('This page was not read in full')).toBeVisible();
});

test('in a modal dialog the card can be reached, and leaves the dialog as it was', async ({ spoor }) => {
  await spoor.connect(['bad.example']);
  const page = await spoor.visit(
    '<dialog><span>bad.example</span></dialog><script>document.querySelector("dialog").showModal()</script>',
  );
  await expectPainted(page, ['bad.example']);
  await page.locator('span').hover();
  const { x, y } = await page.locator('span').boundingBox();
  await expect
    .poll(() =>
      page.evaluate((point) => document.elementFromPoint(...point)?.matches('dialog > div'), [x + 40, y + 80]),
    )
    .toBe(true);
  await page.mouse.move(1, 1);
  await expect(page.locator('dialog > *')).toHaveCount(1);
});
