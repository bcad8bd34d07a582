// A file as text or in pieces, and what its start says of its format.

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
