import { counted } from '@/utils/base/wording';
import { Pages } from '@/utils/reader/pdf/pages';
import { readPdf } from '@/utils/reader/pdf/read-pdf';
import type { OpenFormat } from '../document/format';
import { loadPdf } from './load';
import { PdfControls } from './pdf-controls';
import { PdfView } from './pdf-view';
import { Viewing } from './viewing';
import './pdf.css';

/** How near its end a PDF has its closing mark. */
const END_BYTES = 1024;

export const openPdf: OpenFormat = async (file, opening) => {
  const { pdf, watch, hasEnded } = await loadPdf(file, opening);
  const isCutShort = !(await file.slice(-END_BYTES).text()).includes('%%EOF');
  const pages = new Pages(pdf, (page) => viewing.measure(page));
  const { parts, gaps } = readPdf(pages, { isCutShort, watch });
  const viewing: Viewing = new Viewing(pages, hasEnded);
  return {
    summary: `PDF, ${counted(pdf.numPages, 'page')}`,
    partCount: pdf.numPages,
    parts,
    gaps,
    View: ({ surface }) => <PdfView viewing={viewing} surface={surface} />,
    Controls: () => <PdfControls viewing={viewing} />,
  };
};
