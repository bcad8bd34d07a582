// The sentence around a value. A PDF's lines end wherever they are full, so a sentence may run over several.

import { defangText } from '../defang';

/** In characters, on either side of the value. */
const REACH = 100;
const LONGEST_SHOWN_VALUE = 36;

const FULL_STOP = /(?<!\b(?:e\.g|i\.e|vs|Fig|No))[.!?]["”)]?\s+(?=[\p{Lu}•“"])|[。！？]/gu;

export interface Sentence {
  before: string;
  written: string;
  after: string;
}

const oneLine = (text: string) => text.replace(/\s+/g, ' ');

/** `passage` is the value's line, with those before and after it that run on. */
export function sentenceAround(passage: string, start: number, end: number): Sentence {
  // With the value's first character, which tells whether a dot before it ends a sentence.
  const before = passage.slice(Math.max(0, start - REACH), start) + (passage[start] ?? ' ');
  const after = passage.slice(end, end + REACH);
  const stop = [...before.matchAll(FULL_STOP)].at(-1);
  const next = after.search(FULL_STOP);
  const lead = stop ? before.slice(stop.index + stop[0].length, -1) : before.slice(0, -1);
  const upToCut = after.length < REACH ? after : after.replace(/\S*$/, '…');
  return {
    before: oneLine(!stop && start > REACH ? lead.replace(/^\S*/, '…') : lead).trimStart(),
    written: passage.slice(start, end),
    after: oneLine(next >= 0 ? after.slice(0, next + 1) : upToCut).trimEnd(),
  };
}

/** As a row shows it, or nothing if it says no more than the row's value does. */
export function forShow({ before, written, after }: Sentence): Sentence | undefined {
  if (!/[\p{L}…]/u.test(before + after)) return;
  const short = written.length > LONGEST_SHOWN_VALUE ? `${written.slice(0, LONGEST_SHOWN_VALUE - 8)}…` : written;
  return { before: defangText(before), written: defangText(oneLine(short)), after: defangText(after) };
}
