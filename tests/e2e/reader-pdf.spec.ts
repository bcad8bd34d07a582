import { deflateSync } from 'node:zlib';
import { paintedTexts } from '../../sandbox/browser';
import { chooseFile, expectText } from './support/firefox';
import { button, expect, expectPainted, pointAt, region, test } from './support/fixtures';
import { linesAt, lockedPdf, pdfOf } from './support/pdf';
import { openInReader, read, rowsIn } from './support/reader';

const pageOf = (reader, number) => reader.getByRole('article', { name: `Page ${number}`, exact: true });

async function goToPage(reader, number) {
  await reader.getByLabel('Page number').fill(`${number}`);
  await reader.keyboard.press('Enter');
  await expect(pageOf(reader, number)).toHaveAttribute('aria-busy', 'false');
  return pageOf(reader, number);
}

/** How many of the canvas's pixels under a text are dark, which shows that the text layer lies on the drawn words. */
const inkUnder = (text) =>
  text.evaluate((span) => {
    const canvas = span.closest('article').querySelector('canvas');
    const [page, box] = [canvas.getBoundingClientRect(), span.getBoundingClientRect()];
    const area = [box.x - page.x, box.y - page.y, box.width, box.height].map((n) => (n * canvas.width) / page.width);
    const { data } = canvas.getContext('2d').getImageData(...area);
    return data.filter((value, at) => at % 4 === 0 && value < 160).length;
  });

test('a PDF is drawn near the view only, at any size and turn, with wrapped values whole', async ({ spoor }) => {
  await spoor.addList('Own.txt', 'parcel-update.example\nturned.example');
  const pages: unknown[] = Array.from({ length: 40 }, () => 'Nothing here');
  pages[0] = { texts: linesAt(50, 60, ['The lure was at parcel-', 'update[.]example until May.']) };
  pages[2] = { hasPicture: true };
  pages[29] = { texts: linesAt(50, 60, ['turned.example']), size: [400, 900], rotate: 90 };
  const reader = await read(spoor, 'report.pdf', pdfOf(pages));
  await expect(rowsIn(reader)).toHaveText([/parcel-update\[\.\]example.*Listed/, /turned\[\.\]example.*Listed/]);
  await expect(region(reader, 'Indicators')).toContainText('Page 3 has no text, and may be a scan.');
  await expectPainted(reader, ['parcel-update[.]example']);

  const [from, to] = [await pointAt(reader, 'The lure'), await pointAt(reader, 'until')];
  await reader.mouse.move(from.x, from.y);
  await reader.mouse.down();
  await reader.mouse.move(to.x, to.y);
  await reader.mouse.up();
  expect(await reader.evaluate(() => getSelection().toString())).toContain('at parcel-update[.]example');

  const turned = await goToPage(reader, 30);
  await expectPainted(reader, ['turned.example']);
  const { width, height } = await turned.boundingBox();
  expect(width / height).toBeCloseTo(900 / 400, 1);
  expect(await inkUnder(turned.getByText('turned.example'))).toBeGreaterThan(10);
  await expect(pageOf(reader, 1)).toHaveCount(0);
  expect(await reader.locator('article canvas').count()).toBeLessThan(6);

  const session = await spoor.context.newCDPSession(reader);
  await session.send('Emulation.setDeviceMetricsOverride', {
    width: 1200,
    height: 700,
    deviceScaleFactor: 2,
    mobile: false,
  });
  await button(reader, 'Zoom in').click();
  await expect(turned).toHaveCSS('width', '900px');
  await expect(turned.locator('canvas')).toHaveAttribute('width', '1800');
  await expect(reader.getByLabel('Page number')).toHaveValue('30');
  await button(reader, 'Fit to width').click();
  const room = await region(reader, 'Pages').evaluate(({ clientWidth }) => clientWidth);
  await expect.poll(async () => room - (await turned.boundingBox()).width).toBeCloseTo(24, -1);
});

