import { fail } from '@/utils/base/failure';
import { type Kind, kindOf } from '@/utils/reader/kind';
import { DOCUMENT_LIMITS } from '@/utils/reader/limits';
import type { OpenFormat } from './document/format';

/** A format's code loads only for a file of its kind. */
const FORMATS: Record<Kind, () => Promise<OpenFormat>> = {
  pdf: async () => (await import('./pdf/open-pdf')).openPdf,
  mail: async () => (await import('./mail/open-mail')).openMail,
  outlook: () => fail('outlook-message'),
  text: async () => (await import('./text/open-text')).openText,
  compound: () => fail('compound-file'),
};

export const openFile: OpenFormat = async (file, opening) => {
  if (file.size === 0) fail('no-bytes');
  if (file.size > DOCUMENT_LIMITS.megabytes * 1e6) fail('too-large', 'The file', DOCUMENT_LIMITS.megabytes, 'MB');
  const kind = await kindOf(file).catch(() => fail('file-unreadable'));
  const open = await FORMATS[kind]();
  return open(file, opening);
};
