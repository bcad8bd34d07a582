// Reads a source to its end, and refuses whatever is not the PDF.
import { throwIfCancelled } from '../../base/attempt';
import { fail } from '../../base/failure';
import { SECOND } from '../../base/time';
import { DOCUMENT_LIMITS } from '../limits';
import { SAVE_INSTEAD } from './pdf-tab';
import type { Source } from './sources';

const SILENT_SECONDS = 30;

/** Viewers accept a PDF whose signature lies anywhere in so many first bytes. */
const SIGNATURE_BYTES = 1024;

const ONCE_ONLY = 'It may have come from a form or from a link that works once, or you may have been signed out.';

const refuse = (why: string) => fail('handoff', `${why} ${SAVE_INSTEAD}`);

async function unlessSilent<T>(step: Promise<T | null>): Promise<T> {
  let timer: ReturnType<typeof setTimeout>;
  const silence = new Promise<'silent'>((end) => {
    timer = setTimeout(end, SILENT_SECONDS * SECOND, 'silent');
  });
  const result = await Promise.race([step, silence]).finally(() => clearTimeout(timer));
  if (result === 'silent') return refuse(`Nothing of the PDF arrived for ${SILENT_SECONDS} seconds.`);
  return result ?? refuse('The PDF could not be loaded to its end: the connection failed, or its tab has moved on.');
}

function checkSize(bytes: number) {
  if (bytes > DOCUMENT_LIMITS.megabytes * 1e6) fail('too-large', 'The PDF', DOCUMENT_LIMITS.megabytes, 'MB');
}

export async function receivePdf(source: Source, signal?: AbortSignal): Promise<Blob> {
  try {
    const { status, length } = await unlessSilent(source.open());
    if (status === 0) refuse(`The site now redirects from this address, and Spoor does not follow. ${ONCE_ONLY}`);
    if (status !== 200) refuse(`The site did not give the PDF again (${status}). ${ONCE_ONLY}`);
    checkSize(length);
    const pieces: BlobPart[] = [];
    let size = 0;
    for (let piece = await unlessSilent(source.read()); piece !== 'end'; piece = await unlessSilent(source.read())) {
      throwIfCancelled(signal);
      size += piece.length;
      checkSize(size);
      pieces.push(piece);
    }
    const whole = new Blob(pieces);
    const start = await whole.slice(0, SIGNATURE_BYTES).text();
    return start.includes('%PDF-') ? whole : refuse(`The site gave something that is not a PDF. ${ONCE_ONLY}`);
  } finally {
    source.close();
  }
}

/** The end of the address's path, which leaves out any token in its query. */
export function fileNameOf(url: string) {
  const { protocol, pathname } = new URL(url);
  const last = protocol === 'blob:' ? undefined : pathname.split('/').findLast(Boolean);
  // Unlike `decodeURIComponent`, this does not throw at a stray `%`.
  const name = new URLSearchParams(`=${last?.replace(/[+&]/g, encodeURIComponent) ?? 'document'}`).get('') ?? '';
  return /\.pdf$/i.test(name) ? name : `${name}.pdf`;
}
