import { attachment, htmlBody, message, multipart, PHISH, REPORT } from '../unit/support/mail';
import { expect, expectPainted, exported, region, test } from './support/fixtures';
import { openInReader, read } from './support/reader';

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
  await expect(region(mail, 'Links').locator('.mail-row')).toHaveCount(8);
  await expect(mail.locator('a, img, iframe, form, script, link, meta, style')).toHaveCount(0);
  await region(mail, 'Body').getByText('Open').click();
  expect(stage.seen('/trap')).toEqual([]);
});

test('an Outlook message and a damaged one are refused', async ({ spoor }) => {
  const outlook = await openInReader(spoor, 'a.msg', Buffer.from('d0cf11e0a1b11ae1'.padEnd(1024, '0'), 'hex'));
  await expect(outlook.getByRole('alert')).toContainText('Save the message as .eml');
  const damaged = await openInReader(spoor, 'a.eml', PHISH.slice(PHISH.indexOf('Dear')));
  await expect(damaged.getByRole('alert')).toContainText('does not start with mail headers');
});
