import type { Assessment } from '@/utils/feed/matcher';
import { sightingsOf } from '@/utils/feed/sightings';
import { dotted, someOf } from '@/utils/wording';
import { useLoaded } from '../ui/use-loaded';

/** In one line, what a value is listed for or why it is muted. The details are read only for rows that show. */
export function ListingLine({ assessment: { hits, muting, status }, lead }: { assessment: Assessment; lead?: string }) {
  const sightings = useLoaded(() => sightingsOf(hits), [hits]).value ?? [];
  const names = sightings.flatMap(({ malware, actor, source }) => [
    malware,
    actor?.name,
    source.kind === 'list' ? source.name : undefined,
  ]);
  const listedFor =
    someOf(names) ||
    someOf(
      sightings.map(({ publication }) => publication?.title ?? publication?.publisher),
      1,
    );
  const text = dotted(
    lead,
    muting?.why ?? (status === 'related' ? 'a URL on this host is listed' : listedFor),
    muting && hits.length && 'listed',
  );
  return (
    <span class="clip" title={text}>
      {text}
    </span>
  );
}
