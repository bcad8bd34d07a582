import { Paperclip } from 'lucide-preact';
import { counted, formatBytes, joinParts } from '@/utils/base/wording';
import type { Sheet } from '@/utils/reader/mail/sheet';
import { Section } from '../../ui/section';
import { MailText, Warnings } from './mail-text';

export function Attachments({ files }: Pick<Sheet, 'files'>) {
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
