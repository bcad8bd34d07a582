import type { Hit } from '@/utils/matching/assessment';
import { namesOf } from '@/utils/sources/source';

export const sourceNames = (hits: Hit[]) =>
  namesOf(hits.filter(({ reason }) => reason !== 'related').map(({ source }) => source));

/** Names each source that lists a value. */
export function ListedIn({ hits }: { hits: Hit[] }) {
  const names = sourceNames(hits);
  return names ? <p class="soft small">Listed in {names}</p> : null;
}
