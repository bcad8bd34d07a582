// A file as text or in pieces, whether it is a web page, and the limits on what it may hold.

/** Unlike `Blob.text`, this honours a byte-order mark, UTF-16 included. */
export function decodeFile(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

const CHUNK = 262_144;

/** In pieces small enough that the work on each is no long task. */
export async function* readChunks(file: Blob) {
  for (let at = 0; at < file.size; at += CHUNK) yield new Uint8Array(await file.slice(at, at + CHUNK).arrayBuffer());
}

export const isWebPage = (start: string) =>
  /^\s*</.test(start) && /<(?:!doctype html|(?:html|head|body)[\s>])/i.test(start);

/** A portal may send only the tag that leads on to its sign-in page. This is asked only of a download. */
export const isPartOfWebPage = (start: string) => /^\s*<(?:script|meta|form|iframe|title)[\s>]/i.test(start);

/** Far above any real feed. Past one of these a file is refused whole. */
export const LIMITS = {
  recordCharacters: 1_000_000,
  nesting: 32,
  records: 5_000_000,
  inflatedMegabytes: 8000,
};

/** How deep elements may lie within each other, in HTML and in the XML of an Office file. */
export const MARKUP_NESTING = 1000;

/** In all of a workbook's sheets, not counting rows and columns that are blank. */
export const WORKBOOK_CELLS = 20_000_000;
