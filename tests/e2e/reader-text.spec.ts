import { unzipSync } from 'fflate';
import { workbookOf, zipOf } from '../unit/support/lists';
import { paragraph, relationships, run, wordOf } from '../unit/support/office';
import { button, currentText, expect, expectPainted, region, test } from './support/fixtures';
import { openInReader, read, rowsIn } from './support/reader';

test('Word, Excel and HTML files are shown as text, and nothing in them loads, runs or is live', async ({
  spoor,
  stage,
}) => {
  await spoor.addList('Own.txt', 'bad.example');
  const bait = `${stage.url}/bait`;
  const markup = `&lt;img src=${bait}&gt;`;
  const files = {
    'a.docm': wordOf(paragraph('bad.', 'example ', markup, `<w:hyperlink r:id="a">${run('here')}</w:hyperlink>`), {
      'word/_rels/document.xml.rels': relationships(['a', 'hyperlink', bait], ['b', 'image', bait]),
      'word/_rels/settings.xml.rels': relationships(['a', 'attachedTemplate', 'https://far.example/a.dotm']),
      'word/vbaProject.bin': 'code',
    }),
    'a.xlsx': zipOf({
      ...unzipSync(workbookOf({ One: [[markup, 'bad.example']] })),
      'xl/connections.xml': `<connections><webPr url="${bait}"/><webPr url="https://far.example/"/></connections>`,
    }),
    'a.html': `<!doctype html><meta http-equiv=refresh content="0;url=${bait}"><link rel=stylesheet href=${bait}>
      <script>fetch('${bait}')</script><img src=${bait} onerror="fetch('${bait}')"><iframe src=${bait}></iframe>
      <form action=https://far.example/><input autofocus></form><p>bad.<b>example</b> <a href=${bait}>here</a> ${markup}`,
  };
  for (const [name, content] of Object.entries(files)) {
    const reader = await read(spoor, name, content);
    const text = region(reader, 'Text');
    await expect(text).toContainText(`<img src=${bait}>`);
    await expect(text.locator(':not(div, span, h2)')).toHaveCount(0);
    await expectPainted(reader, ['bad.example']);
    await expect(rowsIn(reader).filter({ hasText: 'far[.]example' })).toHaveCount(1);
    await expect(reader.getByText('This file has macros')).toHaveCount(Number(name === 'a.docm'));
  }
  expect(stage.seen('/bait')).toEqual([]);

  const damaged = await openInReader(spoor, 'a.docx', files['a.docm'].slice(0, 300));
  await expect(damaged.getByText('The file is damaged or incomplete')).toBeVisible();
});

test('a long log draws only what is in sight, and a row leads to its line', async ({ spoor }) => {
  const lines = Array.from({ length: 250_000 }, () => 'nothing to see');
  lines[120_000] = 'to middle.example';
  lines[249_000] = 'to last.example';
  const reader = await read(spoor, 'proxy.log', lines.join('\n'));
  const text = region(reader, 'Text');
  for (const [name, line] of [
    ['middle', 120_001],
    ['last', 249_001],
    ['middle', 120_001],
  ]) {
    const row = rowsIn(reader).filter({ hasText: name });
    await expect(row).toContainText(`line ${line}`);
    await row.getByTitle('Show where it is').click();
    await expect.poll(() => currentText(reader)).toBe(`${name}.example`);
    await expect(text.locator(`[data-number="${line}"]`)).toBeInViewport();
    expect(await text.locator('[data-number]').count()).toBeLessThan(1000);
  }
  await button(reader, 'Later').click();
  await expect(text.locator('[data-number="200001"]')).toBeInViewport();
});
