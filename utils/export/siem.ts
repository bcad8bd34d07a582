import type { Dossier, Item } from './dossier';

/** A bare list cannot say that a URL is a neighbour's, so such a URL is in it only if it is known. */
export const isInSiemList = ({ isIndirect, isJoined, status }: Item) =>
  !isJoined && (!isIndirect || status === 'known');

/** For the brackets of an `in (…)` clause. Splunk, KQL and Lucene all escape as JSON does. */
export const toSiemList = ({ items }: Dossier) =>
  items
    .filter(isInSiemList)
    .map(({ indicator }) => JSON.stringify(indicator.value))
    .join(', ');
