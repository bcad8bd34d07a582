// Reads a PDF from its first page to its last.

import { fail } from '../../base/failure';
import { linkCandidate } from '../../page/scanner/finds';
import { DOCUMENT_LIMITS } from '../limits';
import type { Part } from '../part';
import type { ActionTexts } from './actions';
import { describeGaps, type Unread } from './gaps';
import { APART } from './page-text';
import { type PageContents, type Pages, unlessDamaged } from './pages';
import { isLargelyPicture } from './read-page';

/** pdf.js's thread works ahead while this one searches. So what stops the reading may lie this many pages further on. */
const PAGES_AHEAD = 4;
const MOST_PICTURES_DECODED = 5;

interface Options {
  isCutShort: boolean;
  /** Wraps each wait for pdf.js, and may end it with a failure. */
  watch<T>(work: Promise<T>): Promise<T>;
}

function makePart(number: number, page?: PageContents): Part {
  const { text = '', links, doubtfulBreaks, notes = [] } = page ?? {};
  const label = `p. ${number}`;
  const notesStart = text.length - notes.join(APART).length;
  const hasNotes = notes.length > 0;
  return {
    label,
    labelAt: (offset) => (hasNotes && offset >= notesStart ? `a note on ${label}` : label),
    text,
    links,
    doubtfulBreaks,
  };
}

export function readPdf(reader: Pages, { isCutShort, watch }: Options) {
  const { pdf } = reader;
  if (pdf.numPages > DOCUMENT_LIMITS.pdfPages) fail('too-large', 'The PDF', DOCUMENT_LIMITS.pdfPages, 'pages');
  const pages: Unread['pages'] = { empty: [], 'no-text': [], 'little-text': [], garbled: [], damaged: [] };
  const unread: Unread = { pages, fileNames: [], hasScripts: false, hasXfa: false, isCutShort, nextPage: 1 };
  let characters = 0;

  function count(text: string) {
    characters += text.length;
    if (characters > DOCUMENT_LIMITS.pdfCharacters)
      fail('too-large', 'The text of the PDF', DOCUMENT_LIMITS.pdfCharacters, 'characters');
  }

  async function noteTheRest() {
    const [files, hasScripts, metadata] = await Promise.all([
      pdf.getAttachments().catch(unlessDamaged),
      pdf.hasJSActions().catch(unlessDamaged),
      pdf.getMetadata().catch(unlessDamaged),
    ]);
    for (const { filename } of Object.values<{ filename: string }>(files ?? {})) unread.fileNames.push(filename);
    unread.hasScripts ||= Boolean(hasScripts);
    unread.hasXfa = Boolean((metadata?.info as { IsXFAPresent?: boolean } | undefined)?.IsXFAPresent);
  }

  async function isPicture(number: number) {
    // Each look is slow, so once several such pages have been pictures, the rest are taken to be.
    if (pages['little-text'].length + pages['no-text'].length >= MOST_PICTURES_DECODED) return true;
    return watch(pdf.getPage(number).then(isLargelyPicture).catch(unlessDamaged));
  }

  /** Only a picture can be a scan. */
  async function explainLack(number: number, page?: PageContents): Promise<keyof Unread['pages'] | undefined> {
    const lack = page ? page.lack : 'damaged';
    if (lack !== 'no-text' && lack !== 'little-text') return lack;
    // A picture with a title, before a page of text, is a cover.
    const mayBeCover = lack === 'little-text' && number === 1 && pdf.numPages > 1;
    if (mayBeCover && !(await watch(reader.textOf(2)))?.lack) return;
    const hasPicture = await isPicture(number);
    if (hasPicture === undefined) return 'damaged';
    if (hasPicture) return lack;
    return lack === 'no-text' ? 'empty' : undefined;
  }

  async function* parts(): AsyncGenerator<Part> {
    for (let number = 1; number <= pdf.numPages; number++) {
      const reading = reader.textOf(number);
      for (let ahead = 2; ahead <= PAGES_AHEAD; ahead++) reader.prepare(number + ahead);
      const page = await watch(reading);
      const lack = await explainLack(number, page);
      if (lack) pages[lack].push(number);
      unread.fileNames.push(...(page?.fileNames ?? []));
      unread.hasScripts ||= Boolean(page?.hasScripts);
      count(page?.text ?? '');
      unread.nextPage++;
      yield makePart(number, page);
    }
    await watch(noteTheRest());
    // See scripts/pdf-assets.ts.
    const actions = await watch<ActionTexts | undefined>(pdf.getOpenAction().catch(unlessDamaged));
    const { ofLinks = [], others = [] } = actions ?? {};
    const text = [...new Set([...others, ...ofLinks.filter((target) => !linkCandidate(target))])].join(APART);
    if (!text) return;
    count(text);
    yield { label: 'an action or a bookmark', text };
  }

  return { parts: parts(), gaps: () => describeGaps(unread, pdf.numPages) };
}
