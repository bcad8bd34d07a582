// The manual's pictures under a caption, at the sizes that the stores take.
import { readFileSync } from 'node:fs';
import type { BrowserContext } from '@playwright/test';

const FOLDER = '.output/store';
const SCREENSHOT = { width: 1280, height: 800 };
const TILE = { width: 440, height: 280 };

const SCREENSHOTS: [name: string, caption: string, pictures: string[]][] = [
  ['1-enrich', 'Right-click a value to see what stands behind it', ['lookup', 'evidence', 'answers-address']],
  ['2-highlight', 'See which indicators on a page are listed', ['report', 'page']],
  ['3-statistics', 'Get statistics on open directories from the toolbar', ['popup']],
  ['4-phish', 'Take a reported phish to a ticket', ['mail']],
  ['5-graph', 'Find what hosts have in common', ['graph']],
];

const STYLE = `
  body { display: grid; place-content: center; gap: 20px; height: 100vh; margin: 0; background: #e0f1f2; color: #18212a; }
  h1 { margin: 0; font: 600 30px system-ui, Inter, sans-serif; text-align: center; }
  div { display: flex; justify-content: center; gap: 24px; }
  div > img { height: 670px; border-radius: 10px; box-shadow: 0 6px 24px #18212a2e; }`;

const image = (path: string) => `<img src="data:image/png;base64,${readFileSync(path, 'base64')}">`;

export async function composeStorePictures(context: BrowserContext) {
  const page = await context.newPage();
  async function save(name: string, size: typeof TILE, body: string) {
    await page.setViewportSize(size);
    await page.setContent(`<!doctype html><style>${STYLE}</style>${body}`);
    await page.screenshot({ path: `${FOLDER}/${name}.png`, scale: 'css' });
  }
  for (const [name, caption, pictures] of SCREENSHOTS) {
    const images = pictures.map((picture) => image(`docs/images/${picture}.png`));
    await save(name, SCREENSHOT, `<h1>${caption}</h1><div>${images.join('')}</div>`);
  }
  await save('tile', TILE, `${image('public/icon/128.png')}<h1>Spoor</h1>`);
}
