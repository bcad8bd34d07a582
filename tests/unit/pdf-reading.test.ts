import { expect, test } from 'vitest';
import { linesAt, pdfOf } from '../e2e/support/pdf';

// With no language, pdf.js would try to replace the navigator that the setup provides.
Object.assign(navigator, { language: 'en-US', platform: '', userAgent: '' });
const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
const { Pages } = await import('@/utils/reader/pdf/pages');
const { readPdf } = await import('../../utils/reader/pdf/read-pdf');

async function read(bytes, isCutShort = false) {
  const pdf = await getDocument({ data: new Uint8Array(bytes), verbosity: 0 }).promise;
  const reading = readPdf(new Pages(pdf), { isCutShort, watch: (work) => work });
  const parts = [];
  for await (const part of reading.parts) parts.push(part);
  return { parts, gaps: reading.gaps() };
}

const SCAN = { hasPicture: true };

test('each page is a part, with its links and comments', async () => {
  const second = {
    texts: linesAt(50, 60, ['Open it']),
    links: [{ target: 'https://bad.example/pay', x: 50, y: 60, width: 24 }],
    annotations: ['<< /Subtype /Text /Rect [0 0 9 9] /Contents (noted.example) >>'],
  };
  const reading = await read(pdfOf(['One', second]));
  expect([0, 9].map(reading.parts[1].labelAt)).toEqual(['p. 2', 'a note on p. 2']);
  expect(reading).toMatchObject({
    parts: [
      { label: 'p. 1', text: 'One\n\n', links: [] },
      {
        label: 'p. 2',
        text: 'Open it\n\nnoted.example',
        links: [{ target: 'https://bad.example/pay', start: 0, end: 4 }],
      },
    ],
    gaps: [],
  });
});

test('pages with no text are named as scans', async () => {
  expect((await read(pdfOf([SCAN, SCAN]))).gaps).toEqual([expect.stringMatching(/^This PDF has no text, .* a scan/)]);
  expect((await read(pdfOf(['Cover', SCAN, SCAN, SCAN, 'Text', SCAN]))).gaps).toEqual([
    expect.stringMatching(/^Pages 2–4 and 6 have no text, and may be a scan/),
  ]);
});

test('so is a picture with only a stamp for text, but not a cover or a short page with a logo', async () => {
  const texts = linesAt(50, 770, ['TLP:CLEAR, page 1']);
  const logo = {
    texts,
    content: 'q 0.2 0 0 0.2 0 0 cm q 400 0 0 400 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 40> EI Q Q',
  };
  expect((await read(pdfOf([{ ...SCAN, texts }, logo, SCAN]))).gaps).toEqual([
    expect.stringMatching(/^Pages 1 and 3 have little or no text, and may be a scan/),
  ]);
  expect((await read(pdfOf([{ ...SCAN, texts }, 'A line of the report.\n'.repeat(20)]))).gaps).toEqual([]);
});

test('so is a page whose font hides its letters', async () => {
  const fonts = '/F2 << /Subtype /Type1 /BaseFont /Courier /Encoding << /Differences [65 /uniE001 /uniE002] >> >>';
  const { gaps } = await read(pdfOf([{ fonts, content: 'BT /F2 10 Tf 50 600 Td (ABAB) Tj ET' }]));
  expect(gaps).toEqual([expect.stringMatching(/^Page 1 could not be read, because the fonts/)]);
});

test('a damaged page is named, and the others are read', async () => {
  const damaged = pdfOf(['One', 'Two', 'Three']).toString('latin1').replace('7 0 obj\n<<', '7 0 obj\n(<');
  const { parts, gaps } = await read(Buffer.from(damaged, 'latin1'), true);
  expect(parts[0].text).toContain('One');
  expect(gaps).toEqual([expect.stringContaining('may be missing'), expect.stringMatching(/^Pages? 2.* damaged/)]);
});

test('a page with too much text is refused', async () => {
  const content = `BT /F1 1 Tf 9 9 Td ${`(${'a'.repeat(500)}) Tj 0 1.5 Td `.repeat(401)} ET`;
  await expect(read(pdfOf(['One', { content }]))).rejects.toThrow(
    'The text of page 2 is too large: the limit is 200,000 characters.',
  );
});

test('a page that has lost its contents is not called a scan', async () => {
  const { gaps } = await read(pdfOf(['The first page', { content: 'BT /Lost 10 Tf ET' }]));
  expect(gaps).toEqual([expect.stringMatching(/^Page 2 has no text and no picture of any.*new copy/)]);
});