test('nothing in a PDF runs, loads or is live, and its fonts come from the package', async ({ launch, stage }) => {
  const spoor = await launch();
  const remote = `${stage.url}/from-pdf`;
  const script = `<< /S /JavaScript /JS (app.alert(1); this.submitForm("${remote}")) >>`;
  const page = {
    texts: linesAt(50, 60, ['Open the invoice']),
    links: [
      { target: 'https://hidden.example/pay', x: 50, y: 60, width: 96 },
      { target: remote, x: 50, y: 200, width: 96 },
    ],
    // A Japanese font that is not in the file, whose codes only a CMap can read.
    fonts: `/F2 << /Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /90ms-RKSJ-H /DescendantFonts [<< /Subtype /CIDFontType0
/BaseFont /HeiseiMin-W3 /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >>
/FontDescriptor << /FontName /HeiseiMin-W3 /Flags 4 >> >>] >>`,
    content: 'BT /F2 10 Tf 50 600 Td (\x93\xfa\x96\x7b cmap.example) Tj ET',
    entries: `/AA << /O ${script} >>`,
    annotations: [
      `<< /Subtype /Widget /FT /Tx /T (a) /V (typed.example) /Rect [50 400 200 420] /AA << /F ${script} >> >>`,
    ],
  };
  const catalog = (stream) => `/OpenAction ${script}
/AcroForm << /Fields [] /XFA ${stream(`<xdp:xdp><image href="${remote}"/></xdp:xdp>`)} >>
/Names << /EmbeddedFiles << /Names [(a) << /F (run.exe) /EF << /F ${stream('MZ', `/F << /FS /URL /F (${remote}) >>`)} >> >>] >> >>`;

  const [requests, events] = [[], []];
  spoor.context.on('request', (request) => requests.push(request.url()));
  spoor.context.on('dialog', () => events.push('dialog'));
  spoor.context.on('console', (message) => /Content Security/.test(message.text()) && events.push(message.text()));
  const reader = await read(spoor, 'invoice.pdf', pdfOf([page], { catalog }));
  await expect(pageOf(reader, 1)).toHaveAttribute('aria-busy', 'false');
  await expect(pageOf(reader, 1)).toContainText('日本');
  for (const text of ['hidden[.]example', 'cmap[.]example', 'typed[.]example', 'run.exe', 'has scripts', 'XFA form'])
    await expect(region(reader, 'Indicators')).toContainText(text);

  const tabs = spoor.context.pages().length;
  await reader.getByText('Open the invoice', { exact: true }).first().click();
  await expect(region(reader, 'Pages').locator('a, input, form, iframe, embed, object')).toHaveCount(0);
  expect([spoor.context.pages().length, events]).toEqual([tabs, []]);
  expect(requests.filter((url) => !url.startsWith('chrome-extension:'))).toEqual([]);
  expect(requests).toContainEqual(expect.stringContaining('/pdf/standard_fonts/'));
  expect(stage.seen('/')).toEqual([]);
});

test('where actions and bookmarks lead is listed', async ({ spoor }) => {
  const opening = (host, more = '') => `<< /S /URI /URI (https://${host}.example/a) ${more} >>`;
  const annotation = (entries) => `<< /Rect [0 0 9 9] ${entries} >>`;
  const page = {
    texts: linesAt(50, 60, ['Open it']),
    entries: `/AA << /O ${opening('page')} >>`,
    annotations: [
      annotation(`/Subtype /Link /A ${opening('link', `/Next [${opening('chained')}]`)}`),
      annotation('/Subtype /Link /A << /S /Launch /Win << /F (cmd.exe) /P (/c curl https://launch.example/a) >> >>'),
      annotation('/Subtype /Widget /FT /Btn /A << /S /SubmitForm /F << /FS /URL /F (https://form.example/a) >> >>'),
    ],
  };
  // The bookmark's next one is the catalog, which makes a loop.
  const catalog = () => `/OpenAction ${opening('auto')} /Outlines << /First << /A ${opening('mark')} /Next 1 0 R >> >>`;
  const reader = await read(spoor, 'lure.pdf', pdfOf([page], { catalog }));
  await expect(rowsIn(reader)).toHaveCount(7);
  await expect(rowsIn(reader).filter({ hasText: 'link[.]example' })).not.toContainText('an action');
  for (const host of ['auto', 'page', 'mark', 'chained', 'launch', 'form'])
    await expect(rowsIn(reader).filter({ hasText: `${host}[.]example` })).toContainText('an action or a bookmark');
});

