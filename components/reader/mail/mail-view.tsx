import { useSignalEffect } from '@preact/signals';
import { useMemo, useRef } from 'preact/hooks';
import { formatCount } from '@/utils/base/wording';
import type { Sheet } from '@/utils/reader/mail/sheet';
import type { Part } from '@/utils/reader/part';
import { Section } from '../../ui/section';
import type { Surface } from '../document/surface';
import { Attachments } from './attachments';
import { Authentication } from './authentication';
import { Envelope } from './envelope';
import { Links } from './links';
import { Folded, LongText, MailParts } from './mail-text';
import { Relays } from './relays';
import './mail.css';

function Body({ html, hasHtmlText, plain, code }: Sheet) {
  const aside = hasHtmlText ? 'The HTML as text. Nothing in it is loaded or run.' : undefined;
  return (
    <Section title="Body" aside={aside}>
      {hasHtmlText || plain.length > 0 ? (
        <LongText parts={hasHtmlText ? html : plain} class="inset" />
      ) : (
        <p class="soft">The message has no text.</p>
      )}
      {hasHtmlText && plain.length > 0 && (
        <Folded title="The plain-text version">
          <LongText parts={plain} class="inset" />
        </Folded>
      )}
      {code.length > 0 && (
        <Folded title="Scripts and comments">
          <LongText parts={code} class="inset mono" />
        </Folded>
      )}
    </Section>
  );
}

function titleOf({ isCover, depth }: Sheet) {
  if (isCover) return 'Covering mail';
  return depth > 0 ? 'Attached message' : 'Message';
}

function MessageSheet({ sheet, hasTitle }: { sheet: Sheet; hasTitle: boolean }) {
  return (
    <article class="mail-sheet" aria-label={titleOf(sheet)}>
      {hasTitle && (
        <p class="line soft small">
          <span class="tag accent">{titleOf(sheet)}</span>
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
        <LongText parts={sheet.headers} class="inset mono" />
      </Folded>
    </article>
  );
}

export function MailView({ surface, sheets, parts }: { surface: Surface; sheets: Sheet[]; parts: Part[] }) {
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
