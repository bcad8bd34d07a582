import { isWebAddress } from '../../base/uri';
import { fileNameOf, receivePdf } from './receive';
import { chooseSource } from './sources';
import { redeemTicket } from './ticket';

/** For the reader, once: the PDF that "Read in Spoor" opened it on, if any, and the address where that was shown. */
export async function takeHandoff(signal?: AbortSignal): Promise<{ file: File; url: string } | undefined> {
  const pdf = await redeemTicket();
  if (!pdf) return;
  const bytes = await receivePdf(chooseSource(pdf), signal);
  return {
    file: new File([bytes], fileNameOf(pdf.url), { type: 'application/pdf' }),
    // A `blob:` address means nothing once its page is closed, but its site does.
    url: isWebAddress(pdf.url) ? pdf.url : `${new URL(pdf.url).origin}/`,
  };
}
