import encodeQR from 'qr';
import { CAMPAIGN } from '../../sandbox/campaign';
import { attachment, fromOutside, htmlBody, message, multipart, PHISH, REPORT, textBody } from '../unit/support/mail';
import { paragraph, wordOf } from '../unit/support/office';
import { msgOf } from '../unit/support/outlook';
import { chooseFile, expectText } from './support/firefox';
import { button, expect, expectPainted, exported, region, show, test } from './support/fixtures';
import { lockedPdf, pdfOf, qrCodeAt } from './support/pdf';
import { openInReader, read, rowsIn } from './support/reader';

const SHA_256 = 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad';

test('a reported phish is laid out, matched, and exported without its recipients', async ({ spoor }) => {
  await spoor.addList('Own.txt', `${SHA_256}\npixel.example\nids.example`);
  const reader = await read(spoor, 'Parcel for staff@corp.example.eml', REPORT);
  const phish = reader.getByRole('article', { name: 'Attached message' });
  await expect(reader.getByRole('article')).toHaveText([/Your parcel is held – fee due/, /Covering mail/]);
  await expect(region(phish, 'Sender and recipients').locator('.tag')).toHaveText([
    'The name holds another address',
    'Not the domain of From',
    'Not the domain of From',
  ]);
  await expect(region(phish, 'Authentication').getByRole('row').last()).toHaveText(/DMARC.*pass.*May be forged/);
  await expect(region(phish, 'Links').getByRole('listitem').first()).toHaveText(
    /login\.parcel-desk\.example.*bank\.example.*Misleading link.*Wrapped by/,
  );
  await expect(region(phish, 'Relays').getByRole('listitem').nth(1)).toHaveText(/203\.0\.113\.9.*Handover/);
  await expectPainted(reader, [SHA_256, 'https://pixel.example/o.gif', 'ids.example', 'ids.example']);

  const csv = await exported(reader, 'CSV');
  for (const value of [SHA_256, 'https://collect.example/post', '203.0.113.9']) expect(csv).toContain(value);
  expect(csv).not.toMatch(/corp\.example|mailhost|ids\.example|signature\.example|safelinks|^scan\.pdf\.com/m);

  await reader.setViewportSize({ width: 360, height: 800 });
  expect(await region(reader, 'E-mail').evaluate((mail) => mail.scrollWidth - mail.clientWidth)).toBe(0);

  // Find leads into what is folded away.
  const headers = phish.getByText('MIME-Version: 1.0');
  await expect(headers).toBeHidden();
  await reader.getByRole('searchbox').fill('MIME-Version');
  await reader.getByRole('searchbox').press('Enter');
  await expect(headers).toBeVisible();
});

test('a gateway’s link that is looked up keeps the file as its place', async ({ spoor }) => {
  const reader = await read(spoor, 'phish.eml', PHISH);
  await region(reader, 'Links')
    .getByRole('button', { name: /safelinks/ })
    .first()
    .click();
  const stored = () => reader.evaluate(async () => Object.values(await chrome.storage.session.get()));
  await expect.poll(async () => (await stored()).find((each) => each?.route)?.route.place?.title).toBe('phish.eml');
});

test('nothing in a message loads, runs or is live', async ({ spoor, stage }) => {
  const trap = `${stage.url}/trap`;
  const html = `<meta http-equiv="refresh" content="0;url=${trap}/refresh"><link rel="stylesheet" href="${trap}/css">
    <script src="${trap}/js"></script><script>fetch('${trap}/run')</script><iframe src="${trap}/frame"></iframe>
    <img src="${trap}/img" onerror="fetch('${trap}/error')"><p style="background:url(${trap}/style)">Hello</p>
    <form action="${trap}/form"><button>Send</button></form><a href="${trap}/link">Open</a>`;
  const markup = `<img src=${trap}/header>`;
  const body = multipart('mixed', [htmlBody(html), attachment(markup, html, 'text/html')]);
  const reader = await read(spoor, 'a.eml', message([`From: "${markup}" <a@b.example>`, `Subject: ${markup}`], body));
  const mail = region(reader, 'E-mail');
  await expect(mail.getByRole('heading', { name: markup })).toBeVisible();
  await expect(region(mail, 'Links').locator('.mail-row')).toHaveCount(18);
  await expect(mail.locator('a, img, iframe, form, script, link, meta, style')).toHaveCount(0);
  await region(mail, 'Body').getByText('Open').click();
  expect(stage.seen('/trap')).toEqual([]);
});

