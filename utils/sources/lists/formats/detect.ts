// Tells what kind of text a list is by its content, since names and extensions are not to be trusted.

import { fail } from '../../../base/failure';
import { isObject, tryJson } from '../../../base/json';
import { mayHoldValue } from '../../../formats/cell-values';
import { parseTable } from '../../../formats/delimited';
import { isWebPage, readChunks } from '../../../formats/file';
import { JSON_FORMAT, VERDICTS_FORMAT } from '../../../formats/own-files';
import type { Skipped } from '../../../formats/unread';
import { startsAsFeed } from '../../feed/feed-record';
import { readFeed } from '../../feed/read-feed';
import type { Listing } from '../../listing';
import { commentRow, type Row, remarkRow, restLabel, type Sheet, stated, withRows } from '../cells';
import { checkSize, LIST_LIMITS, refuseCount } from '../limits';
import { mispEventsIn, sheetOfMisp } from './misp';
import { refuseOwnFile, sheetOfOwnCsv, sheetOfOwnJson } from './own-export';
import { sheetOfStix, stixObjectsIn } from './stix';
import { rowsOfTable } from './table';
import { sheetOfLines } from './text';
import { rowsOfTree, withRest } from './tree';
import { sheetOfVerdicts } from './verdicts';
import { sheetOfWarningList } from './warning-list';
import { sheetOfXml } from './xml';

// A file in the layout of the service's feed.

const RECORDS = stated('Records');
const PUBLICATIONS = restLabel('Publication links');

function* makeRows(listings: Listing[]): Generator<Row> {
  for (const listing of listings)
    yield { cells: [{ label: RECORDS, text: listing.indicator.value }], context: listing };
  for (const text of new Set(listings.map(({ publication }) => publication?.url)))
    if (text) yield remarkRow({ label: PUBLICATIONS, text });
}

export async function sheetOfFeed(file: Blob): Promise<Sheet> {
  const skipped: Skipped = {};
  const all: Listing[] = [];
  const texts = new Set<string>();
  let characters = 0;

  /** Keeps the texts that may cite a value. A feed repeats them in record after record, so each is kept once. */
  function onRest(json: unknown) {
    if (typeof json === 'object' && json) for (const member of Object.values(json)) onRest(member);
    if (typeof json !== 'string' || texts.has(json) || !mayHoldValue(json)) return;
    texts.add(json);
    characters += json.length;
    checkSize('The text beside the values', characters);
  }

  for await (const listings of readFeed(readChunks(file), skipped, { onRest })) {
    for (const listing of listings) if (all.push(listing) > LIST_LIMITS.values) refuseCount();
  }
  return { format: 'Feed file', rows: withRest(makeRows(all), [...texts]), size: all.length, skipped };
}

// JSON and JSON Lines: a standard that we know, or else any tool's.

const BROKEN_LINES = { title: 'Lines that are not JSON', names: [], kind: 'field' as const };

/** A value on each line. A bad line costs only itself, unless it is the first or the last. */
function parseLines(text: string) {
  const lines = text.split('\n').filter((line) => line.trim());
  const ends = [lines[0], lines.at(-1)].map((line = '') => tryJson(line));
  if (ends.some((value) => typeof value !== 'object')) fail('damaged', 'its JSON is cut off or mistyped');
  const values: unknown[] = [];
  const broken: Row[] = [];
  for (const line of lines) {
    const value = tryJson(line);
    if (value !== undefined) values.push(value);
    else broken.push({ cells: [{ label: BROKEN_LINES, text: line, aside: 'unclear' }], skipAs: 'not valid JSON' });
  }
  return { values, broken };
}

function sheetOfValue(json: unknown, format: string): Sheet {
  if (isObject(json) && json.format === JSON_FORMAT) return sheetOfOwnJson(json);
  if (isObject(json) && json.format === VERDICTS_FORMAT) return sheetOfVerdicts(json);
  if (isObject(json)) refuseOwnFile(json.format);
  const warningList = sheetOfWarningList(json);
  if (warningList) return warningList;
  const objects = stixObjectsIn(json);
  if (objects) return sheetOfStix(objects);
  const events = mispEventsIn(json);
  return events ? sheetOfMisp(events) : { format, rows: rowsOfTree(json) };
}

function sheetOfJson(text: string): Sheet {
  const json = tryJson(text);
  if (json !== undefined) return sheetOfValue(json, 'JSON');
  const { values, broken } = parseLines(text);
  return withRows(sheetOfValue(values, 'JSON Lines'), broken);
}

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
