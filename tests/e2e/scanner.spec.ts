import { chromium } from '@playwright/test';
import { paintedTexts } from '../../sandbox/browser';
import { findChromium } from '../../sandbox/programs';
import { bundle } from './support/bundle';
import { expect, expectPainted, test } from './support/fixtures';

test("with no extension, the scanner reads, paints and follows another window's document", async ({ stage }) => {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const page = await browser.newPage();
  await page.goto(
    stage.page(
      'bad.example<iframe srcdoc="<form><input name=nodeType>b<b>ad[.]</b>example fine.example</form>"></iframe>',
    ),
  );
  await page.addScriptTag({ content: await bundle('utils/page/scanner/scanner.ts', 'scanning') });
  await page.addScriptTag({ content: await bundle('utils/page/scanner/marks.ts', 'marking') });
  await page.evaluate(() => {
    const inner = frames[0].document;
    const match = async (candidates) =>
      candidates.map(({ text }) => (text.startsWith('bad.') ? { known: [text], paint: 'whole' } : null));
    new scanning.Scanner(inner, new marking.Marks(inner), { match }).rescan();
  });
  const [, frame] = page.frames();
  await expectPainted(frame, ['bad[.]example']);
  await frame.evaluate(() => document.body.append(' bad.test'));
  await expectPainted(frame, ['bad[.]example', 'bad.test']);
  expect(await page.evaluate(paintedTexts)).toEqual([]);
  await browser.close();
});