test('a damaged message is refused', async ({ spoor }) => {
  const outlook = await openInReader(spoor, 'a.msg', Buffer.from('d0cf11e0a1b11ae1'.padEnd(1024, '0'), 'hex'));
  await expect(outlook.getByRole('alert')).toContainText('it should be an Outlook message');
  const damaged = await openInReader(spoor, 'a.eml', PHISH.slice(PHISH.indexOf('Dear')));
  await expect(damaged.getByRole('alert')).toContainText('does not start with mail headers');
});

const [JO, LURE] = ['jo.smith@corp.example', 'https://lure.example/sign'];
const OUTSIDE = [...fromOutside(), 'From: Sign Desk <desk@sender.example>', `To: ${JO}`, 'Subject: Sign it, Jo Smith'];

const QUISH = msgOf({
  headers: [...OUTSIDE, 'Message-ID: <7@sender.example>', 'Date: Tue, 3 Mar 2026 09:14:00 +0000'],
  html: '<p>Please sign the attached file. Questions? Call (202) 555-0142.</p>',
  files: [['For jo.smith.pdf', pdfOf(['Turn the page.', { content: qrCodeAt(200, 200, `${LURE}#${JO}`) }])]],
});

/** What a paste gives, by type. */
async function paste(page) {
  await page.evaluate(() => {
    const take = ({ clipboardData }) => ['plain', 'html'].map((type) => clipboardData.getData(`text/${type}`));
    window.pasted = new Promise((resolve) => addEventListener('paste', (event) => resolve(take(event))));
  });
  await page.keyboard.press('ControlOrMeta+v');
  return page.evaluate(() => window.pasted);
}

