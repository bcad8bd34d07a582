import { joinParts } from '@/utils/base/wording';
import type { Row } from '@/utils/cases/rows';
import { withHost } from '@/utils/indicators/canonical';
import { isHash, TYPE_LABELS } from '@/utils/indicators/indicator';
import type { Assessment } from '@/utils/matching/assessment';
import type { Matcher } from '@/utils/matching/matcher';
import { publicationKey } from '@/utils/sources/listing';
import { type FoundRow, sourcesListing } from '@/utils/sources/search-all';
import { namesOf } from '@/utils/sources/source';
import { readerOf } from '@/utils/sources/store';
import { LinkButton } from '../../ui/buttons';
import { Time } from '../../ui/time';
import { useLoaded } from '../../ui/use-loaded';
import { ValueRow } from '../../values/selection/rows';
import type { Tick } from '../../values/selection/ticks';
import { StatusTag } from '../../values/tags';
import { useGo } from '../../workspace/navigation';
import { useWorkspace } from '../../workspace/workspace';
import { publicationTitle } from './publication-line';

export const FEED_ROW_HEIGHT = 90;

interface Props extends FoundRow {
  /** The source that the view is narrowed to, if any. */
  sourceId?: string;
  /** Absent until it is open. */
  matcher?: Matcher;
  tickOf: (value: Row) => Tick;
}

export function FeedRow({ source, row, sourceId, matcher, tickOf }: Props) {
  const go = useGo();
  const { sources } = useWorkspace();
  async function load() {
    const listing = await readerOf(source).listing(row);
    if (!listing || !matcher) return;
    const { indicator } = listing;
    const others = sources.filter(({ id }) => id !== source.id);
    const [alsoIn, [assessment]] = await Promise.all([
      sourcesListing(indicator, others),
      matcher.assess([withHost(indicator)]),
    ]);
    return { ...listing, source, alsoIn, value: { ...(assessment as Assessment), indicator } };
  }
  const listing = useLoaded(load, [source, row, sources, matcher]).value;
  if (!listing) return <div class="row" style={{ height: `${FEED_ROW_HEIGHT}px` }} />;
  const { indicator, port, malware, actor, publication, note, alsoIn, value } = listing;
  const facts = joinParts(isHash(indicator) && TYPE_LABELS[indicator.type], port && `port ${port}`, malware);
  return (
    <ValueRow row={value} tick={tickOf(value)}>
      <p class="soft small standing">
        {/* Every row here is listed, so only an exception is worth a tag. */}
        {(value.verdict || value.status === 'muted') && <StatusTag of={value} />}
        {facts}
        {facts && actor && ' · '}
        {actor && (
          <LinkButton onClick={() => go({ view: 'feed', sourceId, query: { actor: actor.name } })}>
            {actor.name}
          </LinkButton>
        )}
      </p>
      <div class="line soft small">
        {publication && (
          <button
            type="button"
            class="soft clip reveal grow"
            onClick={() => go({ view: 'feed', sourceId, query: { publication: publicationKey(publication) } })}
          >
            {publicationTitle(publication)}
          </button>
        )}
        {note && (
          <p class="clip grow" title={note}>
            {note}
          </p>
        )}
        {publication?.date && <Time at={publication.date} />}
      </div>
      {sources.some(({ id }) => id !== source.id) && (
        <p class="soft small">
          {joinParts(`Listed in ${listing.source.name}`, alsoIn.length && `also in ${namesOf(alsoIn)}`)}
        </p>
      )}
    </ValueRow>
  );
}
