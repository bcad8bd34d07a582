import { counted } from '@/utils/base/wording';
import { readMail } from '@/utils/reader/mail/message';
import { ownValues } from '@/utils/reader/mail/own-values';
import { recipientMarks } from '@/utils/reader/mail/recipient-marks';
import { layOutMessages } from '@/utils/reader/mail/sheet';
import type { OpenFormat } from '../document/format';
import { MailView } from './mail-view';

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
