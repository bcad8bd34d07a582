import { Fragment } from 'preact';
import type { Sheet } from '@/utils/reader/mail/sheet';
import { Time } from '../../ui/time';
import { MailText, Warnings } from './mail-text';

export function Envelope({ envelope: { subject, senders, fields, date, sentAt } }: Pick<Sheet, 'envelope'>) {
  return (
    <section class="stack" aria-label="Sender and recipients">
      <h2 class="mail-subject">
        <MailText of={subject} otherwise="No subject" />
      </h2>
      <dl class="facts">
        {senders.map(({ header, name, address, isEmpty, mismatches }) => (
          <Fragment key={address}>
            <dt>{header}</dt>
            <dd class="line top wrap">
              <MailText of={name} class="mail-name" />
              <MailText of={address} class="mono" otherwise={isEmpty ? 'Empty' : undefined} isCopyable />
              <Warnings texts={mismatches} />
            </dd>
          </Fragment>
        ))}
        {date && (
          <>
            <dt>Date</dt>
            <dd title={date}>{sentAt ? <Time at={sentAt} exact /> : date}</dd>
          </>
        )}
        {fields.map(({ header, part }) => (
          <Fragment key={part}>
            <dt>{header}</dt>
            <dd class="mail-field">
              <MailText of={part} class="mono" isCopyable />
            </dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}