test('a .msg whose lure is a QR code in a PDF is enriched, and its ticket has the lure and no recipient', async ({
  spoor,
  stage,
}) => {
  await spoor.connect();
  await spoor.turnOnProviders(['virustotal']);
  const reader = await read(spoor, `${JO}.msg`, QUISH);
  await expect(region(reader, 'Links')).toContainText('In For jo.smith.pdf, QR code on p. 2');
  await expect(region(reader, 'Telephone numbers')).toContainText('+1 202 555 0142');
  await button(reader, 'Malicious').click();
  await reader.getByLabel('Reasons').fill('One\nTwo\nThree');
  expect(await reader.getByLabel('Reasons').evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  await reader.getByLabel('Reasons').fill('It takes passwords.');

  const panel = await spoor.open('/sidepanel.html');
  await reader.bringToFront();
  await button(reader, 'Enrich in bulk').click();
  await panel.bringToFront();
  await button(panel, /^Enrich/).click();
  await expect(panel.getByRole('list', { name: 'Results' })).toContainText('VirusTotal');
  await expect(button(panel, 'Cancel')).toBeHidden();
  const asked = JSON.stringify(stage.seen('/').map(({ url, body }) => [url, body]));
  expect(asked).toContain('lure.example');
  expect(asked).not.toMatch(/smith|corp\.example/);

  await reader.bringToFront();
  await button(reader, 'Export').click();
  await button(reader, 'Copy Rich text').click();
  await expect(reader.getByText('Copied Rich text')).toBeAttached();
  const [markdown, html] = await paste(await spoor.visit('<textarea autofocus></textarea>'));
  expect(markdown).toMatch(/^# Reported e-mail: Sign it, .*Verdict: Malicious.*> It takes passwords.*Message-ID/s);
  expect(markdown).toMatch(
    /- `hxxps:\/\/lure\[\.]example\/sign` · .*QR code on p\. 2.*\n(?: {2}- .*\n)* {2}- .*VirusTotal/,
  );
  expect(html).toMatch(/<table.*<code>hxxps:\/\/lure\[\.]example\/sign<\/code>/s);
  expect(markdown + html + (await exported(panel, 'JSON'))).not.toMatch(/smith|corp\W*example/i);
  expect(await exported(panel, 'Markdown')).toContain('**Verdict: Malicious');

  await reader.bringToFront();
  await reader.getByLabel('Name the recipients').check();
  expect(await exported(reader, 'Markdown')).toContain('| Recipients | `jo[.]smith[@]corp[.]example` |');
});

test('a case keeps the e-mail, and writes its ticket', async ({ spoor }) => {
  const reader = await read(spoor, 'a.msg', QUISH);
  await button(reader, 'Add to case').click();
  await button(reader, 'Create').click();
  await expect(reader.getByText(/^Added 6 values to Sign it/)).toBeVisible();
  const panel = await spoor.open('/sidepanel.html');
  await show(panel, 'Cases');
  await button(panel, /^Sign it/).click();
  await panel.locator('summary', { hasText: 'Sign it' }).click();
  await expect(panel.getByText('+1 202 555 0142')).toBeVisible();
  await button(region(panel, 'Verdict on this e-mail'), 'Suspicious').click();
  await expect(button(reader, 'Suspicious')).toHaveAttribute('aria-pressed', 'true');
  expect(await exported(panel, 'Markdown')).toMatch(
    /## Reported e-mail: Sign it.*Verdict: Suspicious.*QR code on p\. 2/s,
  );
  expect(await exported(panel, 'Who else got it, in KQL')).toContain('"<7@sender.example>"');
});

const pictureOf = (name) => Buffer.from(encodeQR(`https://${name}.example/a`, 'gif', { scale: 3 }));

test('QR codes are read in a mail’s pictures, in a Word file, and in a picture or a PDF on its own', async ({
  spoor,
}) => {
  const logos = Array.from({ length: 12 }, (_, at) => Buffer.from(encodeQR(`Logo ${at}`, 'gif')));
  const word = await wordOf(paragraph('Scan it'), { 'word/media/image1.gif': pictureOf('word') });
  const body = multipart('mixed', [
    htmlBody(
      [...logos, pictureOf('body')]
        .map((gif) => `<img src="data:image/gif;base64,${gif.toString('base64')}">`)
        .join(''),
    ),
    attachment('a.gif', pictureOf('inline'), 'image/gif').replace('attachment;', 'inline;'),
    attachment('a.docx', word),
  ]);
  const reader = await read(spoor, 'a.eml', message(OUTSIDE, body));
  expect((await exported(reader, 'CSV')).match(/https:.*/g)).toEqual([
    expect.stringMatching(/inline\.example.*a\.gif, QR code/),
    expect.stringMatching(/word\.example.*a\.docx, QR code/),
    expect.stringMatching(/body\.example.*A picture in the body, QR code/),
  ]);
  await expect(rowsIn(await read(spoor, 'a.gif', pictureOf('alone')))).toHaveText([/alone\[\.]example.*QR code/]);
  const pdf = pdfOf([{ content: qrCodeAt(50, 50, LURE) }, ...Array(10).fill('A page')]);
  await expect(rowsIn(await read(spoor, 'a.pdf', pdf))).toHaveText([/lure\[\.]example.*QR code on p\. 1/]);
});

test('an attachment that cannot be read says why, and the rest is kept', async ({ spoor }) => {
  const huge = Buffer.from(pictureOf('huge'));
  huge.writeUInt32LE(0xffff_ffff, 6);
  const body = multipart('mixed', [
    textBody(LURE),
    attachment('locked.pdf', lockedPdf()),
    attachment('huge.gif', huge, 'image/gif'),
    attachment('long.pdf', pdfOf(Array(11).fill('A page'))),
  ]);
  const reader = await read(spoor, 'a.eml', message(OUTSIDE, body));
  await expect(region(reader, 'Attachments').getByRole('listitem')).toHaveText([
    /It is locked/,
    /The picture is too large: the limit is 64,000,000 pixels/,
    /Only 10 pages were searched for QR codes/,
  ]);
  expect(await exported(reader, 'Markdown')).toMatch(/lure\[\.]example.*## Not read\n\n- locked\.pdf: It is locked/s);
});

test('a locked PDF is opened with the password that its message gives', async ({ spoor }) => {
  const body = multipart('mixed', [textBody('The password for it is "infected".'), attachment('a.pdf', lockedPdf())]);
  const reader = await read(spoor, 'a.eml', message(OUTSIDE, body));
  await expect(rowsIn(reader).filter({ hasText: 'locked[.]example' })).toContainText('a.pdf, p. 1');
});

test('the ticket has what the service found on a lure’s host', async ({ spoor }) => {
  await spoor.connect();
  await expect(region(await spoor.lookUp(CAMPAIGN.lure), 'Findings')).toBeVisible();
  const reader = await read(spoor, 'a.eml', message(OUTSIDE, textBody(`https://${CAMPAIGN.lure}/made-up`)));
  expect(await exported(reader, 'Markdown')).toMatch(/- The service, on its host: .*Phishing: \d/);
});

test('in Firefox too, a .msg gives the QR code in its PDF', async ({ firefox }) => {
  const reader = await firefox.open('/reader.html');
  await chooseFile(reader, 'a.msg', [...QUISH]);
  await expectText(reader, /lure\[\.]example\/sign\s*For jo\.smith\.pdf, QR code on p\. 2/);
});
