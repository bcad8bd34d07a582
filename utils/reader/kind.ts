// What kind a file is. An attachment's name often lies, so its first bytes count before its name does.

/** `compound` is the container of .doc and .xls, and of an Office file with a password. Any zip is for the reader of `text`. */
export type Kind = 'pdf' | 'mail' | 'outlook' | 'compound' | 'text';

/** Enough for a message's headers. */
const GLANCE = 131_072;
const COMPOUND_SIGNATURE = '\xd0\xcf\x11\xe0';

/** PNG, JPEG, GIF, WebP, TIFF, BMP, and HEIC or AVIF. */
export const PICTURE =
  /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|....ftyp(?:hei|avi|mif))/s;

const BY_NAME: [RegExp, Kind][] = [
  [/\.pdf$/i, 'pdf'],
  [/\.eml$/i, 'mail'],
  [/\.(?:msg|oft)$/i, 'outlook'],
];

/** One character for each byte. */
export async function glanceAt(file: Blob, start: number, length = GLANCE): Promise<string> {
  const bytes = new Uint8Array(await file.slice(start, start + length).arrayBuffer());
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
}

/** A page that was saved in one file, as `.mhtml`. It has the form of an e-mail, but nobody sent it. */
export function isWebArchive(name: string, head: string) {
  const [headers = ''] = head.split(/\n\r?\n/, 1);
  const isSaved = /\.mht(?:ml)?$/i.test(name) || /^(?:From: *["<]Saved by |Snapshot-Content-Location:)/im.test(headers);
  return isSaved && /^Content-Type:/im.test(headers) && !/^Received:/im.test(headers);
}

function isMail(head: string) {
  const [headers = ''] = head.split(/\n\r?\n/, 1);
  const startsRight = /^(?:From \S|[\w-]+:)/.test(headers);
  return startsRight && /^From:/im.test(headers) && /^(?:Received|Message-ID|MIME-Version):/im.test(headers);
}

/** Outlook's streams have names of their own, in the directory to which the header points. */
async function isOutlook(file: Blob, head: string) {
  const sector = head.charCodeAt(48) + (head.charCodeAt(49) << 8) + (head.charCodeAt(50) << 16);
  const directory = await glanceAt(file, (sector + 1) * 2 ** head.charCodeAt(30));
  return /__(?:substg1|nameid_)/.test(directory.slice(0, 4096).replaceAll('\0', ''));
}

export async function detectKind(file: File): Promise<Kind> {
  const named = BY_NAME.find(([ending]) => ending.test(file.name))?.[1];
  const head = await glanceAt(file, 0);
  const start = head.replace(/^\xef\xbb\xbf/, '').trimStart();
  if (start.startsWith('%PDF-')) return 'pdf';
  if (head.startsWith('PK\x03\x04') || PICTURE.test(head)) return 'text';
  if (head.startsWith(COMPOUND_SIGNATURE))
    return named === 'outlook' || (await isOutlook(file, head)) ? 'outlook' : 'compound';
  if (isWebArchive(file.name, start)) return 'text';
  if (isMail(start)) return 'mail';
  if (/^<(?:!doctype html|html|head|script)/i.test(start)) return 'text';
  return named ?? 'text';
}
