import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { patchWorker, pdfAssets } from '../../scripts/pdf-assets';

const SOURCE = readFileSync('node_modules/pdfjs-dist/legacy/build/pdf.worker.mjs', 'utf8');
const PATCHED = 'get openAction() {';

test('the build fails if a text that it patches is gone, or is there twice', () => {
  expect(() => patchWorker(SOURCE.replace(PATCHED, ''))).toThrow(`0 times, not once: ${PATCHED}`);
  expect(() => patchWorker(SOURCE + PATCHED)).toThrow(`2 times, not once: ${PATCHED}`);
});

test('the minified worker keeps its licence, and the name of a class that it compares', () => {
  const [{ contents }] = pdfAssets();
  expect(contents.length).toBeLessThan(SOURCE.length * 0.6);
  expect(contents.slice(0, 1000)).toContain('Apache License');
  expect(contents).toMatch(/class Annotation\{|\bAnnotation=class\{/);
});
