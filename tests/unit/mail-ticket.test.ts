import fc from 'fast-check';
import { afterEach, describe, expect, test } from 'vitest';
import { addToCase, blankCase } from '@/utils/cases/add';
import { removeCaseMail } from '@/utils/cases/edit';
import { openCaseFile } from '@/utils/cases/files/open';
import { readCaseFile } from '@/utils/cases/files/read';
import { writeCaseFile } from '@/utils/cases/files/save';
import { caseStore } from '@/utils/cases/store';
import { removeCase } from '@/utils/cases/whole';
import { fileContents } from '@/utils/export/contents';
import { FORMATS } from '@/utils/export/formats';
import { MAIL_FORMATS } from '@/utils/export/hunting';
import { withMails } from '@/utils/export/mails';
import { toMarkdown } from '@/utils/export/markdown';
import { notesOn } from '@/utils/export/prose';
import { toRichText } from '@/utils/export/rich-text';
import { mailFactsSchema } from '@/utils/formats/mail-facts';
import { judge } from '@/utils/matching/records/judge';
import { findPhones } from '@/utils/reader/mail/phones';
import { whereIn } from '@/utils/reader/part';
import {
  attached,
  attachment,
  base64,
  fromOutside,
  htmlBody,
  linkTo,
  message,
  multipart,
  PHISH,
  textBody,
} from './support/mail';
import { loadVerdicts } from './support/records';
import { parseKql } from './support/siems';
import { listedInMail, tickedInMail } from './support/ticks';

async function dossierOf(source, { name = 'a.eml', own = [] } = {}) {
  const mail = await listedInMail(source, own);
  const ticked = mail.rows.filter(({ indicator }) => mail.ticks[indicator.value] === true);
  const file = { name: mail.mask(name), isWhole: true, mail };
  const { recipients, ...contents } = await fileContents(file, ticked, ({ places }) => whereIn(mail.parts, places));
  return {
    ...(await withMails(contents, mail.mails, true)),
    notes: await notesOn(contents.items),
    at: Date.UTC(2026, 2, 4),
    tlp: 'amber',
    coverage: 'No feed.',
  };
}

const ticketOf = async (source) => toMarkdown(await dossierOf(source));
const everyExport = (dossier) => [...FORMATS, ...MAIL_FORMATS].map(({ write }) => write(dossier)).join('\n');

afterEach(async () => {
  await judge(
    (await loadVerdicts()).map(({ value }) => value),
    undefined,
  );
});

const HEADERS = [...fromOutside(), 'From: a@sender.example', 'To: Jo Smith <jo.smith@corp.example>'];

