import type { Dossier } from './dossier';

/**
 * For the brackets of an `in (…)` clause. Splunk, KQL and Lucene all escape as JSON does. A bare list cannot say that a
 * URL is a neighbour's, so such a URL is in it only if it is known.
 */
export const toSiemList = ({ items }: Dossier) =>
  items
    .filter(({ isIndirect, status }) => !isIndirect || status === 'known')
    .map(({ indicator }) => JSON.stringify(indicator.value))
    .join(', ');
