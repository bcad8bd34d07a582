// A message in the reader.

import { useSignalEffect } from '@preact/signals';
import { Paperclip } from 'lucide-preact';
import { useMemo, useRef } from 'preact/hooks';
import { counted, formatBytes, formatCount, joinParts } from '@/utils/base/wording';
import { readMail } from '@/utils/reader/mail/message';
import { ownValues, recipientMarks } from '@/utils/reader/mail/own-values';
import { layOutMessages, type Sheet } from '@/utils/reader/mail/sheet';
import type { Part } from '@/utils/reader/part';
import { Section } from '../../ui/section';
import type { OpenFormat } from '../document/format';
import type { Surface } from '../document/surface';
import { Authentication, Envelope, Relays } from './headers';
import { Links } from './links';
import { Folded, LongText, MailParts, MailText, Warnings } from './mail-text';
import './mail.css';

function Attachments({ files }: Pick<Sheet, 'files'>) {
  if (files.length === 0) return null;
  return (
    <Section title="Attachments" aside="Hashed. Only attached messages are opened.">
      <ul class="stack">
        {files.map(({ namePart, type, size, isInline, warnings, hashParts }) => (
          <li key={namePart} class="stack tight small">
            <p class="line wrap">
              <Paperclip size={13} class="soft" />
              <MailText of={namePart} class="mail-name" otherwise="No name" />
              <span class="soft" title={counted(size, 'byte')}>
                {joinParts(type, size < 1000 ? counted(size, 'byte') : formatBytes(size), isInline && 'in the body')}
              </span>
              <Warnings texts={warnings} />
            </p>
            {hashParts.map(({ algorithm, part }) => (
              <div key={part} class="mail-row">
                <span class="soft">{algorithm}</span>
                <MailText of={part} class="mono" isCopyable />
              </div>
            ))}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Body({ html, hasHtmlText, plain, code }: Sheet) {
  const aside = hasHtmlText ? 'The HTML as text. Nothing in it is loaded or run.' : undefined;
  return (
    <Section title="Body" aside={aside}>
      {hasHtmlText || plain.length > 0 ? (
        <LongText parts={hasHtmlText ? html : plain} />
      ) : (
        <p class="soft">The message has no text.</p>
      )}
      {hasHtmlText && plain.length > 0 && (
        <Folded title="The plain-text version">
          <LongText parts={plain} />
        </Folded>
      )}
      {code.length > 0 && (
        <Folded title="Scripts and comments">
          <LongText parts={code} isCode />
        </Folded>
      )}
    </Section>
  );
}

function nameSheet({ isCover, depth }: Sheet) {
  if (isCover) return 'Covering mail';
  return depth > 0 ? 'Attached message' : 'Message';
}

function MessageSheet({ sheet, hasTitle }: { sheet: Sheet; hasTitle: boolean }) {
  return (
    <article class="mail-sheet" aria-label={nameSheet(sheet)}>
      {hasTitle && (
        <p class="line soft small">
          <span class="tag accent">{nameSheet(sheet)}</span>
          {sheet.isCover && 'It passes on what is shown above, so its own values start unticked.'}
          {sheet.depth > 1 && `${sheet.depth} levels deep`}
        </p>
      )}
      <Envelope {...sheet} />
      <Authentication {...sheet} />
      <Links {...sheet} />
      <Attachments {...sheet} />
      <Body {...sheet} />
      <Relays {...sheet} />
      <Folded title={`All headers (${formatCount(sheet.headerCount)})`}>
        <LongText parts={sheet.headers} isCode />
      </Folded>
    </article>
  );
}

function MailView({ surface, sheets, parts }: { surface: Surface; sheets: Sheet[]; parts: Part[] }) {
  const box = useRef<HTMLElement>(null);
  const mail = useMemo(() => ({ surface, parts }), [surface, parts]);
  useSignalEffect(() => {
    const part = surface.wanted.value?.part;
    const text = box.current?.querySelector(`[data-part="${part}"]`);
    text?.closest('details')?.setAttribute('open', '');
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it.
    <section ref={box} class="mail" aria-label="E-mail" tabIndex={0}>
      <MailParts.Provider value={mail}>
        {sheets.map((sheet) => (
          <MessageSheet key={sheet.envelope.subject} sheet={sheet} hasTitle={sheets.length > 1} />
        ))}
      </MailParts.Provider>
    </section>
  );
}

export const openMail: OpenFormat = async (file, { signal }) => {
  const { messages, gaps } = await readMail(file, signal);
  const { sheets, parts } = layOutMessages(messages);
  const attachments = messages.flatMap(({ files }) => files).length;
  return {
    summary: attachments ? `E-mail, ${counted(attachments, 'attachment')}` : 'E-mail',
    sharedName: recipientMarks(messages)(file.name) ? 'An e-mail' : undefined,
    isMail: true,
    partCount: parts.length,
    parts,
    View: ({ surface }) => <MailView surface={surface} sheets={sheets} parts={parts} />,
    untickedAs: ownValues(messages),
    gaps: () => [...gaps],
  };
};
