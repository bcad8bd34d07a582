// Tells what kind of text a list is by its content, since names and extensions are not to be trusted.

import { fail } from '../../../base/failure';
import { parseTable } from '../../../formats/delimited';
import { isWebPage } from '../../../formats/file';
import { startsAsFeed } from '../../feed/feed-record';
import { commentRow, type Sheet, withRows } from '../cells';
import { sheetOfFeed } from './feed';
import { sheetOfJson } from './json';
import { sheetOfOwnCsv } from './own-export';
import { rowsOfTable } from './table';
import { sheetOfLines } from './text';
import { sheetOfXml } from './xml';

const START = 20_000;
const XML = /^\s*(?:<\?xml|(?:<!--[\s\S]*?-->\s*)?<[\w:-]+(?:\s[^<>]*)?>\s*<(?:!--|[\w:-]))/;
const COMMENT_LINE = /^[ \t]*(?:#|\/\/).*/gm;
const JSON_START = /^\s*(?:\{\s*["}]|\[\s*(?:[{"\]]|\[\s*["\d]))/;

function sheetOfDelimited(text: string): Sheet | undefined {
  const table = parseTable(text);
  return table && { format: table.format, rows: rowsOfTable(table.rows), size: table.rows.length };
}

export async function sheetOfText(written: string): Promise<Sheet> {
  // What is copied from a chat or a ticket often comes in a Markdown fence.
  const text = written.replace(/\r\n?/g, '\n').replace(/^```\w*$/gm, '');
  const start = text.slice(0, START);
  if (start.includes('\0')) fail('not-text');
  if (isWebPage(start)) fail('web-page');
  if (XML.test(start)) return sheetOfXml(text);
  if (JSON_START.test(withoutComments(start))) {
    const json = withoutComments(text);
    const sheet = startsAsFeed(json) ? await sheetOfFeed(new Blob([json])) : sheetOfJson(json);
    return withRows(sheet, (text.match(COMMENT_LINE) ?? []).map(commentRow));
  }
  return sheetOfOwnCsv(text) ?? sheetOfDelimited(text) ?? sheetOfLines(text);
}

const withoutComments = (text: string) => text.replace(COMMENT_LINE, '');