describe('the ticket', () => {
  test('it tells the story, and nothing in it reads as clean', async () => {
    const [{ id }] = (await listedInMail(PHISH)).mails;
    await judge([id], 'malicious', 'It asks for a fee.');
    const ticket = await ticketOf(PHISH);
    for (const line of [
      '# Reported e-mail: Your parcel is held – fee due',
      '**Verdict: Malicious, by the analyst at ',
      '> It asks for a fee.',
      '- DMARC failed for parcel-desk[.]example.',
      '| From | service\\@bank[.]example `notice[@]parcel-desk[.]example` |',
      '| Sent | 2026-03-03T09:14:00Z |',
      '| Message-ID | `<77.abc@ids.example>` |',
      '| Authentication | SPF softfail for bulk[.]example, DKIM pass for bulk[.]example, DMARC fail for parcel-desk[.]example |',
      '- `203[.]0[.]113[.]9` · The address that it came from',
      '| Origin | `203[.]0[.]113[.]9` |',
      '- `hxxps://login[.]parcel-desk[.]example/pay?id=7` · Body · Its text is “hxxps://bank[.]example/pay” · Misleading link',
      '  - `ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad` · SHA-256',
    ])
      expect(ticket).toContain(line);
    expect(ticket).not.toMatch(/unlisted|staff|corp|Other indicators|http/);
  });

  test('a verdict on its values is one on the message only if all have it', async () => {
    await judge(['https://collect.example/post'], 'malicious', 'It takes passwords.');
    expect(await ticketOf(PHISH)).toMatch(
      /Verdict: None given yet.*- 1 value is marked Malicious.*Note: It takes passwords/s,
    );
    await judge(
      (await dossierOf(PHISH)).items.map(({ indicator }) => indicator.value),
      'malicious',
    );
    expect(await ticketOf(PHISH)).toContain('**Verdict: Malicious, by the analyst, on all 11 of its values**');
  });

  test('a forged colleague’s mail is sought by its subject', async () => {
    const headers = [
      'Authentication-Results: dmarc=fail header.from=corp.example',
      'From: ceo@corp.example',
      HEADERS.at(-1),
    ];
    const dossier = await dossierOf(message([...headers, 'Subject: Urgent transfer', 'Message-ID: <9@corp.example>']));
    expect(dossier.mails[0].senders[0].address).toBe('ceo@[own domain]');
    expect(MAIL_FORMATS[0].write(dossier)).toContain('| where (Subject contains "Urgent transfer")');
  });

  test('a program among the attachments speaks against it, and nobody is told to get a new copy', async () => {
    const ticket = await ticketOf(message(HEADERS, attachment('inv.pdf.exe', `MZ${'\0'.repeat(99)}`)));
    expect(ticket).toMatch(
      /- inv.pdf.exe: Can run code\..*- inv.pdf.exe: This is a binary file, which Spoor does not read\.\n/s,
    );
  });

  test('it names the recipients if it is given them', async () => {
    const { recipients } = await listedInMail(PHISH);
    expect(toMarkdown({ ...(await dossierOf(PHISH)), recipients })).toContain(
      '| Recipients | `staff[@]corp[.]example` |',
    );
  });

  test('what a sender writes stays text, in rich text and in the query too', async () => {
    const markup = '<img src=x> [a](http://bad.example) www.bad.example ``` | "\\';
    const headers = [
      ...fromOutside('spf=fail smtp.mailfrom=a.example'),
      `From: "<b>*x*" <a@a.example>`,
      `Subject: ${markup}`,
      `Message-ID: <\`"><script>@a>`,
    ];
    const dossier = await dossierOf(message(headers, attachment(markup.replace(/["\\]/g, ''), 'abc')));
    const html = toRichText(toMarkdown(dossier));
    expect(html).toMatch(/<h1>.*&lt;img src=x&gt;.*<table border/s);
    expect(html).not.toMatch(/<(?:img|a|b|em|script)\b/);
    expect(() => parseKql(MAIL_FORMATS[0].write(dossier))).not.toThrow();
  });

  test('a forged sender is sought only together with the subject, less the recipient', async () => {
    const headers = [
      ...fromOutside('dmarc=fail header.from=bank.example'),
      'From: a@bank.example',
      'To: jo.smith@corp.example',
    ];
    const dossier = await dossierOf(
      message([...headers, 'Subject: Card of jo.smith is blocked', 'Message-ID: <1@b.example>']),
    );
    const [kql, spl, elastic] = MAIL_FORMATS.map(({ write }) => write(dossier));
    expect(kql.split('\n').slice(1, 5)).toEqual([
      '| where Timestamp between (datetime(2026-02-24T09:14:09Z) .. datetime(2026-03-10T09:14:09Z))',
      '| where InternetMessageId in ("<1@b.example>", "1@b.example")',
      '    or SenderIPv4 == "203.0.113.9"',
      '    or (SenderFromAddress =~ "a@bank.example" and Subject contains "Card of" and Subject contains "is blocked")',
    ]);
    expect(spl).toContain('(src_user="a@bank.example" AND subject="*Card of*" AND subject="*is blocked*")');
    expect(elastic).toContain('(email.from.address: "a@bank.example" and email.subject.text: "Card of" and');
  });

  test.each([
    ['Call (202) 555-0142 today', '+1 202 555 0142'],
    ['Helpline +𝟏 𝟐𝟎𝟐 𝟓𝟓𝟓 𝟎𝟏𝟒𝟐', '+1 202 555 0142'],
    ['Ring +1 (2O2) 555-O142', '+1 202 555 0142'],
    ['Order 202-555-0101, 202-555-0102. To cancel call 202-555-0142', '+1 202 555 0142'],
    ['On +44 20 7946 0123.', '+44 20 7946 0123'],
    ['Order 2025550142 of 2026-03-03, $499.99', undefined],
  ])('the number in "%s"', (text, number) => expect(findPhones(text, 'US')[0]).toBe(number));

  test('a callback scam that a real service sent has a ticket, with nothing ticked', async () => {
    const source = message(
      [...fromOutside('spf=pass smtp.mailfrom=amazonses.com'), 'From: a@paypal.com'],
      textBody('Call 202-555-0142'),
    );
    expect(await tickedInMail(source)).toEqual([]);
    expect(await ticketOf(source)).toContain('## Telephone numbers\n\n- `+1 202 555 0142` · Body');
  });
});

describe('the recipient never leaks', () => {
  const JO = 'jo.smith@corp.example';
  const hex = (text) => Buffer.from(text).toString('hex');
  const linksOf = async (link, headers = HEADERS, own = []) =>
    (await tickedInMail(message(headers, htmlBody(linkTo(link))), own)).filter((value) => value.includes('/'));

  test.each([
    ['/a#Jo.Smith@corp.example', '/a'],
    ['/a?id=7&to=jo.smith%40corp%2Eexample&b=1', '/a?id=7'],
    ['/a/?jo.smith%2540corp.example', '/a/'],
    [`/?${JO}`, '/'],
    [`/a#xy${base64(JO)}`, '/a'],
    [`/a?e=${base64(base64(JO))}`, '/a'],
    [`/a?e=${hex(base64(JO))}`, '/a'],
    ...['', 'e=', 'to=', 'mail'].map((lead) => [`/a/${base64(lead + JO)}`, '/a']),
    ['/a?u=jo.smith&d=corp.example', '/a'],
    ['/a?u=colleague&d=corp.example', '/a'],
    ['/a?name=Jo%20Smith', '/a'],
    ['/a?next=https://portal.corp.example/', '/a'],
    ['/a?e=blind%40copy.example', '/a'],
    [`/${JO}/view.html`, '/view.html'],
    [`/?to=${JO}&file=9`, '/?file=9'],
    ['/a?n=SmithJo', '/a'],
    [`/a#${base64([...JO].reverse().join(''))}`, '/a'],
    ['/a/PayslipJoSmith.htm', '/a'],
    ['/admin/login?id=7', '/admin/login?id=7'],
  ])('%s is ticked as %s', async (given, kept) => {
    expect(await linksOf(`https://bad.example${given}`)).toEqual([`https://bad.example${kept}`]);
  });

  test.each([
    `${JO}@`,
    'jo-smith.',
    'corp.',
    'corp-sso.',
    'corp.example.',
    'www.jo.smith.corp-example.',
    `${hex(JO)}.`,
  ])('so is a link to %sbad.example', async (lead) =>
    expect(await linksOf(`https://${lead}bad.example/a`)).toEqual(['https://bad.example/a']),
  );

  test.each([
    ['jo-smith.pages.dev', 'pages'],
    ['jo-smith-corp-example.web.app', 'web'],
    ['josmith.wordpress.com', 'wordpress'],
  ])('the site %s is not ticked, and the ticket tells of it', async (host, hoster) => {
    const dossier = await dossierOf(message(HEADERS, htmlBody(linkTo(`https://${host}/made0up0000`))));
    expect(everyExport(dossier)).not.toMatch(/smith|made0up/i);
    expect(toMarkdown(dossier)).toMatch(new RegExp(`A link leads to .*recipient.*${hoster}.*named after a recipient`));
  });

  test('a link to a service keeps its id', async () => {
    const form = 'https://forms.office.com/pages/responsepage.aspx';
    expect(await linksOf(`${form}?e=${JO}&id=made0up0000`)).toEqual([`${form}?id=made0up0000`]);
  });

  test.each(['To: all@lists.example', 'To: undisclosed-recipients:;'])(
    'with %s, Safe Links tells the mailbox',
    async (to) => {
      const data = encodeURIComponent(`05|02|${JO}|0|0`);
      const link = `https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent('https://bad.example/a?u=jo.smith')}&data=${data}`;
      expect(await linksOf(link, [...fromOutside(), to])).toEqual(['https://bad.example/a']);
    },
  );

  test('in blind copy, the user’s own domains and the reporter tell it', async () => {
    const link = 'https://bad.example/a?u=jo.smith&d=corp.example';
    expect(await linksOf(link, fromOutside(), ['corp.example'])).toEqual(['https://bad.example/a']);
    const phish = message(fromOutside(), textBody(link));
    const report = message([`From: ${JO}`, 'To: soc@corp.example'], attached(phish));
    expect(await tickedInMail(report)).toEqual(['203.0.113.9', 'https://bad.example/a']);
  });

  test.each([
    ['To names a decoy', 'To: x@decoy.example', `Subject: Notice for ${JO}`, 'Hi'],
    [
      'only the greeting names them',
      'Subject: Notice for jo.smith',
      'To: undisclosed-recipients:;',
      `Dear ${JO}, ${linkTo('https://bad.example/a?u=jo.smith')}`,
    ],
    [
      'only two parameters do',
      'Subject: Notice for jo.smith',
      linkTo('https://bad.example/a?u=jo.smith&d=corp.example'),
    ],
    [
      'the name is turned round',
      'To: Jo Smith <js4471@corp.example>',
      'Subject: Smith, Jo: bonus',
      linkTo('https://bad.example/Smith_Jo/a'),
    ],
    ['only a first name is known', 'To: jo@corp.example', 'Subject: Jo Smith, read this', 'Hi'],
    ['a list is in To', 'To: all@corp.example', 'Subject: For jo.smith', linkTo('https://bad.example/a?u=jo.smith')],
    ['it is glued to a word', `To: ${JO}`, 'Subject: PayslipJoSmith', 'Hi'],
    ['it is glued and turned round', 'To: "Smith, Jo" <js4471@corp.example>', 'Subject: JoSmith.htm', 'Hi'],
    ['a year follows it', `To: ${JO}`, 'Subject: jo.smith2026', 'Hi'],
    ['the sender has their name', `To: ${JO}`, 'From: jo.smith@sender.example', 'Hi'],
  ])('nor if %s', async (_, ...parts) => {
    const source = message(
      [...fromOutside(), 'Message-ID: <1@a.example>', ...parts.slice(0, -1)],
      htmlBody(parts.at(-1)),
    );
    expect(everyExport(await dossierOf(source))).not.toMatch(/smith|corp\W*example/i);
  });

  test('nor if only a link in an attachment names them', async () => {
    const source = message(
      fromOutside(),
      attachment('jo.smith.html', linkTo(`https://bad.example/a#${JO}`), 'text/html'),
    );
    expect(await ticketOf(source)).toMatch(/`hxxps:\/\/bad\[\.]example\/a` · \\\[recipient\\]\.html/);
  });

  test('a folder that is called as the recipient is stays in its link, unless beside their organisation', async () => {
    const [link, headers] = ['https://bad.example/freight/x/login.php', [...fromOutside(), 'To: freight@corp.example']];
    expect(await linksOf(link, headers)).toEqual([link]);
    expect(await linksOf('https://bad.example/corp/freight/a.html', headers)).toEqual(['https://bad.example/corp']);
  });

  const SPELLINGS = [JO, 'JO.SMITH', 'jo_smith', 'Jo Smith', 'corp.example', base64(JO), base64(base64(JO)), hex(JO)];

  test('wherever the sender puts it, it is in no export, and the lure is', async () => {
    const spelling = fc.constantFrom(...SPELLINGS);
    await fc.assert(
      fc.asyncProperty(fc.array(spelling, { minLength: 7, maxLength: 7 }), async (spelled) => {
        const [subject, sender, id, link, text, file, name] = spelled;
        const page = linkTo(`https://bad.example/a?x=${encodeURIComponent(link)}`, text);
        const source = message(
          [
            ...fromOutside(),
            `From: "For ${sender}" <a@sender.example>`,
            'Return-Path: <b-7-jo.smith=corp.example@sender.example>',
            HEADERS.at(-1),
            `Subject: Payslip: ${subject}`,
            `Message-ID: <1.${id}@sender.example>`,
          ],
          multipart('mixed', [textBody('Hi'), attachment(`Pay_${file}.html`, page, 'text/html')]),
        );
        const all = everyExport(await dossierOf(source, { name: `For ${name}.eml` }));
        expect(all).toContain('https://bad.example/a');
        expect(all).not.toMatch(/smith|corp\W*example/i);
        for (const each of SPELLINGS) expect(all).not.toContain(each);
      }),
      { numRuns: 25 },
    );
  });

  test('a recipient who is forged as the sender is masked, and a forged colleague is told apart', async () => {
    const forged = (from) =>
      message([...fromOutside('dmarc=fail header.from=corp.example'), `From: ${from}`, `To: ${JO}`]);
    const senderOf = async (from) => (await listedInMail(forged(from))).mails[0].senders[0].address;
    expect([await senderOf(JO), await senderOf('ceo@corp.example')]).toEqual([
      '[recipient]@[own domain]',
      'ceo@[own domain]',
    ]);
  });
});

describe('a case', () => {
  async function caseWith(source) {
    const { mails } = await listedInMail(source);
    const target = blankCase('Parcel');
    const added = await addToCase(target, [{ type: 'ipv4', value: '203.0.113.9' }], { title: 'a.eml', mails });
    return { id: target.id, mails, ...added };
  }

  test('it keeps the facts, and a case file carries them with the verdict and no recipient', async () => {
    const { id, mails } = await caseWith(PHISH);
    await judge([mails[0].id], 'malicious', 'It asks for a fee.');
    const file = await writeCaseFile(id);
    expect(await file.text()).not.toMatch(/staff|corp\.example/);
    await removeCase(id);
    const read = await readCaseFile(file);
    expect(read.records.find(({ value }) => value === mails[0].id).verdicts).toMatchObject([{ kind: 'malicious' }]);
    await openCaseFile(read);
    expect((await caseStore.get(id)).mails).toEqual(mails);
  });

  test('Undo takes them out, and puts back what was removed', async () => {
    const { id, mails, undo } = await caseWith(PHISH);
    const putBack = await removeCaseMail(id, mails[0]);
    expect((await caseStore.get(id)).mails).toBeUndefined();
    await putBack();
    expect((await caseStore.get(id)).mails).toEqual(mails);
    await undo();
    expect(await caseStore.get(id)).toBeUndefined();
  });

  test('the facts of a message that is long in every way fit the format', async () => {
    const long = 'word '.repeat(2000);
    const links = Array.from({ length: 300 }, (_, at) => linkTo(`https://bad.example/${at}`)).join('');
    const source = message(
      [
        ...Array(150).fill(`From: ${long.slice(0, 500)} <a@a.example>`),
        `Subject: ${long}`,
        'Date: 3 Mar 99999 09:00 +0000',
      ],
      multipart('mixed', [htmlBody(links), attachment(long, 'abc', `a/${'b'.repeat(3000)}`)]),
    );
    const [facts] = (await listedInMail(source)).mails;
    expect(mailFactsSchema.safeParse(facts).error).toBeUndefined();
  });
});
