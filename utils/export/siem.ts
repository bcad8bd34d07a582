import type { Dossier } from './dossier';

/** For the brackets of an `in (…)` clause. Splunk, KQL and Lucene all escape as JSON does. */
export const toSiemList = ({ items }: Dossier) =>
  items.map(({ indicator }) => JSON.stringify(indicator.value)).join(', ');
