import { formatCount } from '../base/wording';
import { answersByHost } from '../cases/rows';
import { summariseLookups } from '../providers/wording';
import type { Dossier, ExportedPage } from './dossier';

export const partlyRead = ({ url }: ExportedPage) => `The ${url ? 'page' : 'file'} was read only in part.`;

const originOf = ({ title, url }: ExportedPage) =>
  url ? `From the page ${title ? `"${title}" ` : ''}at ${url}` : `From the file "${title}"`;

/** A file that has a case's name would otherwise be taken for all of it. */
export function partOfCase({ items, case: exported }: Dossier): string | undefined {
  const { length } = items.filter(({ isJoined }) => !isJoined);
  if (exported && length < exported.size)
    return `This has ${formatCount(length)} of the ${formatCount(exported.size)} values in the case.`;
}

/** What is true of a whole export, as plain text for STIX and MISP. */
export function overviewOf(dossier: Dossier): string {
  const { items, page, findings = [], coverage } = dossier;
  return [
    dossier.case?.note,
    partOfCase(dossier),
    summariseLookups(answersByHost(items)),
    page && originOf(page),
    page && !page.isWhole && partlyRead(page),
    ...findings.map(({ text, isIndirect }) => (isIndirect ? `On an address that it used: ${text}` : text)),
    coverage,
  ]
    .filter(Boolean)
    .join('\n');
}
