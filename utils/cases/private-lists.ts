import { loadLists } from '../sources/load';
import { isPrivateList } from '../sources/source';
import type { KeptListing } from './store';

/** A list may have been made private since the case took its copy. */
export async function privateListingTest() {
  const names = new Set((await loadLists()).filter(isPrivateList).map(({ name }) => name));
  return ({ source }: Pick<KeptListing, 'source'>) =>
    source.kind === 'list' && (source.private || names.has(source.name));
}
