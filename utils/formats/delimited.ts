// CSV, TSV and their kin: whether a text is one, by which delimiter, and its cells.

import Papa from 'papaparse';
import { roleOf } from '../indicators/context/labels';
import { valuesIn } from './cell-values';
import { COMMENT, matchRuleLine } from './rule-syntax';

/** Of two that fit equally well, the earlier wins. */
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE = { characters: 200_000, rows: 300 };
const LONGEST_COLUMN_NAME = 39;

function parseRows(text: string, delimiter: string, preview = 0): string[][] {
  // A space before a quoted cell would hide its quotes from the parser.
  const tight = text.replace(new RegExp(`(?<=^|[${delimiter}]) +(?=")`, 'gm'), '');
  const rows: string[][] = [];
  let start = 0;
  Papa.parse<string[]>(tight, {
    delimiter,
    newline: '\n',
    preview,
    step({ data, errors, meta: { cursor } }) {
      // A stray quotation mark swallows the rows after it, so those are read one by one.
      if (errors.length)
        for (const line of tight.slice(start, cursor).split('\n')) rows.push(splitLine(line, delimiter));
      else rows.push(data);
      start = cursor;
    },
  });
  return rows;
}

function splitLine(line: string, delimiter: string): string[] {
  const parsed = line.includes('"') ? Papa.parse<string[]>(line, { delimiter }) : undefined;
  return parsed?.data[0] && !parsed.errors.length ? parsed.data[0] : line.replaceAll('"', '').split(delimiter);
}

/** `a.example` and `C2: a.example` could be cells. `a.example # seen` and `- a.example` are lines of a text. */
const isValueCell = (cell: string) =>
  !/^\s*[-*•] /.test(cell) && valuesIn(cell).some(({ isMention, note }) => !isMention && (!note || note[0] === '('));

const isBareValues = (row: string[]) => row.every((cell) => !cell.trim() || isValueCell(cell));

const isKnownHeader = (row: string[]) =>
  row.length > 1 &&
  row.filter((cell) => roleOf(cell) && !valuesIn(cell).length).length >= Math.min(row.length, 3) - 1 &&
  row.every((cell) => cell.length <= LONGEST_COLUMN_NAME);

/** How many of the sample's rows a delimiter cuts well. 0 if it makes no table of it. */
function scoreDelimiter(sample: string[][], delimiter: string): number {
  const withValues = sample.filter((row) => !COMMENT.test(row[0] ?? '') && row.some((cell) => valuesIn(cell).length));
  const cut = withValues.filter(
    (row) => row.length > 1 && !matchRuleLine(row.join(delimiter).trim()) && !isMarkdown(row, delimiter),
  );
  const header = sample.slice(0, sample.indexOf(cut[0] ?? [])).findLast(isKnownHeader);
  const good = cut.filter((row) => row.length === header?.length || row.some(isValueCell));
  if (good.length <= withValues.length / 2) return 0;
  // A known header outweighs any number of rows.
  if (header) return SAMPLE.rows + good.length;
  const [first = []] = good;
  const hasOtherHeader = sample.indexOf(first) > 0 && sample[sample.indexOf(first) - 1]?.length === first.length;
  if (hasOtherHeader) return good.length;
  // A lone `See, a.example` is a sentence, and values with nothing else between the delimiters are a list.
  if (good.length === 1) return isValueCell(first[0] ?? '') && !isBareValues(first) ? 1 : 0;
  const isRagged = good.some(({ length }) => length !== first.length);
  return isRagged && good.every(isBareValues) ? 0 : good.length;
}

const isMarkdown = (row: string[], delimiter: string) => /^\s*\|/.test(row.join(delimiter));

/** Nothing if the text is not such a table. */
export function parseTable(text: string) {
  const start = text.slice(0, SAMPLE.characters);
  const fits = DELIMITERS.map((each) =>
    start.includes(each) ? scoreDelimiter(parseRows(start, each, SAMPLE.rows), each) : 0,
  );
  const best = Math.max(...fits);
  if (!best) return;
  const delimiter = DELIMITERS[fits.indexOf(best)] as string;
  return { format: delimiter === '\t' ? 'TSV' : 'CSV', rows: parseRows(text, delimiter) };
}
