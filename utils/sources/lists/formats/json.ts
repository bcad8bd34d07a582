// JSON and JSON Lines: a standard that we know, or else any tool's.

import { fail } from '../../../base/failure';
import { isObject, tryJson } from '../../../base/json';
import { JSON_FORMAT } from '../../../formats/own-files';
import { type Row, type Sheet, withRows } from '../cells';
import { mispEventsIn, sheetOfMisp } from './misp';
import { refuseOwnFile, sheetOfOwnJson } from './own-export';
import { sheetOfStix, stixObjectsIn } from './stix';
import { rowsOfTree } from './tree';
import { sheetOfWarningList } from './warning-list';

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
  if (isObject(json)) refuseOwnFile(json.format);
  const warningList = sheetOfWarningList(json);
  if (warningList) return warningList;
  const objects = stixObjectsIn(json);
  if (objects) return sheetOfStix(objects);
  const events = mispEventsIn(json);
  return events ? sheetOfMisp(events) : { format, rows: rowsOfTree(json) };
}

export function sheetOfJson(text: string): Sheet {
  const json = tryJson(text);
  if (json !== undefined) return sheetOfValue(json, 'JSON');
  const { values, broken } = parseLines(text);
  return withRows(sheetOfValue(values, 'JSON Lines'), broken);
}
