import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import encodeQR from 'qr';
import { pdfOf, qrCodeAt } from '../e2e/support/pdf';
import { feedFile, hosts } from '../e2e/support/stage';
import { attachment, fromOutside, htmlBody, linkTo, message, multipart } from '../unit/support/mail';
import { msgOf } from '../unit/support/outlook';
import { median, ms, repeated, report, times } from './figures';
import { openInReader } from './open-in-reader';
import { startRig } from './rig';

const RUNS = 5;
const JO = 'jo.smith@corp.example';
const HEADERS = [...fromOutside(), 'From: desk@sender.example', `To: ${JO}`, 'Subject: Sign it'];
const PDF = pdfOf(['Scan the code on the next page.', { content: qrCodeAt(200, 200, `https://lure.example/a#${JO}`) }]);

const some = (count, make) =>
  Array.from({ length: count }, (_, at) => make(`https://lure${at}.example/a?e=${btoa(JO)}`));
const withLinks = (count) => message(HEADERS, htmlBody(some(count, (url) => `<p>${linkTo(url)}`).join('\n')));
const withCodes = (count) =>
  message(
    HEADERS,
    multipart(
      'mixed',
      some(count, (url) => attachment('a.gif', encodeQR(url, 'gif', { scale: 8 }))),
    ),
  );

/** Each is a measure, its most, and the two files whose times it divides. */
const MEASURES = [
  [
    'A .msg with a QR code in a PDF, over that PDF alone',
    1.5,
    msgOf({ headers: HEADERS, files: [['a.pdf', PDF]] }),
    PDF,
  ],
  ['5,000 links with the recipient in each, over 500', 12, withLinks(5000), withLinks(500)],
  ['50 pictures with a QR code, over 5', 12, withCodes(50), withCodes(5)],
];

export async function run() {
  const folder = mkdtempSync(join(tmpdir(), 'spoor-'));
  const rig = await startRig(feedFile(hosts(100)));
  await rig.connect();

  async function timeToList(content) {
    writeFileSync(join(folder, 'file'), content);
    const { page, listed } = await openInReader(rig, join(folder, 'file'), ['listed']);
    await page.close();
    return listed;
  }

  for (const [measure, most, ...files] of MEASURES) {
    const runs = await repeated(RUNS, async () => [await timeToList(files[0]), await timeToList(files[1])]);
    const [more, less] = [0, 1].map((at) => median(runs.map((each) => each[at])));
    report(
      `${measure} (${most}× or less)`,
      `${times(more / less)}, ${ms(more)} against ${ms(less)}`,
      more / less <= most,
    );
  }
  await rig.close();
  rmSync(folder, { recursive: true });
}