test('a link to a share or to a program lists its host', async ({ spoor }) => {
  const targets = [
    'file://file.example/share/a',
    String.raw`\\\\share.example\\share\\a.exe`,
    String.raw`search-ms:query=a&crumb=location:\\\\search.example@80\\x`,
    'ms-word:ofe|u|https://word.example/a.docx',
  ];
  const annotations = targets.map((target) => `<< /Subtype /Link /Rect [0 0 9 9] /A << /S /URI /URI (${target}) >> >>`);
  const reader = await read(spoor, 'lure.pdf', pdfOf([{ texts: linesAt(50, 60, ['Open it']), annotations }]));
  for (const host of ['file', 'share', 'search', 'word'])
    await expect(rowsIn(reader).filter({ hasText: `${host}[.]example` })).toHaveCount(1);
});

test('a highlight lets the page’s own letters through', async ({ spoor }) => {
  const reader = await read(spoor, 'report.pdf', pdfOf(['Some words']));
  const styles = await reader.getByText('Some words').evaluate((span) =>
    ['known', 'suspicious', 'current', 'found'].map((kind) => {
      const { color, backgroundColor } = getComputedStyle(span, `::highlight(spoor-${kind})`);
      return `${color} on ${backgroundColor}`;
    }),
  );
  for (const style of styles) expect(style).toMatch(/^rgba\(0, 0, 0, 0\) on rgba\(.*, 0\.[1-4]\d*\)$/);
});

test('a locked PDF asks for its password, and a damaged or endless one is refused', async ({ spoor }) => {
  const reader = await openInReader(spoor, 'locked.pdf', lockedPdf());
  for (const password of ['wrong', 'infected']) {
    await reader.locator('[type=password]').fill(password);
    await reader.keyboard.press('Enter');
    if (password === 'wrong') await expect(reader.getByRole('dialog')).toContainText(/wrong|not/i);
  }
  await expect(rowsIn(reader)).toHaveText([/locked\[\.\]example/]);

  const inflating = deflateSync(Buffer.alloc(210e6, ' ')).toString('latin1');
  for (const [content, message] of [
    [pdfOf(['cut.example']).subarray(0, 200), 'damaged'],
    [pdfOf(Array(2001).fill('')), 'the limit is 2,000 pages'],
    [pdfOf([{ stream: [inflating, '/Filter /FlateDecode'] }]), 'the limit is 200 MB'],
    // With a predictor, pdf.js inflates it without the browser's help, a row at a time.
    [
      pdfOf([{ stream: [inflating, '/Filter /FlateDecode /DecodeParms << /Predictor 2 /Columns 210000000 >>'] }]),
      'the limit is 200 MB',
    ],
  ]) {
    await reader.getByLabel('Open a file').setInputFiles({ name: 'a.pdf', mimeType: '', buffer: content });
    await expect(reader.getByRole('alert')).toContainText(message);
  }
  await expect(region(reader, 'Indicators')).toContainText('Reading stopped before page 1.');
  await expect(pageOf(reader, 1)).toContainText('This page could not be drawn.');
});

test('a page that breaks off keeps its text so far, and is named', async ({ spoor }) => {
  const page = { texts: linesAt(50, 60, ['before.example']), content: '<< /Cut (' };
  const reader = await read(spoor, 'report.pdf', pdfOf([page]));
  await expect(rowsIn(reader)).toHaveText([/before\[\.\]example/]);
  await expect(region(reader, 'Indicators')).toContainText('Page 1 could not be read in full');
});

test('Firefox draws a PDF, and paints a wrapped value', async ({ firefox, stage }) => {
  stage.serveFeed(['parcel-update.example']);
  await firefox.connect(stage.url);
  const reader = await firefox.open('/reader.html');
  const bytes = pdfOf([{ texts: linesAt(50, 60, ['The lure was at parcel-', 'update[.]example until May.']) }]);
  await chooseFile(reader, 'report.pdf', bytes.toString('latin1'));
  await expectText(reader, /parcel-update\[\.\]example.*Listed/, '[aria-label=Indicators]');
  await expect.poll(() => reader.evaluate(paintedTexts)).toEqual(['parcel-update[.]example']);
  await expect.poll(() => reader.evaluate(() => document.querySelector('article canvas')?.width)).toBeGreaterThan(0);
});

test('a hyphen that the font calls a soft one is still a part of the name', async ({ spoor }) => {
  const fonts = '/F2 << /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding << /Differences [45 /uni00AD] >> >>';
  const content = 'BT /F2 10 Tf 50 700 Td (It calls fast-kit.example daily) Tj ET';
  await expect(rowsIn(await read(spoor, 'a.pdf', pdfOf([{ fonts, content }])))).toHaveText([/^fast-kit\[\.\]example/]);
});
