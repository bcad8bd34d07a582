// Opens gzip and zip files, within one limit on all that they inflate to.

import { attempt } from '../../base/attempt';
import { fail } from '../../base/failure';
import { decodeFile, readChunks } from '../../formats/file';
import { inflate } from '../../formats/gunzip';
import { isWorkbook } from '../../formats/workbook';
import { type Member, membersOfZip } from '../../formats/zip';
import { startsAsFeed } from '../feed/feed-record';
import type { Sheet } from './cells';
import { sheetOfFeed, sheetOfText } from './formats/detect';
import { refuseOwnFile } from './formats/own-export';
import { sheetsOfWorkbook } from './formats/workbook';
import { checkSize, LIST_LIMITS } from './limits';

/** Enough for a workbook in a zip in a gzip. */
const DEEPEST_ARCHIVE = 3;

class Unpacker {
  private inflated = 0;

  async unpack(file: Blob, depth = 0): Promise<Sheet[]> {
    const start = await file.slice(0, 4).text();
    const isGzip = start.startsWith('\x1f');
    if (start.startsWith('%PDF'))
      fail('bad-input', 'This is a PDF, not a list. Open it in the reader, from the book in the popup.');
    if (!isGzip && start !== 'PK\x03\x04') return [await sheetOfText(await decodeFile(file))];
    if (depth === DEEPEST_ARCHIVE) fail('too-large', 'The nesting of archives', DEEPEST_ARCHIVE, 'levels');
    return isGzip ? this.unpackGzip(file, depth + 1) : this.unpackZip(file, depth + 1);
  }

  private count(bytes: number) {
    this.inflated += bytes;
    checkSize('The unpacked file', this.inflated);
  }

  private async unpackGzip(file: Blob, depth: number) {
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    for await (const chunk of await inflate(readChunks(file))) {
      if (!chunk.length) continue;
      // A feed inflates to far more than a list may, so it is read as a stream.
      if (!chunks.length && startsAsFeed(new TextDecoder().decode(chunk))) return [await sheetOfFeed(file)];
      this.count(chunk.length);
      chunks.push(chunk as Uint8Array<ArrayBuffer>);
    }
    return this.unpack(new Blob(chunks), depth);
  }

  private async unpackZip(file: Blob, depth: number) {
    const members = await membersOfZip(file, LIST_LIMITS.archivedFiles);
    for (const { size } of members) this.count(size);
    if (isWorkbook(members)) return sheetsOfWorkbook(members);
    if (members.some(({ name }) => name === '[Content_Types].xml' || name === 'mimetype'))
      fail(
        'bad-input',
        'This is an office document, not a list. Save a table as .xlsx or CSV, or open a Word file in the reader.',
      );
    const [only] = members;
    if (only && members.length === 1) return this.unpack(await only.read(), depth);
    const sheets: Sheet[] = [];
    for (const member of members) sheets.push(...(await this.unpackMember(member, depth)));
    return sheets;
  }

  /** A picture or a web page among the lists is counted as skipped. A damaged list fails the whole. */
  private async unpackMember({ name, read }: Member, depth: number): Promise<Sheet[]> {
    const file = await read();
    const { value, failure } = await attempt(() => this.unpack(file, depth));
    if (value) return value.map((sheet) => ({ ...sheet, name: sheet.name ? `${name}, ${sheet.name}` : name }));
    if (failure.kind === 'damaged' || failure.kind === 'too-large') fail('bad-input', `${name}: ${failure.message}`);
    return [{ format: 'Zip', rows: [], size: 1, skipped: { 'a file that is no list': { count: 1, example: name } } }];
  }
}

export async function unpackFile(file: Blob): Promise<Sheet[]> {
  // Such a file may well be too large for a list, which is not what is wrong with it.
  refuseOwnFile(/^\{"format":"([\w-]+)"/.exec(await file.slice(0, 40).text())?.[1]);
  checkSize('The file', file.size);
  return new Unpacker().unpack(file);
}
