// The rows of a text or a file as the views list them: each value with why it starts unticked, or `true`.
import { tickRule } from '../../../components/values/selection/ticks';
import { inSlices } from '../../../utils/base/slices';
import { matching } from '../../../utils/matching/matcher';
import { readValues } from '../../../utils/matching/query';
import { matchFinds } from '../../../utils/reader/matches';
import { inBlocks } from '../../../utils/reader/office/blocks';
import { readAsText } from '../../../utils/reader/office/read-file';
import { whyUnticked } from '../../../utils/reader/part';
import { readParts } from '../../../utils/reader/reading';

const LISTENERS = { signal: new AbortController().signal, onMore() {}, onProgress() {} };

export async function listedIn(parts, isMail = false) {
  const reading = await readParts(parts, LISTENERS);
  const { items, leftOut = [] } = await matching((matcher) => matchFinds(matcher, reading.finds, isMail));
  return { ...reading, rows: [...items, ...leftOut] };
}

const ticksOf = (rows, own, parts = []) =>
  Object.fromEntries(
    rows.map((row) => [
      row.indicator.value,
      tickRule(own)(row) ?? whyUnticked(parts, row.places ?? []) ?? row.grounds?.reason ?? true,
    ]),
  );

export const ticksInParts = async (parts, own = []) => ticksOf((await listedIn(parts)).rows, own, parts);

export const ticksInFile = async (content, name, own = []) =>
  ticksInParts((await inSlices(inBlocks(await readAsText(new File([content], name))))).blocks, own);

export const ticksInPaste = async (text, own = []) =>
  ticksOf(await matching((matcher) => readValues(matcher, text)), own);
